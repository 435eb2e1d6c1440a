package library

import (
	"context"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

// ErratumRef returns where an erratum applies: its best place, or its whole RFC if it has none.
func (l *Library) ErratumRef(ctx context.Context, number int) (ref.Ref, error) {
	docs, err := Column[string](ctx, l, `SELECT doc FROM documents WHERE id = (SELECT document FROM errata WHERE id = ?)`, number)
	if err != nil {
		return ref.Ref{}, err
	}
	if len(docs) == 0 {
		return ref.Ref{}, fault.Hint(fault.New(fault.NotFound, "the library has no erratum %d", number), "check the number; errata lists those of an RFC")
	}
	all, err := l.Errata(ctx, docs[0])
	for _, e := range all {
		if e.ID == number && len(e.Places) > 0 {
			return e.Places[0].Ref, nil
		}
	}
	return ref.Ref{Doc: docs[0]}, err
}
