package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/quotecheck"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func verifyTool() *Tool {
	return define(Tool{
		Name:        "verify",
		Summary:     "check that a quote is where a ref says; exit status 3 if it is not",
		Description: "Check a quote before citing it: exact, elsewhere, altered (with the real words) or absent.",
		Examples: []string{
			"a misquote", `rfc-serve verify RFC793 "be conservative in what you send"`,
			"with words left out", `rfc-serve verify RFC9110§7.6.3 "A proxy MUST send ... in each message that it forwards"`,
		},
	}, verify)
}

// VerifyInput is the arguments of verify.
type VerifyInput struct {
	Ref   ref.Ref `json:"ref" operand:"required" help:"where it is cited to"`
	Quote string  `json:"quote" operand:"required" help:"... marks a gap"`
	Size
}

// The verdicts of verify.
const (
	Exact     = string(quotecheck.Exact)
	Elsewhere = string(quotecheck.Elsewhere)
	Altered   = string(quotecheck.Altered)
	Absent    = string(quotecheck.Absent)
)

// VerifyResult is a verdict on a quote, with its evidence.
type VerifyResult struct {
	Ref     ref.Ref `json:"ref"`
	Verdict string  `json:"verdict"`
	// Found is where the words are, best first; for an altered quote, where the nearest are.
	Found []Finding `json:"found"`
	// More counts the places left out of Found.
	More int `json:"more,omitempty"`
	// Nearest is, for an absent quote, words of the cited document that are somewhat like it.
	Nearest *Finding `json:"nearest,omitempty"`
	Notes   []string `json:"notes"`
}

// A Finding is a place that has a quote's words, or nearly.
type Finding struct {
	Ref   ref.Ref `json:"ref"` // the paragraph where they start
	Title string  `json:"title"`
	Lines [2]int  `json:"lines"`
	Words string  `json:"text"` // the document's own
	// Diff turns the quote into Words: [-the quote's-] {+the document's+}.
	Diff   string    `json:"diff,omitempty"`
	Errata []Erratum `json:"errata,omitempty"` // on these words, unless rejected
}

// A verifier turns the check of one quote into a result.
type verifier struct {
	v     *shelf.View
	typed string
	check *quotecheck.Result
	*VerifyResult
}

func verify(ctx context.Context, v *shelf.View, in VerifyInput) (*VerifyResult, error) {
	check, err := quotecheck.New(v).Check(ctx, in.Ref, in.Quote)
	if err != nil {
		return nil, err
	}
	r := &VerifyResult{Ref: check.Cited.Ref, Verdict: string(check.Verdict), Found: []Finding{}, More: check.More}
	c := verifier{v, in.Quote, check, r}
	if err := c.noteCited(ctx); err != nil {
		return nil, err
	}
	for i, s := range check.Found {
		f, err := c.describe(ctx, s, i == 0)
		if err != nil {
			return nil, err
		}
		r.Found = append(r.Found, f)
	}
	if r.Verdict == Absent {
		if err := c.explainAbsence(ctx); err != nil {
			return nil, err
		}
	}
	r.fit(in.Size)
	return r, nil
}

// noteCited notes what a reader of the cited place should know.
func (c *verifier) noteCited(ctx context.Context) (err error) {
	if c.check.Missing == nil {
		c.Notes, err = passageNotes(ctx, c.v, c.check.Cited)
	} else {
		c.Notes, err = documentNotes(ctx, c.v, c.check.Cited.Record)
		c.Notes = append(c.Notes, c.check.Missing.Error())
	}
	if c.check.Verbatim != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("the words as quoted are in %s", c.check.Verbatim.Ref()))
	}
	return err
}

// describe returns the finding for a sighting, and notes what a reader of those words should know.
func (c *verifier) describe(ctx context.Context, s quotecheck.Sighting, best bool) (Finding, error) {
	rec, err := c.v.Record(ctx, s.Document.ID)
	if err != nil {
		return Finding{}, err
	}
	f := Finding{Ref: s.Ref(), Title: rec.Title, Lines: s.Pair(), Words: s.Words()}
	if c.Verdict == Altered {
		f.Diff = worddiff.Text(worddiff.Elide(quote.Diff(c.typed, f.Words), 12))
	}
	all, err := c.v.Errata(ctx, s.Document.ID)
	if err != nil {
		return f, err
	}
	for _, e := range all {
		if place, ok := e.In(s.Span); ok && place.By == errata.ByQuote && e.Status != record.Rejected {
			f.Errata = append(f.Errata, erratumAt(s.Document.ID, e, place))
		}
	}
	if !best {
		notes, err := documentNotes(ctx, c.v, rec)
		c.addNotes(obsoleteNote(rec, notes))
		return f, err
	}
	notes, err := passageNotes(ctx, c.v, shelf.Passage{Place: document.Place{Ref: f.Ref, Span: s.Span, Section: s.Document.SectionAt(s.First)}, Document: s.Document, Record: rec})
	if omitted := s.Omitted(); len(omitted) > 0 {
		notes = append(notes, "the quote leaves out "+some(omitted, 6)+", which may change its meaning")
	}
	if c.Verdict == Exact && (s.First < c.check.Cited.First || s.Last > c.check.Cited.Last) {
		notes = append(notes, "the quote runs beyond "+c.Ref.String())
	}
	for _, e := range f.Errata {
		notes = append(notes, c.erratumNote(e))
	}
	c.addNotes(notes)
	return f, err
}

