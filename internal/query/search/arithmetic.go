package search

import "math"

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// logistic turns the logarithm of odds into a chance.
func logistic(x float32) float32 { return 1 / (1 + exp(-x)) }

// log1p is ln(1+x) to within 0.005, at a tenth of the cost.
func log1p(x float32) float32 {
	bits := math.Float32bits(1 + x)
	fraction := float32(bits&(1<<23-1)) / (1 << 23)
	return math.Ln2 * (float32(int32(bits>>23)-127) + fraction + 0.346*fraction*(1-fraction))
}

// Numbers that are not negative are in the same order as their bits, whose
// min and max need no branch and no care for NaN.

func bitsOf(x float32) uint32      { return math.Float32bits(x) }
func fromBits(bits uint32) float32 { return math.Float32frombits(bits) }
func upToOne(x float32) float32    { return fromBits(min(bitsOf(x), bitsOf(1))) }

func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
