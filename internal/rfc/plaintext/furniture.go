package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// edgeDepth is how many lines of text at a page's top or bottom may be furniture.
const edgeDepth = 4

// rightColumn is the indent from which a line is set flush right, as a running header may be and a heading is not.
const rightColumn = 50

// An edge is the first lines of text met on going up or down from a page break, as indexes.
type edge []int

// A side is all the tops, or all the bottoms, of a document's pages.
type side struct {
	lines   []string
	edges   []edge
	marked  func(string) bool // knows furniture by its wording
	repeats map[uint64]int    // the number of edges with a line of each signature
	unique  bool              // most edges start with a marked line
	height  int               // of the usual furniture, if it is lines that touch
}

// findFurniture returns the footers and running headers around each page break, with their padding.
func findFurniture(lines []string, formFeeds []int) []document.Span {
	breaks := pageBreaks(lines, formFeeds)
	if len(breaks) == 0 {
		return nil
	}
	bottoms, tops := side{lines: lines, marked: isFooter}, side{lines: lines, marked: isHeader}
	for i, at := range breaks {
		previous, next := 0, len(lines)
		if i > 0 {
			previous = breaks[i-1]
		}
		if i+1 < len(breaks) {
			next = breaks[i+1]
		}
		bottoms.edges = append(bottoms.edges, edgeOf(lines, at-1, previous-1, -1))
		tops.edges = append(tops.edges, edgeOf(lines, at, next, 1))
	}
	bottoms.survey()
	tops.survey()
	var furniture []document.Span
	for i, at := range breaks {
		first, end := at, at
		if n := bottoms.furniture(bottoms.edges[i]); n > 0 {
			first = bottoms.edges[i][n-1]
		}
		if n := tops.furniture(tops.edges[i]); n > 0 {
			end = tops.edges[i][n-1] + 1
		}
		furniture = appendPadded(furniture, lines, first, end)
	}
	return furniture
}

// appendPadded adds the lines from index first up to end, and the blank ones around them.
func appendPadded(furniture []document.Span, lines []string, first, end int) []document.Span {
	covered := 0
	if len(furniture) > 0 {
		covered = furniture[len(furniture)-1].Last
	}
	for first > covered && document.IsBlank(lines[first-1]) {
		first--
	}
	for end = max(end, covered); end < len(lines) && document.IsBlank(lines[end]); {
		end++
	}
	switch {
	case covered > 0 && first <= covered:
		furniture[len(furniture)-1].Last = end
	case first < end:
		furniture = append(furniture, document.Span{First: first + 1, Last: end})
	}
	return furniture
}

// pageBreaks returns the index of the first line of each page but the first, and
// ends with the number of lines. It returns nothing for a text without pages.
func pageBreaks(lines []string, formFeeds []int) []int {
	var breaks []int
	for _, n := range formFeeds {
		if n < 1 || n > len(lines) {
			continue
		}
		if line := strings.TrimSpace(lines[n-1]); isHeader(line) && !isFooter(line) {
			n-- // the form feed came before the text of its line
		}
		breaks = append(breaks, n)
	}
	if len(breaks)*100 < len(lines) { // too few form feeds: printed page numbers may stand for them
		if printed := printedBreaks(lines); len(printed)*100 >= len(lines) && len(printed) > len(breaks) {
			breaks = printed
		}
	}
	if len(breaks) == 0 {
		return nil
	}
	slices.Sort(breaks)
	return slices.Compact(append(breaks, len(lines)))
}

func printedBreaks(lines []string) (breaks []int) {
	for i, line := range lines {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, "]") && isFooter(line) || isDashedNumber(line) {
			breaks = append(breaks, i+1)
		}
	}
	return breaks
}

func edgeOf(lines []string, from, stop, step int) edge {
	e := make(edge, 0, edgeDepth)
	for i := from; i != stop && len(e) < edgeDepth; i += step {
		if !document.IsBlank(lines[i]) {
			e = append(e, i)
		}
	}
	return e
}

// touching returns how many of the edge's lines follow its first without a blank line.
func (e edge) touching() int {
	n := min(len(e), 1)
	for n < len(e) && abs(e[n]-e[n-1]) == 1 {
		n++
	}
	return n
}

func (s *side) survey() {
	s.repeats = map[uint64]int{}
	var marked int
	var heights [edgeDepth + 1]int
	for _, e := range s.edges {
		var seen [edgeDepth]uint64
		for i, at := range e {
			if line := strings.TrimLeft(s.lines[at], " "); i > 0 && ascii.IsLower(line[0]) {
				break // running text
			}
			if seen[i] = signature(s.lines[at]); !slices.Contains(seen[:i], seen[i]) {
				s.repeats[seen[i]]++
			}
		}
		if len(e) > 0 && s.marked(strings.TrimSpace(s.lines[e[0]])) {
			marked++
		}
		heights[e.touching()]++
	}
	s.unique = marked*2 > len(s.edges)
	for height := 2; height < edgeDepth; height++ {
		if heights[height] >= 2 && heights[height]*3 >= len(s.edges) {
			s.height = height
		}
	}
}

