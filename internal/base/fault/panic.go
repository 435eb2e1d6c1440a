package fault

import "fmt"

// Panic returns the error that stands for a panic, recovered from the named work.
func Panic(work string, recovered any) error {
	return Hint(fmt.Errorf("%s failed: %v", work, recovered), "this is a bug in rfcpipe; please report it with the arguments")
}
