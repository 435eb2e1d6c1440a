package cite

import (
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/ref"
)

// ownerOf weighs the words after a place first: in "[A], Section 5 of [B]" the section is B's.
func (s *scanner) ownerOf(p place) owner {
	if o, ok := s.ownerAfter(p); ok {
		return o
	}
	if o, ok := s.ownerBefore(p); ok {
		return o
	}
	if o, ok := s.ownerBeside(p); ok {
		return o
	}
	if o, ok := s.ownerInClause(p); ok {
		return o
	}
	if s.cellOf != nil {
		return owner{docs: s.cellOf}
	}
	if p.bare || s.hasAll(p) {
		return thisDocument
	}
	return s.ownerNearby(p)
}

func (s *scanner) hasAll(p place) bool {
	return !slices.ContainsFunc(p.keys, func(k key) bool { return !s.HasSection(k.number) })
}

// ownerAfter reads "of [HTTP]", "in RFC 822", "of the SASL specification [4]", "of this memo" and the like.
func (s *scanner) ownerAfter(p place) (owner, bool) {
	word := s.comma(s.phrase(s.comma(p.end), "respectively"))
	if s.at(p.start()-1) == '(' && (s.has(word, ") of [") || s.has(word, ") of rfc")) { // "Title" (Section 6) of [HTTP]
		word += len(") ")
	}
	i := s.space(s.phrase(word, "of", "in", "within", "from", "to"))
	if i == word {
		return owner{}, false
	}
	// In "the id, defined in Section 5, of the client", the comma closes an aside.
	aside := s.at(p.end) == ',' && p.end == p.keys[len(p.keys)-1].End
	sure := s.has(word, "of") && !aside && !s.has(word, "of course") && !s.has(word, "of which")
	next := s.workFrom(i)
	switch {
	case s.has(word, "to") && !s.has(p.start(), "app"):
		return owner{}, false
	case next < len(s.works) && s.works[next].Start <= s.phrase(i, "[", "(", "<", `"`, "the "):
		return s.ownerFrom(next), true
	case s.phrase(i, "this", "the present", "the current document") > i:
		return thisDocument, true
	case s.phrase(i, "that", "the same", "said", "the latter", "the aforementioned") > i && (sure || s.namesDocument(i)):
		return s.previous(p), true
	case !aside && next < len(s.works) && s.isTitle(i, s.works[next].Start, sure):
		return s.ownerFrom(next), true
	case !sure && !s.namesDocument(i):
		return owner{}, false
	}
	return s.ownerByName(i), true
}

// namesDocument reports whether one of the first words at i is "document" or the like.
func (s *scanner) namesDocument(i int) bool {
	for range 4 {
		end := s.skip(i, func(c byte) bool { return ascii.IsAlnum(c) || c == '-' })
		if documentWords[strings.ToLower(string(s.text[i:end]))] {
			return true
		}
		i = s.space(end)
	}
	return false
}

var (
	documentWords = wordSet("document specification spec memo rfc standard draft")
	phraseOpeners = wordSet("in of by to from a an the")
	// clauseWords never stand in a work's title: they show that the sentence has moved on.
	clauseWords = wordSet(`is are was were be been has have had as that which when where if but see must should may can will
		describes defines specifies states says discusses provides contains gives lists requires also per section sections Section Sections Appendix
		described defined specified according order addition accordance conjunction case particular terms`)
)

