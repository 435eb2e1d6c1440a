package ref

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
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
	numberForm    = regexp.MustCompile(`^(?:\d+[A-Z]?|[A-Z]\d*|[IVX]+)(?:\.(?:\d+[A-Z]?|[A-Z]\d*))*(?:~\d+)?$`)
	placeFirst    = regexp.MustCompile(`(?i)^(.+),? (?:of|in) (?:the )?(\[?(?:(?:rfc|bcp|std|fyi)[ #-]{0,2})?\d+\]?|draft-\S+)$`)
	sectionFirst  = regexp.MustCompile(`(?i)^(` + sectionWord + ` ?\S+) (\[?(?:rfc|bcp|std|fyi)[ #-]{0,2}\d+\]?|draft-\S+)$`)
	paragraphLead = regexp.MustCompile(`(?i)^(` + paragraphWord + ` ?[\d.]+),? (?:of|in) (.+)$`)
	wrapping      = regexp.MustCompile(`(?i)^(?:next: ?|ietf |(?:doi:? ?)?10\.17487/|urn:ietf:(rfc|bcp|std|fyi):)`)
	draftLabel    = regexp.MustCompile(`(?i)^(\[?)I-D\.(?:draft-)?`)
	severalPlaces = regexp.MustCompile(`(?i)^(?:\[?(?:rfc|bcp|std|fyi) ?\d+(?:$|[,§])|` + sectionWord + `? ?` + dottedNumber + ` ?(?:[-–,&]|and|to|through) ?§?` + dottedNumber + `$)`)
	linesForm     = regexp.MustCompile(`(?i)^(?::|lines? |#?l)(\d{1,9})(?: ?([-–]) ?l?(\d{1,9})?)?$`)
	captionForm   = regexp.MustCompile(`(?i)^(fig|table)(?:ure|\.)? ?(\d[\w.-]*|[a-z]\b[\w.-]*)$`)
	pageForm      = regexp.MustCompile(`(?i)^(?:page|pg?\.) ?(\d+)$`)
	fragmentForm  = regexp.MustCompile(`(?i)^(?:section|appendix)-(?:appendix\.)?(` + sectionNumber + `|abstract)(?:-(\d+(?:\.\d+)*))?$`)
	namedFragment = regexp.MustCompile(`(?i)^name-(.+)$`)
	paragraphTail = regexp.MustCompile(`(?i),? ?` + paragraphWord + ` ?(\d+(?:\.\d+)*)$`)
	sectionLead   = regexp.MustCompile(`(?i)^` + sectionWord + ` ?`)
	gluedLead     = regexp.MustCompile(`(?i)^(?:section|sec|s)(\d)`)
	urlDoc        = regexp.MustCompile(`(?i)/((?:rfc|bcp|std|fyi)\d+|draft-[^/]+)(?:\.\w+)*(?:/(\d\d))?(?:/[a-z]+)?/?$`)
)

// IsSectionNumber reports whether a section key is a number ("9.6", "A.1", "II", "10.2~2") and not a slug.
func IsSectionNumber(key string) bool { return numberForm.MatchString(key) }

