package shelf

import (
	"context"
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
)

// AllMembers returns what any of the libraries knows of the members of each BCP, STD and FYI, in order.
// Callers share the slice and must not change it.
func (v *View) AllMembers(ctx context.Context) ([]record.Member, error) {
	all, err := v.Main.AllMembers(ctx)
	if err != nil {
		return nil, err
	}
	for _, lib := range v.Beside {
		more, err := lib.AllMembers(ctx)
		if err != nil {
			return nil, err
		}
		all = library.SortMembers(slices.Concat(all, more))
	}
	return all, nil
}

// Series returns the RFCs of a BCP, STD or FYI, also those that a pack does not hold; a fault.NotFound if none is known.
func (v *View) Series(ctx context.Context, series string) (members []record.Member, err error) {
	all, err := v.AllMembers(ctx)
	for _, member := range all {
		if member.Series == series {
			members = append(members, member)
		}
	}
	if err != nil || len(members) > 0 {
		return members, err
	}
	return nil, v.Main.NoMembers(ctx, series)
}
