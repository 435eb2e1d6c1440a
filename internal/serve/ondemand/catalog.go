package ondemand

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/fetch"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
)

var errBuilding = errors.New("building")

// BuildCatalog starts to build, if there is no library, one of the RFC Editor's
// catalog without texts, which are then fetched as they are read. wait returns when that has ended.
func (s *Supplier) BuildCatalog(ctx context.Context) (wait func()) {
	done := make(chan struct{})
	s.catalog.Store(&errBuilding)
	go func() {
		defer close(done)
		err := s.buildCatalog(ctx)
		s.catalog.Store(&err)
		if err != nil && ctx.Err() == nil {
			progress.From(ctx).Warnf("could not build the catalog: %s", fault.Message(err))
		}
	}()
	return func() { <-done }
}

func (s *Supplier) buildCatalog(ctx context.Context) error {
	if _, err := os.Stat(s.library); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	st, err := store.Open(ctx, home.Store())
	if err != nil {
		return err
	}
	defer st.Close()
	scratch, err := os.MkdirTemp("", "rfcpipe-catalog-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "catalog.jsonl")
	if err := fetch.Run(ctx, st, fetch.Options{Content: fetch.None, Output: path}); err != nil {
		return err
	}
	if err := segment.Stage(st).Run(ctx, st, stage.Options{Inputs: []string{path}, Output: path}); err != nil { // of texts fetched for an earlier library
		return err
	}
	sets, err := set.Load(path)
	if err != nil {
		return err
	}
	_, _, err = index.Run(ctx, st, sets, index.Options{Path: s.library})
	return err
}

// Missing implements shelf.Supplier.
func (s *Supplier) Missing(err error) error {
	switch state := s.catalog.Load(); {
	case state == nil:
		return fault.Hint(err, "%s; or start the server with --auto-build, which builds the catalog and fetches each RFC when it is read", fault.HintOf(err))
	case errors.Is(*state, errBuilding):
		return fault.Hint(err, "its catalog is being built now; try again in a minute")
	case *state != nil:
		return fmt.Errorf("%w, and building its catalog failed: %s", err, (*state).Error())
	}
	return err
}
