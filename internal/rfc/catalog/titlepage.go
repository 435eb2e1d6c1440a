package catalog

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// TitlePageSize is how much of a file ReadTitlePage looks at.
const TitlePageSize = 16 << 10

// The layout of a title page, which is 72 columns wide.
const (
	maxFrontParagraphs = 10 // before the title
	maxNameParagraphs  = 4  // before a draft's name
	maxTitleLines      = 4
	maxFieldIndent     = 11 // further right, "To" or "Date" begins a centred title
	minLoneDateIndent  = 46 // further left, a date on its own is centred under the title
)

const monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var (
	dateForm    = lazy.Regexp(`(?i)(?:\b(\d\d?)[ -])?\b` + monthName + `[ ,-]+(?:(\d\d?)(?:st|nd|rd|th)?,? +)?((?:19|2\d)\d\d)\b`)
	columnGap   = lazy.Regexp(`\s{2,}|\t`)
	headerField = lazy.Regexp(`(?i)^(requests? for comments?|(?:nwg/)?rfc|nic|ien|std|bcp|fyi|issn|obsoletes?|updates?|replaces|categor(?:y|ies)|intended status|expires|` +
		`references?|related(?: rfcs?)?|see also|title|subject|authors?|date|to|from)\s*(?:[:#]+|\s(\d))\s*(.*)`)
	headerOrigin = lazy.Regexp(`(?i)^(?:network (?:working )?group|internet[ -]draft$|internet engineering task force)`)
	streamLine   = lazy.Regexp(`\((?:IETF|IAB|IRTF)\)$|^Independent Submission$|^Editorial Stream$`)
	authorForm   = lazy.Regexp(`^(?:\p{Lu}(?:-?\pL)?\.[ -]?)+ ?[\pL'’-]+(?: [\pL'’-]+){0,2}(?:\.|, (?:Jr\.|Ed\.|Editor))*$`)
	draftName    = lazy.Regexp(`(?i)<?\bdraft-[a-z0-9][a-z0-9.+_-]*>?`)
	digits       = lazy.Regexp(`\d+`)
	numberList   = lazy.Regexp(`(?i)^(?:(?:rfcs?|and|[#,;&.]|\d+)\s*)+`)
	bodyOpening  = lazy.Regexp(`(?i)^(?:[1I]\.0?\s+)?(?:abstract|status of (?:this|the) \w+|copyright notice|table of contents|introduction|preface)[:.]?$`)
	abstractLine = lazy.Regexp(`(?i)^(?:\d\.?\s+)?abstract:?$`)
)

// ReadTitlePage returns what the start of a text says of it. If doc is "", it
// also returns the id that the page gives, or "". The title is never empty
// if there is an id. A draft has no relations, since they hold only if it is approved.
func ReadTitlePage(doc string, text []byte) (string, record.Metadata) {
	p := titlePage{fields: map[string]string{}}
	paragraphs := splitParagraphs(document.Decode(text[:min(len(text), TitlePageSize)]))
	for _, lines := range paragraphs[:min(len(paragraphs), maxFrontParagraphs)] {
		if bodyOpening().MatchString(squeeze(lines[0])) {
			break
		}
		if slices.ContainsFunc(lines, isHeaderLine) {
			p.readHeader(lines)
			continue
		}
		foundTitle := p.readTitle(lines)
		if foundTitle {
			break
		}
	}
	if doc == "" {
		doc = p.doc(paragraphs)
	}
	m := p.Metadata
	m.Title = cmp.Or(p.fields["title"], p.fields["subject"], m.Title, doc)
	m.Abstract = abstract(paragraphs)
	if ref.IsDraft(doc) {
		m.Status, m.Stream = record.DraftStatus, ""
	} else {
		p.addRFCFields(&m)
	}
	return doc, tidy(doc, m)
}

type titlePage struct {
	record.Metadata
	fields map[string]string // of the header, by name in lower case
}

func splitParagraphs(lines []string) [][]string {
	var paragraphs [][]string
	start := 0
	for i, line := range append(lines, "") {
		if strings.TrimSpace(line) == "" {
			if i > start {
				paragraphs = append(paragraphs, lines[start:i])
			}
			start = i + 1
		}
	}
	return paragraphs
}

// cells splits a line of the header into its columns. A gap after a field's name is not a column's end.
func cells(line string) []string {
	var found []string
	for _, cell := range columnGap().Split(strings.TrimSpace(line), -1) {
		if n := len(found); n > 0 && strings.HasSuffix(found[n-1], ":") && !authorForm().MatchString(cell) {
			found[n-1] += " " + cell
		} else {
			found = append(found, cell)
		}
	}
	return found
}

// readHeader takes the fields, authors and date of a paragraph of the header.
func (p *titlePage) readHeader(lines []string) {
	open := "" // the field that an indented line continues
	for _, line := range lines {
		for i, cell := range cells(line) {
			if m := headerField().FindStringSubmatch(cell); m != nil {
				open = strings.TrimSuffix(strings.ToLower(m[1]), "s")
				p.fields[open] = m[2] + m[3]
				if open == "date" {
					p.Date = findDate(cell)
				}
				continue
			}
			taken := p.readCell(cell)
			continuesField := i == 0 && strings.HasPrefix(line, " ") && numberList().FindString(cell) != ""
			if !taken && continuesField {
				p.fields[open] += " " + cell
			}
		}
	}
}

