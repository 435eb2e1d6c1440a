// Package objectname names immutable objects by the SHA-256 of their content.
package objectname

import (
	"crypto/sha256"
	"encoding/hex"
)

// A Name is the SHA-256 of an object's content, in lower-case hex.
type Name string

// Of returns the name of an object with this content.
func Of(data []byte) Name {
	sum := sha256.Sum256(data)
	return Name(hex.EncodeToString(sum[:]))
}

// Valid reports whether n has the form of a name, and so is safe in a path.
func (n Name) Valid() bool {
	for i := range len(n) {
		if c := n[i]; (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return len(n) == 2*sha256.Size
}
