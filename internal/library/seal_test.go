package library_test

import (
	"errors"
	"os"
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/testkit/libtest"
)

func TestSealShowsAFlippedBitAnywhere(t *testing.T) {
	h := libtest.Kettles(t)
	data := []byte(libtest.File(t, h.Library()))
	for _, at := range []int{24, 41, 5000, len(data) / 2, len(data) - 4000} {
		data[at] ^= 1
		libtest.Must(0, os.WriteFile(h.Library(), data, 0o666))(t)
		lib, err := library.Open(t.Context(), h.Library())
		if err == nil {
			err = errors.Join(lib.Verify(t.Context()), lib.Close())
		}
		if !errors.Is(err, library.ErrDamaged) {
			t.Errorf("with byte %d changed, Verify gives %v", at, err)
		}
		data[at] ^= 1
	}
}

func TestAFileThatFailsItsCheckStaysUnsealed(t *testing.T) {
	path := libtest.Kettles(t).Library()
	libtest.Edit(t, path, `DELETE FROM labels`)
	for _, verdict := range []error{errors.ErrUnsupported, nil} {
		if err := library.Seal(path, func() error { return verdict }); !errors.Is(err, verdict) {
			t.Fatalf("Seal gives %v, want %v", err, verdict)
		}
		lib := libtest.Must(library.Open(t.Context(), path))(t)
		err := errors.Join(lib.CheckSeal(t.Context()), lib.Close())
		if isSealed := err == nil; isSealed != (verdict == nil) {
			t.Errorf("after a check that gave %v, CheckSeal gives %v", verdict, err)
		}
	}
}
