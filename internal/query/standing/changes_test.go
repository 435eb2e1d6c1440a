package standing

import (
	"testing"

	"rfcpipe/internal/rfc/document"
)

func TestChangeBarsAreNoPartOfTheText(t *testing.T) {
	d := &document.Document{Lines: []string{"  A lift has a door.", "|", "| It has a bell", "| too.", "  It has no window.", "  | floor | 3 |"}}
	const want = "A lift has a door. It has a bell too. It has no window. | floor | 3 |"
	if got := onOneLine(d, d.All()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
