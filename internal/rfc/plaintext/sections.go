package plaintext

import (
	"slices"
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
	until := func(i int) int {
		if i < len(headings) {
			return headings[i].row
		}
		return len(t.rows)
	}
	if start := t.bodyStart(0, until(0), c); start < until(0) {
		sections = append(sections, t.bodySection(start))
	} else if len(headings) == 0 && len(t.rows) > 0 || until(0) > maxMatterRows && !slices.Contains(c.listed[:until(0)], true) {
		sections = append(sections, t.bodySection(t.paragraphEnd(0, until(0))%until(0)))
	}
	for i, h := range headings {
		first := t.rows[h.row].line
		s := document.Section{Span: document.Span{First: first}, Key: h.key, Number: h.number, Title: trimStop(h.title), Depth: h.level, Body: first}
		if !h.runIn() {
			s.Body = t.rows[h.end-1].line + 1
		}
		role := document.RoleOf(h.title)
		if t.belies(role, h.end, until(i+1), c) {
			s.Role = document.RoleBody
		}
		sections = append(sections, s)
		if role == document.RoleContents && h.end < until(i+1) && c.listed[h.end] {
			if start := t.bodyStart(h.end, until(i+1), c); start < until(i+1) {
				sections = append(sections, t.bodySection(start))
			}
		}
	}
	return sections
}

// belies reports whether the rows from first up to end are body text, though their title announces the role.
func (t *text) belies(role document.Role, first, end int, c *contents) bool {
	rows := t.rows[min(first, end):end]
	has := func(part string) bool {
		return slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.text, part) })
	}
	switch role {
	case document.RoleBoilerplate:
		return len(rows) > maxMatterRows
	case document.RoleAddresses: // "WG Chair" may head that role's duties
		return len(rows) > maxAddressRows || !has("@") && isMostlySentences(rows)
	case document.RoleReferences:
		return !has("[") && !has("://") && !has("19") && !has("20") && !has("RFC") && isMostlySentences(rows)
	case document.RoleContents:
		return len(rows) > 0 && !slices.Contains(c.listed[first:end], true) && isMostlySentences(rows)
	}
	return false
}

// isMostlySentences reports whether several rows read as running text, whatever their layout.
func isMostlySentences(rows []row) bool {
	var d diction
	for i := range rows {
		d.add(rows[i].text)
	}
	return len(rows) >= 3 && d.verbs >= 2 && d.english() && d.lower > d.capital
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
	for i := first; i < end; i++ {
		if !t.rows[i].opens() || c.listed[i] {
			continue
		}
		stop := min(t.paragraphEnd(i, 8), end)
		longTitle := stop-i < 4 && (!endsClause(t.rows[stop-1].text) || t.rows[i].centred())
		if !longTitle && (t.startsProse(i) || isMostlySentences(t.rows[i:stop]) && !slices.Contains(c.listed[i:stop], true)) {
			return t.overLeadIn(i, first, c)
		}
	}
	return end
}

// overLeadIn returns where the body starts, if its first prose is at row i: there,
// unless more than a title page lies above it.
func (t *text) overLeadIn(i, first int, c *contents) int {
	if i-first > maxMatterRows && !slices.Contains(c.listed[first:i], true) {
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
		if h.number != "" {
			numbered++
		}
		if h.inStep {
			inStep++
		}
		if h.listed && h.number != "" {
			listed++
		}
	}
	switch {
	case len(headings) == 0:
		return document.MethodParagraphs, 30
	case numbered == 0 && t.hangs:
		return document.MethodUnnumbered, 70
	case numbered == 0:
		return document.MethodUnnumbered, 50
	case len(c.numbered) >= 3:
		return document.MethodNumbered, 30 + 40*inStep/numbered + 30*min(listed, len(c.numbered))/len(c.numbered)
	case t.hangs:
		return document.MethodNumbered, 30 + 60*inStep/numbered
	}
	return document.MethodNumbered, 20 + 60*inStep/numbered
}
