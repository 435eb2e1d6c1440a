package ref

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
)

// maxLength is far above any real ref, and bounds the work on a pasted page.
const maxLength = 1000

const (
	sectionWord   = `(?:§+|\b(?:sections?|sect?|appendix|app|annex|chapter)\b\.?|\bs\.? ?(?:\b|$))`
	paragraphWord = `(?:¶|\b(?:paragraph|para)\b\.?)`
	dottedNumber  = `(?:[a-z]|\d+)(?:\.\d+)+`
	sectionNumber = `(?:\d+|[a-z]\d*|[ivx]+)(?:\.(?:\d+|[a-z]\d*))*[a-z]??(?:~\d+)?`
)

var (
	numberForm    = lazy.Regexp(`^(?:\d+[A-Z]?|[A-Z]\d*|[IVX]+)(?:\.(?:\d+[A-Z]?|[A-Z]\d*))*(?:~\d+)?$`)
	placeFirst    = lazy.Regexp(`(?i)^(.+),? (?:of|in) (?:the )?(\[?(?:(?:rfc|bcp|std|fyi)[ #-]{0,2})?\d+\]?|draft-\S+)$`)
	sectionFirst  = lazy.Regexp(`(?i)^(` + sectionWord + ` ?\S+) (\[?(?:rfc|bcp|std|fyi)[ #-]{0,2}\d+\]?|draft-\S+)$`)
	paragraphLead = lazy.Regexp(`(?i)^(` + paragraphWord + ` ?[\d.]+),? (?:of|in) (.+)$`)
	wrapping      = lazy.Regexp(`(?i)^(?:next: ?|ietf |(?:doi:? ?)?10\.17487/|urn:ietf:(rfc|bcp|std|fyi):)`)
	draftLabel    = lazy.Regexp(`(?i)^(\[?)I-D\.(?:draft-)?`)
	severalPlaces = lazy.Regexp(`(?i)^(?:\[?(?:rfc|bcp|std|fyi) ?\d+(?:$|[,§])|` + sectionWord + `? ?` + dottedNumber + ` ?(?:[-–,&]|and|to|through) ?§?` + dottedNumber + `$)`)
	linesForm     = lazy.Regexp(`(?i)^(?::|lines? |#?l)(\d{1,9})(?: ?([-–]) ?l?(\d{1,9})?)?$`)
	captionForm   = lazy.Regexp(`(?i)^(fig|table)(?:ure|\.)? ?(\d[\w.-]*|[a-z]\b[\w.-]*)$`)
	pageForm      = lazy.Regexp(`(?i)^(?:pages?|pg\.?|p\.|p ) ?(\d+|[ivx]+)$`)
	paragraphTail = lazy.Regexp(`(?i),? ?` + paragraphWord + ` ?(\d+(?:\.\d+)*)$`)
	sectionLead   = lazy.Regexp(`(?i)^` + sectionWord + ` ?`)
	gluedLead     = lazy.Regexp(`(?i)^(?:section|sec|s)(\d)`)
)

// IsSectionNumber reports whether a section key is a number ("9.6", "A.1", "II", "10.2~2") and not a slug.
func IsSectionNumber(key string) bool { return numberForm().MatchString(key) }

// Parse reads a ref in canonical form or as people type it: "9000", "rfc 0793",
// "RFC 9000, Section 9.6.", "Section 9.6 of RFC 9000", "rfc9110 appendix a",
// "RFC9000#section-9.6", "erratum 4225", or a URL that ParseURL reads.
func Parse(input string) (Ref, error) {
	if len(input) > maxLength {
		return Ref{}, syntaxError(input[:40] + "...")
	}
	if !mayNameDoc(input) {
		return Ref{}, syntaxError(input)
	}
	text := unwrap(input)
	if r, ok := ParseURL(text); ok {
		return r, nil
	}
	if erratum, ok := parseErratum(text); ok {
		return Ref{Doc: erratum}, nil
	}
	doc, rest, ok := cutDoc(docFirst(text))
	isDecimal := strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, ". ") // "802.11"
	if !ok || isDecimal {
		return Ref{}, syntaxError(input)
	}
	r := Ref{Doc: doc}
	place := strings.Trim(rest, " ,.;()]/")
	if severalPlaces().MatchString(place) {
		return Ref{}, fault.Hint(fault.New(fault.Usage, "%q names more than one place", input),
			"ask for one at a time, for the section that holds them all, or for their lines, as in %s:10-20; outline gives the lines", doc)
	}
	if !r.setPlace(place) {
		return Ref{}, syntaxError(input)
	}
	if r.Last != 0 && r.Last < r.First {
		return Ref{}, fault.Hint(fault.New(fault.Usage, "the lines of %q run backwards", input),
			"write %s", Ref{Doc: doc, First: r.Last, Last: r.First})
	}
	return r, nil
}