// isTitle reports whether the text from start to end is the title of the work that
// follows. Unless a work is sure to follow, it has to look like one.
func (s *scanner) isTitle(start, end int, sure bool) bool {
	if end-start > maxGap {
		return false
	}
	gap := strings.TrimRight(string(s.text[start:end]), " ,([<"+noBreakSpace)
	if open, closing := strings.IndexByte(gap, '"'), strings.LastIndexByte(gap, '"'); open < closing {
		gap = gap[:open] + "Title" + gap[closing+1:]
	}
	words := strings.Fields(strings.Replace(gap, ", Version", " Version", 1))
	if len(words) == 0 || strings.Count(gap, "(") != strings.Count(gap, ")") {
		return false
	}
	for i, word := range words {
		joinsAnother := (word == "and" || word == "or") && (i+1 == len(words) || phraseOpeners[words[i+1]])
		if joinsAnother || clauseWords[word] || isOneOf(word[len(word)-1], ".,;") {
			return false
		}
	}
	last := words[len(words)-1]
	return sure || documentWords[strings.ToLower(last)] || last == "protocol" && len(words) > 2 || !ascii.IsLower(last[0]) && (words[0] == "the" || !ascii.IsLower(words[0][0]))
}

// ownerByName finds the work in "of HTTP" or "of the TLS specification", if that name is a label or has stood before one.
func (s *scanner) ownerByName(i int) owner {
	i = s.space(s.phrase(i, "the"))
	end := s.skip(i, func(c byte) bool { return ascii.IsAlnum(c) || c == '-' })
	next := s.space(end)
	if !ascii.IsUpper(s.at(i)) || ascii.IsUpper(s.at(next)) && !s.namesDocument(next) || ascii.IsDigit(s.at(next)) {
		return owner{}
	}
	docs, listed := s.Labels(string(s.text[i:end]))
	if !listed {
		docs = s.acronyms[string(s.text[i:end])]
	}
	return owner{docs: docs}
}

// noteAcronym learns that "BEEP [4]" or "(BEEP) [4]" is what BEEP means, unless another work claims the name.
func (s *scanner) noteAcronym(w work) {
	end := w.Start - 1
	if s.at(end-1) == ')' {
		end--
	}
	name := s.wordBefore(end)
	if s.acronyms == nil || len(name) < 3 || !ascii.IsUpper(name[0]) || !ascii.IsUpper(name[1]) || !isOneOf(s.at(end-len(name)-1), " (") {
		return
	}
	if docs, seen := s.acronyms[name]; !seen {
		s.acronyms[name] = w.docs
	} else if !slices.Equal(docs, w.docs) {
		s.acronyms[name] = nil
	}
}

// areOne reports whether two mentions in a row are of one work: "RFC 5961 [9]", "BCP 86, RFC 3766".
func (s *scanner) areOne(a, b work) bool {
	if b.Start-a.End > 4 || strings.Trim(string(s.text[a.End:b.Start]), " ,(/"+noBreakSpace) != "" {
		return false
	}
	if a.label && b.label || a.section != "" && (b.section != "" || s.leadsPlace(b.End)) {
		return false
	}
	return len(a.docs) == 0 && !s.has(a.End, ",") || len(b.docs) == 0 && !s.has(a.End, ",") ||
		slices.ContainsFunc(a.docs, func(doc string) bool { return slices.Contains(b.docs, doc) }) ||
		len(a.docs) > 0 && len(b.docs) > 0 && ref.IsSeries(a.docs[0]) != ref.IsSeries(b.docs[0])
}

// ownerFrom returns work i with the other names for it that follow.
func (s *scanner) ownerFrom(i int) owner {
	end := i + 1
	for end < min(len(s.works), i+3) && s.areOne(s.works[end-1], s.works[end]) {
		end++
	}
	return ownerAmong(s.works[i:end])
}

// ownerUpTo returns work i with the other names for it that precede.
func (s *scanner) ownerUpTo(i int) owner {
	start := i
	for start > max(0, i-2) && s.areOne(s.works[start-1], s.works[start]) && s.works[start-1].bound == s.works[i].bound {
		start--
	}
	return ownerAmong(s.works[start : i+1])
}

// ownerAmong takes the most exact of several names for one work: a single RFC before a group or a series.
func ownerAmong(works []work) owner {
	o := owner{works: works}
	for _, w := range works {
		if len(w.docs) > 0 && (o.docs == nil || ref.IsSeries(o.docs[0]) || len(w.docs) < len(o.docs) && !ref.IsSeries(w.docs[0])) {
			o.docs = w.docs
		}
	}
	return o
}

