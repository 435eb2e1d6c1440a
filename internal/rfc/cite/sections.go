package cite

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// maxTitle bounds a section's title where a citation repeats it.
const maxTitle = 120

// A sectionList is one or more sections, "Sections 3 and 4", of a work yet to be found.
type sectionList struct {
	keys []key
	end  int  // after the last section's title, if it is given
	bare bool // no word says that the number is a section's
}

// A key is one section of a list, with the words that name it.
type key struct {
	document.Range
	number string
}

func (l sectionList) start() int { return l.keys[0].Start }

// numberEnd returns the end of the last section's number.
func (l sectionList) numberEnd() int { return l.keys[len(l.keys)-1].End }

func (l *sectionList) add(start, end int, number string) {
	l.keys = append(l.keys, key{document.Range{Start: start, End: end}, number})
}

// sectionWord returns the end of "Section", "Appendices", "§" or the like at i, or i.
func (t text) sectionWord(i int) int {
	return t.phrase(i, "section", "sections", "subsection", "subsections", "sect.", "sect", "secs.", "sec.", "sec", "§§", "§",
		"appendix", "appendices", "appendixes", "annex", "annexes", "chapter", "chapters")
}

// leadsList reports whether "Section" or the like follows i, with at most a comma between.
func (t text) leadsList(i int) bool {
	start := t.comma(i)
	return t.sectionWord(start) > start
}

// readList reads "Section 4.1", "Sections 3, 4 (Title), and 5" or "Section 3 and Appendix A".
func (s *scanner) readList(i int) int {
	var (
		l      sectionList
		plural bool
	)
	for start := i; ; {
		afterWord := s.sectionWord(start)
		number, end := s.sectionNumber(s.space(afterWord))
		if number == "" {
			break
		}
		if afterWord > start {
			if !s.fitsWord(start, number) {
				break
			}
			plural = isOneOf(s.at(afterWord-1), "sS") || s.has(start, "§§") || s.has(start, "secs")
		} else if start == i || !s.continuesList(l, number, end, plural) {
			break
		}
		l.add(start, end, number)
		l.end = s.sectionTitle(end)
		start = s.listGap(l.end)
		if start == l.end {
			break
		}
	}
	if l.keys == nil {
		return i
	}
	s.lists = append(s.lists, l)
	return l.numberEnd()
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
	end := s.sectionWord(word)
	isGlued := ascii.IsAlnum(s.at(end)) && ascii.IsLetter(s.at(end-1))
	if isGlued && !s.has(word, "section") {
		return false
	}
	before := strings.ToLower(s.wordBefore(word - 1))
	if mayBeSeconds := s.has(word, "sec") && !s.has(word, "sect"); mayBeSeconds {
		followsWork := len(s.works) > 0 && s.works[len(s.works)-1].End == word-1
		isUnit := s.at(word-1) == '/' || isNumeric(before) && !followsWork
		return ascii.IsDigit(number[0]) && !isUnit
	}
	return number != "I" || before != "this"
}

// continuesList reports whether a number without a word of its own is one more section of l.
func (s *scanner) continuesList(l sectionList, number string, end int, plural bool) bool {
	if s.at(end) == '-' && ascii.IsLetter(s.at(end+1)) { // "32-bit"
		return false
	}
	last := l.keys[len(l.keys)-1].number
	lastIsDotted := strings.Contains(last, ".")
	ownerFollows := s.opens(s.space(end), "of")
	if strings.Contains(number, ".") {
		return plural || lastIsDotted || strings.HasPrefix(number, last+".") || ownerFollows
	}
	if ascii.IsDigit(number[0]) != ascii.IsDigit(last[0]) {
		return false
	}
	// "Section 3 or 4." ends on a section, and "Section 3, 5 widgets" on a count.
	endsClause := s.at(l.end) != ',' && isOneOf(s.at(end), ".,;)")
	return plural || !lastIsDotted && (ownerFollows || endsClause)
}

