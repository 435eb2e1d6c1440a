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
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/rfc/ref"
)

// Tracker returns the client of the Datatracker.
func (v *View) Tracker() (*datatracker.Client, error) {
	if v.shelf == nil || v.shelf.supplier == nil {
		return nil, fault.Hint(fault.New(fault.Unavailable, "the Datatracker is not available here"), "ask rfc-serve")
	}
	return v.shelf.supplier.Tracker(), nil
}

// supply gets doc's text into the overlay, or adds to missing why not and what to do.
func (v *View) supply(ctx context.Context, doc string, missing error) error {
	official := ref.Ref{Doc: doc}.URL()
	how := "try again when online, add its file with rfc-fetch, or see " + official
	if !ref.IsDraft(doc) {
		switch line, err := v.Main.Line(ctx, doc); {
		case err != nil:
			return err
		case len(line.Formats) > 0 && !slices.Contains(line.Formats, "TXT"):
			return fault.Hint(missing, "it was published only as %s: see %s", strings.Join(line.Formats, " and "), official)
		case line.Problem != "":
			return fault.Hint(missing, "the build could not read it (%s); see %s", line.Problem, official)
		}
		how = "try again when online, build the library with `make CONTENT=all`, or see " + official
	}
	if _, err := v.Tracker(); err != nil {
		return fault.Hint(missing, "%s", how)
	}
	err := v.shelf.supplier.Supply(ctx, v.Main, doc)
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
	var tracked datatracker.Draft
	tracker, err := v.Tracker()
	if err == nil {
		if tracked, err = tracker.Draft(ctx, draft); err == nil {
			return tracked.Doc(), nil
		}
	}
	if v.Overlay != nil {
		if held, err := v.Overlay.LatestRevision(ctx, draft); held != "" || err != nil {
			return held, err
		}
	}
	err = fmt.Errorf("%s is not in the library: %w", draft, err)
	if published, _ := v.Main.Published(ctx, draft); published != "" {
		err = fault.Hint(err, "it was published as %s: ask for that", published)
	}
	return draft, err
}
