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

// maxPageLines is more lines than a printed page has.
const maxPageLines = 100

// maxPageDigits is the length of the longest page number.
const maxPageDigits = 4

// An edge is the first lines of text met on going up or down from a page break, as indexes.
type edge []int

// A side is all the tops, or all the bottoms, of a document's pages.
type side struct {
	lines       []string
	edges       []edge
	known       func(string) bool // knows furniture by its wording
	repeats     map[uint64]int    // the number of edges with a line of each signature
	mostlyKnown bool              // most edges start with a known line
	height      int               // of the usual furniture, if it is lines that touch
}

// findFurniture returns the footers and running headers around each page break, with their padding.
func findFurniture(lines []string, formFeeds []int) []document.Span {
	breaks := pageBreaks(lines, formFeeds)
	if len(breaks) == 0 {
		return nil
	}
	bottoms := side{lines: lines, known: isFooter}
	tops := side{lines: lines, known: isHeader}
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
	end = max(end, covered)
	for end < len(lines) && document.IsBlank(lines[end]) {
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
	areEnough := func(breaks []int) bool { return len(breaks)*maxPageLines >= len(lines) }
	if !areEnough(breaks) { // printed page numbers may stand for the form feeds
		if printed := printedBreaks(lines); areEnough(printed) {
			breaks = printed
		}
	}
	if len(breaks) == 0 {
		return nil
	}
	slices.Sort(breaks)
	return slices.Compact(append(breaks, len(lines)))
}

// printedBreaks returns the index of the line after each "[Page 3]" or "- 3 -".
func printedBreaks(lines []string) (breaks []int) {
	for i, line := range lines {
		line = strings.TrimSpace(line)
		isBracketed := strings.HasSuffix(line, "]") && isFooter(line)
		if isBracketed || isDashedNumber(line) {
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

// survey learns what the edges have in common.
func (s *side) survey() {
	s.repeats = map[uint64]int{}
	var known int
	var heights [edgeDepth + 1]int
	for _, e := range s.edges {
		var seen [edgeDepth]uint64
		for i, at := range e {
			if line := strings.TrimLeft(s.lines[at], " "); i > 0 && ascii.IsLower(line[0]) {
				break // running text
			}
			seen[i] = signature(s.lines[at])
			if !slices.Contains(seen[:i], seen[i]) {
				s.repeats[seen[i]]++
			}
		}
		if len(e) > 0 && s.known(strings.TrimSpace(s.lines[e[0]])) {
			known++
		}
		heights[e.touching()]++
	}
	s.mostlyKnown = known*2 > len(s.edges)
	for height := 2; height < edgeDepth; height++ {
		onThirdOfPages := heights[height]*3 >= len(s.edges)
		if heights[height] >= 2 && onThirdOfPages {
			s.height = height
		}
	}
}

// furniture returns how many lines of an edge are furniture.
func (s *side) furniture(e edge) int {
	touching := e.touching()
	n := 0
	for n < len(e) && s.isFurniture(e, n, touching) {
		n++
	}
	if n > 0 && n == touching-1 && s.endsHeader(e, n) {
		return touching
	}
	if n >= touching || touching > s.height {
		return n
	}
	// In furniture of the usual height one sure line is enough: the others name the chapter, and so need not repeat.
	hasSureLine := n > 0 || slices.ContainsFunc(e[:touching], func(at int) bool {
		line := strings.TrimSpace(s.lines[at])
		return s.known(line) && !isPageNumber(line)
	})
	if hasSureLine && s.setApart(e[n:touching]) {
		return touching
	}
	return n
}

// endsHeader reports whether line i of an edge, under lines of furniture, is the last of a header
// that other pages do not show: it is the document's title, or names a part under three such lines.
func (s *side) endsHeader(e edge, i int) bool {
	at := e[i]
	isAtBottom := at < e[0]
	isAboveBlank := at+1 < len(s.lines) && document.IsBlank(s.lines[at+1])
	if isAtBottom || !isAboveBlank || !s.setApart(e[i:i+1]) {
		return false
	}
	if i == edgeDepth-1 {
		return true
	}
	line := strings.TrimSpace(s.lines[at])
	titlePage := s.lines[:min(e[0], 2*titlePageRows)]
	return slices.ContainsFunc(titlePage, func(title string) bool {
		return strings.EqualFold(strings.TrimSpace(title), line)
	})
}

// setApart reports whether none of the lines looks like prose or a diagram.
func (s *side) setApart(e edge) bool {
	return !slices.ContainsFunc(e, func(at int) bool {
		r := measure(s.lines[at])
		if r.drawn() || endsClause(r.text) {
			return true
		}
		return r.running() && !dictionOf(r.text).titleCase()
	})
}

// isFurniture judges line i of an edge, by its wording or by how many pages repeat it.
// The further it is from the page break, the more pages must.
func (s *side) isFurniture(e edge, i, touching int) bool {
	line := strings.TrimSpace(s.lines[e[i]])
	isOutermost := i == 0
	if isDashedNumber(line) || isOutermost && !isPageNumber(line) && s.known(line) {
		return true
	}
	repeats := s.repeats[signature(line)]
	pages := len(s.edges) - 1
	onShare := func(part, whole int) bool { return repeats*whole >= pages*part }
	isFrequent := repeats >= 3
	touchesOutermost := i > 0 && i < touching
	standsAlone := isOutermost && touching == 1
	endsAtBlank := touching < edgeDepth
	switch {
	case isPageNumber(line):
		if (standsAlone || touchesOutermost) && onShare(1, 3) {
			return true
		}
		return isFrequent && onShare(2, 3) && !s.mostlyKnown
	case repeats < 2:
		return false
	case touchesOutermost && s.known(line):
		return true
	case line[0] == '|', !hasCapital(line): // tables and code repeat their lines too
		return false
	case isOutermost:
		hasColumns := strings.Contains(line, "     ")
		if onShare(1, 3) || isFrequent && endsAtBlank && hasColumns {
			return true
		}
		return standsAlone && measure(s.lines[e[i]]).indent >= rightColumn
	case touchesOutermost:
		return onShare(1, 3) || endsAtBlank && s.height > 0
	}
	return isFrequent && onShare(4, 5)
}

func hasCapital(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool { return r >= 'A' && r <= 'Z' })
}

// signature is equal for lines with the same words in any order, whatever their
// numbers, so that it is shared by the headers of left and right pages.
func signature(line string) (sum uint64) {
	const fnvPrime = 0x100000001b3
	var word uint64
	for i := range len(line) {
		if c := line[i] | caseBit; ascii.IsLower(c) {
			word = (word ^ uint64(c)) * fnvPrime
		} else {
			sum += word
			word = 0
		}
	}
	return sum + word
}

// isPageNumber reports whether a line is only a number, as in "12", "- iv -" or "(3)".
func isPageNumber(line string) bool {
	n := strings.Trim(line, "-()[] ")
	if n == "" || len(n) > maxPageDigits {
		return false
	}
	return span(n, ascii.IsDigit) == len(n) || strings.Trim(n, "ivx") == ""
}

// isDashedNumber reports whether a line is a page number between dashes, which can be nothing else.
func isDashedNumber(line string) bool {
	isDashed := len(line) > 2 && line[0] == '-' && line[len(line)-1] == '-'
	return isDashed && line[1] != '-' && isPageNumber(line)
}

// isFooter reports whether a line is a page number, or has one at either end.
func isFooter(line string) bool {
	tail := line[max(len(line)-len("[Page  10-100]"), 0):]
	if strings.HasSuffix(tail, "]") && strings.Contains(tail, "[Page") {
		return true
	}
	for _, part := range outerColumns(line) {
		bare := strings.Trim(part, "[]-() .")
		if hasPrefixFold(bare, "page") && isPageNumber(bare[len("page"):]) {
			return true
		}
		if number, slashed := strings.CutPrefix(part, "/ "); slashed && part != line && isPageNumber(number) {
			return true
		}
	}
	return isPageNumber(line)
}

// isHeader reports whether a line has a document's name or a page number at either end.
func isHeader(line string) bool {
	const fullWidth = 64
	for _, part := range outerColumns(line) {
		namesDraft := hasPrefixFold(part, "Internet") && hasSuffixFold(part, "Draft") && len(part) <= len("Internet - Draft")
		if namesDraft {
			return true
		}
		name, namesRFC := strings.CutPrefix(strings.TrimPrefix(part, "NWG/"), "RFC")
		if !namesRFC {
			continue
		}
		name = strings.TrimLeft(name, " #-:")
		digits := span(name, ascii.IsDigit)
		isCrowded := len(line) >= fullWidth && endsWithYear(line) // a long title leaves no gap after the number
		if digits > 0 && (digits == len(name) || isCrowded) {
			return true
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