func isRoman(c byte) bool { return isOneOf(c, "IVX") }

// sectionNumber reads "4", "4.1.2", "A.1", "B2" or "IV". It leaves a final dot.
func (t text) sectionNumber(i int) (number string, end int) {
	const mostDigits = 3
	switch {
	case ascii.IsDigit(t.at(i)):
		end = t.skip(i, ascii.IsDigit)
		if end-i > mostDigits {
			return "", i
		}
	case isRoman(t.at(i)):
		end = t.skip(t.skip(i, isRoman), ascii.IsDigit)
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
	isItem := ascii.IsDigit(t.at(end-1)) && !ascii.IsAlnum(t.at(end+1)) // "3.2a" is an item of 3.2
	if ascii.IsLetter(t.at(end)) && !isItem {
		return "", i
	}
	return strings.Clone(t.slice(i, end)), end
}

// sectionTitle returns the end of what says more about the section whose number
// ends at i: an item's letter, its title, a paragraph or step. It returns i if nothing does.
func (t text) sectionTitle(i int) int {
	const mostDetails = 3
	if t.at(i) == '.' && ascii.IsLower(t.at(i+1)) && !ascii.IsLetter(t.at(i+2)) { // "4.e"
		i++
	}
	if ascii.IsLetter(t.at(i)) {
		i++
	}
	if t.at(i) == '.' && t.goesOnAfterDot(i) {
		i++
	}
	for range mostDetails {
		last := t.detail(i)
		if last < 0 {
			break
		}
		i = last + 1
	}
	return i
}

// goesOnAfterDot reports whether the dot at i is the number's own, as in "Section 3.2. of", and ends no sentence.
func (t text) goesOnAfterDot(i int) bool {
	next := t.space(i + 1)
	titleFollows := t.at(next) == '(' && next == i+2
	wordFollows := ascii.IsLower(t.at(next)) && t.opens(next, "of", "in", "and")
	return t.at(next) == ',' || titleFollows || wordFollows
}

// detail returns the offset of the last byte of ", step 2", "(Title)" or a quoted title at i, or -1.
func (t text) detail(i int) int {
	const longestNumber = 7
	start := t.comma(i)
	if afterAnd := t.space(t.phrase(start, "and")); t.opens(afterAnd, "figure", "table") {
		start = afterAnd
	}
	word := t.phrase(start, "paragraph", "para.", "step", "item", "bullet", "page", "pages", "rule", "point", "table", "figure")
	switch {
	case word > start:
		number := t.space(word)
		stop := t.skip(number, func(c byte) bool { return ascii.IsAlnum(c) || isOneOf(c, "()#-") })
		if stop > number && stop-number <= longestNumber && !t.opens(number, "of", "in") {
			return stop - 1
		}
	case t.at(start) == '"':
		return t.find(start+1, '"', maxTitle)
	case t.at(start) == '(' && start == t.space(i):
		return t.find(start+1, ')', maxTitle)
	}
	return -1
}

// readBareNumbers reads dotted numbers at i that no word calls sections, as in
// "see 4.2.1" and "RFC 5280, 4.2.1". It returns their end, or fallback.
func (s *scanner) readBareNumbers(i, fallback int) int {
	l := sectionList{bare: true}
	for {
		number, end := s.sectionNumber(i)
		if !looksLikeSection(number) || ascii.IsLetter(s.at(end)) {
			break
		}
		l.add(i, end, number)
		l.end = s.sectionTitle(end)
		i = s.conjunction(l.end)
		if i == l.end {
			break
		}
	}
	if l.keys == nil {
		return fallback
	}
	s.lists = append(s.lists, l)
	return l.numberEnd()
}

// looksLikeSection tells "4.2" and "B.1" from the version "2.0", the fraction "0.5" and the standard "X.509".
func looksLikeSection(number string) bool {
	return strings.Contains(number, ".") && !strings.HasSuffix(number, ".0") && number[0] != '0' && number[0] <= 'F'
}
