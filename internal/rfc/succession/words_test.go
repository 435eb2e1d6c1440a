package succession

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTermsOfOneSubjectAgree(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"HelloRequest", "the hello requests", true},
		{"Age Calculations", "3.2. age, calculating", true},
		{"closing", "CLOSED", true},
		{"https", "http", false},
		{"404", "405", false},
		{"MUST", "SHOULD", false},
	} {
		if got := slices.Equal(appendTerms(nil, c.a), appendTerms(nil, c.b)); got != c.same {
			t.Errorf("%q and %q have the same terms: %v, want %v", c.a, c.b, got, c.same)
		}
	}
}

func TestWordsOfChange(t *testing.T) {
	for sentence, want := range map[string]bool{ // @ is the citation
		"This document updates @.":                                  true,
		"This is an update to the crumb handling rules given in @.": true,
		"This updates @.":                                           true,
		"The second paragraph of @ is replaced by this one.":        true,
		"Replace the last sentence of @ with the following:":        true,
		"In @, delete the word hot.":                                true,
		"The lid, as defined in @, is extended to cover spouts.":    true,
		"The limit in @ no longer applies.":                         true,
		"Bread is sliced as described in @.":                        false,
		"Note that RFC 9 [RFC9] updates @.":                         false,
		"This document does not change @.":                          false,
		"The toaster updates its timer (see @).":                    false,
		"The rules of @ remain unchanged.":                          false,
		"There is a process for updates, which @ lays out.":         false,
	} {
		before, after, _ := strings.Cut(sentence, "@")
		if got := (phrasing{plain(before), plain(after)}).changes(); got != want {
			t.Errorf("%q changes the section: %v, want %v", sentence, got, want)
		}
	}
}

func TestOnlyAWholeChangeReachesSubsections(t *testing.T) {
	for sentence, want := range map[string]bool{
		"This memo replaces Section 10 of RFC 1.":              true,
		"Section 4 of [RFC1] is hereby deprecated.":            true,
		"The last paragraph of Section 4 of RFC 1 is replaced": false,
		"This memo updates Section 4 of RFC 1.":                false,
	} {
		if got := replacesWhole(sentence); got != want {
			t.Errorf("%q replaces the whole section: %v, want %v", sentence, got, want)
		}
	}
}

func TestRemovalMustBeOfTheName(t *testing.T) {
	for sentence, want := range map[string][2]int{ // the gap, and 1 if it is direct
		"Removed the JINGLE command.":                              {0, 1},
		"The JINGLE header field has been removed.":                {0, 1},
		"Loud jingles were removed.":                               {0, 0},
		"Removed the volume limit from the JINGLE command.":        {2, 0},
		"A jingle plays once stale burnt crumbs have been removed": {maxGap + 1, 0},
	} {
		if gap, direct := gapToRemoval(appendTerms(nil, sentence), appendTerms(nil, "jingle")); gap != want[0] || direct != (want[1] == 1) {
			t.Errorf("%q: gap %d, direct %v; want %v", sentence, gap, direct, want)
		}
	}
}

func TestSortByFeature(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var postings []posting
	for section := range 3000 {
		postings = append(postings, newPosting(random.Uint32()>>random.IntN(32), section, 1))
	}
	want := slices.Sorted(slices.Values(postings))
	sortByFeature(postings, nil)
	if !slices.Equal(postings, want) {
		t.Error("the postings are not in order of feature and section")
	}
}
