package standing

import (
	"context"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A Change is a passage of an update, with the paragraph of the updated document that it concerns.
// Tie.Stated tells a stated change from an inferred one, which must be shown as a guess.
type Change struct {
	succession.Amendment
	// Paragraph is the lines of the updated document below which to show it: always one block, or a heading.
	Paragraph document.Span
	// Text is the changing words, on one line, and TextRef the paragraph of the update in which they start.
	Text    string
	TextRef ref.Ref
}

// Changes returns the stated and the inferred changes to the lines of a document, in order of line.
func Changes(ctx context.Context, v *shelf.View, doc string, lines document.Span) ([]Change, error) {
	outline, err := v.Outline(ctx, doc)
	if err != nil || outline == nil {
		return nil, err
	}
	gists, err := Gists(ctx, v, doc)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for i, s := range outline.Sections {
		first, end := outline.BlocksIn(outline.Own(i))
		if len(gists[s.Key].Amendments) == 0 || first == end || !outline.Blocks[first].Overlaps(lines) {
			continue
		}
		answer, err := OfRef(ctx, v, outline.SectionRef(i))
		if err != nil {
			return nil, err
		}
		for _, a := range answer.Amendments {
			if a.Amends == outline.SectionRef(i) {
				changes = append(changes, Change{a, outline.Blocks[first].Span, a.Sentence, a.Ref})
			}
		}
	}
	return changes, nil
}
