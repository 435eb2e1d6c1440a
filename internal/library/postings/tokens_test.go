package postings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/terms"
)

// The tokenizer scans each stretch alone, and then remembers it. A query is scanned whole.
func TestTokensAreThoseOfTheWholeTextAlsoWhenRemembered(t *testing.T) {
	text := "The kettle's ::1 and x ::2 a::3 :: b AS as, TLS 1.3 C++ c ++ 802. 11 IS-IS a-b-c-d e- f\tg\n" +
		"Kühlewind it 's CRLs [RFC9110], application/problem+json +--+ " + strings.Repeat("lid-", 80) + "end"
	tk := &tokenizer{dictionary: newDictionary()}
	for round, stops := range []bool{false, true, false} {
		var got, want []string
		new(terms.Scanner).Scan(text, func(found terms.Token) {
			if stops || found.Kind != terms.Stop {
				want = append(want, fmt.Sprint(terms.Stem(string(found.Text)), found.Start, found.End, found.Kind))
			}
		})
		for _, found := range tk.scan(text, stops) {
			term := tk.dictionary.terms.text(uint32(tk.slots[found.slot]))
			got = append(got, fmt.Sprint(string(term), found.start, found.end, found.kind))
		}
		if !slices.Equal(got, want) || len(want) == 0 {
			t.Errorf("round %d gives\n%q\nwant\n%q", round, got, want)
		}
		tk.endDocument()
	}
}
