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

func ownCases(t *testing.T, name string) (cases []successorCase) {
	for line := range strings.Lines(libtest.File(t, "testdata/"+name)) {
		cases = append(cases, successorCase{})
		if err := json.Unmarshal([]byte(line), &cases[len(cases)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return cases
}

func TestLabelledSuccessors(t *testing.T) {
	lib := openCorpus(t)
	for name, cases := range map[string][]successorCase{
		"successors.jsonl": corpus.Cases[successorCase](t, "successors.jsonl"),
		"tuning.jsonl":     ownCases(t, "tuning.jsonl"),
		"tuning-2.jsonl":   ownCases(t, "tuning-2.jsonl"),
		"held-out.jsonl":   ownCases(t, "held-out.jsonl"),
	} {
		right, wrong := 0, 0
		for _, c := range cases {
			if a := check(t, lib, c.From.String()); c.isMetBy(a) {
				right++
			} else if a.Verdict != succession.Unsure {
				wrong++
			}
		}
		t.Logf("%s: %d right, %d unsure, %d wrong", name, right, len(cases)-right-wrong, wrong)
		if right == 0 || 100*right < 87*len(cases) || 100*wrong > 7*len(cases) {
			t.Errorf("%s: want at least 87%% right and at most 7%% wrong", name)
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
	} {
		if got := gist(check(t, lib, at)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", at, got, want)
		}
	}
}
