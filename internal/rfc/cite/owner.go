package cite

import (
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/ref"
)

// ownerOf weighs the words after a list first: in "[A], Section 5 of [B]" the section is B's.
func (s *scanner) ownerOf(l sectionList) owner {
	if o, ok := s.ownerAfter(l); ok {
		return o
	}
	if o, ok := s.ownerBefore(l); ok {
		return o
	}
	if o, ok := s.ownerBeside(l); ok {
		return o
	}
	if o, ok := s.ownerInClause(l); ok {
		return o
	}
	if s.cellOf != nil {
		return owner{docs: s.cellOf}
	}
	if l.bare || s.hasAll(l) {
		return thisDocument
	}
	return s.ownerNearby(l)
}

// hasAll reports whether the citing document has every section of the list.
func (s *scanner) hasAll(l sectionList) bool {
	return !slices.ContainsFunc(l.keys, func(k key) bool { return !s.HasSection(k.number) })
}

func (s *scanner) hasAny(l sectionList) bool {
	return slices.ContainsFunc(l.keys, func(k key) bool { return s.HasSection(k.number) })
}

// ownerAfter reads "of [HTTP]", "in RFC 822", "of the SASL specification [4]", "of this memo" and the like.
func (s *scanner) ownerAfter(l sectionList) (owner, bool) {
	word := s.comma(s.phrase(s.comma(l.end), "respectively"))
	closesBeforeOwner := s.has(word, ") of [") || s.has(word, ") of rfc") // "Title" (Section 6) of [HTTP]
	if s.at(l.start()-1) == '(' && closesBeforeOwner {
		word += len(") ")
	}
	i := s.space(s.phrase(word, "of", "in", "within", "from", "to"))
	// An appendix is "to" a work; any other "to" goes on with the sentence.
	if i == word || s.has(word, "to") && !s.has(l.start(), "app") {
		return owner{}, false
	}
	// In "the id, defined in Section 5, of the client", the comma closes an aside.
	aside := s.at(l.end) == ',' && l.end == l.numberEnd()
	workFollows := s.has(word, "of") && !aside && !s.has(word, "of course") && !s.has(word, "of which")
	documentFollows := workFollows || s.namesDocument(i)
	next := s.workFrom(i)
	hasNext := next < len(s.works)
	switch {
	case hasNext && s.works[next].Start <= s.phrase(i, "[", "(", "<", `"`, "the "):
		return s.ownerFrom(next), true
	case s.opens(i, "this", "the present", "the current document"):
		return thisDocument, true
	case documentFollows && s.opens(i, "that", "the same", "said", "the latter", "the aforementioned"):
		return s.previous(l), true
	case !aside && hasNext && s.isTitle(i, s.works[next].Start, workFollows):
		o := s.ownerFrom(next)
		o.guessed = !s.isTitle(i, s.works[next].Start, false)
		return o, true
	case !documentFollows:
		return owner{}, false
	}
	return s.ownerByName(i), true
}

