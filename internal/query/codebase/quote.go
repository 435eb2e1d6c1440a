package codebase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// A Claim is how firmly a text says that some words are the cited document's.
type Claim int

// The claims, the weakest first.
const (
	noClaim  Claim = iota
	Unmarked       // the words only follow it, and may as well be the author's
	Loose          // they are set off as a quotation, in the citation's sentence
	Firm           // they are set off, and given as the document's
)

// A Quote is words that stand beside a citation.
type Quote struct {
	Text  string
	Claim Claim
	// Others is what the passage cites close by, which may be the source instead.
	Others []ref.Ref
}

const (
	longestLead  = 160  // bytes between a citation and its quote
	longestQuote = 4000 // bytes
)

// A quotation is a Quote with its range in the plain text of an excerpt.
type quotation struct {
	Quote
	document.Range
}

// attachQuotes gives the mentions of the passage that begins at start their quotes. It drops those inside a
// quotation, which are the RFC's words and not the author's. Like scan, it takes and returns how far the text is quoted.
func (e *excerpt) attachQuotes(mentions []mention, start, quotedUpTo int) ([]mention, int) {
	var kept []mention
	for i, m := range mentions {
		if m.Range.Start < quotedUpTo {
			continue
		}
		limit := len(e.plain.text)
		if i+1 < len(mentions) {
			limit = mentions[i+1].Range.Start
		}
		q := e.quoteOf(m, max(start, quotedUpTo), limit)
		if q.Claim > Unmarked {
			quotedUpTo = max(quotedUpTo, q.End)
			for len(kept) > 0 && kept[len(kept)-1].Range.Start >= q.Start {
				kept = kept[:len(kept)-1]
			}
		}
		kept = append(kept, m)
		if q.Claim != noClaim {
			give(kept, q.Quote)
		}
	}
	return kept, quotedUpTo
}

// give gives a quote to the last mention, or to the label before it if that names the section which its URL lacks.
func give(mentions []mention, q Quote) {
	const nearby = 2 * longestLead
	last := &mentions[len(mentions)-1]
	owner := last
	for i := len(mentions) - 2; i >= 0 && last.Range.Start-mentions[i].Range.End < nearby; i-- {
		m := &mentions[i]
		isLabel := m.Ref.Doc == last.Ref.Doc && last.Range.Start-m.Range.End <= len("]: <")
		if isLabel && last.Ref.Whole() && m.Quote == nil {
			owner = m
		} else if m.Quote == nil {
			q.Others = append(q.Others, m.Ref)
		}
	}
	q.Text = tidy(q.Text)
	owner.Quote = &q
}

// quoteOf returns the quotation that goes with a mention. One before it starts no earlier than from, and one after it before limit.
func (e *excerpt) quoteOf(m mention, from, limit int) quotation {
	if m.Setting == InCode && e.lines[e.lineAt(m.Bytes.Start)].isInString(m.Bytes.Start) {
		return quotation{}
	}
	q := e.quotedAfter(m, limit)
	isIntroduced := q.Claim == Firm && strings.ContainsAny(e.plain.text[m.Range.End:q.Start], ":abcdefghijklmnopqrstuvwxyz")
	if before := e.quotedBefore(m, from); before.Claim != noClaim && !isIntroduced {
		q = before
	}
	if q.Claim == noClaim {
		q = e.singlyQuotedAfter(m, limit)
	}
	if q.Claim == noClaim {
		q = e.blockAfter(m, limit)
	}
	if q.Claim == noClaim {
		q = e.blockBefore(m)
	}
	if m.Setting == InCode && q.Claim != Firm { // quotation marks in code make strings
		return quotation{}
	}
	return q
}

// quotedAfter reads `RFC 822 says "..."`. It passes over terms and titles in quotation marks on the way.
func (e *excerpt) quotedAfter(m mention, limit int) quotation {
	text := e.plain.text
	lead := ""
	for from := m.Range.End; len(lead) < longestLead; {
		open := nextQuotationMark(text, from, min(from+longestLead, limit))
		if open < 0 || !opensQuotation(text, open) {
			break
		}
		lead += text[from:open]
		words, end := quotationAt(text, open)
		if end < 0 {
			break
		}
		if isQuotation(words) {
			return quotation{Quote{Text: words, Claim: claimAfter(lead)}, document.Range{Start: open, End: end}}
		}
		from = end
	}
	return quotation{}
}

