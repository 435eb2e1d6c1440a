package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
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
	Exact     = "exact"
	Elsewhere = "elsewhere"
	Altered   = "altered"
	Absent    = "absent"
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

// The share of a quote, in percent, that words must have to be called its original.
const (
	closeShare = 70 // in the cited document, even though another has the very words
	looseShare = 58 // in the cited document, if no other has them
	otherShare = 80 // in another document
	hintShare  = 40 // to be shown beside the verdict absent
)

// mostFindings is how many places a result lists.
const mostFindings = 5

// A sighting is a match in some document.
type sighting struct {
	quote.Match
	d *document.Document
}

// A verifier checks one quote.
type verifier struct {
	v     *shelf.View
	typed string
	quote *quote.Quote
	cited shelf.Passage
	text  *quote.Text // of the whole cited document
	*VerifyResult
}

func verify(ctx context.Context, v *shelf.View, in VerifyInput) (*VerifyResult, error) {
	if ref.IsSeries(in.Ref.Doc) && in.Ref.Whole() {
		if members, err := v.Main.Members(ctx, in.Ref.Doc); err == nil && len(members) > 1 {
			return verifyInSeries(ctx, v, in, members)
		}
	}
	return verifyInDocument(ctx, v, in)
}

// verifyInSeries answers for the member that has the words, or else nearly has them, or else for the first.
func verifyInSeries(ctx context.Context, v *shelf.View, in VerifyInput, members []library.Entry) (best *VerifyResult, err error) {
	isNear := func(r *VerifyResult) bool { return r.Verdict == Altered && r.Found[0].Ref.Doc == r.Ref.Doc }
	for _, member := range members {
		in.Ref.Doc = member.Doc
		r, err := verifyInDocument(ctx, v, in)
		if err != nil || r.Verdict == Exact {
			return r, err
		}
		if best == nil || isNear(r) && !isNear(best) {
			best = r
		}
	}
	return best, nil
}

func verifyInDocument(ctx context.Context, v *shelf.View, in VerifyInput) (*VerifyResult, error) {
	c := verifier{v: v, typed: in.Quote, quote: quote.Parse(in.Quote), VerifyResult: &VerifyResult{Found: []Finding{}}}
	if c.quote.Len() == 0 {
		return nil, fault.Hint(fault.New(fault.Usage, "the quote has no words"), "give the words as they were quoted")
	}
	if err := c.open(ctx, in.Ref); err != nil {
		return nil, err
	}
	sightings, err := c.judge(ctx)
	if err != nil {
		return nil, err
	}
	c.More += max(len(sightings)-mostFindings, 0)
	for i, s := range sightings[:min(len(sightings), mostFindings)] {
		f, err := c.describe(ctx, s, i == 0)
		if err != nil {
			return nil, err
		}
		c.Found = append(c.Found, f)
	}
	if c.Verdict == Absent {
		if err := c.explainAbsence(ctx); err != nil {
			return nil, err
		}
	}
	c.fit(in.Size)
	return c.VerifyResult, nil
}

// open loads the cited passage. A place that the document lacks covers no lines, since the quote may still be real.
func (c *verifier) open(ctx context.Context, r ref.Ref) (err error) {
	if c.cited, err = c.v.Passage(ctx, r); err == nil {
		c.Ref = c.cited.Ref
		c.Notes, err = passageNotes(ctx, c.v, c.cited)
	} else if c.cited.Record != nil && fault.KindOf(err) == fault.NotFound {
		missing := err.Error()
		c.Ref, c.Ref.Doc = r, c.cited.Record.Doc
		c.Notes, err = documentNotes(ctx, c.v, c.cited.Record)
		c.Notes = append(c.Notes, missing)
	}
	if err == nil {
		c.text = quote.NewText(c.cited.Document, c.cited.Document.All())
	}
	return err
}

// judge sets the verdict, and returns its evidence.
func (c *verifier) judge(ctx context.Context) ([]sighting, error) {
	if exact := c.preferCited(c.text.Exact(c.quote)); len(exact) > 0 {
		if c.Verdict = Elsewhere; exact[0].Overlaps(c.cited.Span) {
			c.Verdict = Exact
		}
		return exact, nil
	}
	near := c.nearInCited()
	exactOthers, nearOthers, err := c.searchOthers(ctx, len(near) == 0 || near[0].Share < closeShare)
	switch {
	case err != nil:
		return nil, err
	case len(exactOthers) > 0 && (len(near) == 0 || near[0].Share < closeShare):
		c.Verdict = Elsewhere
		return exactOthers, nil
	case len(near) > 0:
		if c.Verdict, c.More = Altered, 0; len(exactOthers) > 0 {
			c.Notes = append(c.Notes, fmt.Sprintf("the words as quoted are in %s", exactOthers[0].paragraph()))
		}
		return near, nil
	case len(nearOthers) > 0:
		c.Verdict, c.More = Altered, 0
		return nearOthers, nil
	}
	c.Verdict, c.More = Absent, 0
	return nil, nil
}

