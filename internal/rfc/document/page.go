package document

import (
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/ref"
)

// pageNumber is in a footer: "[Page 12]", "[page iv]" or "- 12 -".
var pageNumber = lazy.Regexp(`(?i)\[ ?page +(\w+) ?\]|(?:^|  )- ?(\d+) ?-(?:$|  )`)

// resolvePage returns the lines of the page that has this number in its footer. It needs all the lines of d.
func (d *Document) resolvePage(number string) (Place, error) {
	var numbers []string
	first := 1
	for n := 1; n <= len(d.Lines); n++ {
		printed := d.pageNumberAt(n)
		if printed == number {
			return d.resolveLines(ref.Ref{Doc: d.ID, First: d.FirstTextLine(Span{first, n}), Last: n})
		}
		if printed != "" {
			numbers = append(numbers, printed)
			first = n + 1
		}
	}
	if len(numbers) == 0 {
		return Place{}, d.noPages()
	}
	return Place{}, fault.Hint(fault.New(fault.NotFound, "%s has no page %s", d.ID, number),
		"its pages run from %s to %s", numbers[0], numbers[len(numbers)-1])
}

// pageNumberAt returns the number, in lower case, of the page whose footer is line n; "" for any other line.
func (d *Document) pageNumberAt(n int) string {
	line := d.Line(n)
	if !d.IsFurniture(n) && !strings.Contains(line, "[Page ") {
		return ""
	}
	m := pageNumber().FindStringSubmatch(line)
	if m == nil {
		return ""
	}
	return strings.ToLower(m[1] + m[2])
}

func (d *Document) noPages() error {
	return fault.Hint(fault.New(fault.NotFound, "%s has no numbered pages", d.ID), "name a section or lines; outline lists them")
}