// singlyQuotedAfter reads a quotation in single marks or backticks. Those mostly set off
// names and code, so it must be given firmly, and a backticked one must be a requirement.
func (e *excerpt) singlyQuotedAfter(m mention, limit int) quotation {
	text := e.plain.text
	reach := text[m.Range.End:max(min(m.Range.End+longestLead, limit), m.Range.End)]
	for _, marks := range [][2]string{{" '", "'"}, {" ‘", "’"}, {" `", "`"}} {
		lead, _, found := strings.Cut(reach, marks[0])
		if !found || claimAfter(lead) != Firm {
			continue
		}
		start := m.Range.End + len(lead) + len(marks[0])
		rest, _, _ := strings.Cut(text[start:min(start+longestQuote, len(text))], "\n")
		words, closed := cutAtClosing(rest, marks[1])
		isCode := marks[1] == "`" && len(requirement.Keywords(words)) == 0
		if closed && !isCode && isQuotation(words) {
			return quotation{Quote{Text: words, Claim: Firm}, document.Range{Start: start, End: start + len(words)}}
		}
	}
	return quotation{}
}

// cutAtClosing returns the text before the first mark that no letter follows, as one does an apostrophe.
func cutAtClosing(text, mark string) (before string, found bool) {
	for end := 0; ; end += len(mark) {
		size := strings.Index(text[end:], mark)
		if size < 0 {
			return "", false
		}
		end += size
		if after := text[end+len(mark):]; after == "" || !ascii.IsLetter(after[0]) {
			return text[:end], true
		}
	}
}

// quotedBefore reads `"..." (RFC 822)` and `"..." -- RFC 822`.
func (e *excerpt) quotedBefore(m mention, from int) quotation {
	text := e.plain.text
	head := strings.TrimRight(text[from:m.Range.Start], " [<")
	claim := Firm
	for _, word := range []string{"per", "from", "in", "source:", "says", "see", "cf."} {
		if hasSuffixFold(head, word) {
			head = head[:len(head)-len(word)]
			if word == "see" || word == "cf." || word == "in" {
				claim = Loose
			}
			break
		}
	}
	head = strings.TrimRight(head, " ([—–―-,.*_")
	end := from + len(head)
	closer, _ := utf8.DecodeLastRuneInString(head)
	if closer != '"' && closer != '”' {
		return quotation{}
	}
	opensNextSentence := strings.Trim(text[end:m.Range.Start], " .") == "" && !e.isAloneOnLine(m)
	if opensNextSentence {
		return quotation{}
	}
	if e.spansItems(document.Range{Start: e.inFile(end - 1), End: m.Bytes.Start}) {
		return quotation{}
	}
	for open := max(from, end-longestQuote); ; open++ {
		open = nextQuotationMark(text, open, end)
		if open < 0 {
			return quotation{}
		}
		if !opensQuotation(text, open) {
			continue
		}
		words, closes := quotationAt(text, open)
		if closes == end && isQuotation(words) {
			return quotation{Quote{Text: words, Claim: claim}, document.Range{Start: open, End: end}}
		}
		open = max(open, closes-1)
	}
}

func (e *excerpt) isAloneOnLine(m mention) bool {
	l := &e.lines[e.lineAt(m.Bytes.Start)]
	return m.Bytes.Start == l.wordsAt && m.Bytes.End >= l.end()-len(".")
}

// blockAfter reads the lines that open with ">" after a citation, or else a sentence that nothing sets off.
func (e *excerpt) blockAfter(m mention, limit int) quotation {
	const leadLines = 3
	text := e.plain.text
	last := e.lineAt(m.Bytes.End - 1)
	for i := last + 1; i < min(last+1+leadLines, len(e.lines)) && !e.lines[last].isQuoted(); i++ {
		if !e.lines[i].isQuoted() {
			continue
		}
		start := e.inPlain(e.lines[i].wordsAt)
		if start > limit || start >= len(text) || start-m.Range.End > longestLead {
			break
		}
		words, end := e.block(i)
		lead := text[m.Range.End:start]
		claim := claimAfter(lead)
		if !strings.Contains(lead, ":") { // Markdown also sets notes off that way
			claim = min(claim, Loose)
		}
		if isQuotation(words) {
			return quotation{Quote{Text: words, Claim: claim}, document.Range{Start: start, End: e.inPlain(e.lines[end-1].end())}}
		}
		break
	}
	return unmarkedAfter(text, m.Range.End, limit, m.Bytes.End == e.lines[last].end())
}

func (e *excerpt) inPlain(offset int) int { return e.plain.offset(e.raw.offset(offset)) }

