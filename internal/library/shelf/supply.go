package shelf

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
)

// ErrNoSupplier is the error for what only a shelf with a Supplier can do.
var ErrNoSupplier = fault.Hint(fault.New(fault.Unavailable, "the Datatracker is not available here"), "ask rfc-serve")

// Supplier returns what gets the documents that the library lacks, or nil.
func (v *View) Supplier() Supplier {
	if v.shelf == nil {
		return nil
	}
	return v.shelf.supplier
}

// supply gets doc's text into the overlay, or adds to missing why not and what to do.
func (v *View) supply(ctx context.Context, doc string, missing error) error {
	official := ref.Ref{Doc: doc}.URL()
	how := "try again when online, build the library with `make DRAFTS=DIR`, or see " + official
	if !ref.IsDraft(doc) {
		switch rec, err := v.Main.Record(ctx, doc); {
		case err != nil:
			return err
		case len(rec.Formats) > 0 && !slices.Contains(rec.Formats, "TXT"):
			return fault.Hint(missing, "it was published only as %s: see %s", strings.Join(rec.Formats, " and "), official)
		case rec.Problem != "":
			return fault.Hint(missing, "the build could not read it (%s); see %s", rec.Problem, official)
		}
		how = "try again when online, build the library with `make CONTENT=all`, or see " + official
	}
	published, err := v.Main.Published(ctx, doc)
	if err != nil {
		return err
	}
	if published != "" && ref.IsDraft(doc) {
		how = "it was published as " + published + ": ask for that, or " + how
	}
	if v.Supplier() == nil {
		return fault.Hint(missing, "%s", how)
	}
	err = v.Away(ctx, func() error { return v.shelf.supplier.Supply(ctx, v.Main, doc) })
	switch {
	case err == nil:
		return v.takeOverlay(ctx)
	case fault.KindOf(err) == fault.NotFound:
		return fault.Hint(err, "check the name, or see %s", official)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		how = "set RFCPIPE_HOME to a folder that can be written and name the library with --db, or see " + official
	}
	return fault.Hint(fault.New(fault.Unavailable, "the library has %w for %s, and fetching it failed: %w", library.ErrNoText, doc, err), "%s", how)
}

// latestRevision returns a draft's name with a revision: the one given, the
// newest that the library was built with, the Datatracker's, or the newest fetched before.
func (v *View) latestRevision(ctx context.Context, draft string) (string, error) {
	if _, revision := ref.SplitDraft(draft); revision != "" {
		return draft, nil
	}
	if held, err := v.Main.LatestRevision(ctx, draft); held != "" || err != nil {
		return held, err
	}
	err := ErrNoSupplier
	if supplier := v.Supplier(); supplier != nil {
		var latest string
		err = v.Away(ctx, func() (err error) {
			latest, err = supplier.LatestRevision(ctx, draft)
			return err
		})
		if err == nil {
			return latest, nil
		}
	}
	if held, err := latestIn(ctx, v.Libraries()[1:], draft); held != "" || err != nil {
		return held, err
	}
	err = fmt.Errorf("%s is not in the library: %w", draft, err)
	if published, _ := v.Main.Published(ctx, draft); published != "" {
		err = fault.Hint(err, "it was published as %s: ask for that", published)
	}
	return draft, err
}
