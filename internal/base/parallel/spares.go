package parallel

import "sync"

// Spares lends each worker a value that is worth keeping, such as one with a warm cache.
// Unlike a sync.Pool, it loses none to the collector, and makes no more than are in use at once.
// It is ready for use as it is.
type Spares[T any] struct {
	mu   sync.Mutex
	free []*T
}

// Take returns the value that was put back last, or else a new zero one.
func (s *Spares[T]) Take() *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.free) == 0 {
		return new(T)
	}
	last := len(s.free) - 1
	value := s.free[last]
	s.free = s.free[:last]
	return value
}

// Put gives a value back.
func (s *Spares[T]) Put(value *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free = append(s.free, value)
}
