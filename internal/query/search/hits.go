package search

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/ref"
)

// hits reads what is shown of each candidate. Unpacking text is the cost, so each document is read once, and all at once.
func (s *search) hits(ctx context.Context, shown []*candidate, phrasings []*search) ([]Hit, error) {
	var groups [][]int // indexes in shown, by document
	for i, c := range shown {
		g := slices.IndexFunc(groups, func(g []int) bool { return c.sameDocument(shown[g[0]]) })
		if g < 0 {
			g = len(groups)
			groups = append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	hits := make([]Hit, len(shown))
	wanted := wantedBy(phrasings)
	var reports []errata.Placed
	err := parallel.Each(ctx, 1+len(groups), 0, func(ctx context.Context, job int) (err error) {
		if job == 0 {
			reports, err = s.firstErrata(ctx, shown)
			return err
		}
		return s.readGroup(ctx, shown, groups[job-1], wanted, hits)
	})
	if len(hits) > 0 {
		hits[0].Errata = reports
	}
	return hits, err
}

// firstErrata returns the errata of the first hit's document, if that hit is a section.
func (s *search) firstErrata(ctx context.Context, shown []*candidate) ([]errata.Placed, error) {
	if len(shown) == 0 || s.Documents {
		return nil, nil
	}
	entry, err := shown[0].readEntry(ctx)
	if err != nil {
		return nil, err
	}
	return s.view.Errata(ctx, entry.Doc)
}

// readGroup fills in the hits at the indexes of a group, which are of one document.
func (s *search) readGroup(ctx context.Context, shown []*candidate, group []int, wanted *wanted, hits []Hit) error {
	first := shown[group[0]]
	entry, err := first.readEntry(ctx)
	if err != nil {
		return err
	}
	r := &reader{search: s, entry: entry, matcher: wanted.newMatcher(), text: first.lib.Text(entry.ID)}
	defer r.text.Close()
	for _, i := range group {
		hits[i], err = r.hit(ctx, shown[i], i == 0)
		if err != nil {
			return err
		}
	}
	return nil
}

// A reader makes the hits of one document.
type reader struct {
	*search
	entry             library.Entry
	matcher           matcher
	text              *library.Text
	chunks, furniture []document.Span
}

func (r *reader) hit(ctx context.Context, c *candidate, isFirst bool) (Hit, error) {
	hit := Hit{Ref: ref.Ref{Doc: r.entry.Doc}, Entry: r.entry, Score: c.score}
	if c.section < 0 || r.Documents {
		abstract, tells, err := r.abstract(ctx, c)
		if tells || err != nil {
			hit.Snippet = abstract
			return hit, err
		}
	}
	section, err := c.readSection(ctx)
	if err != nil {
		return hit, err
	}
	if !r.Documents {
		hit.Ref = section.Ref
		hit.Heading = section.Title
	}
	hit.Snippet, err = r.snippet(ctx, c, section.Own)
	if err != nil || r.Documents {
		return hit, err
	}
	if d := &c.Documents[c.doc]; d.Obsolete || d.Updated || c.lib != r.view.Main {
		hit.Gist, err = standing.GistOf(ctx, r.view, hit.Ref)
	}
	if err != nil || !isFirst {
		return hit, err
	}
	err = r.answer(ctx, c, section.Own, &hit)
	return hit, err
}

// abstract returns a snippet of the document's abstract, and whether that tells why the document is a hit.
func (r *reader) abstract(ctx context.Context, c *candidate) (s Snippet, tells bool, err error) {
	rec, err := c.lib.Record(ctx, r.entry.Doc)
	if err != nil {
		return s, false, err
	}
	abstract := document.Squeeze(rec.Abstract)
	matches := r.matcher(abstract)
	foundByName := len(r.query.terms) == 0 || len(r.matcher(rec.Title)) > 0
	s = cutSnippet(abstract, matches)
	s.Lines = document.Span{First: min(1, r.entry.Lines), Last: r.entry.Lines}
	return s, c.section < 0 || len(matches) > 0 || abstract != "" && foundByName, nil
}

// snippet cuts a few words from the best chunk of a section. In exact mode, where
// a phrase may be in any chunk, it goes on to the first that has a match.
func (r *reader) snippet(ctx context.Context, c *candidate, own document.Span) (s Snippet, err error) {
	if r.chunks == nil {
		r.chunks, r.furniture, err = c.Spans(ctx, c.doc)
		if err != nil {
			return s, err
		}
	}
	for i, span := range r.spansToShow(c, own) {
		text, err := r.flow(ctx, span)
		if err != nil {
			return s, err
		}
		if matches := r.matcher(text); i == 0 || len(matches) > 0 {
			s = cutSnippet(text, matches)
			s.Lines = span
		}
		if len(s.Matches) > 0 || r.exact == nil {
			break
		}
	}
	return s, nil
}

// spansToShow returns where to look for a snippet, the likeliest first.
func (r *reader) spansToShow(c *candidate, own document.Span) []document.Span {
	const glance = 40 // lines of a contents list or bibliography, which has no chunks and may be long
	base := c.FirstChunk[c.Documents[c.doc].FirstSection]
	first := c.FirstChunk[c.section] - base
	end := c.FirstChunk[c.section+1] - base
	switch {
	case first == end && c.Traits[c.section]&postings.Substantive == 0:
		return []document.Span{{First: own.First, Last: min(own.Last, own.First+glance)}}
	case first == end:
		return []document.Span{own}
	case c.chunk < 0:
		return r.chunks[first:end]
	}
	return append([]document.Span{r.chunks[c.chunk-base]}, r.chunks[first:end]...)
}

// excerpt returns a span's lines as a document of their own, in which the span's first line is line 1.
func (r *reader) excerpt(ctx context.Context, span document.Span) (*document.Document, error) {
	lines, err := r.text.Lines(ctx, span)
	d := &document.Document{Lines: lines}
	for _, f := range r.furniture {
		if f.Overlaps(span) {
			d.Furniture = append(d.Furniture, relativeTo(span, f))
		}
	}
	return d, err
}

// relativeTo renumbers the lines of a span for the excerpt of another.
func relativeTo(excerpt, span document.Span) document.Span {
	return document.Span{First: span.First - excerpt.First + 1, Last: span.Last - excerpt.First + 1}
}

// flow returns the words of a span as running text, without furniture or margin bars, and with "…" for the rules of tables and diagrams.
func (r *reader) flow(ctx context.Context, span document.Span) (string, error) {
	d, err := r.excerpt(ctx, span)
	if err != nil {
		return "", err
	}
	var paragraphs []string
	first := 1
	endParagraph := func(before int) {
		if text := d.Flow(document.Span{First: first, Last: before - 1}).Text; text != "" {
			paragraphs = append(paragraphs, text)
		}
		first = before + 1
	}
	for i, line := range d.Lines {
		switch {
		case document.IsBlank(line):
			endParagraph(i + 1)
		case isRule(line):
			endParagraph(i + 1)
			paragraphs = append(paragraphs, ellipsis)
		}
	}
	endParagraph(len(d.Lines) + 1)
	return joinParagraphs(slices.Compact(paragraphs)), nil
}

// joinParagraphs puts a newline after a paragraph that ends a sentence, and a space after any other, such as a term before its definition.
func joinParagraphs(paragraphs []string) string {
	var b strings.Builder
	for i, p := range paragraphs {
		switch {
		case i == 0:
		case endsThought(paragraphs[i-1]):
			b.WriteByte('\n')
		default:
			b.WriteByte(' ')
		}
		b.WriteString(document.Squeeze(p))
	}
	return b.String()
}

// endsThought reports whether a paragraph ends in a stop, or is an item of a list that has none.
func endsThought(paragraph string) bool {
	const longestTerm = 40
	leadsOn := strings.HasSuffix(paragraph, ":") || strings.HasSuffix(paragraph, ",") || strings.HasSuffix(paragraph, "|")
	return strings.HasSuffix(paragraph, ".") || len(paragraph) > longestTerm && !leadsOn
}

// isRule reports whether a line only draws the border of a table or diagram.
func isRule(line string) bool {
	const shortest = 9
	line = strings.TrimSpace(line)
	return len(line) >= shortest && strings.Trim(line, " +-=|*_") == ""
}
