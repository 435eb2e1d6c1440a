package zstdcodec

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"
)

func TestFramesAreTheSameHoweverTheTextWasStored(t *testing.T) {
	var numbered []byte
	for i := range 30_000 {
		numbered = fmt.Appendf(numbered, "line %d\n", i*i)
	}
	for _, text := range [][]byte{nil, []byte("no newline"), numbered, bytes.Repeat([]byte("\n"), 200_000), bytes.Repeat([]byte("x"), 300_000)} {
		packed := CompressLines(text)
		want := Frames(text, nil)
		var joined []byte
		for i, frame := range want {
			if got, err := Decompress(frame.Packed); err != nil || !bytes.Equal(got, frame.Text) || i < len(want)-1 && !bytes.HasSuffix(got, []byte("\n")) {
				t.Errorf("frame %d of %d bytes does not hold its whole lines: %v", i, len(text), err)
			}
			joined = append(joined, frame.Packed...)
		}
		if !bytes.Equal(joined, packed) || !reflect.DeepEqual(Frames(text, packed), want) || !reflect.DeepEqual(Frames(text, Compress(text)), want) {
			t.Errorf("the frames of %d bytes depend on how they were stored", len(text))
		}
	}
	packed := CompressLines(numbered)
	if last := Frames(numbered, packed)[1:]; len(last) < 3 || &last[len(last)-1].Packed[0] != &packed[len(packed)-len(last[len(last)-1].Packed)] {
		t.Error("the stored frames were not reused")
	}
}
