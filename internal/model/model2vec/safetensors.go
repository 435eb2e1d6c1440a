package model2vec

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

// A tensor is an array of numbers from a safetensors file, whatever their type was.
type tensor struct {
	shape  []int
	values []float32
}

var little = binary.LittleEndian

// numberTypes are the element types that models are saved with.
var numberTypes = map[string]struct {
	size int
	read func([]byte) float32
}{
	"F16":  {2, func(b []byte) float32 { return fromHalf(little.Uint16(b)) }},
	"BF16": {2, func(b []byte) float32 { return math.Float32frombits(uint32(little.Uint16(b)) << 16) }},
	"F32":  {4, func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) }},
	"F64":  {8, func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) }},
	"I8":   {1, func(b []byte) float32 { return float32(int8(b[0])) }},
	"I32":  {4, func(b []byte) float32 { return float32(int32(little.Uint32(b))) }},
	"I64":  {8, func(b []byte) float32 { return float32(int64(little.Uint64(b))) }},
}

func fromHalf(bits uint16) float32 {
	exponent, fraction := int(bits>>10&0x1F), float64(bits&0x3FF)
	var value float64
	switch exponent {
	case 0:
		value = math.Ldexp(fraction, -24)
	case 0x1F:
		value = math.Inf(1)
	default:
		value = math.Ldexp(1024+fraction, exponent-25)
	}
	if bits>>15 == 1 {
		value = -value
	}
	return float32(value)
}

// readTensors returns the tensors of a safetensors file by name. The file is
// the length of a JSON header in eight bytes, that header, and the data.
func readTensors(file []byte) (map[string]tensor, error) {
	if len(file) < 8 || little.Uint64(file) > uint64(len(file)-8) {
		return nil, errors.New("it is not a safetensors file, or is cut short")
	}
	end := 8 + little.Uint64(file)
	var header map[string]struct {
		Type    string `json:"dtype"`
		Shape   []int  `json:"shape"`
		Offsets [2]int `json:"data_offsets"`
	}
	if err := json.Unmarshal(file[8:end], &header); err != nil {
		return nil, fmt.Errorf("its header is damaged: %w", err)
	}
	delete(header, "__metadata__")
	tensors := map[string]tensor{}
	data := file[end:]
	for name, entry := range header {
		from, to := entry.Offsets[0], entry.Offsets[1]
		if from < 0 || to < from || to > len(data) {
			return nil, errors.New("it is cut short")
		}
		values, err := readNumbers(data[from:to], entry.Type, entry.Shape)
		if err != nil {
			return nil, fmt.Errorf("tensor %s %w", name, err)
		}
		tensors[name] = tensor{entry.Shape, values}
	}
	return tensors, nil
}

func readNumbers(data []byte, typeName string, shape []int) ([]float32, error) {
	numbers, ok := numberTypes[typeName]
	if !ok {
		return nil, fmt.Errorf("has the unknown type %q", typeName)
	}
	size := numbers.size
	for _, n := range shape {
		if n <= 0 || n > len(data)/size {
			size = -1
			break
		}
		size *= n
	}
	if size != len(data) {
		return nil, fmt.Errorf("has %d bytes, which do not fit its shape %v", len(data), shape)
	}
	values := make([]float32, len(data)/numbers.size)
	for i := range values {
		x := numbers.read(data[i*numbers.size:])
		if x-x != 0 {
			return nil, errors.New("holds a number that is not finite")
		}
		values[i] = x
	}
	return values, nil
}
