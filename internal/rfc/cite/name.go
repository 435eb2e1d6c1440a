package cite

import (
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// maxURL bounds the search for the two ends of a URL.
const maxURL = 200

// readName reads "RFC 822", "RFC-822", "RFC #733", "BCP14", "RFCs 2818 and 7231"
// or the document in a URL, whose series starts at i. Like every reader, it
// returns the end of what it read, or i.
func (s *scanner) readName(i int) int {
	afterSeries := i + len("RFC")
	series := strings.ToUpper(s.slice(i, afterSeries))
	if end := s.phrase(i, "request for comments", "request for comment"); end > i {
		series = "RFC"
		afterSeries = end
	}
	afterPlural := s.phrase(afterSeries, "s", "'s")
	number, end := s.documentNumber(s.nameGap(afterPlural))
	if number == "" {
		return i
	}
	w := work{Range: document.Range{Start: i, End: end}, docs: []string{series + number}}
	if s.addURL(w) {
		return s.works[len(s.works)-1].End
	}
	if s.isIdentifier(w.Range) || series != "RFC" && s.isOtherSeries(w.Range) {
		return i
	}
	w.End = s.readFragment(&w)
	s.works = append(s.works, w)
	return s.readMoreNumbers(series, w.End, afterPlural > afterSeries)
}

// nameGap returns the end of what may stand between a series and its number.
func (s *scanner) nameGap(i int) int {
	if s.has(i, ":`") { // the role of reStructuredText
		return i + len(":`")
	}
	end := s.space(s.phrase(s.space(i), "-", "#", "no.", "\u2011", "(rfc)"))
	const widest = 7 // beyond it, the number is in another column
	if end-i > widest {
		return i
	}
	return end
}

// documentNumber reads a number of up to five digits, and returns it without its
// padding. "RFC 3.1.1" has none: it is a section of an RFC that is understood.
func (s *scanner) documentNumber(i int) (number string, end int) {
	const mostDigits = 5
	end = s.skip(i, ascii.IsDigit)
	n, err := strconv.Atoi(s.slice(i, end))
	isPartOfName := ascii.IsLetter(s.at(end)) || s.at(end) == '_'
	isDotted := s.at(end) == '.' && ascii.IsDigit(s.at(end+1))
	if err != nil || n == 0 || end-i > mostDigits || isPartOfName || isDotted {
		return "", i
	}
	return strconv.Itoa(n), end
}

// isIdentifier tells a name that only borrows an RFC's number: "message/rfc822",
// "RFC822.SIZE", "RFC1213-MIB", "time.RFC3339".
func (s *scanner) isIdentifier(r document.Range) bool {
	before := s.at(r.Start - 1)
	if before == '_' {
		return true
	}
	if isSpaced := !ascii.IsDigit(s.at(r.Start + len("RFC"))); isSpaced {
		return false
	}
	after, next := s.at(r.End), s.at(r.End+1)
	isFile := s.has(r.End, ".txt")
	if ascii.IsLower(s.at(r.Start)) {
		hasField := after == '.' && ascii.IsLetter(next) && !isFile
		return isOneOf(before, `/-.="@`) || isOneOf(after, "-;=@") || hasField
	}
	isField := before == '.' && ascii.IsLetter(s.at(r.Start-2))
	isMediaType := before == '/' && strings.EqualFold(s.wordBefore(r.Start-1), "message")
	hasSuffix := isOneOf(after, ".-") && ascii.IsUpper(next) && ascii.IsUpper(s.at(r.End+2))
	return isField || isMediaType || hasSuffix && !s.has(r.End+1, "rfc") && !isFile
}

// isOtherSeries tells "MIL-STD-1777" and "IEEE Std 754" from the IETF's series.
func (s *scanner) isOtherSeries(r document.Range) bool {
	owner := strings.ToUpper(s.wordBefore(r.Start - 1))
	return !ascii.IsUpper(s.at(r.Start+1)) || s.at(r.Start-1) == '-' || otherPublishers[owner]
}

var otherPublishers = wordSet("MIL FED IEEE ANSI ISO DOD")

// readMoreNumbers reads the rest of "RFCs 2818, 7231, and 7232", "RFCs 2045-2049" or "RFC 1034/1035".
func (s *scanner) readMoreNumbers(series string, i int, plural bool) int {
	for {
		start := i + 1
		if s.at(i) != '/' && s.at(i) != '-' {
			start = s.conjunction(i)
		}
		number, end := s.documentNumber(start)
		goesOn := isOneOf(s.at(end), ".-") && ascii.IsAlnum(s.at(end+1))
		if start == i || number == "" || goesOn {
			return i
		}
		// After a singular, a comma may lead to a year, and a short number is a count.
		isOtherNumber := end-start < 3 || s.at(i) == ',' && isYear(number) || s.has(s.space(i), "to ")
		if !plural && isOtherNumber {
			return i
		}
		docs := []string{series + number}
		switch run := runOfDocs(s.works[len(s.works)-1].docs, docs[0]); {
		case run != nil && s.opens(s.space(i), "-", "to", "through", "thru"):
			docs = run
		case s.at(i) == '-':
			return i
		}
		s.works = append(s.works, work{Range: document.Range{Start: start, End: end}, docs: docs})
		i = end
	}
}

// runOfDocs returns the RFCs after those before, up to last, or nil if that is no short run.
func runOfDocs(before []string, last string) (docs []string) {
	from, to := ref.Number(before[len(before)-1]), ref.Number(last)
	for n := from + 1; n <= to && to-from <= maxRun; n++ {
		docs = append(docs, ref.RFC(n))
	}
	return docs
}

func isYear(number string) bool { return len(number) == 4 && number >= "1960" && number < "2040" }

// readDraft reads the name of an Internet-Draft.
func (s *scanner) readDraft(i int) int {
	if !strings.HasPrefix(string(s.text[i:]), "draft-") || s.at(i-1) == '-' {
		return i
	}
	end := s.skip(i, isNameByte)
	name := strings.TrimRight(s.slice(i, end), "-")
	doc, ok := ref.ParseDoc(name)
	if !ok || strings.Count(name, "-") < 2 {
		return end
	}
	w := work{Range: document.Range{Start: i, End: i + len(name)}, docs: []string{strings.Clone(doc)}}
	if !s.addURL(w) {
		w.End = s.readFragment(&w)
		s.works = append(s.works, w)
	}
	return s.works[len(s.works)-1].End
}

// addURL adds w, widened to the URL that it stands in, if there is one.
func (s *scanner) addURL(w work) bool {
	if s.at(w.Start-1) != '/' {
		return false
	}
	start := w.Start
	for start > max(s.read(), w.Start-maxURL) && (ascii.IsAlnum(s.at(start-1)) || isOneOf(s.at(start-1), "/.:-_~%")) {
		start--
	}
	if lead := s.slice(start, w.Start); !strings.Contains(lead, "://") && !strings.Contains(lead, ".org/") {
		return false
	}
	if s.has(w.End, "-") && !s.has(w.End, "-sec") || s.has(w.End, "/rfc") { // a file or folder named after an RFC
		return false
	}
	w.End = s.readFragment(&w)
	w.Start = start
	s.works = append(s.works, w)
	return true
}

// readFragment reads what follows a name in a URL, such as ".html#section-9.6",
// and notes the section. It returns the new end of w.
func (s *scanner) readFragment(w *work) int {
	end := w.End
	if s.has(end, "-sec") && ascii.IsDigit(s.at(end+4)) { // one page a section, as the W3C has RFC 2616
		end = s.skip(end+4, ascii.IsDigit)
		w.section = s.slice(w.End+4, end)
	}
	end = s.phrase(end, ".txt", ".html", ".htm", ".xml", ".pdf")
	if s.has(end, "/#") {
		end++
	}
	if s.at(end) != '#' || len(w.docs) == 0 {
		return end
	}
	fragment := s.slice(end+1, s.skip(end+1, func(c byte) bool { return ascii.IsAlnum(c) || isOneOf(c, ".-") }))
	fragment = strings.TrimRight(fragment, ".-") // of the sentence, or a line's end
	r, _ := ref.ParseFragment(w.docs[0], fragment)
	if !ref.IsSectionNumber(r.Section) {
		return end
	}
	w.section = strings.Clone(r.Section)
	// The citation ends with the section's number, before that of any paragraph.
	numbered := strings.ToUpper(fragment)
	if r.Paragraph != "" {
		numbered = strings.TrimSuffix(numbered, "-"+r.Paragraph)
	}
	numbered, _, _ = strings.Cut(numbered, ".P.")
	return end + 1 + len(numbered)
}
