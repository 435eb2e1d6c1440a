package vectors

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFourBitsKeepTheCosine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, dim := range []int{64, 100, 256} {
		for _, likeness := range []float32{-1, 0, 0.5, 2} {
			a, b := make([]float32, dim), make([]float32, dim)
			var product float32
			for i := range a {
				a[i] = float32(random.NormFloat64())
				b[i] = likeness*a[i] + float32(random.NormFloat64())
				product += a[i] * b[i]
			}
			x, y := appendPlanes(nil, a), appendPlanes(nil, b)
			got := float64(dot(x, y, dim)) / math.Sqrt(float64(dot(x, x, dim)*dot(y, y, dim)))
			if want := float64(product / length(a) / length(b)); math.Abs(got-want) > 0.04 {
				t.Errorf("%d dimensions: cosine = %.3f, want %.3f", dim, got, want)
			}
			signs := make([]uint64, planeSize(dim)/8)
			for i := range signs {
				signs[i] = little.Uint64(x[8*i:])
			}
			if d := newProbe(a).distance(signs); d != 0 {
				t.Errorf("%d dimensions: a vector is at %d from its own signs", dim, d)
			}
		}
	}
}
