package search

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// identify returns the hit of a candidate, without a snippet.
func (s *search) identify(ctx context.Context, c *candidate) (hit Hit, err error) {
	if hit.Entry, err = c.lib.EntryByID(ctx, int(c.doc)+1); err != nil {
		return hit, err
	}
	hit.Ref, hit.Score = ref.Ref{Doc: hit.Entry.Doc}, c.score
	if c.section < 0 {
		return hit, nil
	}
	section, err := c.lib.Section(ctx, int(c.section)+1)
	if hit.Lines = section.Own; !s.Documents {
		hit.Ref, hit.Heading = section.Ref, section.Title
	}
	return hit, err
}

// hits reads what is shown of each candidate. Unpacking text is the cost, so each document is read once, and all at once.
func (s *search) hits(ctx context.Context, shown []*candidate) ([]Hit, error) {
	var groups [][]int
	for i, c := range shown {
		g := slices.IndexFunc(groups, func(g []int) bool { return shown[g[0]].shard == c.shard && shown[g[0]].doc == c.doc })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	hits := make([]Hit, len(shown))
	return hits, parallel.Each(ctx, len(groups), 0, func(ctx context.Context, g int) (err error) {
		r := &reader{search: s, matcher: s.newMatcher()}
		defer r.close()
		for _, i := range groups[g] {
			if hits[i], err = s.identify(ctx, shown[i]); err != nil {
				return err
			}
			if err := r.addSnippet(ctx, shown[i], &hits[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// A reader makes the snippets of one document.
type reader struct {
	*search
	matcher           matcher
	text              *library.Text
	chunks, furniture []document.Span
}

func (r *reader) close() {
	if r.text != nil {
		r.text.Close()
	}
}

func (r *reader) addSnippet(ctx context.Context, c *candidate, hit *Hit) (err error) {
	if c.section < 0 || r.Documents {
		rec, err := c.lib.Record(ctx, hit.Entry.Doc)
		if err != nil {
			return err
		}
		abstract := document.Squeeze(rec.Abstract)
		if matches := r.matcher(abstract); c.section < 0 || len(matches) > 0 || abstract != "" && (len(r.query.terms) == 0 || len(r.matcher(rec.Title)) > 0) {
			hit.Snippet = cutSnippet(abstract, matches)
			hit.Lines = document.Span{First: min(1, hit.Entry.Lines), Last: hit.Entry.Lines}
			return nil
		}
	}
	if r.text == nil {
		if r.chunks, r.furniture, err = c.Spans(ctx, c.doc); err != nil {
			return err
		}
		r.text = c.lib.Text(hit.Entry.ID)
	}
	own := hit.Lines
	for i, span := range r.spansToShow(c, own) {
		text, err := r.flow(ctx, span)
		if err != nil {
			return err
		}
		if matches := r.matcher(text); i == 0 || len(matches) > 0 {
			hit.Snippet = cutSnippet(text, matches)
			hit.Lines = span
		}
		if len(hit.Matches) > 0 || r.exact == nil {
			break
		}
	}
	return nil
}

// spansToShow returns where to look for a snippet, the likeliest first.
func (r *reader) spansToShow(c *candidate, own document.Span) []document.Span {
	base := c.FirstChunk[c.Documents[c.doc].FirstSection]
	first, end := c.FirstChunk[c.section]-base, c.FirstChunk[c.section+1]-base
	switch {
	case first == end && c.Traits[c.section]&postings.Substantive == 0:
		return []document.Span{{First: own.First, Last: min(own.Last, own.First+40)}}
	case first == end:
		return []document.Span{own}
	case c.chunk < 0:
		return r.chunks[first:end]
	}
	return append([]document.Span{r.chunks[c.chunk-base]}, r.chunks[first:end]...)
}

// flow returns the words of a span on one line, without furniture or margin bars, and with "…" for the rules of tables and diagrams.
func (r *reader) flow(ctx context.Context, span document.Span) (string, error) {
	lines, err := r.text.Lines(ctx, span)
	d := &document.Document{Lines: lines}
	for _, f := range r.furniture {
		if f.Overlaps(span) {
			d.Furniture = append(d.Furniture, document.Span{First: f.First - span.First + 1, Last: f.Last - span.First + 1})
		}
	}
	var paragraphs []string
	for first, n := 1, 1; n <= len(lines)+1; n++ {
		isRule := n <= len(lines) && strings.Trim(lines[n-1], " +-=|*_") == "" && len(strings.TrimSpace(lines[n-1])) > 8
		if n > len(lines) || isRule || document.IsBlank(lines[n-1]) {
			if text := d.Flow(document.Span{First: first, Last: n - 1}).Text; text != "" {
				paragraphs = append(paragraphs, text)
			}
			if first = n + 1; isRule {
				paragraphs = append(paragraphs, "…")
			}
		}
	}
	return document.Squeeze(strings.Join(slices.Compact(paragraphs), " ")), err
}
