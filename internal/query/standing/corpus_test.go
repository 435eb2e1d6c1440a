//go:build corpus

package standing_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

func openCorpus(t *testing.T) *shelf.View {
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	t.Cleanup(func() { _ = lib.Close() })
	return &shelf.View{Main: lib}
}

type section struct {
	RFC     int
	Section string
}

func (s section) String() string { return ref.Ref{Doc: ref.RFC(s.RFC), Section: s.Section}.String() }

// A successorCase lists the sections that would each be right. With none, the section was dropped.
type successorCase struct {
	From section
	To   []section
}

func (c successorCase) isMetBy(a succession.Answer) bool {
	if a.Verdict != succession.Moved {
		return a.Verdict == succession.Dropped && len(c.To) == 0
	}
	return slices.ContainsFunc(c.To, func(want section) bool { return strings.HasPrefix(a.Successors[0].Ref.String()+".", want.String()+".") })
}

func ownCases[T any](t *testing.T, name string) (cases []T) {
	for line := range strings.Lines(libtest.File(t, "testdata/"+name)) {
		var c T
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestLabelledSuccessors(t *testing.T) {
	v := openCorpus(t)
	for _, set := range []struct {
		name                  string
		cases                 []successorCase
		leastRight, mostWrong int // percent
	}{
		{"successors.jsonl", corpus.Labelled[successorCase](t, "successors.jsonl"), 100, 0},
		{"dropped.jsonl", corpus.Labelled[successorCase](t, "dropped.jsonl"), 65, 10},
		{"tuning.jsonl", ownCases[successorCase](t, "tuning.jsonl"), 84, 5},
		{"tuning-2.jsonl", ownCases[successorCase](t, "tuning-2.jsonl"), 84, 5},
		{"rewritten.jsonl", ownCases[successorCase](t, "rewritten.jsonl"), 50, 18},
		{"held-out.jsonl", ownCases[successorCase](t, "held-out.jsonl"), 90, 6},
	} {
		right, wrong := 0, 0
		for _, c := range set.cases {
			if a := check(t, v, c.From.String()); c.isMetBy(a) {
				right++
			} else if a.Verdict != succession.Unsure {
				wrong++
			}
		}
		all := len(set.cases)
		t.Logf("%s: %d right, %d unsure, %d wrong", set.name, right, all-right-wrong, wrong)
		if right == 0 || 100*right < set.leastRight*all || 100*wrong > set.mostWrong*all {
			t.Errorf("%s: want at least %d%% right and at most %d%% wrong", set.name, set.leastRight, set.mostWrong)
		}
	}
}

// An amendmentCase lists the updates that change a section. With none, it is unchanged.
type amendmentCase struct {
	From      section
	ChangedBy []section `json:"changed_by"`
}

func TestLabelledAmendments(t *testing.T) {
	v := openCorpus(t)
	for _, set := range []struct {
		name       string
		cases      []amendmentCase
		leastClear int // percent of the unchanged
	}{
		{"amendments.jsonl", corpus.Labelled[amendmentCase](t, "amendments.jsonl"), 85},
		{"amendments-tuning.jsonl", ownCases[amendmentCase](t, "amendments-tuning.jsonl"), 70},
		{"amendments-tuning-2.jsonl", ownCases[amendmentCase](t, "amendments-tuning-2.jsonl"), 70},
	} {
		changed, unchanged := map[succession.Verdict]int{}, map[succession.Verdict]int{}
		allChanged := 0
		for _, c := range set.cases {
			verdict := check(t, v, c.From.String()).Verdict
			if len(c.ChangedBy) > 0 {
				changed[verdict]++
				allChanged++
			} else {
				unchanged[verdict]++
			}
		}
		allUnchanged := len(set.cases) - allChanged
		t.Logf("%s: changed %v, unchanged %v", set.name, changed, unchanged)
		if allChanged == 0 || 100*changed[succession.Current] > 10*allChanged {
			t.Errorf("%s: want at most 10%% of the changed sections called current", set.name)
		}
		if 100*unchanged[succession.Current] < set.leastClear*allUnchanged || 100*unchanged[succession.Updated] > 3*allUnchanged {
			t.Errorf("%s: want at least %d%% of the unchanged sections called current, and at most 3%% updated", set.name, set.leastClear)
		}
	}
}

func TestALookalikeIsNoSecondSuccessor(t *testing.T) {
	lib := openCorpus(t)
	for _, at := range []string{"RFC7230§6.1", "RFC7231§6.4.7"} { // Connection is not CONNECT, and 307 is not 302
		if a := check(t, lib, at); len(a.Successors) != 1 {
			t.Errorf("%s: got %s, want one successor", at, gist(a))
		}
	}
}

func TestHardCases(t *testing.T) {
	lib := openCorpus(t)
	for at, want := range map[string]string{
		"RFC7231§6.4.7":   "moved RFC9110§15.4.8",
		"RFC7234§5.2.2.8": "moved RFC9111§5.2.2.1",
		"RFC2616§14.15":   "dropped says:RFC7231§B¶",
		"RFC5764§5.1.2":   "updated RFC5764§5.1.2<RFC7983§7:wording",
		"RFC7525§3.1.1":   "moved RFC9325§3.1.1 RFC7525§3.1.1<RFC8996§6:wording",
		"RFC7230§5.4":     "moved RFC9110§7.2 RFC9112§3.2",
		"RFC2616§19.5.1":  "moved RFC6266§4",
		"RFC2818§2.2":     "moved RFC9112§9.8",
		"RFC7231§A.3":     "moved RFC9112§B.3",
		"RFC5246§7.4.3":   "unsure",
		"RFC793§2.8":      "unsure",
		"RFC2616§13.5.1":  "unsure RFC9110§7.6.1",
		"RFC2616§13.5.2":  "unsure RFC9110§7.7",
		"RFC2616§7.2.1":   "moved RFC9110§8.1[RFC7231§3.2] RFC9110§8.3",
		"RFC1320":         "dropped says:RFC6150",
		"RFC4271§4.1":     "updated RFC4271§4.1<RFC8654§6:quotation",
		"RFC1034§4.3.3":   "updated RFC1034§4.3.3<RFC4592§",
		"RFC1122§4.2.3.1": "updated RFC1122§4.2.3.1<RFC6298§",
		"RFC3261§25.1":    "updated RFC3261§25.1<RFC5954§",
	} {
		if got := gist(check(t, lib, at)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", at, got, want)
		}
	}
}