// previous returns the work that was cited last before p.
func (s *scanner) previous(p place) owner {
	if i := s.workFrom(p.start()) - 1; i >= 0 {
		return owner{docs: s.ownerUpTo(i).docs}
	}
	return owner{docs: s.before}
}

// ownerBefore reads "[HTTP], Section 4", "RFC 822 (Section 4)", "X.680, Section 4" and "its Section 4".
func (s *scanner) ownerBefore(p place) (owner, bool) {
	if next := s.space(p.end); s.phrase(next, "above", "below") > next {
		return owner{}, false
	}
	if strings.EqualFold(s.wordBefore(p.start()-1), "its") || s.phrase(s.space(p.end), "therein", "thereof") > s.space(p.end) {
		return s.previous(p), true
	}
	i := s.workFrom(p.start()) - 1
	if i < 0 || p.start()-s.works[i].End > maxGap {
		return owner{}, s.followsOtherWork(p)
	}
	w := s.works[i]
	gap, titled := strings.ReplaceAll(string(s.text[w.End:p.start()]), noBreakSpace, " "), false
	if open, closing := strings.IndexByte(gap, '"'), strings.LastIndexByte(gap, '"'); open < closing && open <= 2 {
		gap, titled = strings.TrimPrefix(gap[closing+1:], ")"), true
	}
	strength, ok := jointOf(gap)
	if !ok || s.Verbatim && strings.Contains(gap, "   ") && s.hasAll(p) {
		return owner{}, s.followsOtherWork(p)
	}
	if (strength == weak || w.bound || titled && strings.Contains(gap, "(")) && s.hasAll(p) {
		return owner{}, false
	}
	return s.ownerUpTo(i), true
}

// A joint is what stands between a work and a place that follows it, without its spaces.
type joint int

const (
	strong joint = iota // the place is the work's
	weak                // it is the work's only if the citing document has no such section
)

var joints = map[string]joint{
	"": strong, ",": strong, "(": strong, ":": strong, "'s": strong, "]": strong, "],": strong, "-": strong, "[": strong,
	"s": strong, "s.": strong, ",s.": strong, "S.": strong, ",S.": strong, "#": strong,
	",in": strong, "at": strong, "(in": strong, ",specifically": strong, ",specificallyin": strong,
	",especiallyin": strong, ",particularlyin": strong, ",especially": strong, "(especially": strong, ",particularly": strong, ",inparticular": strong, "(specifically": strong,
	")": weak, "),": weak, ";": weak, ",(": weak, "(see": weak, ",see": weak, ";see": weak, "--": weak, "/": weak, "in": weak,
}

// reportingWords are those with which a work is said to have something in a section: "[4] states in Section 2".
var reportingWords = wordSet("says states specifies defines describes notes recommends requires")

// jointOf reads a gap, which may start with "document" or the like.
func jointOf(gap string) (joint, bool) {
	t := text(gap)
	start := t.space(0)
	end := t.skip(start, ascii.IsLetter)
	rest := strings.ReplaceAll(gap[end:], " ", "")
	switch word := gap[start:end]; {
	case reportingWords[word]:
		return strong, rest == "in" || rest == "(in"
	case documentWords[word] && strings.HasPrefix(rest, ","):
		gap = rest
	}
	j, ok := joints[strings.ReplaceAll(gap, " ", "")]
	return j, ok
}

// followsOtherWork reports whether a name such as "X.680" or "IEEE 802.1Q" leads into p.
func (s *scanner) followsOtherWork(p place) bool {
	end := p.start() - 1
	if s.at(end-1) == ',' {
		end--
	}
	start := end
	for start > end-16 && (ascii.IsAlnum(s.at(start-1)) || isOneOf(s.at(start-1), ".-:")) {
		start--
	}
	if start >= end || !ascii.IsAlnum(s.at(end-1)) {
		return false
	}
	series := s.skip(start+1, ascii.IsDigit)
	return ascii.IsUpper(s.at(start)) && s.at(series) == '.' && ascii.IsDigit(s.at(series+1)) && ascii.IsDigit(s.at(series+2)) && ascii.IsDigit(s.at(series+3)) ||
		s.has(start, "802.") || ascii.IsDigit(s.at(start)) && otherPublishers[s.wordBefore(start-1)]
}

