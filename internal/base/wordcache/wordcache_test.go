package wordcache

import (
	"strconv"
	"strings"
	"testing"
)

func TestAValueIsOnlyEverThatOfItsStretch(t *testing.T) {
	stretches := []string{"a", "a\x00", "a\tb"}
	for length := 1; length <= longest+2; length++ {
		for i := range length {
			stretches = append(stretches, strings.Repeat("b", i)+"c"+strings.Repeat("b", length-i-1))
		}
	}
	for i := range 5000 {
		stretches = append(stretches, strconv.Itoa(i))
	}
	c, hits := new(Cache[string]), 0
	for _, gap := range []string{" ", "\n   "} { // what follows a stretch is no part of its key
		text := strings.Join(stretches, gap)
		split := c.Split(text)
		if len(split) != len(stretches) {
			t.Fatalf("%d stretches, want %d", len(split), len(stretches))
		}
		for i, p := range split {
			value := c.Find(p)
			if text[p.Start:p.End] != stretches[i] || *value != "" && *value != stretches[i] {
				t.Fatalf("%q is found as %q, with the value of %q", stretches[i], text[p.Start:p.End], *value)
			}
			if *value != "" {
				hits++
			}
			*value = stretches[i]
		}
	}
	if hits < len(stretches)/2 {
		t.Errorf("%d hits for %d stretches seen before", hits, len(stretches))
	}
}
