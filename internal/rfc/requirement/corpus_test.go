//go:build corpus

package requirement_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
	"rfcpipe/internal/testkit/corpus"
)

func parseText(t *testing.T, number int) *document.Document {
	return segment.Parse("RFC"+strconv.Itoa(number), corpus.File(t, number, "txt"), nil)
}

var (
	paragraphEnd = regexp.MustCompile(`</(?:t|li|dd|td)>`)
	marked       = regexp.MustCompile(`<bcp14>\s*([A-Z]+)`)
	keyword      = regexp.MustCompile(`\b(?:MUST|SHALL|SHOULD|MAY|REQUIRED|RECOMMENDED|OPTIONAL)\b`)
	lastMarked   = regexp.MustCompile(`<bcp14>\s*NOT\s+`)
)

// The oracle is the authors' own markup. For each RFC and keyword, the requirements
// found in the text alone must use it as often as the XML marks it.
func TestMarkedKeywordsAreInRequirements(t *testing.T) {
	var total, missed, listed int
	for _, number := range corpus.Numbers(t, "xml") {
		want := map[string]int{}
		for _, paragraph := range paragraphEnd.Split(string(corpus.File(t, number, "xml")), -1) {
			if !strings.Contains(paragraph, "<bcp14>") || strings.Contains(paragraph, "interpreted") && strings.Contains(paragraph, `"<bcp14>`) {
				continue
			}
			for _, m := range marked.FindAllStringSubmatch(lastMarked.ReplaceAllString(paragraph, "<bcp14>"), -1) {
				want[m[1]]++
				total++
			}
		}
		d := parseText(t, number)
		for _, r := range requirement.Find(d, d.All()) {
			if strings.Contains(r.Text, `"SHALL NOT", "SHOULD"`) {
				t.Errorf("%s is the boilerplate: %s", r.Ref, r.Text)
			}
			for _, word := range keyword.FindAllString(r.Body, -1) {
				want[word]--
				listed++
			}
		}
		for _, n := range want {
			missed += max(n, 0)
		}
	}
	t.Logf("%d of %d marked keywords are in a requirement; requirements hold %d keywords", total-missed, total, listed)
	if total < 20000 || missed*200 > total {
		t.Error("want at least 99.5%")
	}
}

func TestHardCases(t *testing.T) {
	found := requirement.Find(parseText(t, 5155), document.Span{First: 1114, Last: 1114})
	if len(found) != 1 || found[0].Lines != [2]int{1108, 1115} || len(found[0].Lead) != 3 {
		t.Errorf("RFC5155:1114 = %+v, want one requirement with its lead-in and two conditions", found)
	}
	found = requirement.Find(parseText(t, 9114), document.Span{First: 450, Last: 452})
	if len(found) != 1 || !slices.Equal(found[0].Levels, []requirement.Level{requirement.MustNot, requirement.Should}) {
		t.Errorf("RFC9114:450-452 = %+v, want one requirement with MUST NOT and SHOULD", found)
	}
}
