package standing

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A Change is a passage of an update, with the paragraph of the updated document that it concerns.
// Tie.Stated tells a stated change from an inferred one, which must be shown as a guess.
type Change struct {
	succession.Amendment
	// Lines are the paragraphs of the updated document that are concerned. Unless the update
	// quotes them or replaces their whole section, they are the one most like Text.
	Lines document.Span
	// Paragraph is the lines below which to show it: one block of Lines, or a heading.
	Paragraph document.Span
	// Text is the changing words, on one line, and TextRef the paragraph of the update in which they start.
	Text    string
	TextRef ref.Ref
	// Score orders the inferred changes to a section: the higher, the likelier.
	Score int
}

// Changes returns the stated and the inferred changes to the lines of a document, in order
// of line and then best first. It fetches nothing.
func Changes(ctx context.Context, v *shelf.View, doc string, lines document.Span) ([]Change, error) {
	if lines.Last == 0 {
		return nil, nil
	}
	rec, err := v.Record(ctx, doc)
	if err != nil {
		return nil, err
	}
	u, err := updatesOf(ctx, v, rec)
	if err != nil || len(u.links) == 0 {
		return nil, err
	}
	outline, err := v.Outline(ctx, doc)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, l := range u.links {
		if l.Tie == succession.ByCitation || !l.Lines.Overlaps(lines) {
			continue
		}
		later, err := v.Document(ctx, l.Passage.Doc)
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{
			Amendment: u.amendment(l, outline), Lines: l.Lines, Paragraph: paragraphFor(l, outline, lines),
			Text: onOneLine(later, l.Text), TextRef: later.RefAt(l.Text.First), Score: l.Score,
		})
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Paragraph.First - b.Paragraph.First })
	return changes, nil
}

// onOneLine joins lines. Updates mark their new words with a bar in the margin, which
// Flow drops only where every line has one, so the barred lines are joined apart from the others.
func onOneLine(d *document.Document, span document.Span) string {
	var parts []string
	first, wasBarred := span.First, false
	for n, line := range d.Content(span) {
		isBarred := strings.HasPrefix(strings.TrimSpace(line), "|")
		if isBarred != wasBarred {
			parts = append(parts, d.Flow(document.Span{First: first, Last: n - 1}).Text)
			first, wasBarred = n, isBarred
		}
	}
	parts = append(parts, d.Flow(document.Span{First: first, Last: span.Last}).Text)
	return document.Squeeze(strings.Join(parts, " "))
}

// paragraphFor returns the last of the changed paragraphs within lines. That a whole section is replaced, a reader should learn at its first.
func paragraphFor(l succession.Link, outline *document.Document, lines document.Span) document.Span {
	shown := document.Span{First: max(l.Lines.First, lines.First), Last: min(l.Lines.Last, lines.Last)}
	first, end := outline.BlocksIn(shown)
	switch {
	case first >= end:
		return document.Span{First: shown.First, Last: shown.First}
	case l.ReplacesWhole():
		return outline.Blocks[first].Span
	}
	return outline.Blocks[end-1].Span
}
