package standing

import (
	"context"
	"slices"

	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/succession"
)

// ofDraft follows a draft into the RFC that it became. Any other may have been revised or abandoned.
func ofDraft(ctx context.Context, v *shelf.View, p shelf.Passage) (succession.Answer, error) {
	answer := succession.NewAnswer(succession.Unsure)
	published, err := v.Main.Published(ctx, p.Ref.Doc)
	switch {
	case err != nil || published == "":
		return answer, err
	case p.Ref.Whole():
		answer.Verdict = succession.Moved
		answer.Successors, err = currency.CurrentDocuments(ctx, v.Main, published)
		return answer, err
	case p.Document == nil:
		return answer, nil
	}
	if answer, err = alignedOr(ctx, v, p, answer); err != nil || answer.Verdict != succession.Moved {
		return answer, err
	}
	first := answer.Successors[0].Ref
	onward, err := currency.Check(ctx, v.Main, first)
	if onward.Verdict == succession.Current || onward.Verdict == succession.Updated {
		onward.Verdict, onward.Successors = succession.Moved, answer.Successors
		return onward, err
	}
	for i := range onward.Successors {
		onward.Successors[i].Via = slices.Insert(onward.Successors[i].Via, 0, first)
	}
	return onward, err
}
