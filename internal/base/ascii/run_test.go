package ascii

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// samples are texts of every length up to past two words of 64 bytes, in runs of any byte.
func samples() (texts []string) {
	random := rand.New(rand.NewPCG(1, 2))
	const edges = " \n\t\x00/09:@AZ[`az{\x7f\x80\xa0\xe1\xff"
	for length := range 140 {
		for range 30 {
			var text []byte
			for len(text) < length {
				c := edges[random.IntN(len(edges))]
				if random.IntN(4) == 0 {
					c = byte(random.IntN(256))
				}
				text = append(text, slices.Repeat([]byte{c}, 1+random.IntN(12))...)
			}
			texts = append(texts, string(text[:length]))
		}
	}
	return texts
}

func TestSkippingStopsWhereALoopOverBytesDoes(t *testing.T) {
	const digits, lower = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	for skipped, skip := range map[string]func(string, int) int{
		" ":                                     SkipSpaces,
		lower:                                   SkipLower,
		digits + lower + strings.ToUpper(lower): SkipAlnum,
	} {
		for _, text := range samples() {
			for i := range len(text) + 1 {
				want := len(text) - len(strings.TrimLeft(text[i:], skipped))
				if got := skip(text, i); got != want {
					t.Fatalf("skipping %q in %q from %d stops at %d, want %d", skipped, text, i, got, want)
				}
			}
		}
	}
}

func TestIsLetterHoldsOfTheAlphabetAlone(t *testing.T) {
	for c := range 256 {
		if got := IsLetter(byte(c)); got != (IsLower(byte(c)) || IsUpper(byte(c))) {
			t.Errorf("IsLetter(%#x) = %t", c, got)
		}
	}
}

func TestOneOddByteAnywhereIsNotPrintable(t *testing.T) {
	for length := range 20 {
		for i := range length {
			for c := range 256 {
				text := strings.Repeat("~", i) + string([]byte{byte(c)}) + strings.Repeat(" ", length-i-1)
				if got := IsPrintable(text); got != (c >= ' ' && c <= '~') {
					t.Fatalf("IsPrintable(%q) = %t", text, got)
				}
			}
		}
	}
	if !IsPrintable("") {
		t.Error("the empty text is not printable")
	}
}

func appendBoundsByByte(bounds []int32, text string) []int32 {
	for i := range len(text) + 1 {
		isInside := i < len(text) && text[i] != ' ' && text[i] != '\n'
		wasInside := len(bounds)%2 == 1
		if isInside != wasInside {
			bounds = append(bounds, int32(i))
		}
	}
	return bounds
}

func TestBoundsAreThoseOfTheStretchesBetweenBlanks(t *testing.T) {
	for _, text := range samples() {
		if got, want := AppendBounds(nil, text), appendBoundsByByte(nil, text); !slices.Equal(got, want) {
			t.Fatalf("%q has the bounds %v, want %v", text, got, want)
		}
	}
}

func BenchmarkBounds(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var words strings.Builder
	for range 100_000 {
		words.WriteString(" " + strings.Repeat("a", 1+random.IntN(10)))
	}
	for name, appendBounds := range map[string]func([]int32, string) []int32{"by eight": AppendBounds, "by byte": appendBoundsByByte} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(words.Len()))
			var bounds []int32
			for b.Loop() {
				bounds = appendBounds(bounds[:0], words.String())
			}
		})
	}
}