// blockBefore reads the lines that open with ">" above "— RFC 822".
func (e *excerpt) blockBefore(m mention) quotation {
	own := e.lineAt(m.Bytes.Start)
	dash := strings.Trim(e.text[e.lines[own].start:m.Bytes.Start], " \t>/#*_![(")
	if !isListed(dash, " — – ― -- --- &mdash; ") {
		return quotation{}
	}
	first := own
	if first > 0 && e.lines[first-1].words == "" {
		first--
	}
	for first > 0 && e.lines[first-1].isQuoted() {
		first--
	}
	words := e.joinBlock(first, own)
	if !isQuotation(words) {
		return quotation{}
	}
	return quotation{Quote{Text: words, Claim: Firm}, document.Range{Start: m.Range.Start, End: m.Range.Start}}
}

// block returns the words of the block quotation that starts at a line, and the line after it.
func (s *source) block(first int) (words string, end int) {
	end = first
	for end < len(s.lines) && s.lines[end].isQuoted() && s.lines[end].start-s.lines[first].start < longestQuote {
		isSignature := prefixSize(strings.TrimLeft(s.lines[end].words, "> "), "—", "-- ", "―") > 0
		if isSignature && end > first {
			break
		}
		end++
	}
	return s.joinBlock(first, end), end
}

func (s *source) joinBlock(first, end int) string {
	var words []string
	for _, l := range s.lines[first:end] {
		words = append(words, strings.TrimLeft(l.words, "> "))
	}
	return undoMarkup(strings.Join(words, " ")).text
}

// unmarkedAfter returns the first sentence after a citation that ends its line, or after the colon that follows one.
func unmarkedAfter(text string, end, limit int, endsLine bool) quotation {
	const fewestWords = 8 // fewer are in many sections by chance
	lead, _, found := strings.Cut(text[end:min(end+longestLead, max(limit, end))], ":")
	if endsLine && text[end] != '\n' {
		lead = ""
	} else if !found || claimAfter(lead+":") != Firm {
		return quotation{}
	}
	rest := strings.TrimLeft(text[end+len(lead)+1:], " \n\"“")
	rest, _, _ = strings.Cut(rest[:min(len(rest), longestQuote)], "\n")
	sentences := document.Sentences(rest)
	if len(sentences) == 0 {
		return quotation{}
	}
	words := rest[:sentences[0].End]
	if len(strings.Fields(words)) < fewestWords || !isQuotation(words) {
		return quotation{}
	}
	return quotation{Quote: Quote{Text: words, Claim: Unmarked}}
}

const (
	// reportingWords give what follows as the document's own words.
	reportingWords = " says say said saying states stated reads quote quotes quoting requires specifies notes explains recommends" +
		" mandates warns adds continues clarifies advises verbatim "
	// hedgingWords show that what follows is an example, a name or a paraphrase.
	hedgingWords = " e.g eg example examples like such called named titled entitled basically essentially roughly effectively" +
		" instead not doesn never means i.e "
	// valueWords do so where they stand last.
	valueWords = " return returns error message string value log print prints expect expects want "
)

// claimAfter weighs the words that lead from a citation to a quotation.
func claimAfter(lead string) Claim {
	const mostWordsBeforeColon = 6 // a section's title, or "on caching"
	lead = withoutLinkTargets(lead)
	trimmed := strings.Trim(lead, " \n.*_")
	_, nextParagraph, _ := strings.Cut(lead, "\n")
	if anotherSentence := strings.Contains(trimmed, ". ") || strings.ContainsFunc(nextParagraph, unicode.IsLetter); anotherSentence {
		return noClaim
	}
	words := strings.FieldsFunc(strings.ToLower(trimmed), func(r rune) bool { return !unicode.IsLetter(r) && r != '.' })
	for i, word := range words {
		words[i] = strings.Trim(word, ".")
	}
	words = slices.DeleteFunc(words, func(word string) bool { return isListed(word, " that the paragraph para step item ") || word == "" })
	endsInColon := strings.HasSuffix(trimmed, ":")
	if len(words) == 0 && strings.Contains(lead, "\n") && !endsInColon {
		return Loose
	} else if len(words) == 0 {
		return Firm
	}
	last := words[len(words)-1]
	namesSection := strings.Contains(lead, "§") || slices.Contains(words, "section") || slices.Contains(words, "appendix")
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return isListed(word, hedgingWords) }):
		return noClaim
	case isListed(last, valueWords) && !endsInColon:
		return noClaim
	case namesSection:
		return Loose
	case isListed(last, reportingWords), endsInColon && len(words) <= mostWordsBeforeColon:
		return Firm
	case strings.Contains(lead, "\n") && !endsInColon:
		return noClaim
	}
	return Loose
}

