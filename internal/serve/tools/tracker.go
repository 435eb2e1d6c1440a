package tools

import (
	"context"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
)

// askTracker calls ask with the client of the Datatracker, which a view has if it
// fetches on demand. Other calls have this one's turn meanwhile.
func askTracker(ctx context.Context, v *shelf.View, ask func(*datatracker.Client) error) error {
	supplier, ok := v.Supplier().(interface{ Tracker() *datatracker.Client })
	if !ok {
		return shelf.ErrNoSupplier
	}
	return v.Away(ctx, func() error { return ask(supplier.Tracker()) })
}
