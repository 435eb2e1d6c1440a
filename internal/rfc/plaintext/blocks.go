package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// A block is the rows of a document.Block.
type block struct {
	rows     []row // a slice of the text's rows, so that neighbours can be joined
	kind     document.Kind
	language string
	label    string
	fragment bool // one short line that is not a sentence, and may belong to a figure
	fenced   bool // code whose ends are marked
}

func (b *block) indent() int { return b.rows[0].indent }

// absorb extends b over the block that follows it.
func (b *block) absorb(next block) { b.rows = b.rows[:len(b.rows)+len(next.rows)] }

// A cutter cuts one section's own text into blocks.
type cutter struct {
	margin int
	role   document.Role
	blocks []block
}

// blocks returns the blocks of all sections.
func (t *text) blocks(s *document.Structure) []document.Block {
	var (
		all  = make([]document.Block, 0, len(t.rows)/3)
		rows = t.rows
		c    = cutter{margin: t.margin}
	)
	for i, section := range s.Sections {
		for len(rows) > 0 && rows[0].line < section.Body {
			rows = rows[1:]
		}
		n, last := 0, s.Own(i).Last
		for n < len(rows) && rows[n].line <= last {
			n++
		}
		c.role, c.blocks = section.Role, c.blocks[:0]
		c.cut(rows[:n])
		if n > 0 && section.Number != "" && section.Body == section.First && c.blocks[0].kind.Flows() {
			c.blocks[0].kind = document.KindProse // its number is the section's, not an item's
		}
		numbers := numberer{flat: section.Role == document.RoleReferences}
		for j := range c.blocks {
			b := &c.blocks[j]
			all = append(all, document.Block{
				Span:    document.Span{First: b.rows[0].line, Last: b.rows[len(b.rows)-1].line},
				Section: i, Kind: b.kind, Paragraph: numbers.next(b), Language: b.language, Label: b.label,
			})
		}
		rows = rows[n:]
	}
	t.settleCDDL(all)
	return all
}

func (c *cutter) cut(rows []row) {
	fences := findFences(rows)
	for at := 0; at < len(rows); {
		end := len(rows)
		if len(fences) > 0 {
			end = fences[0].first
		}
		if at < end {
			n := paragraphLength(rows[at:end])
			c.addParagraph(rows[at : at+n])
			at += n
			continue
		}
		f := fences[0]
		c.blocks = append(c.blocks, block{rows: rows[at:f.end], kind: document.KindCode, language: f.language, fenced: true})
		at, fences = f.end, fences[1:]
	}
	c.join()
	labelCaptioned(c.blocks)
}

// paragraphLength returns the number of rows before the first blank line, or page break that ends a paragraph.
func paragraphLength(rows []row) int {
	n := 1
	for n < len(rows) && (!rows[n].opens() || rows[n].newPage && crossesPage(rows[:n], &rows[n])) {
		n++
	}
	return n
}

// crossesPage reports whether the paragraph that ends a page goes on with row r of the next.
func crossesPage(paragraph []row, r *row) bool {
	above := &paragraph[len(paragraph)-1]
	if above.drawn() || r.drawn() || above.letters == 0 || r.gaps > 0 && !r.justified() {
		return false
	}
	hanging := r.indent > above.indent && (bulletWidth(above.text) > 0 || len(paragraph) == 1)
	aligned := r.indent == above.indent && (bulletWidth(above.text) == 0 || len(paragraph) > 1 || ascii.IsLower(r.text[0]))
	firstLine := r.indent < above.indent && len(paragraph) == 1 && ascii.IsLower(r.text[0])
	full := above.right+1+len(firstWord(r.text)) > 64 && above.words > 2
	switch {
	case !hanging && !aligned && !firstLine, isCaptionRow(r), isCaptionRow(above) && !full:
		return false
	case bulletWidth(r.text) > 0, r.running() && !ascii.IsLower(r.text[0]) && r.text[0] != ';' && dictionOf(r.text).english() && len(paragraph) < 20 && isABNF(paragraph):
		return false
	case endsClause(above.text):
		return full && (ascii.IsLower(r.text[0]) && finalStop(above.text) == '.' && r.symbols == 0 || hanging && r.indent == above.indent+bulletWidth(above.text) && r.words < 6)
	}
	entry := r.text[0] == '[' && strings.Contains(r.text, "]  ")
	return full && !entry && (above.wordy() || len(paragraph) > 1) || continuesSentence(above, r) && above.running()
}

func isCaptionRow(r *row) bool {
	_, rest, ok := readCaption(r.text)
	return ok && (r.centred() || strings.HasPrefix(rest, ":"))
}

func (c *cutter) add(rows []row, kind document.Kind) {
	c.blocks = append(c.blocks, block{rows: rows, kind: kind})
}

// addParagraph adds the blocks of rows that no blank line parts.
func (c *cutter) addParagraph(rows []row) {
	switch c.role {
	case document.RoleFront, document.RoleContents, document.RoleIndex, document.RoleAddresses:
		if len(rows) > 1 && !flows(rows) || !endsClause(rows[len(rows)-1].text) || rows[0].gaps > 0 || rows[0].words < 5 {
			c.add(rows, document.KindArtwork)
			return
		}
	case document.RoleReferences:
		if c.addEntries(rows) {
			return
		}
	}
	n := len(rows)
	if label := captionOf(rows, c.margin); label != "" && !rows[n-1].drawn() {
		c.blocks = append(c.blocks, block{rows: rows, kind: document.KindCaption, label: label})
		return
	}
	switch {
	case n > 1 && isCaptionRow(&rows[0]) && rows[1].drawn():
		c.addParagraph(rows[:1])
		c.addText(rows[1:])
	case n > 1 && isCaptionRow(&rows[n-1]) && !rows[n-2].running():
		c.addText(rows[:n-1])
		c.addParagraph(rows[n-1:])
	default:
		c.addText(rows)
	}
}

