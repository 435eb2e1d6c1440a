package schemas_test

import (
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

func TestExtract(t *testing.T) {
	libtest.Must(0, libtest.Kettles(t).Shelf(t).Use(t.Context(), func(v *shelf.View) error {
		result := libtest.Must(tools.Extract(t.Context(), v, ref.Ref{Doc: "RFC5200"}, "", t.TempDir()))(t)
		holds(t, "results/extract.json", "The result of rfc-serve extract --json.", result)
		return nil
	}))(t)
}