// nextQuotationMark returns the offset of the first double quotation mark from one offset up to another, or -1.
func nextQuotationMark(text string, from, to int) int {
	for i := from; i < to; i++ {
		if isOneOf(text[i], "\"`'\xe2") && prefixSize(text[i:], `"`, "“", "”", "``", "''") > 0 && !isLiteral(text, i) {
			return i
		}
	}
	return -1
}

// isLiteral tells reStructuredText's “code“ from the start of LaTeX's “quotation”, and an empty string from its end.
func isLiteral(text string, i int) bool {
	if text[i] == '\'' {
		return !strings.Contains(text[max(i-longestQuote, 0):i], "``")
	}
	if text[i] != '`' {
		return false
	}
	rest := text[i+1 : min(i+longestQuote, len(text))]
	closing := strings.Index(rest, "''")
	return closing < 0 || strings.Contains(rest[:closing], "``")
}

// opensQuotation tells an opening mark from a closing one: a straight one opens after a space or bracket, and before a word.
func opensQuotation(text string, i int) bool {
	if text[i] != '"' {
		return prefixSize(text[i:], "“", "``") > 0
	}
	followsGap := i == 0 || isOneOf(text[i-1], " \t\n([{<*_:—")
	if strings.HasPrefix(text[i+1:], `"`) && i+2 < len(text) && !isOneOf(text[i+2], " \n\"") { // ""Via" is ..."
		return followsGap
	}
	return followsGap && i+1 < len(text) && !isOneOf(text[i+1], " \t\n")
}

// quotationAt returns the words of the quotation that opens at an offset, with any inside it, and its end; -1 if it has none.
func quotationAt(text string, open int) (words string, end int) {
	markSize := func(i int) int { return prefixSize(text[i:], `"`, "“", "”", "``", "''") }
	start := open + markSize(open)
	limit := min(open+longestQuote, len(text))
	depth := 1
	for i := nextQuotationMark(text, start, limit); i >= 0; i = nextQuotationMark(text, i+markSize(i), limit) {
		switch {
		case text[i-1] == '\n': // each paragraph of a long quotation may open anew
		case i == start, opensQuotation(text, i) && !isQuotedSign(text, i):
			depth++
		default:
			depth--
		}
		if depth == 0 {
			return text[start:i], i + markSize(i)
		}
	}
	return "", -1
}

// isQuotedSign reports whether the mark at i is the second of "(" or ":", and so closes for all that it follows a bracket.
func isQuotedSign(text string, i int) bool {
	return i >= 2 && text[i-2] == '"' && !isOneOf(text[i-1], " \n") || text[i-1] == ':' && !ascii.IsLetter(text[min(i+1, len(text)-1)])
}

// isQuotation tells a sentence, a clause or a grammar rule from a term, a value or a title.
func isQuotation(text string) bool {
	const (
		fewestWords = 5
		fewestPlain = 3 // of them in lower case
	)
	words := strings.Fields(text)
	if len(words) >= 3 && (words[1] == "=" || words[1] == "=/") {
		return true
	}
	if len(words) >= fewestWords-1 && len(requirement.Keywords(text)) > 0 {
		return true
	}
	var plain, substantial, capitalised int
	for _, word := range words {
		word = strings.Trim(word, "(),.;:")
		switch {
		case word == "":
		case strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "":
			plain++
			if !isListed(word, " a an and as at by for from in of on or over the to with ") { // a title has those too
				substantial++
			}
		case ascii.IsUpper(word[0]):
			capitalised++
		}
	}
	isTitle := substantial == 0 || capitalised > 3*substantial
	return len(words) >= fewestWords && plain >= fewestPlain && !isTitle
}

var (
	linkTarget    = lazyPattern(`\]\([^ )]*\)`)
	unknownLeader = lazyPattern(` (?:REM|@?rem|dnl) `)
)

func withoutLinkTargets(text string) string {
	if !strings.Contains(text, "](") {
		return text
	}
	return linkTarget().ReplaceAllString(text, "]")
}

// tidy takes out of a quote what only its file put there.
func tidy(text string) string {
	if strings.Contains(text, " REM ") || strings.Contains(text, " dnl ") || strings.Contains(text, " rem ") {
		text = unknownLeader().ReplaceAllString(text, " ")
	}
	return document.Squeeze(withoutLinkTargets(text))
}

var insertion = lazyPattern(`\w*\[(?:[A-Za-z][a-z'’]*|[^\]]* [^\]]*)\]\w*`)

// WithoutInsertions returns the text with an ellipsis for each word that an editor
// put in brackets, as in "[t]he client [sic] MUST". A label such as [HTTP] stays.
func (q *Quote) WithoutInsertions() string {
	if !strings.Contains(q.Text, "[") {
		return q.Text
	}
	return insertion().ReplaceAllString(q.Text, "...")
}
