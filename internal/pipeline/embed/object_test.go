package embed

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rfcpipe/internal/base/fault"
)

func TestVectorsWithTheirColumnsInAnotherOrderAreRefused(t *testing.T) {
	type swapped struct {
		Values []byte `parquet:"vector"`
		Input  uint64 `parquet:"input"`
		ID     string `parquet:"id"`
	}
	var object bytes.Buffer
	if err := parquet.Write(&object, []swapped{{[]byte{1}, 2, "3"}}, parquet.KeyValueMetadata(formatKey, strconv.Itoa(Format))); err != nil {
		t.Fatal(err)
	}
	if vectors, err := decode(object.Bytes()); !strings.Contains(fault.HintOf(err), "run rfc-embed") {
		t.Errorf("vectors %v, error %v", vectors, err)
	}
}
