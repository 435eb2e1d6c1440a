package search

import (
	"cmp"
	"math"
	"slices"
)

// scored is a document or section with a score.
type scored struct {
	id    int32
	score float32
}

func bestFirst(a, b scored) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return cmp.Compare(b.id, a.id)
}

// A top keeps the best n of what it is offered.
type top struct {
	kept  []scored // once full, a heap with the worst first
	floor float32  // nothing at or under it can be among the best
}

func newTop(n int) *top { return &top{make([]scored, 0, n), -math.MaxFloat32} }

func (t *top) offer(s scored) {
	if s.score > t.floor {
		t.keep(s)
	}
}

func (t *top) keep(s scored) {
	if len(t.kept) < cap(t.kept) {
		t.kept = append(t.kept, s)
		if len(t.kept) == cap(t.kept) {
			slices.Reverse(t.sorted()) // the worst first is a heap
			t.floor = t.kept[0].score
		}
		return
	}
	heap, at := t.kept, 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1].score < heap[child].score {
			child++
		}
		if heap[child].score >= s.score {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = s
	t.floor = heap[0].score
}

// sorted returns the best, best first. Nothing may be offered after it.
func (t *top) sorted() []scored {
	slices.SortFunc(t.kept, bestFirst)
	return t.kept
}
