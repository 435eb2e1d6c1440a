package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// isCustomary reports whether a title is one that RFCs of every era leave without a number.
func isCustomary(title string) bool {
	switch gist(title) {
	case "introduction", "securityconsiderations", "ianaconsiderations", "iesgnote", "preface", "foreword", "summary", "overview",
		"conclusion", "conclusions", "glossary", "appendix", "appendices":
		return true
	}
	return isAppendix(title) || document.RoleOf(title) != document.RoleBody
}

// isAppendix reports whether a title is that of an appendix without a number, as in "Appendix: Examples".
func isAppendix(title string) bool {
	const word = "appendix"
	return hasPrefixFold(title, word) && strings.IndexAny(strings.TrimLeft(title[len(word):], " "), ":-") == 0
}

// withUnnumbered returns the numbered headings and, among them, those without a number.
func (t *text) withUnnumbered(numbered []heading, c *contents) []heading {
	all, from := make([]heading, 0, len(numbered)+8), 0
	for i, h := range numbered {
		if i+1 < len(numbered) {
			h.end = min(h.end, numbered[i+1].row)
		}
		all = append(t.appendUnnumbered(all, from, h.row, i > 0, c), h)
		from = max(h.end, h.row+1)
	}
	all = withoutFieldNames(t.appendUnnumbered(all, from, len(t.rows), false, c))
	t.nestUnnumbered(all)
	return all
}

// appendUnnumbered appends the headings among the rows from first up to end, which
// may lie amid numbered sections. No row inside a module of code is one.
func (t *text) appendUnnumbered(all []heading, first, end int, amid bool, c *contents) []heading {
	const convincing = 5
	var fences []fence
	searched := false
	for i := first; i < end; i++ {
		h, ok := t.unnumberedAt(i, c)
		if !ok || h.end > end || t.weighUnnumbered(&h, amid, len(all) == 0) < convincing || len(all) > 0 && t.isTerm(&h, &all[len(all)-1]) {
			continue
		}
		if !searched {
			fences, searched = findFences(t.rows[first:end]), true
		}
		for len(fences) > 0 && first+fences[0].end <= i {
			fences = fences[1:]
		}
		if len(fences) == 0 || i < first+fences[0].first {
			all, i = append(all, h), h.end-1
		}
	}
	return all
}

// isTerm reports whether what looks like a heading is an entry of the glossary that the heading before it opened.
func (t *text) isTerm(h, before *heading) bool {
	r := &t.rows[h.row]
	return gist(before.title) == "glossary" && !isCustomary(h.title) && !hasPrefixFold(h.title, "appendix") && !h.listed && !r.centred() &&
		(r.indent != t.rows[before.row].indent || !t.rows[h.end].opens())
}

// withoutFieldNames drops the unnumbered titles that come again and again, as the fields of a catalogue's entries do.
func withoutFieldNames(headings []heading) []heading {
	const most = 5
	uses := map[string]int{}
	for _, h := range headings {
		if h.number == "" {
			uses[h.title]++
		}
	}
	return slices.DeleteFunc(headings, func(h heading) bool { return h.number == "" && uses[h.title] > most })
}

// nestUnnumbered sets the level of each heading without a number.
func (t *text) nestUnnumbered(headings []heading) {
	var parent *heading // the numbered section that is open, or else the last top-level one
	next := 0           // index of the next numbered heading
	for i := range headings {
		h := &headings[i]
		for next < len(headings) && (next < i || headings[next].number == "") {
			next++
		}
		amid := parent != nil && parent.number != "" && next < len(headings)
		switch {
		case h.number != "":
			parent = h
		case amid && headings[next].level > 1, parent != nil && t.isPartOf(parent, h, amid):
			h.level = parent.level + 1
		default:
			h.level, parent = 1, h
		}
	}
}

// isPartOf reports whether a heading without a number opens a subsection of parent.
func (t *text) isPartOf(parent, h *heading, amid bool) bool {
	outer, r := &t.rows[parent.row], &t.rows[h.row]
	switch {
	case document.RoleOf(h.title) != document.RoleBody, hasPrefixFold(h.title, "appendix"), !document.RoleOf(parent.title).Substantive(), r.centred():
		return false
	case r.indent > outer.indent+1:
		return document.RoleOf(parent.title) == document.RoleBody
	case parent.number == "":
		return false
	}
	return !isBackMatter(h.title) && (amid || !h.listed)
}

func isBackMatter(title string) bool { return strings.HasSuffix(gist(title), "considerations") }