// namesDocument reports whether one of the first words at i is "document" or the like.
func (s *scanner) namesDocument(i int) bool {
	const wordsAhead = 4
	for range wordsAhead {
		end := s.skip(i, isNameByte)
		if documentWords[strings.ToLower(s.slice(i, end))] {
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
func (s *scanner) isTitle(start, end int, workFollows bool) bool {
	if end-start > maxGap {
		return false
	}
	gap := strings.TrimRight(s.slice(start, end), " ,([<"+noBreakSpace)
	if open, closing := outerQuotes(gap); open < closing {
		gap = gap[:open] + "Title" + gap[closing+1:]
	}
	words := strings.Fields(strings.Replace(gap, ", Version", " Version", 1))
	if len(words) == 0 || strings.Count(gap, "(") != strings.Count(gap, ")") {
		return false
	}
	for i, word := range words {
		isConjunction := word == "and" || word == "or"
		joinsAnother := isConjunction && (i+1 == len(words) || phraseOpeners[words[i+1]])
		if joinsAnother || clauseWords[word] || isOneOf(word[len(word)-1], ".,;") {
			return false
		}
	}
	first, last := words[0], words[len(words)-1]
	endsAsTitle := documentWords[strings.ToLower(last)] || last == "protocol" && len(words) > 2
	isCapitalised := !ascii.IsLower(last[0]) && (first == "the" || !ascii.IsLower(first[0]))
	return workFollows || endsAsTitle || isCapitalised
}

// outerQuotes returns the offsets of the first and the last quotation mark, or -1.
func outerQuotes(s string) (open, closing int) {
	return strings.IndexByte(s, '"'), strings.LastIndexByte(s, '"')
}

// ownerByName finds the work in "of HTTP" or "of the TLS specification", if that name is a label or has stood before one.
func (s *scanner) ownerByName(i int) owner {
	i = s.space(s.phrase(i, "the"))
	end := s.skip(i, isNameByte)
	next := s.space(end)
	nameGoesOn := ascii.IsUpper(s.at(next)) && !s.namesDocument(next) || ascii.IsDigit(s.at(next))
	if !ascii.IsUpper(s.at(i)) || nameGoesOn {
		return owner{}
	}
	docs, listed := s.Labels(s.slice(i, end))
	if !listed {
		docs = s.acronyms[s.slice(i, end)]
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
	isAcronym := len(name) >= 3 && ascii.IsUpper(name[0]) && ascii.IsUpper(name[1])
	if s.acronyms == nil || !isAcronym || !isOneOf(s.at(end-len(name)-1), " (") {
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
	const widestGap = 4
	if b.Start-a.End > widestGap || strings.Trim(s.slice(a.End, b.Start), " ,(/"+noBreakSpace) != "" {
		return false
	}
	eachHasSection := a.section != "" && (b.section != "" || s.leadsList(b.End))
	if a.label && b.label || eachHasSection {
		return false
	}
	if len(a.docs) == 0 || len(b.docs) == 0 { // an unlisted label: after a comma it is the next of a list
		return !s.has(a.End, ",")
	}
	shareDocument := slices.ContainsFunc(a.docs, func(doc string) bool { return slices.Contains(b.docs, doc) })
	return shareDocument || ref.IsSeries(a.docs[0]) != ref.IsSeries(b.docs[0])
}

// mostNames is how many names in a row one work may have: "BCP 14, RFC 2119 [1]".
const mostNames = 3

// ownerFrom returns work i with the other names for it that follow.
func (s *scanner) ownerFrom(i int) owner {
	end := i + 1
	for end < min(len(s.works), i+mostNames) && s.areOne(s.works[end-1], s.works[end]) {
		end++
	}
	return ownerAmong(s.works[i:end])
}

// ownerUpTo returns work i with the other names for it that precede.
func (s *scanner) ownerUpTo(i int) owner {
	start := i
	for start > max(0, i+1-mostNames) {
		before := s.works[start-1]
		if !s.areOne(before, s.works[start]) || before.bound != s.works[i].bound {
			break
		}
		start--
	}
	return ownerAmong(s.works[start : i+1])
}

// ownerAmong takes the most exact of several names for one work: a single RFC before a group or a series.
func ownerAmong(works []work) owner {
	o := owner{works: works}
	for _, w := range works {
		if len(w.docs) == 0 {
			continue
		}
		isSmallerGroup := len(w.docs) < len(o.docs) && !ref.IsSeries(w.docs[0])
		if o.docs == nil || ref.IsSeries(o.docs[0]) || isSmallerGroup {
			o.docs = w.docs
		}
	}
	return o
}

// previous returns the work that was cited last before l.
func (s *scanner) previous(l sectionList) owner {
	if i := s.workFrom(l.start()) - 1; i >= 0 {
		return owner{docs: s.ownerUpTo(i).docs, guessed: true}
	}
	return owner{docs: s.before, guessed: true}
}

// ownerBefore reads "[HTTP], Section 4", "RFC 822 (Section 4)", "X.680, Section 4" and "its Section 4".
func (s *scanner) ownerBefore(l sectionList) (owner, bool) {
	next := s.space(l.end)
	if s.opens(next, "above", "below") {
		return owner{}, false
	}
	if strings.EqualFold(s.wordBefore(l.start()-1), "its") || s.opens(next, "therein", "thereof") {
		return s.previous(l), true
	}
	i := s.workFrom(l.start()) - 1
	if i < 0 || l.start()-s.works[i].End > maxGap {
		return owner{}, s.followsOtherWork(l)
	}
	w := s.works[i]
	gap := strings.ReplaceAll(s.slice(w.End, l.start()), noBreakSpace, " ")
	open, closing := outerQuotes(gap)
	titled := open < closing && open <= len(", ")
	if titled {
		gap = strings.TrimPrefix(gap[closing+1:], ")")
	}
	strength, joined := jointOf(gap)
	inAnotherColumn := s.Verbatim && strings.Contains(gap, "   ")
	if !joined || inAnotherColumn && s.hasAll(l) {
		return owner{}, s.followsOtherWork(l)
	}
	mayBeOwn := strength == weak || w.bound || titled && strings.Contains(gap, "(")
	if mayBeOwn && s.hasAll(l) {
		return owner{}, false
	}
	o := s.ownerUpTo(i)
	// "HTTP (RFC 2616) Section 4" and "RFC 2616 in Section 4" leave no doubt where nothing else has sections.
	isPlain := s.at(o.works[0].Start-1) == '(' || s.at(w.Start-1) == '(' || gap == " in "
	isPlain = isPlain && !strings.Contains(gap, "see") && !strings.Contains(gap, ";")
	o.guessed = w.bound || mayBeOwn && !isPlain || gap != " " && s.isInOtherWork(next)
	return o, true
}

// isInOtherWork reports whether the words at i are "in our notes", "in DESIGN.md" or the like.
func (s *scanner) isInOtherWork(i int) bool {
	name := s.space(s.phrase(i, "in", "from"))
	return name > i && (s.opens(name, "our", "my", "docs") || ascii.IsUpper(s.at(name)))
}

// A joint is what stands between a work and a list that follows it, without its spaces.
type joint int

const (
	strong joint = iota // the sections are the work's
	weak                // they are the work's only if the citing document has no such sections
)

var joints = map[string]joint{
	"": strong, ",": strong, "(": strong, ":": strong, "'s": strong, "]": strong, "],": strong, "-": strong, "[": strong,
	"s": strong, "s.": strong, ",s.": strong, "S.": strong, ",S.": strong, "#": strong,
	",in": strong, "at": strong, "(in": strong, ",specifically": strong, ",specificallyin": strong, "(specifically": strong,
	",especiallyin": strong, ",especially": strong, "(especially": strong,
	",particularlyin": strong, ",particularly": strong, ",inparticular": strong,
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

// nameEndBefore returns where the word ends that stands before l, with a space and perhaps a comma between.
func (s *scanner) nameEndBefore(l sectionList) int {
	end := l.start() - 1
	if s.at(end-1) == ',' {
		end--
	}
	return end
}

// followsOtherWork reports whether a name such as "X.680" or "IEEE 802.1Q" leads into l.
func (s *scanner) followsOtherWork(l sectionList) bool {
	const longestName = 16
	end := s.nameEndBefore(l)
	start := end
	for start > end-longestName && (ascii.IsAlnum(s.at(start-1)) || isOneOf(s.at(start-1), ".-:")) {
		start--
	}
	if start >= end || !ascii.IsAlnum(s.at(end-1)) {
		return false
	}
	dot := s.skip(start+1, ascii.IsDigit)
	isITU := ascii.IsUpper(s.at(start)) && s.at(dot) == '.' && s.skip(dot+1, ascii.IsDigit) > dot+3
	followsPublisher := ascii.IsDigit(s.at(start)) && otherPublishers[s.wordBefore(start-1)]
	return isITU || s.has(start, "802.") || followsPublisher
}

// ownerBeside reads "Section 4 [HTTP]", Markdown's "[Section 4](URL)" and "(Section 4, RFC 822)".
func (s *scanner) ownerBeside(l sectionList) (owner, bool) {
	numberEnd := l.numberEnd()
	i := s.workFrom(numberEnd)
	if i == len(s.works) {
		return owner{}, false
	}
	o := s.ownerFrom(i)
	start, end := s.works[i].Start, o.works[len(o.works)-1].End
	if s.leadsList(end) {
		return owner{}, false
	}
	isLinkLabel := start == numberEnd+2 && s.has(numberEnd, "](")
	areEnclosed := start == s.comma(numberEnd) && isOneOf(s.at(l.start()-1), "([") && isOneOf(s.at(end), ")]")
	if isLinkLabel || areEnclosed {
		return o, true
	}
	o.guessed = s.followsName(l)
	if start == s.space(numberEnd) && !s.Verbatim {
		return o, true
	}
	gap := s.slice(min(l.end, start), start)
	isParenthesis := start == s.space(numberEnd)+1 // "Section 4 (RFC 822)"
	o.guessed = o.guessed || !isParenthesis
	return o, (gap == "" || gap == " " || gap == ", " || gap == ") ") && !s.hasAll(l)
}

// pointingWords open a sentence that points to a section, and so are no names for all their capital.
var pointingWords = wordSet("See Per From In By Also Cf Follows Implements")

// followsName reports whether a word with a capital stands just before l, as in "Fetch §4.10".
func (s *scanner) followsName(l sectionList) bool {
	word := s.wordBefore(l.start() - 1)
	return word != "" && ascii.IsUpper(word[0]) && !pointingWords[word]
}

// ownerInClause reads the clause of a MIB or YANG module that names a source:
// REFERENCE "RFC 1034: Domain Names, Section 3.1".
func (s *scanner) ownerInClause(l sectionList) (owner, bool) {
	from := max(l.start()-2*maxGap, 0)
	quote := from + strings.LastIndexByte(s.slice(from, l.start()), '"')
	if quote < from || quote+1 == l.start() || l.bare {
		return owner{}, false
	}
	keyword := s.wordBefore(quote - 1)
	opensClause := keyword == "REFERENCE" || keyword == "reference" && s.Verbatim
	if !opensClause {
		return owner{}, false
	}
	if i := s.workFrom(l.start()) - 1; i >= 0 && s.works[i].Start > quote {
		return owner{docs: s.ownerUpTo(i).docs}, true
	}
	namesOwnDocument := strings.Contains(strings.ToLower(s.slice(quote, l.start())), "this ")
	namesNoWork := s.opens(quote+1, "see", "section", "sections")
	return owner{}, !namesOwnDocument && !namesNoWork
}

// followsNumberedName reports whether l follows something like "SP 800-135" or
// "Revision 1" that is neither a list of sections nor one of the works before the next.
func (s *scanner) followsNumberedName(l sectionList, next int) bool {
	end := s.nameEndBefore(l)
	i := sort.Search(len(s.lists), func(i int) bool { return s.lists[i].end >= end })
	endsList := s.lists[i].end == end
	endsWork := next > 0 && s.works[next-1].End == end
	return ascii.IsDigit(s.at(end-1)) && !endsList && !endsWork
}

// ownerNearby settles sections that the citing document does not have. They are of the
// work that the passage has cited so far, if that is just one, else of the one in its heading.
func (s *scanner) ownerNearby(l sectionList) owner {
	const (
		mostWorks = 8 // bounds the look back
		farthest  = 3 * maxGap
	)
	i := s.workFrom(l.start())
	switch {
	case s.Verbatim || i > mostWorks || s.hasAny(l):
		return thisDocument
	case s.followsNumberedName(l, i):
		return owner{}
	case i == 0:
		return owner{docs: s.topic, guessed: true}
	}
	last := s.works[i-1]
	citesOthers := slices.ContainsFunc(s.works[:i], func(w work) bool { return !slices.Equal(w.docs, last.docs) })
	if len(last.docs) != 1 || l.start()-last.End > farthest || citesOthers {
		return owner{}
	}
	// In a later sentence, a number close to one of the document's own is more likely a slip.
	number := l.keys[0].number
	dot := strings.LastIndexByte(number, '.')
	isCloseToOwn := dot < 0 || s.HasSection(number[:dot])
	if isCloseToOwn && strings.Contains(s.slice(last.End, l.start()), ". ") {
		return owner{}
	}
	return owner{docs: last.docs, guessed: true}
}
