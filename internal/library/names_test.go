package library

import (
	"slices"
	"testing"

	"rfcpipe/internal/rfc/document"
)

func TestAPackedStructureKeepsItsNames(t *testing.T) {
	names := []document.Name{{Anchor: "name-lid", Line: 3}, {Anchor: "name-lid-2", Line: 40}}
	got, err := unpackStructure(PackStructure(&document.Structure{Names: names}))
	if err != nil || !slices.Equal(got.Names, names) {
		t.Errorf("got %v, %v", got.Names, err)
	}
}
