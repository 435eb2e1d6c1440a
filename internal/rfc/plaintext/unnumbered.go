package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// mostCustomaryWords is the length up to which a customary title speaks for a heading that is otherwise in doubt.
const mostCustomaryWords = 4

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
	if !hasPrefixFold(title, word) {
		return false
	}
	rest := strings.TrimLeft(title[len(word):], " ")
	return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "-")
}

// withUnnumbered returns the numbered headings and, among them, those without a number.
func (t *text) withUnnumbered(numbered []heading, c *contents) []heading {
	const usual = 8 // headings without a number
	all := make([]heading, 0, len(numbered)+usual)
	from := 0
	for i, h := range numbered {
		if i+1 < len(numbered) {
			h.end = min(h.end, numbered[i+1].row)
		}
		all = t.appendUnnumbered(all, from, h.row, i > 0, c)
		all = append(all, h)
		from = h.after()
	}
	all = t.appendUnnumbered(all, from, len(t.rows), false, c)
	all = withoutFieldNames(all)
	t.nestUnnumbered(all)
	return all
}

// appendUnnumbered appends the headings among the rows from first up to end, which
// may lie amid numbered sections. No row inside a module of code is one.
func (t *text) appendUnnumbered(all []heading, first, end int, amid bool, c *contents) []heading {
	const convincing = 5
	var fences []fence
	searched := false // for fences, which most stretches of rows never need
	for i := first; i < end; i++ {
		h, ok := t.unnumberedAt(i, c)
		if !ok || h.end > end {
			continue
		}
		isFirst := len(all) == 0
		if t.weighUnnumbered(&h, amid, isFirst) < convincing {
			continue
		}
		if !isFirst && t.isTerm(&h, &all[len(all)-1]) {
			continue
		}
		if !searched {
			fences = findFences(t.rows[first:end])
			searched = true
		}
		for len(fences) > 0 && first+fences[0].end <= i {
			fences = fences[1:]
		}
		isFenced := len(fences) > 0 && i >= first+fences[0].first
		if !isFenced {
			all = append(all, h)
			i = h.end - 1
		}
	}
	return all
}

// isTerm reports whether what looks like a heading is an entry of the glossary that the heading before it opened.
func (t *text) isTerm(h, before *heading) bool {
	if gist(before.title) != "glossary" {
		return false
	}
	r := &t.rows[h.row]
	if isCustomary(h.title) || hasPrefixFold(h.title, "appendix") || h.listed || r.centred() {
		return false
	}
	isSetAsHeading := r.indent == t.rows[before.row].indent && t.rows[h.end].opens()
	return !isSetAsHeading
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
		beforeSubsection := amid && headings[next].level > 1 // so the numbered section is not over
		switch {
		case h.number != "":
			parent = h
		case beforeSubsection, parent != nil && t.isPartOf(parent, h, amid):
			h.level = parent.level + 1
		default:
			h.level = 1
			parent = h
		}
	}
}

// isPartOf reports whether a heading without a number opens a subsection of parent.
func (t *text) isPartOf(parent, h *heading, amid bool) bool {
	outer, r := &t.rows[parent.row], &t.rows[h.row]
	isTopLevel := document.RoleOf(h.title) != document.RoleBody || hasPrefixFold(h.title, "appendix") || r.centred()
	if isTopLevel {
		return false
	}
	switch role := document.RoleOf(parent.title); {
	case !role.Substantive():
		return false
	case r.indent > outer.indent+1:
		return role == document.RoleBody
	case parent.number == "":
		return false
	}
	return !isBackMatter(h.title) && (amid || !h.listed)
}

func isBackMatter(title string) bool { return strings.HasSuffix(gist(title), "considerations") }

// unnumberedAt returns the heading that row i would be, if it has the shape of one.
func (t *text) unnumberedAt(i int, c *contents) (h heading, ok bool) {
	const (
		shortestWrapped = 56 // the column that a title reaches before it wraps
		mostAboveText   = 4  // words of a title with its text right under it, and not set in
	)
	r := &t.rows[i]
	if !r.opens() || i == 0 || c.listed[i] || !t.mayBeTitle(r) || t.isLostInProse(i) {
		return h, false
	}
	h = heading{row: i, end: i + 1, title: r.text}
	mayWrap := r.indent < t.margin && r.right >= shortestWrapped && h.end < len(t.rows)
	if mayWrap && t.wrapsTitle(&h) && t.endsParagraph(h.end+1) {
		t.extendTitle(&h)
	}
	if t.isUnderline(h.end) {
		h.end++
	}
	if h.end == i+1 && !t.endsParagraph(h.end) {
		startsParagraph := t.rows[h.end].indent <= r.indent && r.words > mostAboveText
		if startsParagraph || t.runsOn(&h) {
			return h, false
		}
	}
	_, _, isCaption := readCaption(r.text)
	if isCaption || isSentence(h.title) || bulletWidth(r.text) > 0 {
		return h, false
	}
	h.title = document.Squeeze(strings.TrimRight(h.title, ": "))
	h.listed = c.titles[gist(h.title)]
	return h, h.end < len(t.rows)
}

