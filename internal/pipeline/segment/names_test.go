package segment_test

import (
	"slices"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
)

func TestAnObjectKeepsItsNames(t *testing.T) {
	names := []document.Name{{Anchor: "name-lid", Line: 3}, {Anchor: "name-lid-2", Line: 40}}
	data, err := segment.Encode(&document.Structure{Names: names})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := segment.Decode(data); err != nil || !slices.Equal(got.Names, names) {
		t.Errorf("got %v, %v", got.Names, err)
	}
}
