package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/record"
)

// This file holds a text against what the index says of it. The index has no
// hash or size, and a few of its page counts are wrong, so each verdict needs
// two signs. Every real RFC must pass: TestEveryRealTextMatchesItsRecord.

const (
	// headerSize covers the header, the title and the authors.
	headerSize = 4 << 10
	// contentsSize covers a table of contents.
	contentsSize = 48 << 10
	// fewestLinesPerPage is below the average of the most sparsely set RFC.
	fewestLinesPerPage = 30
	// fewestLinesOfAPage is more than a note after the last footer takes.
	fewestLinesOfAPage = 3
)

var (
	headerNumber   = lazy.Regexp(`(?im)^[ \t]*requests? for comments?[ \t]*:[ \t]*(?:rfc[ -]?)?(\d{1,9})\b`)
	contentsPage   = lazy.Regexp(`(?m)\. ?\. *(\d{1,4})\r?$`)
	closingMatter  = lazy.Regexp(`(?im)^[ \d.A-Z]{0,12}(?:(?:author|editor)\S* address|full copyright statement)`)
	addressesEntry = lazy.Regexp(`(?m)^   ((?:Author|Editor)(?:'s|s') Address(?:es)?)\r?$`)
)

// CheckIdentity says why a text is not the RFC with this number and metadata, if it is not.
func CheckIdentity(number int, m record.Metadata, text []byte) error {
	header := string(text[:min(len(text), headerSize)])
	headerWords := words(header)
	if stated := headerNumber().FindStringSubmatch(header); stated != nil {
		// A successor may have the same title, but then it names the number above that.
		aboveTitle, _, hasTitle := strings.Cut(strings.Join(headerWords, " "), strings.Join(words(m.Title), " "))
		isMisnumbered := m.Title != "" && hasTitle && !hasNumber(words(aboveTitle), number)
		if toNumber(stated[1]) == number || isMisnumbered {
			return nil
		}
		return fmt.Errorf("RFC %s came in its place", stated[1])
	}
	if m.Title == "" {
		return nil // nothing to go by
	}
	// The first RFCs have no fixed header, and some omit their number or title.
	signs := 0
	for _, holds := range []bool{
		hasNumber(headerWords, number),
		hasMost(headerWords, words(m.Title)),
		hasFirstAuthor(headerWords, m),
		headerOrigin().MatchString(strings.TrimSpace(header)),
		!isFarTooShort(m, text),
	} {
		if holds {
			signs++
		}
	}
	if signs < 2 {
		return fmt.Errorf("another page came in its place: %.80q", squeeze(header))
	}
	return nil
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func hasNumber(have []string, number int) bool {
	return slices.ContainsFunc(have, func(word string) bool {
		return strings.TrimLeft(strings.TrimPrefix(word, "rfc"), "0") == strconv.Itoa(number)
	})
}

// hasMost passes over short words, which any page has.
func hasMost(have, want []string) bool {
	const shortestWord = 4
	wanted, found := 0, 0
	for _, word := range want {
		if len(word) < shortestWord && len(want) > 2 {
			continue
		}
		wanted++
		if slices.Contains(have, word) {
			found++
		}
	}
	return 2*found > wanted
}

func hasFirstAuthor(have []string, m record.Metadata) bool {
	if len(m.Authors) == 0 {
		return false
	}
	name, _, _ := strings.Cut(m.Authors[0], ",")
	parts := words(name)
	return len(parts) > 0 && slices.Contains(have, parts[len(parts)-1])
}

func isFarTooShort(m record.Metadata, text []byte) bool {
	return bytes.Count(text, []byte("\n")) < m.Pages*fewestLinesPerPage
}

// CheckWhole says why a text is only the start of the RFC with this metadata, if it is.
func CheckWhole(m record.Metadata, text []byte) error {
	pages := max(bytes.Count(text, []byte("\f")), bytes.Count(text, []byte("[Page ")))
	if pages == 0 {
		return checkUnpaginated(m, text)
	}
	if pages >= m.Pages {
		return nil
	}
	lacksAWholePage := pages+1 < m.Pages
	listed := lastListedPage(text)
	listsALostPage := listed > pages+1 && listed <= m.Pages
	if endsInMidLine(text) || lacksAWholePage && (endsInMidPage(text) || listsALostPage || lacksClosing(m, pages, text)) {
		return fmt.Errorf("it is cut short after %d of the %d pages that the index gives it", pages, m.Pages)
	}
	return nil
}

// checkUnpaginated is for the RFCs made from XML, whose page count is that of
// their PDF, for a few early ones, and for any that is cut within its first page.
func checkUnpaginated(m record.Metadata, text []byte) error {
	const firstFromXML = "2019-10"
	if m.Date >= firstFromXML {
		if entry := addressesEntry().FindSubmatch(text[:min(len(text), contentsSize)]); entry != nil {
			if bytes.LastIndex(text, append([]byte("\n"), entry[1]...)) < 0 {
				return fmt.Errorf("it is cut short before %q, with which its table of contents ends", entry[1])
			}
		}
	}
	if endsInMidLine(text) && isFarTooShort(m, text) {
		return fmt.Errorf("it is cut short at %d bytes, where the index gives it %d pages", len(text), m.Pages)
	}
	return nil
}

// endsInMidLine takes a footer's bracket for a line's end, and ignores the padding of old tapes.
func endsInMidLine(text []byte) bool {
	text = bytes.TrimRight(text, "\x00\x1a")
	return len(text) > 0 && !strings.Contains("\n\r\f]", string(text[len(text)-1:]))
}

func endsInMidPage(text []byte) bool {
	lastBreak := max(bytes.LastIndex(text, []byte("\f")), bytes.LastIndex(text, []byte("[Page ")))
	lines := 0
	for line := range bytes.Lines(text[lastBreak:]) {
		if len(bytes.TrimSpace(line)) > 0 {
			lines++
		}
	}
	return lines > fewestLinesOfAPage
}

// lacksClosing reports whether a text of several pages ends without the addresses
// or the copyright statement, with which RFCs have closed since the mid-1990s.
func lacksClosing(m record.Metadata, pages int, text []byte) bool {
	const (
		styledSince  = "1994"
		severalPages = 3
		closingSize  = 16 << 10
	)
	isStyled := m.Date >= styledSince && pages >= severalPages
	return isStyled && !closingMatter().Match(text[max(len(text)-closingSize, 0):])
}

// lastListedPage returns the highest page number after a dotted leader, or 0.
func lastListedPage(text []byte) int {
	last := 0
	for _, entry := range contentsPage().FindAllSubmatch(text[:min(len(text), contentsSize)], -1) {
		last = max(last, toNumber(string(entry[1])))
	}
	return last
}