// mayNameDoc spares most search queries the patterns: an id has a number, or else hyphens.
func mayNameDoc(s string) bool { return strings.ContainsAny(s, "0123456789-\u2010\u2011") }

// typography undoes what word processors and URLs do to a ref.
var typography = strings.NewReplacer("\u2010", "-", "\u2011", "-", "%C2%A7", "§", "%c2%a7", "§", "%C2%B6", "¶", "%c2%b6", "¶")

// unwrap takes away the quotes, emphasis and prefixes that come with a pasted ref.
func unwrap(s string) string {
	const wrappers = "\"'`*“”‘’"
	if resource, ok := strings.CutPrefix(s, "rfc://"); ok { // as MCP names a passage
		s = resource
		if plain, err := url.PathUnescape(resource); err == nil {
			s = plain
		}
	}
	s = strings.Join(strings.Fields(typography.Replace(s)), " ")
	s = strings.TrimRight(strings.TrimLeft(s, wrappers+"(<"), wrappers+")>.,;")
	return draftLabel().ReplaceAllString(wrapping().ReplaceAllString(s, "$1"), "${1}draft-")
}

// docFirst turns "paragraph 2 of Section 9.6 of RFC 9000" into "RFC 9000 Section 9.6 paragraph 2".
func docFirst(s string) string {
	if leadsWithDoc(s) {
		return s
	}
	if m := paragraphLead().FindStringSubmatch(s); m != nil {
		return docFirst(m[2]) + " " + m[1]
	}
	for _, form := range []*regexp.Regexp{placeFirst(), sectionFirst()} {
		if m := form.FindStringSubmatch(s); m != nil {
			return m[2] + " " + strings.TrimSuffix(m[1], ",")
		}
	}
	return s
}

// leadsWithDoc tells "RFC 1 use of 2" from "9.6 of RFC 9000".
func leadsWithDoc(s string) bool {
	_, _, ok := cutDoc(s)
	return ok && (s[0] < '0' || s[0] > '9')
}

func syntaxError(input string) error {
	return fault.Hint(fault.New(fault.Usage, "%q is not a ref", strings.ToValidUTF8(input, "")),
		`write RFC9000, RFC9000§9.6 (or "RFC 9000 section 9.6"), RFC9000§9.6¶2, RFC9000#table-2, RFC9000:2964-2979, BCP14 or a draft's name; to look for words, use search`)
}

// setPlace reads what follows the document's id.
func (r *Ref) setPlace(s string) bool {
	if s == "" {
		return true
	}
	if m := linesForm().FindStringSubmatch(s); m != nil {
		r.First, _ = strconv.Atoi(m[1])
		r.Last, _ = strconv.Atoi(m[3])
		if m[2] == "" {
			r.Last = r.First
		}
		return r.First > 0 && (m[3] == "" || r.Last > 0)
	}
	if fragment, ok := strings.CutPrefix(s, "#"); ok {
		*r, ok = ParseFragment(r.Doc, fragment)
		return ok
	}
	if m := captionForm().FindStringSubmatch(s); m != nil {
		r.Anchor = map[string]string{"fig": "figure", "table": "table"}[strings.ToLower(m[1])] + "-" + strings.ToLower(m[2])
		return true
	}
	if m := pageForm().FindStringSubmatch(s); m != nil && !IsSectionNumber(strings.ToUpper(s)) {
		r.Anchor = "page-" + strings.ToLower(m[1])
		return true
	}
	if m := paragraphTail().FindStringSubmatch(s); m != nil {
		r.Paragraph = m[1]
		s = strings.TrimSuffix(s, m[0])
		if s == "" {
			return true
		}
	}
	s = gluedLead().ReplaceAllString(strings.TrimLeft(s, ": "), "$1")
	if name, ok := strings.CutPrefix(s, "§"); ok && !strings.Contains(name, " ") {
		s = strings.TrimLeft(name, "§") // canonical: "§appendix-b" is a slug
	} else {
		s = dropSectionWord(s)
	}
	r.Section = sectionKey(s)
	return r.Section != "" && !strings.ContainsAny(s, "§¶#")
}

// dropSectionWord leaves the number or title of "Section 9.6" and "§Appendix A".
func dropSectionWord(s string) string {
	if lead := sectionLead().FindString(s); len(lead) < len(s) {
		s = s[len(lead):]
	}
	if number := sectionLead().ReplaceAllString(s, ""); IsSectionNumber(strings.ToUpper(number)) {
		return number
	}
	return s
}

// sectionKey spells a typed section number in upper case and a typed title as its slug.
func sectionKey(s string) string {
	s = strings.Trim(s, " .")
	if number := strings.ToUpper(s); IsSectionNumber(number) {
		return number
	}
	name, repeat, _ := strings.Cut(s, "~")
	slug := Slug(name)
	if number := strings.ToUpper(slug); IsSectionNumber(number) {
		slug = number
	}
	if slug != "" && isDigits(repeat) {
		return slug + "~" + repeat
	}
	return slug
}
