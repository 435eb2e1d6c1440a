package changes_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/testkit/libtest"
)

// firstSection returns section 1 of a text.
func firstSection(id, text string) changes.Passage {
	d := segment.Parse(id, []byte(text), nil)
	return changes.Passage{Document: d, Span: d.Sections[d.FindSection("1")].Span}
}

func memo(width int, paragraphs, elsewhere string) string {
	parts := append([]string{"# 1.  Lids"}, strings.Split(paragraphs, "|")...)
	return libtest.Memo(width, append(parts, "# 2.  Other Matters", "Nothing else matters. "+elsewhere, "# 3.  The End", "That is all.")...)
}

func describe(t *testing.T, old, new changes.Passage) string {
	t.Helper()
	found, err := changes.Between(t.Context(), old, new)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range found {
		lines = append(lines, fmt.Sprint(c.Kind, c.OldLevels, c.NewLevels, " ", worddiff.Text(c.Runs)))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "[] []", "")
}

func TestBetween(t *testing.T) {
	const (
		closes = "The lid closes with a click that can be heard across the kitchen."
		steam  = "Steam escapes through a narrow vent beside the well-made hinge."
	)
	for _, c := range []struct{ why, old, new, before, elsewhere, want string }{
		{why: "wrapping", old: closes + " " + steam, new: closes + " " + steam},
		{why: "paragraphs and order", old: closes + " " + steam, new: steam + "|" + closes},
		{why: "bullets and quotation marks", old: `o It says "shut" at once.`, new: "* It says “shut” at once."},
		{why: "levels come first", old: closes + " A lid SHOULD NOT rattle.", new: strings.Replace(closes, "click", "snap", 1) + " It MAY shine. A lid MUST NOT rattle.",
			want: "level[SHOULD NOT] [MUST NOT] A lid [-SHOULD-] {+MUST+} NOT rattle.\nadded[] [MAY] {+It MAY shine.+}\n" +
				"changed The lid closes with a [-click-] {+snap+} that can be heard across the kitchen."},
		{why: "a synonym is no new level", old: "The lid SHALL stay shut while hot.", new: "The lid MUST stay shut while hot.",
			want: "changed The lid [-SHALL-] {+MUST+} stay shut while hot."},
		{why: "a split loses no keyword", old: "A lid MUST fit its kettle snugly; a loose lid MUST be sent back to the maker.",
			new:  "A lid MUST fit its kettle snugly. A loose lid MUST be sent back to the maker.",
			want: "changed A lid MUST fit its kettle [-snugly; a-] {+snugly. A+} loose lid MUST be sent back to the maker."},
		{why: "removed sentences are joined", old: "Lids exist. " + closes + " " + steam, new: "Lids exist.", want: "removed [-" + closes + " " + steam + "-]"},
		{why: "moved to another section", old: "Lids exist. " + steam, new: "Lids exist.", elsewhere: steam, want: "moved " + steam},
		{why: "its twin was always there", old: "Lids exist. " + steam, new: "Lids exist.", before: steam, elsewhere: steam, want: "removed [-" + steam + "-]"},
		{why: "its twin is still there", old: "Lids exist.", new: "Lids exist. " + steam, before: steam, elsewhere: steam, want: "added {+" + steam + "+}"},
		{why: "another list's lead-in", old: "Lids exist. The lid MUST have the following metal parts:", new: "Lids exist.",
			elsewhere: "Spouts MUST have the following parts:", want: "removed[MUST] [] [-The lid MUST have the following metal parts:-]"},
		{why: "a rule's verb is replaced", old: "The lid MUST be used by cooks to keep the heat inside the kettle while water boils.",
			new:  "The lid serves everyone who wishes to keep the heat inside the kettle while water boils.",
			want: "changed[MUST] [] The lid [-MUST be used by cooks-] {+serves everyone who wishes+} to keep the heat inside the kettle while water boils."},
		{why: "a keyword is lost", old: "A good lid MUST close with a click.", new: "A good lid closes with a click.",
			want: "level[MUST] [] A good lid [-MUST close-] {+closes+} with a click."},
		{why: "a clause is lost", old: "The lid of a kettle keeps the heat inside and MUST NOT rattle", new: "The lid of a kettle keeps the heat inside",
			want: "level[MUST NOT] [] The lid of a kettle keeps the heat inside [-and MUST NOT rattle-]"},
		{why: "a clause is reworded", old: "The lid of a kettle keeps the heat inside and MUST NOT rattle.", new: "The lid of a kettle keeps the heat inside without any noise.",
			want: "changed[MUST NOT] [] The lid of a kettle keeps the heat inside [-and MUST NOT rattle.-] {+without any noise.+}"},
		{why: "a rule is turned round", old: "A kettle MUST NOT keep stale water overnight.", new: "A kettle MUST discard stale water overnight.",
			want: "changed[MUST NOT] [MUST] A kettle MUST [-NOT keep-] {+discard+} stale water overnight."},
		{why: "one keyword serves two clauses", old: "A lid MUST close and MUST click loudly.", new: "A lid MUST close and click loudly.",
			want: "changed A lid MUST close and [-MUST-] click loudly."},
	} {
		got := describe(t, firstSection("RFC1", memo(50, c.old, c.before)), firstSection("RFC2", memo(72, c.new, c.elsewhere)))
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.why, got, c.want)
		}
	}
}

func TestPageBreaksAndHyphenationAreNoChanges(t *testing.T) {
	whole := memo(72, "The lid of any conforming implementation closes with a click.", "")
	const pageBreak = "\n\n\n\nEditor                        Informational                     [Page 1]\n\f\nRFC 1                            Lids                          May 2001\n\n\n   "
	broken := strings.Replace(whole, "implementation closes ", "implemen-\n   tation closes"+pageBreak, 1)
	if got := describe(t, firstSection("RFC1", broken), firstSection("RFC2", whole)); got != "" || broken == whole {
		t.Errorf("got %s, want no changes from\n%s", got, broken)
	}
}

func TestACancelledComparisonStops(t *testing.T) {
	old, new := firstSection("RFC1", memo(72, "Lids close.", "")), firstSection("RFC2", memo(72, "Lids open.", ""))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := changes.Between(ctx, old, new); !errors.Is(err, context.Canceled) {
		t.Errorf("between passages: %v", err)
	}
	if _, _, err := changes.OfDocument(ctx, old.Document, []*document.Document{new.Document}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("between documents: %v", err)
	}
}

func TestAPassagePastTheLimitIsRefused(t *testing.T) {
	long := firstSection("RFC1", memo(72, strings.Repeat("Lids close.|", changes.MostLines/2)+"So there.", ""))
	_, err := changes.Between(t.Context(), firstSection("RFC2", memo(72, "Lids open.", "")), long)
	if fault.KindOf(err) != fault.Usage || !strings.Contains(err.Error(), "at most 10000") {
		t.Errorf("got %v", err)
	}
}
