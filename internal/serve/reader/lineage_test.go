package reader

import (
	"slices"
	"testing"

	"rfcpipe/internal/rfc/record"
)

func TestLanesAreKeptUntilTheLastSuccessor(t *testing.T) {
	records := map[string]*record.Record{}
	for _, doc := range []string{"RFC1", "RFC2", "RFC3", "RFC4", "RFC5"} {
		records[doc] = &record.Record{Doc: doc}
	}
	// RFC1 is split in two, which RFC4 joins again. The catalog has an update that runs backwards, too.
	p := draw(records, []edge{{"RFC1", "RFC2", false}, {"RFC1", "RFC3", false}, {"RFC2", "RFC4", false}, {"RFC3", "RFC4", false}, {"RFC5", "RFC4", true}})
	var lanes []int
	for _, r := range p.Rows {
		lanes = append(lanes, r.X/laneWidth)
	}
	if want := []int{0, 1, 0, 0, 0}; !slices.Equal(lanes, want) || p.Width != 2*laneWidth || len(p.Paths) != 5 {
		t.Errorf("lanes = %v with width %d and %d paths, want %v", lanes, p.Width, len(p.Paths), want)
	}
}
