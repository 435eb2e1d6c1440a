package wordcache

import (
	"strconv"
	"strings"
	"testing"
)

func TestAValueIsOnlyEverThatOfItsWord(t *testing.T) {
	words := []string{"", "a", "a\x00", strings.Repeat("b", 15), strings.Repeat("b", 16), strings.Repeat("b", 17)}
	for i := range 5000 {
		words = append(words, strconv.Itoa(i))
	}
	c, hits := new(Cache[string]), 0
	for range 2 {
		for _, word := range words {
			value, known := Find(c, word)
			if want := map[bool]string{true: word}[known]; *value != want {
				t.Fatalf("Find(%q) = %q, %v", word, *value, known)
			}
			*value = word
			if known {
				hits++
			}
		}
	}
	if hits < len(words)/2 {
		t.Errorf("%d hits for %d words seen before", hits, len(words))
	}
}

func TestEveryByteOfAWordIsInItsKey(t *testing.T) {
	for n := 1; n <= 15; n++ {
		low, high := keyOf(strings.Repeat("a", n))
		for i := range n {
			if l, h := keyOf(strings.Repeat("a", i) + "b" + strings.Repeat("a", n-i-1)); l == low && h == high {
				t.Errorf("byte %d of %d is not in the key", i, n)
			}
		}
	}
}