// addText adds a paragraph as code, prose, items or artwork, after any sentences that lead into it.
func (c *cutter) addText(rows []row) {
	if rows[0].indent > c.margin && isHeaderExample(rows) {
		c.add(rows, document.KindArtwork)
		return
	}
	if c.addTyped(rows) {
		return
	}
	rest := rows
	for n := leadLength(rest); n > 0 && c.addTyped(rest[:n]); n = leadLength(rest) {
		rest = rest[n:]
	}
	if len(rest) == len(rows) || !c.addTyped(rest) {
		c.add(rest, document.KindArtwork)
	}
}

func (c *cutter) addTyped(rows []row) bool {
	if language, ok := codeLanguage(rows); ok {
		c.blocks = append(c.blocks, block{rows: rows, kind: document.KindCode, language: language})
		return true
	}
	if !isExchange(rows) && c.addItems(rows) {
		return true
	}
	if !isProse(rows) {
		return false
	}
	r := &rows[0]
	c.blocks = append(c.blocks, block{rows: rows, kind: document.KindProse,
		fragment: len(rows) == 1 && r.indent > c.margin && (!endsClause(r.text) || !dictionOf(r.text).english())})
	return true
}

// addItems adds a paragraph that is one or more list items or definitions, if each of them flows.
func (c *cutter) addItems(rows []row) bool {
	before := len(c.blocks)
	for len(rows) > 0 {
		n, kind := itemAt(rows)
		if n == 0 {
			c.blocks = c.blocks[:before]
			return false
		}
		c.add(rows[:n], kind)
		rows = rows[n:]
	}
	return true
}

// addEntries adds a paragraph of a bibliography, one block an entry, if it starts with a label or goes on with one.
func (c *cutter) addEntries(rows []row) bool {
	startsEntry := func(r *row) bool {
		return r.text[0] == '[' && strings.Contains(r.text, "]") || bulletWidth(r.text) > 0 && ascii.IsDigit(r.text[0])
	}
	if n := len(c.blocks) - 1; n >= 0 && c.blocks[n].kind == document.KindDefinition && rows[0].indent > c.blocks[n].indent()+2 && !startsEntry(&rows[0]) &&
		(rows[0].newPage || len(c.blocks[n].rows) == 1 || !endsSentence(c.blocks[n].rows[len(c.blocks[n].rows)-1].text)) {
		c.blocks[n].absorb(block{rows: rows})
		return true
	}
	if !startsEntry(&rows[0]) {
		return false
	}
	first := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].indent <= rows[0].indent+1 && startsEntry(&rows[i]) && rows[i].text[0] == '[' == (rows[0].text[0] == '[') {
			c.add(rows[first:i], document.KindDefinition)
			first = i
		}
	}
	return true
}

// join makes one block of the parts of a figure or a piece of code that blank lines or page breaks set apart.
func (c *cutter) join() {
	joined := c.blocks[:0]
	for i, b := range c.blocks {
		if len(joined) > 0 {
			above := &joined[len(joined)-1]
			if b.fragment && !above.kind.Flows() && !above.fenced && c.inFigure(i) {
				b.kind = document.KindArtwork
			}
			if joins(above, &b) {
				if above.language == "" && b.kind == document.KindCode {
					above.kind, above.language = b.kind, b.language
				}
				above.absorb(b)
				continue
			}
		}
		joined = append(joined, b)
	}
	for i := range joined {
		if b := &joined[i]; b.kind == document.KindArtwork && c.role.Substantive() && isTable(b.rows) {
			b.kind = document.KindTable
		}
	}
	c.blocks = joined
}

// inFigure reports whether more of a figure comes soon after the fragment at index i.
func (c *cutter) inFigure(i int) bool {
	for _, b := range c.blocks[i+1 : min(i+4, len(c.blocks))] {
		if !b.fragment {
			return !b.kind.Flows() && !b.fenced && c.blocks[i].rows[0].last() != ':'
		}
	}
	return false
}

func joins(above, b *block) bool {
	switch {
	case above.fenced || b.fenced || above.kind.Flows() || b.kind == document.KindCaption:
		return false
	case above.language == python:
		return continuesPython(above, b)
	case above.language == "abnf":
		return b.language == "abnf" || continuesRule(above.rows, b.rows) || !b.kind.Flows() && mayBeRules(b.rows)
	case b.kind.Flows():
		return false
	case b.language == "abnf":
		return above.language == "" && (above.kind == document.KindCode && above.rows[0].text[0] == ';' || mayBeRules(above.rows))
	case above.kind == b.kind:
		return above.language == b.language || above.language == "" || b.language == ""
	case above.kind == document.KindCode:
		return !b.rows[0].drawn() && (b.indent() > above.indent() || b.rows[0].newPage)
	}
	return false
}
