package cite

import (
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

const (
	maxLabel    = 48  // bytes of one label
	maxBrackets = 160 // bytes of a list of labels
	maxRun      = 20  // documents in a run such as [3-7]
)

// labelKey makes one of the spellings that an author uses for a label: [RFC-822], [rfc 822].
func labelKey(label string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ', r == '-', r == '_', r == '\u00a0', r == '\u2011':
			return -1
		case r >= 'a' && r <= 'z':
			return r - 'a' + 'A'
		}
		return r
	}, label)
}

// docOfLabel returns the document that a label spells out, as [RFC0793] and [I-D.ietf-tls-esni] do.
func docOfLabel(label string) []string {
	if name, ok := strings.CutPrefix(label, "I-D."); ok {
		label = "draft-" + strings.TrimPrefix(name, "draft-")
	}
	if !text(label).opens(0, "rfc", "bcp", "std", "fyi", "draft-") {
		return nil
	}
	if doc, ok := ref.ParseDoc(label); ok {
		return []string{strings.Clone(doc)}
	}
	return nil
}

// lookUp returns the documents that a label stands for: none, if it is of another publisher's work.
func (s *scanner) lookUp(label string) (docs []string, ok bool) {
	if len(label) > maxLabel {
		return nil, false
	}
	if docs, listed := s.Labels(label); listed {
		return docs, true
	}
	docs = docOfLabel(label)
	return docs, docs != nil
}

// readBrackets reads "[HTTP]", "[3, 7]", "[3-7]" or the start of "[HTTP, Section 4]".
func (s *scanner) readBrackets(i int) int {
	closing := s.find(i, ']', maxBrackets)
	if closing < 0 {
		return i
	}
	inner := s.slice(i+1, closing)
	whole := work{Range: document.Range{Start: i, End: closing + 1}, label: true}
	if strings.Contains(inner, "[") || ascii.IsDigit(s.at(i+1)) && s.isSubscript(whole.Range) {
		return i
	}
	if !s.Verbatim && ascii.IsDigit(s.at(i+1)) && strings.Contains(inner, ".") && s.HasSection(inner) { // "Section [6.1]"
		return s.readBareNumbers(i+1, i)
	}
	docs, known := s.lookUp(strings.TrimSpace(inner))
	if !known {
		docs = s.labelRun(inner)
	}
	whole.docs = docs
	if known || whole.docs != nil || isUnlistedLabel(inner) {
		s.works = append(s.works, whole)
		return whole.End
	}
	return s.readLabelList(i, closing)
}

// isUnlistedLabel reports whether brackets hold what can only be a label, though no entry has it.
func isUnlistedLabel(inner string) bool {
	return inner != "" && len(inner) <= maxLabel && ascii.IsAlnum(inner[0]) && !strings.ContainsAny(inner, " ,/"+noBreakSpace)
}

// readLabelList reads the labels that open the brackets at i, up to the first thing that is none.
func (s *scanner) readLabelList(i, closing int) int {
	end := i
	for start := s.space(i + 1); start < closing; start = s.space(end + 1) {
		stop := s.skip(start, func(c byte) bool { return !isOneOf(c, ",;]") })
		docs, ok := s.lookUp(s.slice(start, stop))
		if !ok {
			stop = s.skip(start, func(c byte) bool { return !isOneOf(c, " ,;]") })
			docs, ok = s.lookUp(s.slice(start, stop))
			isUnlisted := start == i+1 && ascii.IsUpper(s.at(start)) && s.at(stop) == ',' // "[Smith, Section 3]"
			if !s.leadsList(stop) || !ok && !isUnlisted {
				break
			}
		}
		s.works = append(s.works, work{Range: document.Range{Start: start, End: stop}, docs: docs, label: true})
		end = stop
	}
	return end
}

// labelRun returns the documents of a run of numeric labels, "3-7", if it is written as a citation is.
func (s *scanner) labelRun(inner string) (docs []string) {
	from, to, _ := strings.Cut(inner, "-")
	if s.Verbatim || !isNumeric(from) || !isNumeric(to) {
		return nil
	}
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if first >= last || last-first > maxRun {
		return nil
	}
	for n := first; n <= last; n++ {
		more, ok := s.Labels(strconv.Itoa(n))
		if !ok {
			return nil
		}
		docs = append(docs, more...)
	}
	return docs
}

// isSubscript tells an array's index, an ASN.1 tag or an item's number from a numeric label.
func (s *scanner) isSubscript(r document.Range) bool {
	name := s.wordBefore(r.Start)
	next := s.space(r.End)
	isTag := s.opens(next, "implicit", "explicit") && ascii.IsUpper(s.at(next+1))
	if s.at(next) == '=' || isTag {
		return true
	}
	capitalFollows := ascii.IsUpper(s.at(next)) && !s.leadsList(r.End)
	if r.Start == 0 && capitalFollows { // the number of an item or a footnote
		return true
	}
	if s.Verbatim {
		return name != "" || s.at(r.Start-1) == ']' || s.at(next) == ';' || capitalFollows
	}
	isShortVariable := len(name) == 1 || len(name) <= 3 && name != strings.ToUpper(name)
	return isShortVariable || s.at(r.Start-len(name)-1) == '_'
}
