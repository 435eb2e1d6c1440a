package standing

import (
	"context"
	"slices"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// ofDraft follows a draft into the RFC that it became. Any other may have been revised or abandoned.
func ofDraft(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	a := succession.NewAnswer(succession.Unsure)
	published, err := v.Main.Published(ctx, p.Ref.Doc)
	if err != nil || published == "" {
		return a, err
	}
	if retired, err := addRetirement(ctx, v, &a, published); retired || err != nil {
		return a, err
	}
	if p.Ref.Whole() {
		a.Verdict = succession.Moved
		a.Successors, err = currentDocuments(ctx, v, published)
		return a, err
	}
	if p.Document == nil {
		return a, nil
	}
	a, err = alignedOr(ctx, v, p, a)
	if err != nil || a.Verdict != succession.Moved {
		return a, err
	}
	inRFC, err := Locate(ctx, v, a.Successors[0].Ref)
	if err != nil {
		return a, err
	}
	onward, err := Of(ctx, v, inRFC)
	if len(inRFC.Record.ObsoletedBy) == 0 {
		onward.Verdict = succession.Moved
		onward.Successors = a.Successors
		return onward, err
	}
	for i := range onward.Successors {
		onward.Successors[i].Via = slices.Concat([]ref.Ref{inRFC.Ref}, onward.Successors[i].Via)
	}
	return onward, err
}
