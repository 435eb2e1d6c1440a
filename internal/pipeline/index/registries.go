package index

import (
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
)

// registryPart writes IANA's registries. No row of theirs depends on a document,
// so an update replaces just the groups whose object is another.
type registryPart struct{ *part.Build }

func (registryPart) Prepare(context.Context, *part.Item) (part.Write, error) { return nil, nil }

func (p registryPart) Finish(ctx context.Context) (part.Write, error) {
	wanted, err := set.RegistryGroups(p.Store, p.Records)
	if err != nil {
		return nil, err
	}
	var held []registries.Group
	if p.Old != nil {
		held, err = registries.Groups(ctx, p.Old)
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
	for i, g := range wanted {
		fresh[i], err = p.prepareGroup(g)
		if err != nil {
			return nil, fmt.Errorf("the registries of %s: %w", g.Name, err)
		}
		count += fresh[i].Registries
	}
	return func(w *part.Writer) error {
		p.Status.Registries = count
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

func (p registryPart) prepareGroup(g record.RegistryGroup) (*registries.Rows, error) {
	object, err := p.Store.Get(g.Object)
	if err != nil {
		return nil, err
	}
	return registries.Prepare(g.Name, object)
}
