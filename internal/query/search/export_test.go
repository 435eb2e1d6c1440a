package search

import "testing"

// WeighAllAlike sets every ranking weight to 1 for the rest of a test.
func WeighAllAlike(t *testing.T) {
	saved := fitted
	t.Cleanup(func() { fitted = saved })
	for s := range fitted {
		for kind := range fitted[s] {
			fitted[s][kind] = 1
		}
	}
}
