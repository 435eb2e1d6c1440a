package ref

import (
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
)

// firstWithXML is the first RFC that was published with RFCXML, whose authors name anchors as they like.
const firstWithXML = 8650

var (
	hostLead = lazy.Regexp(`(?i)^(?:[a-z]+://|(?:[a-z0-9-]+\.)+[a-z]{2,}/)`)
	// namedPart is a part of a path that starts with a document. The W3C has one page a section: "rfc2616-sec14.html".
	namedPart = lazy.Regexp(`(?i)^(?:(draft-.+?)(?:\.(?:txt|html?|xml|pdf|json))*$|((?:rfc|bcp|std|fyi)[-_]?\d+)(?:-sec(\d+))?(?:$|[^a-z0-9]))`)
	// sectionPage is the W3C's name for a page of RFC 1341: "7_2_Multipart.html".
	sectionPage = lazy.Regexp(`^([1-9]\d?(?:_\d+)*)_[A-Z]`)

	officialFragment = lazy.Regexp(`(?i)^(?:section|appendix)-(?:appendix[.-])?(` + sectionNumber + `|abstract)(?:-(\d+(?:\.\d+)*))?$`)
	// xsltFragment is as greenbytes.de and httpwg.org have it. Their paragraphs (".p.2") are not the official ones.
	xsltFragment = lazy.Regexp(`(?i)^rfc\.(?:section|appendix)\.(` + sectionNumber + `)$`)
	xsltCaption  = lazy.Regexp(`(?i)^rfc\.(figure|table)\.(\d+)$`)
	// looseFragment is a section's number, bare or as other mirrors and people lead into it.
	looseFragment = lazy.Regexp(`(?i)^(?:(?:section|sect?|s|appendix|app)[-_.]?(\d+(?:\.\d+)*)|(?:(?:section|sect?|s|appendix|app)[-_.])?(` + sectionNumber + `))$`)
)

// ParseURL reads the address of a document, a place or an erratum, on any site that names them in its paths.
func ParseURL(address string) (Ref, bool) {
	if !strings.Contains(address, "/") || !hostLead().MatchString(address) {
		return Ref{}, false
	}
	u, err := url.Parse(strings.Replace(address, "%23", "#", 1)) // as a redirect or a chat program leaves it
	if err != nil {
		return Ref{}, false
	}
	parts := strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	if erratum, ok := erratumOfURL(u, parts); ok {
		return Ref{Doc: erratum}, true
	}
	r, ok := refOfPath(parts)
	if !ok {
		r.Doc, ok = ParseDoc(u.Query().Get("rfc"))
	}
	if !ok {
		return Ref{}, false
	}
	fragment, _, _ := strings.Cut(u.Fragment, ":~:") // what follows tells a browser which words to highlight
	fragment, _, _ = strings.Cut(fragment, "?")      // a tracker appends its query wherever the address ends
	fragment = strings.TrimRight(fragment, "/")
	if fragment == "" {
		return r, true
	}
	return ParseFragment(r.Doc, fragment)
}

func erratumOfURL(u *url.URL, parts []string) (string, bool) {
	for _, part := range slices.Concat(parts, []string{u.Fragment, "eid" + u.Query().Get("eid")}) {
		if erratum, ok := parseErratum(part); ok {
			return erratum, true
		}
	}
	return "", false
}

// refOfPath takes the last part that names a document, since a series' page or an archive may come before it.
func refOfPath(parts []string) (Ref, bool) {
	for i, part := range slices.Backward(parts) {
		isNumbered := i > 0 && isDigits(part) && strings.EqualFold(parts[i-1], "rfc")
		if isNumbered {
			part = "rfc" + part
		}
		m := namedPart().FindStringSubmatch(part)
		if m == nil {
			continue
		}
		doc, ok := ParseDoc(m[1] + m[2])
		r := Ref{Doc: doc, Section: m[3]}
		if i+1 < len(parts) {
			r.takeSubpage(parts[i+1])
		}
		return r, ok
	}
	return Ref{}, false
}

// takeSubpage reads the part of a path that follows the document: a draft's revision, or a section.
func (r *Ref) takeSubpage(part string) {
	isRevision := IsDraft(r.Doc) && len(part) == 2 && isDigits(part)
	if isRevision {
		r.Doc += "-" + part
	} else if m := sectionPage().FindStringSubmatch(part); m != nil {
		r.Section = strings.ReplaceAll(m[1], "_", ".")
	}
}

// ParseFragment reads what follows "#" in the URL of a document. A fragment that
// only the document can explain, such as "name-overview", becomes the Anchor.
func ParseFragment(doc, fragment string) (Ref, bool) {
	r := Ref{Doc: doc}
	fragment = strings.TrimRight(fragment, ".")
	if fragment == "" || strings.ContainsAny(fragment, " §¶#") {
		return r, false
	}
	if m := officialFragment().FindStringSubmatch(fragment); m != nil {
		r.Section, r.Paragraph = sectionKey(m[1]), m[2]
		return r, true
	}
	if m := xsltCaption().FindStringSubmatch(fragment); m != nil {
		r.Anchor = strings.ToLower(m[1]) + "-" + m[2]
		return r, true
	}
	lower := strings.ToLower(fragment)
	numbered, _, _ := strings.Cut(lower, ".p.")
	if m := xsltFragment().FindStringSubmatch(numbered); m != nil {
		r.Section = sectionKey(m[1])
		return r, true
	}
	hasNoXML := Number(doc) > 0 && Number(doc) < firstWithXML
	canBeAnchor := !hasNoXML && !isDigits(fragment[:1]) // an XML name cannot start with a digit
	if key, ok := SectionOfAnchor(fragment); ok && !canBeAnchor {
		r.Section = key
		return r, true
	}
	r.Anchor = fragment
	return r, true
}

// SectionOfAnchor returns the section number that an anchor such as "10.2", "A.1" or "sec-10.2" seems to give.
func SectionOfAnchor(anchor string) (key string, ok bool) {
	m := looseFragment().FindStringSubmatch(anchor)
	if m == nil {
		return "", false
	}
	key = strings.ToUpper(m[1] + m[2])
	return key, IsSectionNumber(key)
}
