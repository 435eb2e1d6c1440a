// Package cite finds where a text points to an RFC, a series, a
// draft or a section.
//
// Scan is the grammar. It reads the works that a passage names ("RFC 822",
// "[HTTP]", a URL) and its lists of sections ("Sections 3 and 4"), then binds
// each list to a work by the words between them. Find applies it to a document, through
// that document's own bibliography. Every look ahead or back is bounded, so
// the time is linear in the text.
package cite

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A Match is a citation in a passage. Matches are in order, and their ranges
// are disjoint, or equal where one label stands for several documents.
type Match struct {
	document.Range
	Doc     string // "" for the document that holds the passage
	Section string // "" for the whole of Doc
	// Guessed says that no words tie the section to Doc, which is only the likeliest work nearby.
	// That serves in an RFC, whose own sections are known. In other texts it is often wrong.
	Guessed bool
}

// A Context is what the surroundings of a passage say about it. Its zero value
// suits text that has no bibliography and no sections, such as a comment in a program.
type Context struct {
	// Labels returns the documents that a label stands for, and whether it is listed at all.
	Labels func(label string) (docs []string, ok bool)
	// HasSection reports whether the passage's own document has a section.
	HasSection func(key string) bool
	// Verbatim says that the passage is code or a diagram, where "[1]" is seldom a label.
	Verbatim bool

	// before is the work that the section named last before the passage: "that document".
	before []string
	// topic is the document that the heading above the passage cites.
	topic []string
	// acronyms are the names that earlier passages gave to works.
	acronyms map[string][]string
	// For a cell of a table: which numbers are sections, and whose.
	numbers numbering
	cellOf  []string
}

// A work is a mention of something that has sections.
type work struct {
	document.Range
	docs    []string // none for another publisher's work
	section string   // from a URL's fragment
	label   bool
	bound   bool // a section's citation stands for it
}

type scanner struct {
	text
	Context
	works []work
	lists []sectionList
}

// Scan returns the citations in a passage whose lines have been joined.
func Scan(passage string, c Context) []Match {
	s := newScanner(passage, c)
	return s.bind()
}

func newScanner(passage string, c Context) scanner {
	if c.Labels == nil {
		c.Labels = func(string) ([]string, bool) { return nil, false }
	}
	if c.HasSection == nil {
		c.HasSection = func(string) bool { return false }
	}
	s := scanner{text: text(passage), Context: c}
	if c.numbers != noNumbers && s.readNumberCell() {
		return s
	}
	for i := nextOpening(passage, 0); i < len(passage); {
		i = nextOpening(passage, max(s.readAt(i), i+1))
	}
	return s
}

// openings holds the first three letters of each word that can start a citation, at five bits a letter.
// Every byte of the corpus passes through nextOpening, so it gets a table; BenchmarkFind measures it.
var openings = func() (table [1 << 15]bool) {
	for _, word := range []string{"rfc", "bcp", "std", "fyi", "dra", "sec", "sub", "app", "ann", "cha", "see", "in ", "req"} {
		table[int(word[0]&31)<<10|int(word[1]&31)<<5|int(word[2]&31)] = true
	}
	return table
}()

// nextOpening returns the first offset from i on where a citation may start, or the end of the passage.
func nextOpening(passage string, i int) int {
	const sectionSignTail = 0xA7
	for hash, from := 0, i; i < len(passage); i++ {
		c := passage[i]
		hash = (hash<<5 | int(c&31)) & (len(openings) - 1)
		switch {
		case c == '[':
			return i
		case c == sectionSignTail && i > from:
			return i - 1
		case openings[hash] && (i < 3 || !ascii.IsAlnum(passage[i-3])):
			return i - 2
		}
	}
	return len(passage)
}

// readAt reads the work or the list of sections that starts at i. It returns its end, or i.
func (s *scanner) readAt(i int) int {
	switch {
	case s.at(i) == '[':
		return s.readBrackets(i)
	case s.has(i, "rfc"):
		end := s.readName(i)
		if end == i {
			return i
		}
		if next := s.shorthand(end); next > end {
			return s.readBareNumbers(next, end)
		}
		if next := s.comma(end); next > end && next-end <= 2 {
			return s.readBareNumbers(next, end)
		}
		return end
	case s.has(i, "bcp"), s.has(i, "std"), s.has(i, "fyi"), s.has(i, "request for comment"):
		return s.readName(i)
	case s.has(i, "dra"):
		return s.readDraft(i)
	case s.has(i, "see "):
		return s.readBareNumbers(s.space(s.phrase(i, "see also", "see")), i)
	case s.has(i, "in "):
		if ascii.IsDigit(s.at(i+3)) && tellingWords[s.wordBefore(i-1)] {
			return s.readBareNumbers(i+3, i)
		}
		return i
	}
	return s.readList(i)
}

// shorthand returns where the section's number starts in "RFC 822 (3.4)", "RFC 822 s3.4" or "RFC 822:3.4",
// whose name ends at i. It returns i if there is none, or if the number may be the passage's own section.
func (s *scanner) shorthand(i int) int {
	const deepest = 5 // a longer number is an object identifier
	for _, sign := range []string{" (", ":", "/", "#", " #", " s", " s. ", ", s. ", " s."} {
		start := i + len(sign)
		if !s.has(i, sign) || !ascii.IsDigit(s.at(start)) {
			continue
		}
		number, end := s.sectionNumber(start)
		isQuantity := sign == " (" && s.at(end) != ')' // "(1.5 seconds)"
		if strings.Count(number, ".") < deepest && !s.HasSection(number) && !isQuantity {
			return start
		}
	}
	return i
}

// tellingWords are those after which "in 4.2" is a section, not a version or a quantity.
var tellingWords = wordSet("described defined discussed specified given listed explained noted stated outlined detailed mentioned shown presented")

// read returns the end of the last work or list.
func (s *scanner) read() (end int) {
	if n := len(s.works); n > 0 {
		end = s.works[n-1].End
	}
	if n := len(s.lists); n > 0 {
		end = max(end, s.lists[n-1].numberEnd())
	}
	return end
}