// obsoleteNote returns, of a document's documentNotes, the one that says it is obsolete, if there is one.
func obsoleteNote(rec *record.Record, notes []string) []string {
	return notes[:min(len(rec.ObsoletedBy), len(notes), 1)]
}

func (c *verifier) addNotes(notes []string) {
	for _, note := range notes {
		if !slices.Contains(c.Notes, note) {
			c.Notes = append(c.Notes, note)
		}
	}
}

// erratumNote says what an erratum changes, and whether the quote follows it.
func (c *verifier) erratumNote(e Erratum) string {
	note := fmt.Sprintf("erratum %d (%s, %s) is on %s", e.ID, strings.ToLower(e.Status), strings.ToLower(e.Type), e.Ref)
	if c.Verdict != Exact && c.Verdict != Elsewhere && c.check.IsIn(e.Corrected) {
		return note + ": the quote has its corrected text, not the published one"
	}
	return joinSome(": ", note, e.change())
}

// change returns what a verified erratum changes, as a short word diff; "" for any other.
func (e Erratum) change() string {
	runs := worddiff.Diff(e.Original, e.Corrected)
	if e.Status != record.Verified || e.Corrected == "" || !worddiff.Changed(runs) {
		return ""
	}
	return clip(worddiff.Text(worddiff.Elide(runs, 5)), 300)
}

// explainAbsence says where the quote was sought, and what comes closest.
func (c *verifier) explainAbsence(ctx context.Context) error {
	d := c.check.Cited.Document
	all, err := c.v.Errata(ctx, d.ID)
	for _, e := range all {
		if c.check.Quote.Len() > 3 && c.check.IsIn(e.Corrected) {
			place, _ := e.In(d.All())
			c.Notes = append(c.Notes, c.erratumNote(erratumAt(d.ID, e, place)))
		}
	}
	if near := c.check.Nearest; near != nil {
		c.Nearest = &Finding{Ref: near.Ref(), Title: c.check.Cited.Record.Title, Lines: near.Pair(), Words: near.Words()}
	}
	c.Notes = append(c.Notes, fmt.Sprintf("looked in all of %s and the bodies of the library's %s; search finds a paraphrase",
		d.ID, progress.Plural(c.v.Main.Status.WithText, "text")))
	return err
}

// fit drops the lesser findings, and then cuts the words of the best, until the text keeps to size.
func (r *VerifyResult) fit(size Size) {
	for len(r.Found) > 1 && size.room(r.Text()) < 0 {
		r.Found, r.More = r.Found[:len(r.Found)-1], r.More+1
	}
	f := r.Nearest
	if len(r.Found) > 0 {
		f = &r.Found[0]
	}
	if excess := -size.room(r.Text()); excess > 0 && f != nil {
		r.Notes = append(r.Notes, "cut; read its ref or raise max_chars")
		left := size.room(r.Text()) + chars(f.Words, f.Diff) - 2
		f.Diff = clip(f.Diff, max(left/2, 40))
		f.Words = clip(f.Words, max(left-chars(f.Diff), 40))
	}
}

// Failure implements Check.
func (r *VerifyResult) Failure() error {
	if r.Verdict == Exact {
		return nil
	}
	return fault.New(fault.CheckFailed, "the quote is not in %s as given", r.Ref)
}

// Text implements Result.
func (r *VerifyResult) Text() string {
	parts := []string{joinLines(r.headline(), noteLines(r.Notes))}
	var others []string
	for i, f := range r.Found {
		if i == 0 || f.Diff != r.Found[0].Diff {
			parts = append(parts, joinLines(f.heading(r.Ref.Doc), f.Words, field("diff, [-quote-] {+RFC+}", f.Diff)))
		} else {
			others = append(others, "also "+f.heading(r.Ref.Doc))
		}
	}
	if r.More > 0 {
		others = append(others, fmt.Sprintf("and about %d more; search in mode exact lists them", r.More))
	}
	parts = append(parts, joinLines(others...))
	if r.Nearest != nil {
		parts = append(parts, joinLines("somewhat like it: "+r.Nearest.heading(r.Ref.Doc), r.Nearest.Words))
	}
	return joinSome("\n\n", parts...)
}

func (r *VerifyResult) headline() string {
	var best ref.Ref
	if len(r.Found) > 0 {
		best = r.Found[0].Ref
	}
	return r.Verdict + ": " + map[string]string{
		Exact:     fmt.Sprintf("the quote is in %s", best),
		Elsewhere: fmt.Sprintf("the quote is not in %s, but in %s", r.Ref, best),
		Altered:   fmt.Sprintf("%s does not say that; the nearest words are in %s", r.Ref, best),
		Absent:    fmt.Sprintf("the quote is not in %s, and was not found elsewhere", r.Ref),
	}[r.Verdict]
}

func (f Finding) heading(cited string) string {
	name := f.Ref.String()
	if f.Ref.Doc != cited {
		name = titled(name, f.Title, "", "")
	}
	return fmt.Sprintf("%s, lines %d-%d", name, f.Lines[0], f.Lines[1])
}
