package shelf

import (
	"context"
	"slices"
)

// Facing returns a view whose Main is the pack that holds doc, since Main is where a document's
// relations and verdicts are looked up. Without packs Beside, that is v itself.
func (v *View) Facing(ctx context.Context, doc string) *View {
	if len(v.Beside) == 0 {
		return v
	}
	i := slices.Index(v.Beside, v.Holder(ctx, doc))
	if i < 0 {
		return v
	}
	beside := slices.Clone(v.Beside)
	beside[i] = v.Main
	return &View{Main: v.Beside[i], Beside: beside}
}
