package libtest

import (
	"testing"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/testkit/modeltest"
)

// Open returns the home's library, closed with the test.
func (h *Home) Open(t testing.TB) *library.Library {
	t.Helper()
	lib := Must(library.Open(t.Context(), h.Library()))(t)
	t.Cleanup(func() { _ = lib.Close() })
	return lib
}

// Embed builds the home's library again, with vectors from a tiny model to which
// the words of each group mean the same. It returns h.
func (h *Home) Embed(t testing.TB, groups ...string) *Home {
	t.Helper()
	lib := Must(library.Open(t.Context(), h.Library()))(t)
	records := Must(lib.Records(t.Context()))(t)
	_ = lib.Close()
	model := Must(embed.OpenModel(t.Context(), modeltest.Write(t, groups...)))(t)
	Must(embed.Stage(h.Store, model).Apply(t.Context(), records, stage.Options{Strict: true}))(t)
	h.Index(t, records)
	return h
}
