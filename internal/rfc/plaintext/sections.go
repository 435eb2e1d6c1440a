package plaintext

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// What is longer than these holds body text too, and is not to be hidden from search.
const (
	maxMatterRows  = 48 // of a title page or a legal notice
	maxAddressRows = 300
)

// sections returns what document.CompleteSections needs: the headings, and a
// section for any body text that follows the title page or a contents list.
func (t *text) sections(headings []heading, c *contents) []document.Section {
	sections := make([]document.Section, 0, len(headings)+1)
	rowOf := func(i int) int {
		if i < len(headings) {
			return headings[i].row
		}
		return len(t.rows)
	}
	if start, ok := t.leadingBody(rowOf(0), len(headings) > 0, c); ok {
		sections = append(sections, t.bodySection(start))
	}
	for i, h := range headings {
		first := t.rows[h.row].line
		end := rowOf(i + 1)
		s := document.Section{
			Span:   document.Span{First: first},
			Key:    h.key,
			Number: h.number,
			Title:  trimStop(h.title),
			Depth:  h.level,
			Body:   first,
		}
		if !h.runIn() {
			s.Body = t.rows[h.end-1].line + 1
		}
		role := document.RoleOf(h.title)
		if t.belies(role, h.end, end, c) {
			s.Role = document.RoleBody
		}
		sections = append(sections, s)
		if role == document.RoleContents && h.end < end && c.listed[h.end] {
			if start := t.bodyStart(h.end, end, c); start < end {
				sections = append(sections, t.bodySection(start))
			}
		}
	}
	return sections
}

// leadingBody returns where body text starts in the rows before end, which no heading is above.
func (t *text) leadingBody(end int, hasHeadings bool, c *contents) (start int, ok bool) {
	if start := t.bodyStart(0, end, c); start < end {
		return start, true
	}
	// Without prose, the body is what follows the first paragraph, or else that paragraph.
	isWholeText := !hasHeadings && end > 0
	isTooLongForTitlePage := end > maxMatterRows && !c.covers(0, end)
	if !isWholeText && !isTooLongForTitlePage {
		return 0, false
	}
	if second := t.paragraphEnd(0, end); second < end {
		return second, true
	}
	return 0, true
}

// belies reports whether the rows from first up to end are body text, though their title announces the role.
func (t *text) belies(role document.Role, first, end int, c *contents) bool {
	rows := t.rows[min(first, end):end]
	switch role {
	case document.RoleBoilerplate:
		return len(rows) > maxMatterRows
	case document.RoleAddresses: // "WG Chair" may head that role's duties
		return len(rows) > maxAddressRows || !anyRowContains(rows, "@") && isMostlySentences(rows)
	case document.RoleReferences:
		citesWorks := anyRowContains(rows, "[", "://", "19", "20", "RFC") // a label, an address, a year or an RFC
		return !citesWorks && isMostlySentences(rows)
	case document.RoleContents:
		return len(rows) > 0 && !c.covers(first, end) && isMostlySentences(rows)
	}
	return false
}

// isMostlySentences reports whether several rows read as running text, whatever their layout.
func isMostlySentences(rows []row) bool {
	const fewestRows, fewestVerbs = 3, 2
	var d diction
	for i := range rows {
		d.add(rows[i].text)
	}
	return len(rows) >= fewestRows && d.verbs >= fewestVerbs && d.english() && d.lower > d.capital
}

// trimStop drops the stop that ends a title, but not an ellipsis.
func trimStop(title string) string {
	if strings.HasSuffix(title, "..") || strings.HasSuffix(title, "etc.") {
		return title
	}
	return strings.TrimRight(title, ".: ")
}

// bodyStart returns the first row from first up to end that starts prose, or end.
func (t *text) bodyStart(first, end int, c *contents) int {
	const rowsRead = 8 // of each paragraph
	for i := first; i < end; i++ {
		if !t.rows[i].opens() || c.listed[i] {
			continue
		}
		stop := min(t.paragraphEnd(i, rowsRead), end)
		mayBeTitle := stop-i < maxTitleRows && (!endsClause(t.rows[stop-1].text) || t.rows[i].centred())
		if mayBeTitle {
			continue
		}
		if t.startsProse(i) || isMostlySentences(t.rows[i:stop]) && !c.covers(i, stop) {
			return t.overLeadIn(i, first, c)
		}
	}
	return end
}

// overLeadIn returns where the body starts, if its first prose is at row i: there,
// unless more than a title page lies above it.
func (t *text) overLeadIn(i, first int, c *contents) int {
	if i-first > maxMatterRows && !c.covers(first, i) {
		return t.paragraphEnd(first, i-first)
	}
	return i
}

func (t *text) bodySection(start int) document.Section {
	line := t.rows[start].line
	if start == 0 {
		line = 1
	}
	return document.Section{Span: document.Span{First: line}, Key: document.KeyBody, Depth: 1, Role: document.RoleBody, Body: line}
}

// judge says how the outline was found and how sure it is. A numbered outline is
// as sure as its numbers are in step and as it agrees with the contents list.
func (t *text) judge(headings []heading, c *contents) (document.Method, int) {
	var numbered, inStep, listed int
	for _, h := range headings {
		count(&numbered, h.number != "")
		count(&inStep, h.inStep)
		count(&listed, h.listed && h.number != "")
	}
	switch {
	case len(headings) == 0:
		return document.MethodParagraphs, 30
	case numbered == 0 && t.hangs:
		return document.MethodUnnumbered, 70
	case numbered == 0:
		return document.MethodUnnumbered, 50
	case c.isNumbered():
		entries := len(c.numbered)
		return document.MethodNumbered, 30 + 40*inStep/numbered + 30*min(listed, entries)/entries
	case t.hangs:
		return document.MethodNumbered, 30 + 60*inStep/numbered
	}
	return document.MethodNumbered, 20 + 60*inStep/numbered
}
