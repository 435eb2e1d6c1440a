package set

import (
	"cmp"
	"fmt"
	"slices"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// RegistryGroups returns the groups of IANA's registries that a set names, by name.
// Where its lines were fetched on different days, the latest copy of each counts.
func RegistryGroups(st *store.Store, records []record.Record) ([]record.RegistryGroup, error) {
	var groups []record.RegistryGroup
	seen := map[objectname.Name]bool{}
	for i := range records {
		name := records[i].Objects.Corpus
		if seen[name] {
			continue
		}
		seen[name] = true
		corpus, err := GetJSON[record.Corpus](st, name)
		if err != nil {
			return nil, err
		}
		groups = append(groups, corpus.Registries...)
	}
	for _, g := range groups {
		if !g.Object.Valid() {
			return nil, fmt.Errorf("the registries of %.100q: %.100q is not the name of an object", g.Name, g.Object)
		}
	}
	slices.SortFunc(groups, func(a, b record.RegistryGroup) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Updated, a.Updated), cmp.Compare(a.Object, b.Object))
	})
	return slices.CompactFunc(groups, func(a, b record.RegistryGroup) bool { return a.Name == b.Name }), nil
}
