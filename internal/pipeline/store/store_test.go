package store_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/testkit/libtest"
)

func fileOf(t *testing.T, st *store.Store, want objectname.Name) (file string) {
	t.Helper()
	if err := st.Objects(func(name objectname.Name, path string) error {
		if name == want {
			file = path
		}
		return nil
	}); err != nil || file == "" {
		t.Fatalf("no file for %s: %v", want, err)
	}
	return file
}

func TestAnObjectIsNamedByItsUncompressedContent(t *testing.T) {
	st := libtest.NewHome(t).Store
	name := libtest.Must(st.PutCompressed([]byte("abc")))(t)
	if want := objectname.Name("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"); name != want {
		t.Errorf("name = %s, want %s", name, want)
	}
	if got := libtest.Must(st.Get(name))(t); string(got) != "abc" {
		t.Errorf("content = %q", got)
	}
}

func TestLendingOneObjectLeavesAnotherAsItWas(t *testing.T) {
	st := libtest.NewHome(t).Store
	outer := libtest.Must(st.PutCompressed([]byte("kettle")))(t)
	inner := libtest.Must(st.PutCompressed([]byte("lid")))(t)
	kept := libtest.Must(st.Get(outer))(t)
	var got string
	err := st.Lend(outer, func(first, _ []byte) error {
		return st.Lend(inner, func(second, _ []byte) error {
			got = string(first) + " " + string(second) + " " + string(kept)
			return errors.ErrUnsupported
		})
	})
	if got != "kettle lid kettle" || !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("lent %q, with the error %v", got, err)
	}
}

func TestDamageIsFoundAndMakesTheWorkAMiss(t *testing.T) {
	for what, damage := range map[string]func(path string) error{
		"deleted":   os.Remove,
		"truncated": func(path string) error { return os.Truncate(path, 5) },
		"altered":   func(path string) error { return os.WriteFile(path, []byte("other content"), 0o644) },
	} {
		st := libtest.NewHome(t).Store
		for _, put := range []func([]byte) (objectname.Name, error){st.Put, st.PutCompressed} {
			key, output := store.NewKey("stage", 1, "input"), filepath.Join(t.TempDir(), "set")
			name := libtest.Must(put([]byte("some content")))(t)
			if err := errors.Join(st.Record(key, name), os.WriteFile(output, []byte("set"), 0o644), st.Stamp(key, []byte("set"))); err != nil {
				t.Fatal(err)
			}
			if _, hit, _ := st.Lookup(key); !hit || !st.Stamped(key, output) {
				t.Fatalf("%s: the work is not remembered", what)
			}
			if err := damage(fileOf(t, st, name)); err != nil {
				t.Fatal(err)
			}
			if _, hit, err := st.Lookup(key); hit || !errors.Is(err, store.ErrDamaged) || st.Has(name) || st.Stamped(key, output) {
				t.Errorf("%s: hit %v, error %v, file kept %v, stamp kept %v", what, hit, err, st.Has(name), st.Stamped(key, output))
			}
		}
	}
}

func TestKeysKeepTheirInputsApart(t *testing.T) {
	if store.NewKey("s", 1, "a", "b") == store.NewKey("s", 1, "a b") || store.NewKey("s", 1) == store.NewKey("s", 2) {
		t.Error("different work has the same key")
	}
}

func TestStagesShareTheLockAndKeepGCOut(t *testing.T) {
	dir := libtest.NewHome(t).Store.Dir()
	defer libtest.Must(store.Open(t.Context(), dir))(t).Close()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := store.OpenExclusive(ctx, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an exclusive lock beside stages gave %v", err)
	}
}
