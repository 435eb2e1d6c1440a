package parallel

import (
	"runtime"
	"testing"
)

func TestASpareOutlivesTheCollectorAndHasOneUserAtATime(t *testing.T) {
	var spares Spares[int]
	first := spares.Take()
	spares.Put(first)
	runtime.GC()
	runtime.GC()
	if spares.Take() != first {
		t.Error("the spare was lost")
	}
	if spares.Take() == first {
		t.Error("the spare was lent twice")
	}
}