// ownerBeside reads "Section 4 [HTTP]", Markdown's "[Section 4](URL)" and "(Section 4, RFC 822)".
func (s *scanner) ownerBeside(p place) (owner, bool) {
	numberEnd := p.keys[len(p.keys)-1].End
	i := s.workFrom(numberEnd)
	if i == len(s.works) {
		return owner{}, false
	}
	o := s.ownerFrom(i)
	start, end := s.works[i].Start, o.works[len(o.works)-1].End
	switch {
	case s.leadsPlace(end):
		return owner{}, false
	case start == s.space(numberEnd) && !s.Verbatim, start == numberEnd+2 && s.has(numberEnd, "]("):
		return o, true
	case start == s.comma(numberEnd) && isOneOf(s.at(p.start()-1), "([") && isOneOf(s.at(end), ")]"):
		return o, true
	}
	gap := s.text[min(p.end, start):start]
	return o, (gap == "" || gap == " " || gap == ", " || gap == ") ") && !s.hasAll(p)
}

// ownerInClause reads the clause of a MIB or YANG module that names a source:
// REFERENCE "RFC 1034: Domain Names, Section 3.1".
func (s *scanner) ownerInClause(p place) (owner, bool) {
	from := max(p.start()-2*maxGap, 0)
	quote := from + strings.LastIndexByte(string(s.text[from:p.start()]), '"')
	if quote < from || quote+1 == p.start() || p.bare {
		return owner{}, false
	}
	if word := s.wordBefore(quote - 1); word != "REFERENCE" && (word != "reference" || !s.Verbatim) {
		return owner{}, false
	}
	if i := s.workFrom(p.start()) - 1; i >= 0 && s.works[i].Start > quote {
		return owner{docs: s.ownerUpTo(i).docs}, true
	}
	if strings.Contains(strings.ToLower(string(s.text[quote:p.start()])), "this ") || s.phrase(quote+1, "see", "section", "sections") > quote+1 {
		return owner{}, false
	}
	return owner{}, true
}

// followsNumberedName reports whether p follows something like "SP 800-135" or
// "Revision 1" that is neither a place nor one of the works before the next.
func (s *scanner) followsNumberedName(p place, next int) bool {
	end := p.start() - 1
	if s.at(end-1) == ',' {
		end--
	}
	i := sort.Search(len(s.places), func(i int) bool { return s.places[i].end >= end })
	return ascii.IsDigit(s.at(end-1)) && s.places[i].end != end && (next == 0 || s.works[next-1].End != end)
}

// ownerNearby settles a place that the citing document does not have. It is of the
// work that the passage has cited so far, if that is just one, else of the one in its heading.
func (s *scanner) ownerNearby(p place) owner {
	const most = 8
	i := s.workFrom(p.start())
	switch {
	case s.Verbatim || i > most || slices.ContainsFunc(p.keys, func(k key) bool { return s.HasSection(k.number) }):
		return thisDocument
	case s.followsNumberedName(p, i):
		return owner{}
	case i == 0:
		return owner{docs: s.topic}
	}
	docs := s.works[i-1].docs
	if len(docs) != 1 || p.start()-s.works[i-1].End > 3*maxGap || slices.ContainsFunc(s.works[:i], func(w work) bool { return !slices.Equal(w.docs, docs) }) {
		return owner{}
	}
	// In a later sentence, a number close to one of the document's own is more likely a slip.
	number := p.keys[0].number
	if dot := strings.LastIndexByte(number, '.'); strings.Contains(string(s.text[s.works[i-1].End:p.start()]), ". ") && (dot < 0 || s.HasSection(number[:dot])) {
		return owner{}
	}
	return owner{docs: docs}
}
