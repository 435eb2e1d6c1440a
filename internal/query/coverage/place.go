package coverage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/quotecheck"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
)

const (
	// closeShare is how much of an altered quote, in percent, the RFC must have for the quote to be placed there.
	closeShare = 70
	// leastOverlap is how many letters of a requirement a quote must have: about four words.
	leastOverlap = 20
)

// letters is a document as its letters and digits alone, in which two sentences that share a line are still apart.
type letters struct {
	text   string
	starts []int // of each line, from line 1, and then the end
}

// A stretch is a range of a document's letters.
type stretch document.Range

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func newLetters(d *document.Document) *letters {
	l := &letters{}
	var b strings.Builder
	for i, line := range d.Lines {
		l.starts = append(l.starts, b.Len())
		if !d.IsFurniture(i + 1) {
			b.WriteString(lettersOf(line))
		}
	}
	l.starts = append(l.starts, b.Len())
	l.text = b.String()
	return l
}

// find returns where in some lines the words are. It goes by their two ends, since a list's bullets may be left out between.
func (l *letters) find(lines document.Span, words string) stretch {
	const endSize = 40 // letters
	found := stretch{Start: l.starts[lines.First-1], End: l.starts[lines.Last]}
	within := l.text[found.Start:found.End]
	sought := lettersOf(words)
	if at := strings.Index(within, sought); at >= 0 {
		return stretch{Start: found.Start + at, End: found.Start + at + len(sought)}
	}
	size := min(endSize, len(sought))
	if at := strings.LastIndex(within, sought[len(sought)-size:]); at >= 0 {
		found.End = found.Start + at + size
	}
	found.Start += max(strings.Index(within, sought[:size]), 0)
	return found
}

// shares reports whether a quote, found at a stretch, has enough of a requirement's own words.
// What an ellipsis passes over lies in the stretch, but is not in the quote.
func (l *letters) shares(found stretch, quoted string, req stretch) bool {
	start, end := max(found.Start, req.Start), min(found.End, req.End)
	size := min(leastOverlap, req.End-req.Start, found.End-found.Start)
	if !strings.Contains(quoted, "..") && !strings.Contains(quoted, "…") {
		return end-start >= size
	}
	quoted = lettersOf(quoted)
	for ; start+size <= end; start++ {
		if strings.Contains(quoted, l.text[start:start+size]) {
			return true
		}
	}
	return false
}

// A placement is where in the RFC a citation points.
type placement struct {
	use      Use
	citation *codebase.Citation
	found    []quotecheck.Sighting // of its quote
	lines    document.Span         // that it cites, if it has no quote or may be about more than that
}

// place gives the requirements their uses, and counts the citations.
func (r *Report) place(ctx context.Context, v *shelf.View, p shelf.Passage, citations []codebase.Citation) error {
	checker := quotecheck.New(v)
	checker.CitedOnly = true
	var placements []placement
	for i := range citations {
		c := &citations[i]
		saysNothing := c.Quote == nil && c.Finer.Doc == "" && (c.Ref.Whole() || c.Repeat)
		if c.Ref.Doc != p.Ref.Doc || saysNothing {
			continue
		}
		at, unplaced, err := locate(ctx, checker, p.Document, c)
		switch {
		case err != nil:
			return err
		case unplaced != "" && (p.Ref.Whole() || at.lines.Overlaps(p.Span)):
			r.Unplaced = append(r.Unplaced, Unplaced{File: c.File, Line: c.Start.Line, Ref: c.Ref, Reason: unplaced})
		case unplaced == "" && at.overlaps(p.Span):
			r.Placed++
			placements = append(placements, at)
		}
	}
	text := newLetters(p.Document)
	for i, req := range r.Requirements {
		r.Requirements[i].letters = text.find(req.Own, req.Body)
	}
	for _, at := range placements {
		if at.use.Type == Spec && at.found != nil {
			r.addDeclared(text, at)
		}
	}
	for _, at := range placements {
		if at.use.Type != Spec {
			r.addUse(text, at)
		}
	}
	return nil
}

func (at placement) overlaps(lines document.Span) bool {
	return at.lines.Overlaps(lines) || slices.ContainsFunc(at.found, func(s quotecheck.Sighting) bool { return s.Overlaps(lines) })
}

