package progress

import (
	"fmt"
	"strings"
)

// Some lists the first n items, and counts the rest: "a, b and 3 more".
func Some(items []string, n int) string {
	if len(items) <= n {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:n], ", "), len(items)-n)
}
