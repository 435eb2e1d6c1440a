package tools

import (
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/remote/datatracker"
)

// trackerOf returns the client of the Datatracker, which a view has if it fetches on demand.
func trackerOf(v *shelf.View) (*datatracker.Client, error) {
	supplier, ok := v.Supplier().(interface{ Tracker() *datatracker.Client })
	if !ok {
		return nil, shelf.ErrNoSupplier
	}
	return supplier.Tracker(), nil
}
