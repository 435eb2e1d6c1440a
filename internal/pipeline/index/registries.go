package index

import (
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// prepareRegistries writes IANA's registries. An update replaces just the groups whose object is another.
func prepareRegistries(ctx context.Context, b *part.Build) (part.Write, error) {
	wanted, err := set.RegistryGroups(b.Store, b.Records)
	if err != nil {
		return nil, err
	}
	var held []registries.Group
	if b.Old != nil {
		held, err = registries.Groups(ctx, b.Old)
		if err != nil {
			return nil, err
		}
	}
	if len(held) > 0 && len(wanted) == 0 {
		progress.From(ctx).Warnf("the library had IANA's registries, and the set has none; to keep them, give rfc-fetch --iana, or make IANA=")
	}
	count := 0
	var stale []string
	for _, old := range held {
		i := slices.IndexFunc(wanted, func(g record.RegistryGroup) bool { return g.Name == old.Name && g.Object == old.Object })
		if i < 0 {
			stale = append(stale, old.Name)
			continue
		}
		wanted = slices.Delete(wanted, i, i+1)
		count += old.Registries
	}
	fresh := make([]*registries.Rows, len(wanted))
	// The other workers soon wait for this one, since the first rows to be written are its own.
	err = parallel.Each(ctx, len(wanted), b.Workers, func(_ context.Context, i int) (err error) {
		fresh[i], err = prepareGroup(b.Store, wanted[i])
		if err != nil {
			return fmt.Errorf("the registries of %s: %w", wanted[i].Name, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, rows := range fresh {
		count += rows.Registries
	}
	return func(w *part.Writer) error {
		b.Status.Registries = count
		if err := registries.Delete(w, stale); err != nil {
			return err
		}
		for _, rows := range fresh {
			if err := rows.Insert(w); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func prepareGroup(st *store.Store, g record.RegistryGroup) (*registries.Rows, error) {
	object, err := st.Get(g.Object)
	if err != nil {
		return nil, err
	}
	return registries.Prepare(g.Name, object)
}
