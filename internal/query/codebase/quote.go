package codebase

import (
	"strings"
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
	opensNextSentence := strings.Trim(text[end:m.Range.Start], " .") == "" && !e.isAloneOnLine(m) && !e.endsSentence(m)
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

// endsSentence reports whether a full stop or the end of the passage follows a mention.
func (e *excerpt) endsSentence(m mention) bool {
	after := strings.TrimLeft(e.plain.text[m.Range.End:], "] ")
	return prefixSize(after, "\n", ".\n", ". ", "*/", "-->") > 0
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
		mayBeNote := m.Setting != InComment && !strings.Contains(lead, ":") // Markdown also sets notes off that way
		if mayBeNote {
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
