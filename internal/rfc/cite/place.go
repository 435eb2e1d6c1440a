package cite

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// maxTitle bounds a section's title where a citation repeats it.
const maxTitle = 120

// A place is a list of sections, "Sections 3 and 4", of a work yet to be found.
type place struct {
	keys []key
	end  int  // after the last section's title, if it is given
	bare bool // no word says that the number is a section's
}

// A key is one section of a place, with the words that name it.
type key struct {
	document.Range
	number string
}

func (p place) start() int { return p.keys[0].Start }

// sectionWord returns the end of "Section", "Appendices", "§" or the like at i, or i.
func (t text) sectionWord(i int) int {
	return t.phrase(i, "section", "sections", "subsection", "subsections", "sect.", "sect", "secs.", "sec.", "sec", "§§", "§",
		"appendix", "appendices", "appendixes", "annex", "annexes", "chapter", "chapters")
}

// leadsPlace reports whether "Section" or the like follows i, with at most a comma between.
func (t text) leadsPlace(i int) bool { return t.sectionWord(t.comma(i)) > t.comma(i) }

// readPlace reads "Section 4.1", "Sections 3, 4 (Title), and 5" or "Section 3 and Appendix A".
func (s *scanner) readPlace(i int) int {
	var (
		p      place
		plural bool
	)
	for start := i; ; {
		afterWord := s.sectionWord(start)
		if afterWord > start {
			plural = s.at(afterWord-1)|0x20 == 's' || s.has(start, "§§") || s.has(start, "secs")
		}
		number, end := s.sectionNumber(s.space(afterWord))
		if number == "" || afterWord == start && (start == i || !s.continuesList(p, number, end, plural)) ||
			afterWord > start && !s.fitsWord(start, number) {
			break
		}
		p.keys = append(p.keys, key{document.Range{Start: start, End: end}, number})
		p.end = s.sectionTitle(end)
		if start = s.listGap(p.end); start == p.end {
			break
		}
	}
	if p.keys == nil {
		return i
	}
	s.places = append(s.places, p)
	return p.keys[len(p.keys)-1].End
}

// listGap returns the end of a conjunction or of the dash in "3-5", or i.
func (s *scanner) listGap(i int) int {
	if dash := s.phrase(s.space(i), "-", "–", "/"); dash > s.space(i) {
		return s.space(dash)
	}
	return s.conjunction(i)
}

// fitsWord rejects "10 sec. 5 times", "SEC1", "chapter2.html" and "in this section I".
func (s *scanner) fitsWord(word int, number string) bool {
	if end := s.sectionWord(word); ascii.IsAlnum(s.at(end)) && ascii.IsLetter(s.at(end-1)) && !s.has(word, "section") {
		return false
	}
	before := strings.ToLower(s.wordBefore(word - 1))
	if s.has(word, "sec") && !s.has(word, "sect") {
		return ascii.IsDigit(number[0]) && s.at(word-1) != '/' && (!isNumeric(before) || len(s.works) > 0 && s.works[len(s.works)-1].End == word-1)
	}
	return number != "I" || before != "this"
}

// continuesList reports whether a number without a word of its own is one more section of p.
func (s *scanner) continuesList(p place, number string, end int, plural bool) bool {
	last := p.keys[len(p.keys)-1].number
	next := s.space(end)
	switch {
	case s.at(end) == '-' && ascii.IsLetter(s.at(end+1)):
		return false
	case strings.Contains(number, "."):
		return plural || strings.Contains(last, ".") || strings.HasPrefix(number, last+".") || s.phrase(next, "of") > next
	case ascii.IsDigit(number[0]) != ascii.IsDigit(last[0]):
		return false
	}
	return plural || !strings.Contains(last, ".") && (s.phrase(next, "of") > next || s.at(p.end) != ',' && isOneOf(s.at(end), ".,;)"))
}

// sectionNumber reads "4", "4.1.2", "A.1", "B2" or "IV". It leaves a final dot.
func (t text) sectionNumber(i int) (number string, end int) {
	switch {
	case ascii.IsDigit(t.at(i)):
		if end = t.skip(i, ascii.IsDigit); end-i > 3 {
			return "", i
		}
	case isOneOf(t.at(i), "IVX"):
		end = t.skip(t.skip(i, func(c byte) bool { return isOneOf(c, "IVX") }), ascii.IsDigit)
	case ascii.IsUpper(t.at(i)):
		end = t.skip(i+1, ascii.IsDigit)
	default:
		return "", i
	}
	for t.at(end) == '.' {
		if ascii.IsDigit(t.at(end + 1)) {
			end = t.skip(end+1, ascii.IsDigit)
		} else if ascii.IsUpper(t.at(end+1)) && !ascii.IsLetter(t.at(end+2)) {
			end = t.skip(end+2, ascii.IsDigit)
		} else {
			break
		}
	}
	if ascii.IsLetter(t.at(end)) && (!ascii.IsDigit(t.at(end-1)) || ascii.IsAlnum(t.at(end+1))) { // "3.2a" is an item of 3.2
		return "", i
	}
	return strings.Clone(string(t[i:end])), end
}

// sectionTitle returns the end of what says more about the section whose number
// ends at i: an item's letter, its title, a paragraph or step. It returns i if nothing does.
func (t text) sectionTitle(i int) int {
	if t.at(i) == '.' && ascii.IsLower(t.at(i+1)) && !ascii.IsLetter(t.at(i+2)) {
		i++
	}
	if ascii.IsLetter(t.at(i)) {
		i++
	}
	if next := t.space(i + 1); t.at(i) == '.' && (t.at(next) == ',' || t.at(next) == '(' && next == i+2 || ascii.IsLower(t.at(next)) && t.phrase(next, "of", "in", "and") > next) {
		i++
	}
	for range 3 {
		start, end := t.comma(i), -1
		if and := t.space(t.phrase(start, "and")); t.phrase(and, "figure", "table") > and {
			start = and
		}
		if word := t.phrase(start, "paragraph", "para.", "step", "item", "bullet", "page", "pages", "rule", "point", "table", "figure"); word > start {
			number := t.space(word)
			if stop := t.skip(number, func(c byte) bool { return ascii.IsAlnum(c) || isOneOf(c, "()#-") }); stop > number && stop-number < 8 && t.phrase(number, "of", "in") == number {
				end = stop - 1
			}
		} else if t.at(start) == '"' {
			end = t.find(start+1, '"', maxTitle)
		} else if t.at(start) == '(' && start == t.space(i) {
			end = t.find(start+1, ')', maxTitle)
		}
		if end < 0 {
			break
		}
		i = end + 1
	}
	return i
}

// readBareNumbers reads dotted numbers at i that no word calls sections, as in
// "see 4.2.1" and "RFC 5280, 4.2.1". It returns their end, or fallback.
func (s *scanner) readBareNumbers(i, fallback int) int {
	p := place{bare: true}
	for {
		number, end := s.sectionNumber(i)
		if !strings.Contains(number, ".") || strings.HasSuffix(number, ".0") || number[0] == '0' || number[0] > 'F' || ascii.IsLetter(s.at(end)) {
			break
		}
		p.keys, p.end, fallback = append(p.keys, key{document.Range{Start: i, End: end}, number}), s.sectionTitle(end), end
		if i = s.conjunction(p.end); i == p.end {
			break
		}
	}
	if p.keys != nil {
		s.places = append(s.places, p)
	}
	return fallback
}
