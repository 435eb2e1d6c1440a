package codebase

import (
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// projects number RFCs of their own.
const projects = " rust rust-lang rustc cargo ember emberjs ember.js react reactjs vue vuejs vue.js svelte yarn npm pnpm eslint nix nixos" +
	" fuchsia aries hyperledger zeromq zmq tensorflow pytorch tvm gdal mapserver polkadot substrate cdk wagtail bytecodealliance "

// ordinaryWords often open a sentence just before "RFC", and so are capitalised without being names.
const ordinaryWords = " a about accept according adapt add after against all allow also although an and any apply as assume at base because before both" +
	" build but by cf check cite compare compliant comply conform convert copy cover create decode define deprecate detect disable do drop e.g each emit" +
	" enable encode enforce ensure escape every example extend fix fixme follow for format from full generate get given honor handle hence however" +
	" ietf if ignore implement in internet invalid is keep legacy like match nb neither new no non nor not note obey obsolete of old on only" +
	" or original output parse partial per perform plain print produce provide quote read ref refer reference reject remove require return" +
	" run see send serialize set since so some source spec specification standard strict support take test that the then this though thus" +
	" to todo try under unlike until update use valid validate verify via violate when where whereas while with write xxx "

// isOrdinary reports whether a word in lower case is one of ordinaryWords, in any of its forms.
func isOrdinary(word string) bool {
	for _, ending := range []string{"", "s", "es", "d", "ed", "ing", "ly"} {
		stem, has := strings.CutSuffix(word, ending)
		if has && (isListed(stem, ordinaryWords) || ending == "ing" && isListed(stem+"e", ordinaryWords)) {
			return true
		}
	}
	return false
}

// weighOwners notes what a passage says about whose RFCs it cites.
func (e *excerpt) weighOwners(mentions []mention, plain document.Range) {
	foreignLink := e.noteForeignLinks(e.plain.text[plain.Start:plain.End])
	for i := range mentions {
		m := &mentions[i]
		written := e.plain.text[m.Range.Start:m.Range.End]
		switch {
		case ref.IsDraft(m.Ref.Doc) || isURL(written):
		case i > 0 && startsWithDigit(written) && m.Ref.Whole(): // the second of "RFCs 1738 and 1866"
			first := &mentions[i-1]
			m.Name = first.Name
			m.Doubt = first.Doubt
			e.foreign[m.Ref.Doc] = e.foreign[m.Ref.Doc] || e.foreign[first.Ref.Doc]
		default:
			e.weighOwner(m, plain, foreignLink)
		}
	}
}

func (e *excerpt) weighOwner(m *mention, plain document.Range, foreignLink string) {
	written := e.plain.text[m.Range.Start:m.Range.End]
	series := max(strings.Index(written, "RFC"), strings.Index(written, "rfc"), strings.Index(written, "Rfc"))
	if series < 0 {
		return
	}
	start := m.Range.Start + series
	before := e.plain.text[plain.Start:start]
	word := wordBefore(before)
	lower := strings.ToLower(word)
	earlier := wordBefore(strings.TrimSuffix(before, word+" ")) // "the Rust language RFC"
	switch {
	case isListed(lower, projects), isListed(projectAfter(e.plain.text[m.Range.End:plain.End]), projects):
		e.foreign[m.Ref.Doc] = true
	case isListed(strings.ToLower(earlier), projects) && !isOrdinary(lower):
		m.Doubt = "it follows the name " + earlier
	case foreignLink != "" && m.Ref.Whole():
		m.Doubt = "it stands beside " + foreignLink
	case isListed(lower, " our my internal team company "):
		m.Doubt = "it is called " + lower
	case prefixSize(written[series+len("RFC"):], "-0", " 00", " #0") > 0:
		m.Doubt = "its number is padded"
	case word != "" && ascii.IsUpper(word[0]) && !isOrdinary(lower):
		wordEnd := plain.Start + strings.LastIndex(before, word) + len(word)
		if e.isOnOneLine(wordEnd-1, start) { // else it may be a heading
			m.Name = word
		}
	}
}

func (e *excerpt) isOnOneLine(from, to int) bool {
	return e.lineAt(e.inFile(from)) == e.lineAt(e.inFile(to))
}

// wordBefore returns the word that ends a text but for a space, an opening bracket and a possessive; "" if punctuation does.
func wordBefore(text string) string {
	const longest = 40
	text = strings.TrimRight(text, "[*_`")
	if !strings.HasSuffix(text, " ") && !strings.HasSuffix(text, "-") {
		return ""
	}
	text = text[max(len(text)-longest, 0) : len(text)-1]
	for _, possessive := range []string{"'s", "’s"} {
		text = strings.TrimSuffix(text, possessive)
	}
	start := len(text)
	for start > 0 && (ascii.IsAlnum(text[start-1]) || isOneOf(text[start-1], ".-")) {
		start--
	}
	word := strings.TrimLeft(text[start:], ".-")
	if word == "" || !ascii.IsAlnum(word[len(word)-1]) || mayCite(word) {
		return ""
	}
	return word
}

// projectAfter returns, in lower case, the name in "(Rust)" or "of Rust" that opens a text.
func projectAfter(text string) string {
	size := prefixSize(text, " (", " of the ", " of ", " from the ", " from ")
	if size == 0 {
		return ""
	}
	end := size
	for end < len(text) && ascii.IsLetter(text[end]) {
		end++
	}
	return strings.ToLower(text[size:end])
}

// noteForeignLinks notes the numbers in the links of a text to another project's RFCs, such as
// "rust-lang/rfcs#1510" and ".../rfcs/0822-title.md". It returns one link to such a project, if there is any.
func (s *source) noteForeignLinks(text string) (foreignLink string) {
	if !strings.Contains(text, "/") {
		return ""
	}
	for link := range strings.FieldsFuncSeq(text, endsLink) {
		if !strings.Contains(link, "/") {
			continue
		}
		lower := strings.ToLower(link)
		_, repository, _ := strings.Cut(lower, "github.com/")
		owner, _, _ := strings.Cut(repository, "/")
		path, isForeign := foreignPath(lower)
		if isForeign || isListed(owner, projects) {
			foreignLink = link
		}
		numbers := strings.FieldsFunc(path, func(r rune) bool { return r < '0' || r > '9' })
		if isForeign && len(numbers) > 0 {
			n, _ := strconv.Atoi(numbers[0]) // one that is too large is no RFC's
			s.foreign[ref.RFC(n)] = true
		}
	}
	return foreignLink
}

func endsLink(r rune) bool {
	switch r {
	case ' ', '(', ')', '<', '>', '[', ']', '"', '\'', '`':
		return true
	}
	return false
}

// foreignPath returns what follows the word "rfcs" in a link in lower case, unless the link is to the IETF's or a mirror.
func foreignPath(link string) (path string, isForeign bool) {
	if strings.Contains(link, "ietf") || strings.Contains(link, "rfc-editor") {
		return "", false
	}
	isMarkdown := strings.Contains(link, ".md") // the IETF publishes none
	for _, word := range []string{"/rfcs", "-rfcs", "rfcs/", "//rfc."} {
		if _, path, found := strings.Cut(link, word); found {
			return path, isMarkdown || !strings.Contains(path, "rfc") // a mirror keeps the name, as in rfcs/rfc822.html
		}
	}
	_, path, found := strings.Cut(link, "/rfc/")
	return path, found && isMarkdown
}

// isForeign reports whether the file gives the number to another project. A link to the IETF is the IETF's all the same.
func (s *source) isForeign(c Citation) bool {
	if !s.foreign[c.Ref.Doc] {
		return false
	}
	written := s.text[c.Bytes.Start:c.Bytes.End]
	return !strings.Contains(written, "ietf.org") && !strings.Contains(written, "rfc-editor.org")
}

func isURL(written string) bool {
	return strings.Contains(written, "://") || strings.Contains(written, ".org/")
}
