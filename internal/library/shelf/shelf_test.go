package shelf_test

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/ondemand"
	"rfcpipe/internal/testkit/libtest"
)

// askTwiceAtOnce needs two connections, as two calls at the same moment do.
func askTwiceAtOnce(t *testing.T, s *shelf.Shelf) error {
	return s.Use(t.Context(), func(v *shelf.View) error {
		return v.Main.Each(t.Context(), func(*sql.Rows) error {
			_, err := v.Main.Entry(t.Context(), "RFC5200")
			return err
		}, `SELECT 1`)
	})
}

func TestAPinnedLibraryOutlastsItsFile(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"deleted": os.Remove,
		"replaced by another kind of file": func(path string) error {
			return errors.Join(os.Remove(path), os.WriteFile(path, []byte("no library"), 0o644))
		},
	} {
		h := libtest.Kettles(t)
		pinned, loose := h.Shelf(t), h.Shelf(t)
		pinned.Pin()
		_, _, err1 := pinned.Status(t.Context())
		_, _, err2 := loose.Status(t.Context())
		if err := errors.Join(err1, err2, spoil(h.Library())); err != nil {
			t.Fatal(err)
		}
		if err := askTwiceAtOnce(t, pinned); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if err := askTwiceAtOnce(t, loose); fault.KindOf(err) != fault.Unavailable || fault.HintOf(err) == "" {
			t.Errorf("%s, and not pinned: %v, want it unavailable, with a hint", name, err)
		}
	}
}

// unwritable is a supplier whose home is read-only.
type unwritable struct{ *ondemand.Supplier }

func (unwritable) Supply(context.Context, *library.Library, string) error { return fs.ErrPermission }

func TestAReadOnlyHomeIsNamedAsTheCause(t *testing.T) {
	h := libtest.Kettles(t)
	t.Setenv("RFCPIPE_HOME", h.Dir)
	s := shelf.NewSupplied(h.Library(), unwritable{ondemand.New(h.Library())})
	defer s.Close()
	err := s.Use(t.Context(), func(v *shelf.View) error {
		_, err := v.Document(t.Context(), "draft-example-kettle-01")
		return err
	})
	if !strings.Contains(fault.HintOf(err), "RFCPIPE_HOME") {
		t.Errorf("error = %v, hint %q", err, fault.HintOf(err))
	}
}
