package index

import (
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/guard"
)

// A shrinkCheck compares a set with the library that it would replace.
type shrinkCheck struct {
	path      string
	old, next guard.Counts
}

// newShrinkCheck presumes that no erratum is lost, since only the build counts them.
func newShrinkCheck(r *run) *shrinkCheck {
	c := &shrinkCheck{path: r.Path}
	if r.AllowShrink || r.old == nil {
		return c
	}
	c.old = guard.OfKnown(r.old.Status, r.oldRecords)
	c.next = guard.OfRecords(r.records, c.old.Errata)
	return c
}

// beforeBuild refuses what the set alone shows, so that no work is wasted on it.
func (c *shrinkCheck) beforeBuild() error {
	return fault.Hint(guard.Check(c.path, c.old, c.next),
		"write this set to another file with --db FILE, or pass --allow-shrink if the loss is meant")
}

// afterBuild checks again with the new library's number of errata.
func (c *shrinkCheck) afterBuild(errata int) error {
	c.next.Errata = errata
	return c.beforeBuild()
}