// mayBeTitle reports whether a row has the characters and the length of a title.
func (t *text) mayBeTitle(r *row) bool {
	const fewestLetters = 3
	isWords := r.gaps == 0 && r.wordy() && r.letters >= fewestLetters
	if !isWords || !ascii.IsUpper(r.text[0]) || r.last() == ',' || r.last() == ';' {
		return false
	}
	isCode := r.symbols > 1 || r.symbols == 1 && !strings.Contains(r.text, " & ")
	isLong := r.indent >= t.margin && r.words > maxTitleWords && !isAppendix(r.text)
	if isCode || isLong {
		return false
	}
	l, numbered := readLabel(r.text)
	isItem := numbered && l.fused() && l.punctuation != 0 && !l.word // such as "F1."
	return !isItem
}

// isLostInProse reports whether row i is set like the prose of a text whose titles hang
// to the left, and has nothing that could make up for that.
func (t *text) isLostInProse(i int) bool {
	r := &t.rows[i]
	if !t.hangs || r.indent < t.margin || r.centred() || t.isUnderline(i+1) {
		return false
	}
	if r.words <= mostCustomaryWords && isCustomary(r.text) {
		return false
	}
	return !isAppendix(r.text) && !t.isSubheading(i)
}

// isSubheading reports whether row i stands at the margin with text set in further under it,
// and is in capitals above prose, or starts in capitals at the top of a page.
func (t *text) isSubheading(i int) bool {
	const fewestCapitals = 4
	r := &t.rows[i]
	if r.indent != t.margin || r.words < 2 || i+1 == len(t.rows) {
		return false
	}
	next := &t.rows[i+1]
	if !next.opens() || next.indent <= r.indent+1 {
		return false
	}
	headsPage := r.newPage && r.words == 2 && span(r.text, ascii.IsUpper) >= fewestCapitals
	if headsPage && !next.drawn() {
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
	weigh := func(weight int, holds bool) {
		if holds {
			score += weight
		}
	}
	r, next := &t.rows[h.row], &t.rows[h.end]
	d := dictionOf(h.title)
	customary := isCustomary(h.title)
	underlined := t.rows[h.end-1].letters == 0
	aboveProse := t.startsProse(h.end)

	// Where it stands.
	if r.indent < t.margin {
		score += 3
		weigh(1, t.hangs && next.opens() && !amid && !aboveProse)
		weigh(-3, next.indent <= r.indent && !customary) // what follows is out there too
	} else {
		weigh(-3, t.hangs && !r.centred())
		weigh(-2, r.indent > t.margin+5 && !r.centred())
		weigh(-3, amid)
		weigh(-4, first && !customary && (r.centred() || t.onTitlePage(h.row))) // the document's title
	}
	weigh(7, t.hangs && !amid && !first && t.isSubheading(h.row))
	weigh(-4, r.centred() && !customary && t.rows[h.row-1].drawn()) // the title of a figure

	// What it says.
	weigh(4, customary)
	weigh(1, customary && (d.words > 1 || r.centred()))
	weigh(3, isContentsHeading(r))
	weigh(2, h.listed)
	weigh(1, d.titleCase())
	// Where no title can stand out to the left, capitals count for more.
	weigh(2, t.margin == 0 && d.titleCase() || !t.hangs && strings.ToUpper(h.title) == h.title)
	leadsIn := r.last() == ':' && !customary
	weigh(-1, leadsIn && (!underlined || r.indent > t.margin))

	// What is under it.
	weigh(2, aboveProse)
	if underlined {
		score += 3
	} else {
		weigh(-1, !next.opens())
		weigh(-2, !next.opens() && next.indent <= r.indent) // the first line of a paragraph
		weigh(-2, endsClause(r.text) && !d.titleCase())     // a short sentence
	}
	return score
}