// unnumberedAt returns the heading that row i would be, if it has the shape of one.
func (t *text) unnumberedAt(i int, c *contents) (h heading, ok bool) {
	r := &t.rows[i]
	if !r.opens() || i == 0 || r.gaps > 0 || r.symbols > 1 || r.symbols == 1 && !strings.Contains(r.text, " & ") || !r.wordy() || r.letters < 3 || c.listed[i] ||
		!ascii.IsUpper(r.text[0]) || r.indent >= t.margin && r.words > 8 && !isAppendix(r.text) || r.last() == ',' || r.last() == ';' {
		return h, false
	}
	if l, numbered := readLabel(r.text); numbered && l.fused() && l.mark != 0 && !l.word {
		return h, false
	}
	underlined := i+1 < len(t.rows) && t.rows[i+1].underlines(r)
	if t.hangs && r.indent >= t.margin && !r.centred() && !underlined && (r.words > 4 || !isCustomary(r.text)) && !isAppendix(r.text) && !t.isSubheading(i) {
		return h, false // no evidence could make up for its place
	}
	h = heading{row: i, end: i + 1, title: r.text}
	if r.indent < t.margin && h.end < len(t.rows) && r.right > 55 && t.wrapsTitle(&h) && t.endsParagraph(h.end+1) {
		h.title, h.end = joinWrapped(h.title, t.rows[h.end].text), h.end+1
	}
	if h.end < len(t.rows) && t.rows[h.end].underlines(&t.rows[h.end-1]) {
		h.end++
	}
	if !t.endsParagraph(h.end) && h.end == i+1 && (t.rows[h.end].indent <= r.indent && r.words > 4 || t.runsOn(&h)) {
		return h, false
	}
	if _, _, caption := readCaption(r.text); caption || isSentence(h.title) || bulletWidth(r.text) > 0 {
		return h, false
	}
	h.title = document.Squeeze(strings.TrimRight(h.title, ": "))
	h.listed = c.titles[gist(h.title)]
	return h, h.end < len(t.rows)
}

// isSubheading reports whether row i stands at the margin with text set in further under it,
// and is in capitals above prose, or starts in capitals at the top of a page.
func (t *text) isSubheading(i int) bool {
	r := &t.rows[i]
	if r.indent != t.margin || r.words < 2 || i+1 == len(t.rows) || !t.rows[i+1].opens() || t.rows[i+1].indent <= r.indent+1 {
		return false
	}
	if r.newPage && span(r.text, ascii.IsUpper) > 3 && r.words == 2 && !t.rows[i+1].drawn() {
		return dictionOf(r.text).titleCase()
	}
	return strings.ToUpper(r.text) == r.text && t.startsProse(i+1)
}

// onTitlePage reports whether row i may be the document's title: it is near the start, and no prose is above it.
func (t *text) onTitlePage(i int) bool {
	if i >= titlePageRows {
		return false
	}
	for above := range i {
		if t.rows[above].opens() && t.startsProse(above) {
			return false
		}
	}
	return true
}

// weighUnnumbered adds up the evidence for a heading without a number. Amid
// numbered sections, and on the title page, it takes more.
func (t *text) weighUnnumbered(h *heading, amid, first bool) (score int) {
	r, next := &t.rows[h.row], &t.rows[h.end]
	d, customary := dictionOf(h.title), isCustomary(h.title)
	underlined, subheading := t.rows[h.end-1].letters == 0, t.hangs && !amid && !first && t.isSubheading(h.row)
	for _, evidence := range []struct {
		holds  bool
		weight int
	}{
		{r.indent < t.margin, 3},
		{r.indent < t.margin && t.hangs && next.opens() && !amid && !t.startsProse(h.end), 1},
		{r.indent < t.margin && next.indent <= r.indent && !customary, -3},
		{r.indent >= t.margin && t.hangs && !r.centred(), -3},
		{r.indent > t.margin+5 && !r.centred(), -2},
		{underlined, 3},
		{subheading, 7},
		{customary, 4},
		{customary && (d.words > 1 || r.centred()), 1},
		{isContentsHeading(r), 3},
		{h.listed, 2},
		{d.titleCase(), 1},
		{t.margin == 0 && d.titleCase() || !t.hangs && strings.ToUpper(h.title) == h.title, 2},
		{t.startsProse(h.end), 2},
		{!underlined && !next.opens(), -1},
		{!underlined && !next.opens() && next.indent <= r.indent, -2},
		{!underlined && endsClause(r.text) && !d.titleCase(), -2},
		{(!underlined || r.indent > t.margin) && r.last() == ':' && !customary, -1},
		{amid && r.indent >= t.margin, -3},
		{first && !customary && r.indent >= t.margin && (r.centred() || t.onTitlePage(h.row)), -4},
		{r.centred() && !customary && t.rows[h.row-1].drawn(), -4},
	} {
		if evidence.holds {
			score += evidence.weight
		}
	}
	return score
}
