package postings

import "testing"

// SpillOften makes builds move their lists to the scratch file after every document, until the test ends.
func SpillOften(t *testing.T) {
	usual := spillSize
	spillSize = 1
	t.Cleanup(func() { spillSize = usual })
}