// furniture returns how many lines of an edge are furniture.
func (s *side) furniture(e edge) int {
	n, touching := 0, e.touching()
	for n < len(e) && s.isFurniture(e, n, touching) {
		n++
	}
	if n > 0 && n == touching-1 && s.endsHeader(e, n) {
		return touching
	}
	if n < touching && touching <= s.height && slices.ContainsFunc(e[:touching], func(at int) bool {
		line := strings.TrimSpace(s.lines[at])
		return n > 0 || s.marked(line) && !isPageNumber(line)
	}) && s.setApart(e[n:touching]) {
		return touching // the other lines name the chapter, and so need not repeat
	}
	return n
}

// endsHeader reports whether line i of an edge, under lines of furniture, is the last of a header
// that other pages do not show: it is the document's title, or names a part under three such lines.
func (s *side) endsHeader(e edge, i int) bool {
	if at := e[i]; at < e[0] || at+1 == len(s.lines) || !document.IsBlank(s.lines[at+1]) || !s.setApart(e[i:i+1]) {
		return false
	}
	line := strings.TrimSpace(s.lines[e[i]])
	return i == edgeDepth-1 || slices.ContainsFunc(s.lines[:min(e[0], 2*titlePageRows)], func(title string) bool {
		return strings.EqualFold(strings.TrimSpace(title), line)
	})
}

// setApart reports whether each line is too short for a line of prose.
func (s *side) setApart(e edge) bool {
	return !slices.ContainsFunc(e, func(at int) bool {
		r := measure(s.lines[at])
		return r.drawn() || r.running() && !dictionOf(r.text).titleCase() || endsClause(r.text)
	})
}

func (s *side) isFurniture(e edge, i, touching int) bool {
	line := strings.TrimSpace(s.lines[e[i]])
	if isDashedNumber(line) || i == 0 && !isPageNumber(line) && s.marked(line) {
		return true
	}
	count, pages := s.repeats[signature(line)], len(s.edges)-1
	switch {
	case isPageNumber(line):
		return (i == 0 && touching == 1 || i > 0 && i < touching) && count*3 >= pages || count >= 3 && count*3 >= pages*2 && !s.unique
	case i > 0 && i < touching && count >= 2 && s.marked(line):
		return true
	case count < 2 || !strings.ContainsFunc(line, func(r rune) bool { return r >= 'A' && r <= 'Z' }) || line[0] == '|':
		return false
	case i == 0:
		return count*3 >= pages || count >= 3 && touching < edgeDepth && strings.Contains(line, "     ") ||
			touching == 1 && measure(s.lines[e[i]]).indent >= rightColumn
	case i < touching:
		return count*3 >= pages || touching < edgeDepth && s.height > 0
	}
	return count >= 3 && count*5 >= pages*4
}

// signature is equal for lines with the same words in any order, whatever their
// numbers, so that it is shared by the headers of left and right pages.
func signature(line string) (sum uint64) {
	var word uint64
	for i := range len(line) {
		if c := line[i] | 0x20; c-'a' < 26 {
			word = (word ^ uint64(c)) * 0x100000001b3
		} else {
			sum, word = sum+word, 0
		}
	}
	return sum + word
}

// isPageNumber reports whether a line is only a number, as in "12", "- iv -" or "(3)".
func isPageNumber(line string) bool {
	n := strings.Trim(line, "-()[] ")
	return n != "" && len(n) <= 4 && (span(n, ascii.IsDigit) == len(n) || strings.Trim(n, "ivx") == "")
}

// isDashedNumber reports whether a line is a page number between dashes, which can be nothing else.
func isDashedNumber(line string) bool {
	return len(line) > 2 && line[0] == '-' && line[len(line)-1] == '-' && line[1] != '-' && isPageNumber(line)
}

// isFooter reports whether a line is a page number, or has one at either end.
func isFooter(line string) bool {
	if strings.HasSuffix(line, "]") && strings.Contains(line[max(len(line)-len("[Page  10-100]"), 0):], "[Page") {
		return true
	}
	for _, part := range outerColumns(line) {
		bare := strings.Trim(part, "[]-() .")
		if hasPrefixFold(bare, "page") && isPageNumber(bare[len("page"):]) || part != line && strings.HasPrefix(part, "/ ") && isPageNumber(part[2:]) {
			return true
		}
	}
	return isPageNumber(line)
}

// isHeader reports whether a line has a document's name or a page number at either end.
func isHeader(line string) bool {
	for _, part := range outerColumns(line) {
		if hasPrefixFold(part, "Internet") && hasSuffixFold(part, "Draft") && len(part) <= len("Internet - Draft") {
			return true
		}
		if name, ok := strings.CutPrefix(strings.TrimPrefix(part, "NWG/"), "RFC"); ok {
			name = strings.TrimLeft(name, " #-:")
			digits := span(name, ascii.IsDigit)
			if digits > 0 && (digits == len(name) || len(line) >= 64 && endsWithYear(line)) {
				return true
			}
		}
	}
	return isFooter(line)
}

func endsWithYear(line string) bool {
	year := lastWord(line)
	return len(year) == 4 && span(year, ascii.IsDigit) == 4
}

// outerColumns returns what stands before the first gap of a line and after the last.
func outerColumns(line string) [2]string {
	line = strings.ReplaceAll(line, "\t", "   ")
	left, _, found := strings.Cut(line, "   ")
	if !found {
		return [2]string{line}
	}
	return [2]string{left, line[strings.LastIndex(line, "   ")+3:]}
}
