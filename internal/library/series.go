package library

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// AllMembers returns the RFCs of every BCP, STD and FYI, by series and then by number. A pack
// also knows those that it does not hold, unless it is older than that knowledge: see KnowsAllMembers.
// Callers share the slice and must not change it.
func (l *Library) AllMembers(ctx context.Context) ([]record.Member, error) {
	return Memo(l, "members", func() ([]record.Member, error) {
		held, err := Collect(ctx, l, func(m *record.Member) []any { return []any{&m.Series, &m.Doc, &m.Title} },
			`SELECT value, doc, title FROM labels JOIN documents ON id = document WHERE field = 'series'`)
		if err != nil {
			return nil, err
		}
		stated, err := l.statedMembers(ctx)
		return SortMembers(slices.Concat(held, stated)), err
	})
}

func (l *Library) statedMembers(ctx context.Context) ([]record.Member, error) {
	lists, err := collectJSON[[]record.Member](ctx, l, `SELECT value FROM meta WHERE key = 'members'`)
	return slices.Concat(lists...), err
}

// SortMembers puts members in the order of AllMembers, and drops repeats.
func SortMembers(members []record.Member) []record.Member {
	compare := func(a, b record.Member) int {
		if a.Series != b.Series {
			return ref.CompareDocs(a.Series, b.Series)
		}
		return ref.CompareDocs(a.Doc, b.Doc)
	}
	slices.SortStableFunc(members, compare)
	return slices.CompactFunc(members, func(a, b record.Member) bool { return compare(a, b) == 0 })
}

// KnowsAllMembers reports whether AllMembers can be taken to be all. It cannot in a
// library of some chosen RFCs that was given no list of the others.
func (l *Library) KnowsAllMembers(ctx context.Context) (bool, error) {
	// All but a few hundred numbers were issued, so the whole series fills far more than this of them.
	const leastShareOfWhole = 0.9
	if float64(l.Status.Documents) >= leastShareOfWhole*float64(ref.Number(l.Status.Newest)) {
		return true, nil
	}
	var stated bool
	err := l.Row(ctx, `SELECT EXISTS (SELECT 1 FROM meta WHERE key = 'members')`).Scan(&stated)
	return stated, err
}

// NoMembers returns the error for a series of which the library holds no RFC.
func (l *Library) NoMembers(ctx context.Context, series string) error {
	all, err := l.AllMembers(ctx)
	if err != nil {
		return err
	}
	var elsewhere []string
	for _, member := range all {
		if member.Series == series {
			elsewhere = append(elsewhere, member.Doc)
		}
	}
	missing := fault.New(fault.NotFound, "%s has no RFCs in the library", series)
	switch knowsAll, err := l.KnowsAllMembers(ctx); {
	case err != nil:
		return err
	case len(elsewhere) > 0:
		return fault.Hint(missing, "it is %s: ask a library that has them", strings.Join(elsewhere, ", "))
	case knowsAll:
		return fault.Hint(missing, "check the number: a series loses its RFCs when they are retired")
	}
	return fault.Hint(missing, "this library holds only some RFCs: ask one that has them all")
}