// nearInCited returns the words of the cited document that the quote is an altered copy of.
// The cited place wins unless another is clearly nearer.
func (c *verifier) nearInCited() []sighting {
	const clearly = 10
	near := c.text.Near(c.quote, c.leastShare(looseShare))
	if len(near) > 0 && !c.cited.Ref.Whole() {
		if here := quote.NewText(c.cited.Document, c.cited.Span).Near(c.quote, max(near[0].Share-clearly, c.leastShare(closeShare))); len(here) > 0 &&
			!slices.ContainsFunc(near, func(m quote.Match) bool { return m.Overlaps(c.cited.Span) }) {
			near = here
		}
	}
	return c.preferCited(near)
}

// leastShare raises a share for a short quote, most of which any document has by chance.
func (c *verifier) leastShare(share int) int {
	switch n := c.quote.Len(); {
	case n < 4 || len(c.quote.RareWords()) < 2:
		return 100
	case n < 6:
		return max(share, 66)
	}
	return share
}

// preferCited keeps the matches in the cited place, if there are any, and puts those in a heading, contents list or index last.
func (c *verifier) preferCited(matches []quote.Match) (sightings []sighting) {
	d := c.cited.Document
	anyHere := slices.ContainsFunc(matches, func(m quote.Match) bool { return m.Overlaps(c.cited.Span) })
	var last []sighting
	for _, m := range matches {
		switch {
		case anyHere && !m.Overlaps(c.cited.Span):
		case d.Sections[d.SectionAt(m.First)].Role.Substantive() && d.BlockAt(m.Last) >= 0:
			sightings = append(sightings, sighting{m, d})
		default:
			last = append(last, sighting{m, d})
		}
	}
	return append(sightings, last...)
}

// paragraph returns the ref of the first paragraph of the words, or of their section if they are its heading.
func (s sighting) paragraph() ref.Ref { return s.d.RefAt(s.First) }

// describe returns the finding for a sighting, and notes what a reader of those words should know.
func (c *verifier) describe(ctx context.Context, s sighting, best bool) (Finding, error) {
	rec, err := c.v.Record(ctx, s.d.ID)
	if err != nil {
		return Finding{}, err
	}
	f := Finding{Ref: s.paragraph(), Title: rec.Title, Lines: s.Pair(), Words: s.Words()}
	if c.Verdict == Altered {
		f.Diff = worddiff.Text(worddiff.Elide(quote.Diff(c.typed, f.Words), 12))
	}
	all, err := c.v.Errata(ctx, s.d.ID)
	if err != nil {
		return f, err
	}
	for _, e := range all {
		if place, ok := e.In(s.Span); ok && place.By == errata.ByQuote && e.Status != record.Rejected {
			f.Errata = append(f.Errata, erratumAt(s.d.ID, e, place))
		}
	}
	if !best {
		notes, err := documentNotes(ctx, c.v, rec)
		c.addNotes(obsoleteNote(rec, notes))
		return f, err
	}
	notes, err := passageNotes(ctx, c.v, shelf.Passage{Place: document.Place{Ref: f.Ref, Span: s.Span, Section: s.d.SectionAt(s.First)}, Document: s.d, Record: rec})
	if omitted := s.Omitted(); len(omitted) > 0 {
		notes = append(notes, "the quote leaves out "+some(omitted, 6)+", which may change its meaning")
	}
	if c.Verdict == Exact && (s.First < c.cited.First || s.Last > c.cited.Last) {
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
	if c.Verdict != Exact && c.Verdict != Elsewhere && c.isIn(e.Corrected) {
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

func (c *verifier) isIn(text string) bool {
	d := &document.Document{Lines: strings.Split(text, "\n")}
	return len(quote.NewText(d, d.All()).Exact(c.quote)) > 0
}

// explainAbsence says where the quote was sought, and what comes closest.
func (c *verifier) explainAbsence(ctx context.Context) error {
	d := c.cited.Document
	all, err := c.v.Errata(ctx, d.ID)
	for _, e := range all {
		if c.quote.Len() > 3 && c.isIn(e.Corrected) {
			place, _ := e.In(d.All())
			c.Notes = append(c.Notes, c.erratumNote(erratumAt(d.ID, e, place)))
		}
	}
	for _, text := range []*quote.Text{quote.NewText(d, c.cited.Span), c.text} {
		if near := text.Near(c.quote, hintShare); len(near) > 0 && c.Nearest == nil && c.quote.Len() > 5 {
			c.Nearest = &Finding{Ref: d.RefAt(near[0].First), Title: c.cited.Record.Title, Lines: near[0].Pair(), Words: near[0].Words()}
		}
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
