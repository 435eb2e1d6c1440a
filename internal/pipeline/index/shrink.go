package index

import (
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
)

// foreseen returns the counts that the set alone shows, so that a build that
// would be refused is not run. Vectors count as kept if the set has any.
func foreseen(records []record.Record, old library.Status) library.Status {
	status := library.Status{Documents: len(records)}
	for _, rec := range records {
		if rec.Objects.Text != "" {
			status.WithText++
		}
	}
	if slices.ContainsFunc(records, func(l record.Record) bool { return l.Objects.Vectors != "" }) {
		status.Vectors = old.Vectors
	}
	return status
}

// checkShrink guards against a filtered or cut-off set that replaces a whole library by accident.
func checkShrink(old, next library.Status, opt Options) error {
	var losses []string
	for _, count := range []struct {
		what      string
		old, next int
	}{{"document", old.Documents, next.Documents}, {"text", old.WithText, next.WithText}, {"vector", old.Vectors, next.Vectors}} {
		if count.next*100 < count.old*99 {
			losses = append(losses, fmt.Sprintf("%s in place of %d", progress.Plural(count.next, count.what), count.old))
		}
	}
	if len(losses) == 0 || opt.AllowShrink {
		return nil
	}
	return fault.Hint(fmt.Errorf("not replacing %s, which would have %s", opt.Path, strings.Join(losses, ", ")),
		"write this set to another file with --db FILE, or pass --allow-shrink if the loss is meant")
}
