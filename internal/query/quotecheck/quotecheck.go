// Package quotecheck judges whether quoted words are where a ref says they are.
package quotecheck

import (
	"context"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/ref"
)

// A Verdict says how a quote stands to the place that it is cited to.
type Verdict string

// The verdicts.
const (
	Exact     Verdict = "exact"     // the cited place has the words
	Elsewhere Verdict = "elsewhere" // another place has them
	Altered   Verdict = "altered"   // some place nearly has them
	Absent    Verdict = "absent"
)

// MostSightings is how many places a result lists.
const MostSightings = 5

// A Result is a verdict with its evidence.
type Result struct {
	Verdict Verdict
	Quote   *quote.Quote
	// Cited is the place that the quote was checked against. If the document
	// lacks that place, it covers no lines, and Missing says so.
	Cited   shelf.Passage
	Missing error
	// Found is where the words are, best first; for an altered quote, where the nearest are.
	Found []Sighting
	// More counts the places left out of Found.
	More int
	// Verbatim is, for an altered quote, another document that has the words as quoted.
	Verbatim *Sighting
	// Nearest is, for an absent quote, words of the cited document that are somewhat like it.
	Nearest *Sighting
}

// A Sighting is a match in some document.
type Sighting struct {
	quote.Match
	Document *document.Document // may have no lines filled in but those around the match
}

// Ref returns the first paragraph of the words, or their section if they are its heading.
func (s Sighting) Ref() ref.Ref { return s.Document.RefAt(s.First) }

// A Checker checks quotes against one view. It keeps the last document ready, so
// many quotes are checked fastest in the order of their documents. It is not safe for concurrent use.
type Checker struct {
	// CitedOnly spares the search of all other documents, which is most of the cost
	// of a quote that is not exact. Absent then means absent from the cited document.
	CitedOnly bool

	view     *shelf.View
	lastDoc  string
	lastText *quote.Text
}

// New returns a checker that searches the whole of v.
func New(v *shelf.View) *Checker { return &Checker{view: v} }

// Check judges a quote, in which "..." marks a gap. A quote without words is an error of the kind fault.Usage.
func (c *Checker) Check(ctx context.Context, cited ref.Ref, typed string) (*Result, error) {
	q := quote.Parse(typed)
	if q.Len() == 0 {
		return nil, fault.Hint(fault.New(fault.Usage, "the quote has no words"), "give the words as they were quoted")
	}
	if ref.IsSeries(cited.Doc) && cited.Whole() {
		members, err := c.view.Main.Members(ctx, cited.Doc)
		if err != nil {
			return nil, err
		}
		return c.checkSeries(ctx, q, members)
	}
	return c.checkDocument(ctx, q, cited)
}

// checkSeries answers for the member that has the words, or else comes nearest
// to them, or else for the first. The library is searched for that one alone.
func (c *Checker) checkSeries(ctx context.Context, q *quote.Quote, members []library.Entry) (*Result, error) {
	var best *trial
	for _, member := range members {
		t, err := c.open(ctx, q, ref.Ref{Doc: member.Doc})
		if err != nil {
			return nil, err
		}
		t.lookInCited()
		if len(t.own.exact) > 0 {
			return c.conclude(ctx, t)
		}
		if best == nil || t.nearShare() > best.nearShare() {
			best = t
		}
	}
	return c.conclude(ctx, best)
}

func (c *Checker) checkDocument(ctx context.Context, q *quote.Quote, cited ref.Ref) (*Result, error) {
	t, err := c.open(ctx, q, cited)
	if err != nil {
		return nil, err
	}
	t.lookInCited()
	return c.conclude(ctx, t)
}

// open loads the cited passage. A place that the document lacks is no error, since the quote may still be real.
func (c *Checker) open(ctx context.Context, q *quote.Quote, cited ref.Ref) (*trial, error) {
	p, err := c.view.Passage(ctx, cited)
	lacksPlace := p.Record != nil && fault.KindOf(err) == fault.NotFound
	if err != nil && !lacksPlace {
		return nil, err
	}
	if lacksPlace {
		p.Ref = cited
		p.Ref.Doc = p.Record.Doc
	}
	if c.lastDoc != p.Document.ID {
		c.lastDoc = p.Document.ID
		c.lastText = quote.NewText(p.Document, p.Document.All())
	}
	return &trial{Result: Result{Quote: q, Cited: p, Missing: err}, text: c.lastText}, nil
}

// conclude searches the other documents if the cited one lacks the very words, and gives the verdict.
func (c *Checker) conclude(ctx context.Context, t *trial) (*Result, error) {
	var others findings
	if len(t.own.exact) == 0 && !c.CitedOnly {
		var err error
		others, err = search{c.view, t.Quote, t.Cited.Record, !t.isClose()}.run(ctx)
		if err != nil {
			return nil, err
		}
	}
	t.judge(others)
	return &t.Result, nil
}

// IsIn reports whether a text that is no document, such as an erratum's, has the quote exactly.
func (r *Result) IsIn(text string) bool {
	d := &document.Document{Lines: strings.Split(text, "\n")}
	return len(quote.NewText(d, d.All()).Exact(r.Quote)) > 0
}
