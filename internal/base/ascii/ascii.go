// Package ascii classifies bytes, for scanners that need not decode runes.
package ascii

// caseBit turns a capital into its small letter.
const caseBit = 0x20

// IsDigit reports whether c is one of 0 to 9.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsLower reports whether c is one of a to z.
func IsLower(c byte) bool { return c >= 'a' && c <= 'z' }

// IsUpper reports whether c is one of A to Z.
func IsUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

// IsLetter reports whether c is a letter of either case.
func IsLetter(c byte) bool { return IsLower(c | caseBit) }

// IsAlnum reports whether c is a letter or a digit.
func IsAlnum(c byte) bool { return IsLetter(c) || IsDigit(c) }
