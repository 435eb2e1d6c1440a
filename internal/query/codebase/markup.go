package codebase

import (
	"html"
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
)

// A traced text is made of pieces of another, its origin, and leads back to it.
type traced struct {
	text   string
	pieces []piece
}

// A piece starts at an offset of the text, and at one of its origin.
type piece struct{ at, from int }

// origin returns the offset in the origin of the byte at offset.
func (t *traced) origin(offset int) int {
	i := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].at > offset }) - 1
	from := t.pieces[i].from + offset - t.pieces[i].at
	if i+1 < len(t.pieces) { // a replacement may be longer than what it replaced
		return min(from, max(t.pieces[i+1].from-1, t.pieces[i].from))
	}
	return from
}

// offset is the reverse of origin.
func (t *traced) offset(from int) int {
	i := max(sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].from > from })-1, 0)
	end := len(t.text)
	if i+1 < len(t.pieces) {
		end = t.pieces[i+1].at
	}
	return min(t.pieces[i].at+from-t.pieces[i].from, end)
}

// undoMarkup spells out what HTML, LaTeX, reStructuredText, Markdown and RFCXML
// put inside a citation, so that one grammar reads them all.
func undoMarkup(text string) traced {
	t := traced{pieces: []piece{{0, 0}}}
	var b strings.Builder
	copied := 0
	for i := 0; i < len(text); i++ {
		if ascii.IsAlnum(text[i]) || text[i] == ' ' {
			continue
		}
		size, plain := markupAt(text, i)
		if size == 0 {
			continue
		}
		b.WriteString(text[copied:i])
		t.pieces = append(t.pieces, piece{b.Len(), i})
		b.WriteString(plain)
		copied = i + size
		t.pieces = append(t.pieces, piece{b.Len(), copied})
		i = copied - 1
	}
	t.text = text
	if copied > 0 {
		t.text = b.String() + text[copied:]
	}
	return t
}

// markupAt returns the size of the markup that starts at i, and what it stands for. The size is 0 if there is none.
func markupAt(text string, i int) (size int, plain string) {
	before, rest := text[:i], text[i:]
	switch rest[0] {
	case '&':
		return entityAt(rest)
	case '<':
		if opensRoleTarget(before, rest) {
			return 1, "(RFC "
		}
		return tagAt(rest)
	case '/':
		if endsLocalPath(before, rest) {
			return 1, "/ "
		}
	case '!': // Sphinx's :rfc:`!822`, which makes no link
		if hasSuffixFold(before, ":rfc:`") {
			return 1, ""
		}
	case '_': // Markdown's emphasis, which would make one word with "RFC"
		if size := prefixSize(rest, "__RFC ", "_RFC "); size > 0 && !endsInWord(before) {
			return size - len("RFC "), ""
		}
	case 0:
		return 1, ""
	}
	if strings.HasPrefix(rest, `\/`) { // as JSON may escape a URL
		return len(`\/`), "/"
	}
	if size := prefixSize(rest, "«\u00a0", "« ", "«"); size > 0 {
		return size, "“"
	}
	if strings.HasPrefix(rest, "»") {
		return len("»"), "”"
	}
	if size := prefixSize(rest, "\u00a0", "\u202f", "\u2009", "\u2007", "\u2002", "\u2003", "{nbsp}", "@tie{}", `\u00a0`, `\u00A0`); size > 0 {
		return size, " "
	}
	if size := prefixSize(rest, "\u2060", "\u200b", "\u00ad"); size > 0 { // they have no width
		return size, ""
	}
	if size := prefixSize(rest, `\S{}`, `\S~`, `\S\,`, `\S `, `\textsection{}`, `\textsection~`, `\textsection`); size > 0 {
		return size, "§"
	}
	if strings.HasPrefix(rest, `\S`) && startsWithDigit(rest[2:]) {
		return len(`\S`), "§"
	}
	if hasSuffixFold(before, "rfc") {
		return gapAfterRFC(before, rest)
	}
	if size := prefixSize(rest, "~", `\ `, `\,`, `\~`); size > 0 && isTie(before, rest[size:]) {
		return size, " "
	}
	if before != "" && ascii.IsDigit(before[len(before)-1]) {
		return gapAfterNumber(rest)
	}
	if size := prefixSize(rest, "— ", "– ", "—", "–"); size > 0 && prefixSize(rest[size:], "Section", "Appendix") > 0 {
		return size, "- " // before "§" or "section", a dash more often starts a new clause
	}
	return 0, ""
}

