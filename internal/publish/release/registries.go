package release

import (
	"context"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/pipeline/store"
)

// seedRegistries puts the objects of a library's registries into a store. They are
// not in the seed's archive, which holds only what the lines of the set name
// directly: earlier releases of pull refuse any other object.
func seedRegistries(ctx context.Context, path string, st *store.Store) error {
	lib, err := library.Open(ctx, path)
	if err != nil {
		return err
	}
	defer lib.Close()
	groups, err := registries.Groups(ctx, lib)
	if err != nil {
		return err
	}
	for _, g := range groups {
		if st.Has(g.Object) {
			continue
		}
		object, err := registries.Object(ctx, lib, g)
		if err != nil {
			return err
		}
		if _, err := st.PutCompressed(object); err != nil {
			return err
		}
	}
	return nil
}