func isHeaderLine(line string) bool {
	found := cells(line)
	namesOrigin := indent(line) == 0 && headerOrigin().MatchString(found[0])
	hasField := indent(line) <= maxFieldIndent && headerField().MatchString(found[0])
	hasRightColumn := len(found) > 1 || indent(line) >= minLoneDateIndent
	return namesOrigin || hasField || hasRightColumn && isDate(found[len(found)-1])
}

// isDate allows for a bracket or a full stop around the date.
func isDate(cell string) bool {
	const punctuation = 2
	date := dateForm().FindString(cell)
	return date != "" && len(date)+punctuation >= len(cell)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (p *titlePage) readCell(cell string) bool {
	switch {
	case isDate(cell):
		p.Date = findDate(cell)
	case authorForm().MatchString(cell):
		p.Authors = append(p.Authors, strings.Replace(cell, ", Editor", ", Ed.", 1))
	case streamLine().MatchString(cell):
		p.Stream = streamOf(cell)
	default:
		return false
	}
	return true
}

// readTitle takes a paragraph as the title, unless it has no words of its own.
func (p *titlePage) readTitle(lines []string) bool {
	var title string
	for _, line := range lines[:min(len(lines), maxTitleLines)] {
		line = squeeze(draftName().ReplaceAllString(line, ""))
		if ref.Slug(line) == "" {
			continue
		}
		isAuthorOrDate := !streamLine().MatchString(line) && p.readCell(line) // a title may end in "(IETF)"
		if isAuthorOrDate {
			continue
		}
		title = joinLines([]string{title, line})
	}
	isBody := len(lines) > maxTitleLines+1 // of a text with no title; the one more is for a draft's name
	if !isBody {
		p.Title = title
	}
	return title != ""
}

// joinLines makes one line of several. A word that was broken at its hyphen is whole again.
func joinLines(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		joined := b.String()
		endsInDash := strings.HasSuffix(joined, " -") || strings.HasSuffix(joined, "--")
		endsInHyphen := strings.HasSuffix(joined, "-") && !endsInDash
		if joined != "" && !endsInHyphen {
			b.WriteByte(' ')
		}
		b.WriteString(strings.TrimSpace(line))
	}
	return b.String()
}

// doc returns the id that the header, or a draft's name near it, gives.
func (p *titlePage) doc(paragraphs [][]string) string {
	numberField := cmp.Or(p.fields["request for comment"], p.fields["requests for comment"], p.fields["rfc"], p.fields["nwg/rfc"])
	if doc, ok := ref.ParseDoc(digits().FindString(numberField)); ok {
		return doc
	}
	for _, line := range slices.Concat(paragraphs[:min(len(paragraphs), maxNameParagraphs)]...) {
		if doc, ok := ref.ParseDoc(strings.Trim(draftName().FindString(line), "<>.")); ok {
			return doc
		}
	}
	return ""
}

func (p *titlePage) addRFCFields(m *record.Metadata) {
	numbers := func(field string) []string {
		return digits().FindAllString(numberList().FindString(p.fields[field]), -1)
	}
	m.Obsoletes, m.Updates = append(numbers("obsolete"), numbers("replace")...), numbers("update")
	for _, series := range []string{"std", "bcp", "fyi"} {
		m.Series = append(m.Series, series+digits().FindString(p.fields[series]))
	}
	switch category := strings.ToUpper(squeeze(p.fields["category"])); {
	case p.fields["std"] != "":
		m.Status = "INTERNET STANDARD"
	case category == "STANDARDS TRACK":
		m.Status = "PROPOSED STANDARD"
	case slices.Contains([]string{"BEST CURRENT PRACTICE", "INFORMATIONAL", "EXPERIMENTAL", "HISTORIC"}, category):
		m.Status = category
	default:
		m.Status = "UNKNOWN"
	}
	m.PublicationStatus = m.Status
}

// abstract returns the paragraphs under "Abstract", up to the next heading or the page's end.
func abstract(paragraphs [][]string) string {
	start := slices.IndexFunc(paragraphs, func(lines []string) bool { return abstractLine().MatchString(strings.TrimSpace(lines[0])) })
	if start < 0 {
		return ""
	}
	found := []string{joinLines(paragraphs[start][1:])}
	for _, lines := range paragraphs[start+1:] {
		line := strings.TrimSpace(lines[0])
		endsASentence := strings.ContainsAny(line[len(line)-1:], ".:")
		isHeadingOrFooter := len(lines) == 1 && (indent(lines[0]) == 0 || !endsASentence)
		if isHeadingOrFooter || bodyOpening().MatchString(line) {
			break
		}
		found = append(found, joinLines(lines))
	}
	return strings.Join(squeezeAll(found), "\n\n")
}

// findDate reads "June 2022", "1 April 1990" or "April 1, 1990".
func findDate(s string) string {
	m := dateForm().FindStringSubmatch(squeeze(s))
	if m == nil {
		return ""
	}
	return date(m[4], m[2], cmp.Or(m[1], m[3]))
}