func entityAt(rest string) (size int, plain string) {
	const longest = len("&NonBreakingSpace;")
	size = strings.IndexByte(rest[:min(len(rest), longest)], ';') + 1
	plain = html.UnescapeString(rest[:size])
	if plain == rest[:size] || strings.Contains(rest[:size], " ") {
		return 0, ""
	}
	if strings.TrimSpace(plain) == "" {
		return size, " "
	}
	return size, plain
}

// tagAt drops the tags that only style words, and makes quotation marks of those that quote.
func tagAt(rest string) (size int, plain string) {
	const longest = len("</blockquote>")
	size = strings.IndexByte(rest[:min(len(rest), longest)], '>') + 1
	if size == 0 {
		return 0, ""
	}
	name, closes := strings.CutPrefix(strings.ToLower(rest[1:size-1]), "/")
	quotes := name == "q" || name == "blockquote"
	switch {
	case quotes && closes:
		return size, "” "
	case quotes:
		return size, " “"
	case isListed(name, " b i em strong code tt cite abbr nobr "), closes && name == "a":
		return size, ""
	}
	return 0, ""
}

// opensRoleTarget reports whether "<" starts the target in Sphinx's :rfc:`title <2616#section-14.9>`.
func opensRoleTarget(before, rest string) bool {
	const longestTitle = 300
	if !startsWithDigit(rest[1:]) {
		return false
	}
	before = before[max(len(before)-longestTitle, 0):]
	role := before[:strings.LastIndexByte(before, '`')+1]
	return hasSuffixFold(role, ":rfc:`") || hasSuffixFold(role, "{rfc}`")
}

var localCopy = lazy.Regexp(`^/rfc\d+\.txt(?::\d|#)`)

// endsLocalPath reports whether a slash is the last of "docs/rfc822.txt:120", which the grammar would take for a name.
func endsLocalPath(before, rest string) bool {
	const longestPath = 200
	if !strings.HasPrefix(rest, "/rfc") || !localCopy().MatchString(rest) {
		return false
	}
	before = before[max(len(before)-longestPath, 0):]
	return !isURL(before[strings.LastIndexByte(before, ' ')+1:] + "/")
}

// gapAfterRFC reads what joins "RFC" to its number in RFC~822, \rfc{822}, {rfc}`822`, {{RFC|822}} and urn:ietf:rfc:822.
func gapAfterRFC(before, rest string) (size int, plain string) {
	size = prefixSize(rest, "~", `\ `, `\,`, `\~`, `\-`, "{", "}`", "|", ": ", ":", "–", "‐")
	if rest[0] == '.' && strings.HasSuffix(before, "RFC") { // the bibliographies of xml2rfc
		size = 1
	}
	if !startsWithDigit(rest[size:]) {
		return 0, ""
	}
	return size, " "
}

// isTie reports whether a tilde or an escaped space between two texts is one of LaTeX's inside a citation.
func isTie(before, after string) bool {
	if startsWithSection(after) || strings.HasPrefix(after, "RFC") {
		return true
	}
	for _, word := range []string{"section", "sections", "sec.", "sect.", "appendix", "§", "rfcs"} {
		if hasSuffixFold(before, word) {
			return true
		}
	}
	return false
}

// gapAfterNumber reads what parts an RFC from its section in **RFC 822**, Section 3 and in RFCXML's xref, and
// a section from its RFC in \cite[Section 3]{rfc822}.
func gapAfterNumber(rest string) (size int, plain string) {
	if size := prefixSize(rest, `" section="`, `" sectionFormat="of" section="`, `" sectionFormat="comma" section="`); size > 0 {
		return size, ", Section "
	}
	if prefixSize(rest, "]{rfc", "]{RFC") > 0 {
		return len("]{"), " of "
	}
	size = prefixSize(rest, "**", "*", "__", "_", "``", "`_", "`", "}}", "}")
	if after := strings.TrimLeft(rest[size:], ", ~"); startsWithSection(after) || strings.HasPrefix(after, `\S`) {
		return size, ""
	}
	return 0, ""
}

// prefixSize returns the size of the first of the prefixes that s has, or 0.
func prefixSize(s string, prefixes ...string) int {
	for _, prefix := range prefixes {
		if s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return len(prefix)
		}
	}
	return 0
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func endsInWord(s string) bool { return s != "" && (ascii.IsAlnum(s[len(s)-1]) || s[len(s)-1] == '_') }

func startsWithDigit(s string) bool { return s != "" && ascii.IsDigit(s[0]) }

func startsWithSection(s string) bool {
	return prefixSize(s, "§", "Sec", "sec", "Appendix", "appendix") > 0
}
