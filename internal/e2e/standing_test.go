//go:build unix

package e2e

import "testing"

// The build has no text of the obsolete RFC 20, so each face must fetch and trace it, whichever is asked first.
func TestEveryFaceGivesTheSameSuccessor(t *testing.T) {
	w := newWorld(t, 0)
	for _, face := range []string{"rfc-serve current RFC20§2", "rfc-serve read RFC20§2", "rfc-serve audit --fail-on none a.go"} {
		u := w.user(t)
		u.run(`rfc-fetch 20 9000 --content current | rfc-segment | rfc-index; echo '// See RFC 20, Section 2.' > a.go`)
		u.run(face, "now RFC9000§2")
	}
}