// locate returns where a citation points, or why that is nowhere.
func locate(ctx context.Context, checker *quotecheck.Checker, d *document.Document, c *codebase.Citation) (at placement, unplaced string, err error) {
	at = placement{citation: c, use: Use{File: c.File, Line: c.Start.Line, Type: typeOf(c), By: BySection}}
	if c.Annotation != nil {
		at.use.Reason = c.Annotation.Reason
	}
	cited := cmp.Or(c.Finer, c.Ref)
	place, missing := d.Resolve(cited)
	switch {
	case missing != nil:
		unplaced = missing.Error()
	case cited != c.Ref:
		at.lines = place.Span
	case !cited.Whole():
		at.lines = d.Own(place.Section) // code that cites a chapter has not thereby met the rules of all its subsections
	}
	if c.Quote == nil {
		return at, unplaced, nil
	}
	at.found, at.use.By, err = findQuote(ctx, checker, c)
	switch {
	case at.found == nil && c.Annotation != nil:
		return at, "its quote is not in " + d.ID, err
	case at.found == nil:
		return at, unplaced, err
	case c.Quote.Claim != codebase.Unmarked: // an unmarked quote is known by its first sentence alone
		at.lines = document.Span{}
	}
	return at, "", err
}

// findQuote returns where the RFC has a citation's quote, or nearly has it.
func findQuote(ctx context.Context, checker *quotecheck.Checker, c *codebase.Citation) ([]quotecheck.Sighting, Evidence, error) {
	result, err := checker.Check(ctx, c.Ref, c.Quote.Text)
	switch {
	case fault.KindOf(err) == fault.Usage: // it has no words
		return nil, BySection, nil
	case err != nil:
		return nil, BySection, err
	case result.Verdict == quotecheck.Exact && !c.Ref.Whole():
		return result.Found, ByQuote, nil
	case result.Verdict == quotecheck.Exact, result.Verdict == quotecheck.Elsewhere:
		return result.Found[:1], ByQuote, nil
	case result.Verdict == quotecheck.Altered && result.Found[0].Share >= closeShare && c.Quote.Claim != codebase.Unmarked:
		return result.Found[:1], ByAlteredQuote, nil
	}
	return nil, BySection, nil
}

// quotes returns a test of whether the placement's quote is of a requirement.
func (at placement) quotes(text *letters) func(Requirement) bool {
	var stretches []stretch
	for _, s := range at.found {
		stretches = append(stretches, text.find(s.Span, s.Words()))
	}
	return func(req Requirement) bool {
		return slices.ContainsFunc(stretches, func(s stretch) bool {
			return s.Start < req.letters.End && s.End > req.letters.Start && text.shares(s, at.citation.Quote.Text, req.letters)
		})
	}
}

func (r *Report) addUse(text *letters, at placement) {
	isQuoted := at.quotes(text)
	for i, req := range r.Requirements {
		use := at.use
		if !isQuoted(req) {
			if !at.lines.Overlaps(req.Core) {
				continue
			}
			use.By = BySection
		}
		if !slices.Contains(req.CitedBy, use) {
			r.Requirements[i].CitedBy = append(req.CitedBy, use)
		}
	}
}

// addDeclared adds the requirement that an annotation of the type Spec makes, unless the words are one already.
func (r *Report) addDeclared(text *letters, at placement) {
	if slices.ContainsFunc(r.Requirements, at.quotes(text)) {
		return
	}
	levels, err := requirement.ParseLevels(at.citation.Annotation.Level)
	if err != nil { // none is given
		levels = []requirement.Level{requirement.Must}
	}
	s := at.found[0]
	req := Requirement{CitedBy: []Use{}, ChangedBy: []string{}, letters: text.find(s.Span, s.Words())}
	req.Requirement = requirement.Requirement{Ref: s.Ref(), Levels: levels[:1], Text: s.Words(), Lines: s.Pair(), Own: s.Span, Core: s.Span}
	i, _ := slices.BinarySearchFunc(r.Requirements, req.letters.Start, func(other Requirement, start int) int { return other.letters.Start - start })
	r.Requirements = slices.Insert(r.Requirements, i, req)
}
