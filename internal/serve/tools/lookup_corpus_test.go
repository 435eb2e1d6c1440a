//go:build corpus

package tools_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/corpus"
	"rfcpipe/internal/testkit/libtest"
)

func askCorpus(t *testing.T) asker {
	s := shelf.New(corpus.Home(t, "library.db"))
	t.Cleanup(s.Close)
	return asker{t, s}
}

func TestTheLibraryHoldsTheCorpus(t *testing.T) {
	s := askCorpus(t).result("status").(*tools.StatusResult)
	if s.Documents != 9154 || s.WithText < 9147 || s.Errata < 7700 || s.Vectors != s.Chunks {
		t.Errorf("status = %+v", s)
	}
}

func TestHardCasesOfReadAndLinks(t *testing.T) {
	a := askCorpus(t)
	a.holds(a.read("ref=RFC6749§3.1").Text(), "Verified erratum 5708")
	for _, id := range []string{"1003", "1690"} {
		a.holds(a.read("ref=RFC3696§3", "max_chars=12000").Text(), "Verified erratum "+id)
	}
	a.holds(a.result("errata", "ref=6761").Text(), "3 errata: 1 held for document update, 2 rejected")
	a.holds(a.result("errata", "ref=1035", "status=held").Text(), "16 errata")
	a.holds(a.result("links", "ref=4643").Text(), "-> RFC4422 (", "RFC4422 has no such section")
	a.holds(a.result("links", "ref=RFC4111:546").Text(), "-> RFC3889", "never issued")
	a.holds(a.read("ref=RFC5755§10.2~2").Text(), "10.2")
}

func TestRealPagesJoinUpAndKeepToTheirSize(t *testing.T) {
	a := askCorpus(t)
	lib := libtest.Must(library.Open(t.Context(), corpus.Home(t, "library.db")))(t)
	defer lib.Close()
	numbers := corpus.Numbers(t, "txt")
	for i := 0; i < len(numbers); i += 61 {
		d := libtest.Must(lib.Document(t.Context(), fmt.Sprint("RFC", numbers[i])))(t)
		want := strings.FieldsFunc(d.Text(d.All()), func(r rune) bool { return r == '\n' })
		if got, longest := a.pages(d.ID+":1-", "text", 4000); !slices.Equal(got, want) || longest > 4000 {
			t.Errorf("%s: %d lines in pages of up to %d characters; want %d lines", d.ID, len(got), longest, len(want))
		}
	}
}