// Parse reads a ref in canonical form or as people type it: "9000", "rfc 0793",
// "RFC 9000, Section 9.6.", "Section 9.6 of RFC 9000", "rfc9110 appendix a",
// "RFC9000#section-9.6", or an RFC Editor or Datatracker URL.
func Parse(input string) (Ref, error) {
	if len(input) > maxLength {
		return Ref{}, syntaxError(input[:40] + "...")
	}
	doc, rest, ok := cutDoc(docFirst(fromURL(unwrap(input))))
	if !ok || strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, ". ") {
		return Ref{}, syntaxError(input)
	}
	r := Ref{Doc: doc}
	place := strings.Trim(rest, " ,.;()]/")
	if severalPlaces.MatchString(place) {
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

// typography undoes what word processors and URLs do to a ref.
var typography = strings.NewReplacer("\u2010", "-", "\u2011", "-", "%C2%A7", "§", "%c2%a7", "§", "%C2%B6", "¶", "%c2%b6", "¶")

// unwrap takes away the quotes, emphasis and prefixes that come with a pasted ref.
func unwrap(s string) string {
	const marks = "\"'`*“”‘’"
	s = strings.Join(strings.Fields(typography.Replace(s)), " ")
	s = strings.TrimRight(strings.TrimLeft(s, marks+"(<"), marks+")>.,;")
	return draftLabel.ReplaceAllString(wrapping.ReplaceAllString(s, "$1"), "${1}draft-")
}

// docFirst turns "paragraph 2 of Section 9.6 of RFC 9000" into "RFC 9000 Section 9.6 paragraph 2".
func docFirst(s string) string {
	if leadsWithDoc(s) {
		return s
	}
	if m := paragraphLead.FindStringSubmatch(s); m != nil {
		return docFirst(m[2]) + " " + m[1]
	}
	for _, form := range []*regexp.Regexp{placeFirst, sectionFirst} {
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

// fromURL reduces a URL to its document and fragment, and leaves other text alone.
func fromURL(s string) string {
	if rest, ok := strings.CutPrefix(s, "rfc://"); ok {
		if plain, err := url.PathUnescape(rest); err == nil {
			return plain
		}
		return rest
	}
	if !strings.Contains(s, ".org/") && !strings.Contains(s, "://") {
		return s
	}
	u, err := url.Parse(s)
	if err != nil {
		return s
	}
	m := urlDoc.FindStringSubmatch(u.Path)
	if m == nil {
		return s
	}
	doc := m[1]
	if m[2] != "" && IsDraft(doc) {
		doc += "-" + m[2]
	}
	if u.Fragment == "" {
		return doc
	}
	return doc + "#" + u.Fragment
}

// setPlace reads what follows the document's id.
func (r *Ref) setPlace(s string) bool {
	if s == "" {
		return true
	}
	if m := linesForm.FindStringSubmatch(s); m != nil {
		r.First, _ = strconv.Atoi(m[1])
		r.Last, _ = strconv.Atoi(m[3])
		if m[2] == "" {
			r.Last = r.First
		}
		return r.First > 0 && (m[3] == "" || r.Last > 0)
	}
	if fragment, ok := strings.CutPrefix(s, "#"); ok {
		return r.setFragment(fragment)
	}
	if m := captionForm.FindStringSubmatch(s); m != nil {
		r.Anchor = map[string]string{"fig": "figure", "table": "table"}[strings.ToLower(m[1])] + "-" + strings.ToLower(m[2])
		return true
	}
	if m := pageForm.FindStringSubmatch(s); m != nil && !IsSectionNumber(strings.ToUpper(s)) {
		r.Anchor = "page-" + m[1]
		return true
	}
	if m := paragraphTail.FindStringSubmatch(s); m != nil {
		r.Paragraph = m[1]
		if s = s[:len(s)-len(m[0])]; s == "" {
			return true
		}
	}
	s = gluedLead.ReplaceAllString(strings.TrimLeft(s, ": "), "$1")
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
	if lead := sectionLead.FindString(s); len(lead) < len(s) {
		s = s[len(lead):]
	}
	if number := sectionLead.ReplaceAllString(s, ""); IsSectionNumber(strings.ToUpper(number)) {
		return number
	}
	return s
}

func (r *Ref) setFragment(fragment string) bool {
	if m := fragmentForm.FindStringSubmatch(fragment); m != nil {
		r.Section, r.Paragraph = sectionKey(m[1]), m[2]
	} else if m := namedFragment.FindStringSubmatch(fragment); m != nil {
		r.Section = sectionKey(m[1])
		return r.Section != ""
	} else {
		r.Anchor = fragment
	}
	return fragment != "" && !strings.ContainsAny(fragment, " §¶#")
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
