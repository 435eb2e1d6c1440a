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

func (b *block) lastRow() *row { return &b.rows[len(b.rows)-1] }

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
		last := s.Own(i).Last
		n := 0
		for n < len(rows) && rows[n].line <= last {
			n++
		}
		c.role = section.Role
		c.blocks = c.blocks[:0]
		c.cut(rows[:n])
		startsWithNumber := section.Number != "" && section.Body == section.First
		if n > 0 && startsWithNumber && c.blocks[0].kind.Flows() {
			c.blocks[0].kind = document.KindProse // its number is the section's, not an item's
		}
		numbers := numberer{flat: section.Role == document.RoleReferences}
		for j := range c.blocks {
			b := &c.blocks[j]
			all = append(all, document.Block{
				Span:      document.Span{First: b.rows[0].line, Last: b.lastRow().line},
				Section:   i,
				Kind:      b.kind,
				Paragraph: numbers.next(b),
				Language:  b.language,
				Label:     b.label,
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
		at = f.end
		fences = fences[1:]
	}
	c.join()
	labelCaptioned(c.blocks)
}

// paragraphLength returns the number of rows before the first blank line, or page break that ends a paragraph.
func paragraphLength(rows []row) int {
	for n := 1; n < len(rows); n++ {
		r := &rows[n]
		goesOn := !r.opens() || r.newPage && crossesPage(rows[:n], r)
		if !goesOn {
			return n
		}
	}
	return len(rows)
}

// crossesPage reports whether the paragraph that ends a page goes on with row r of the next.
func crossesPage(paragraph []row, r *row) bool {
	const (
		fullWidth     = 64 // a row is full if the next word would have ended beyond this column
		mostTailWords = 5  // of the last words of an item
	)
	above := &paragraph[len(paragraph)-1]
	if above.drawn() || r.drawn() || above.letters == 0 || r.gapped() {
		return false
	}
	aboveIsFirst := len(paragraph) == 1
	bullet := bulletWidth(above.text)
	startsLower := ascii.IsLower(r.text[0])
	hanging := r.indent > above.indent && (bullet > 0 || aboveIsFirst)
	aligned := r.indent == above.indent && (bullet == 0 || !aboveIsFirst || startsLower)
	underIndentedLine := r.indent < above.indent && aboveIsFirst && startsLower
	if !hanging && !aligned && !underIndentedLine {
		return false
	}
	full := above.rightWith(r) > fullWidth && above.words > 2
	switch {
	case isCaptionRow(r), isCaptionRow(above) && !full:
		return false
	case bulletWidth(r.text) > 0, isSentenceAfterRules(paragraph, r):
		return false
	case endsClause(above.text):
		afterAbbreviation := startsLower && finalStop(above.text) == '.' && r.symbols == 0
		endsItem := hanging && r.indent == above.indent+bullet && r.words <= mostTailWords
		return full && (afterAbbreviation || endsItem)
	}
	startsEntry := r.text[0] == '[' && strings.Contains(r.text, "]  ")
	if full && !startsEntry && (above.wordy() || !aboveIsFirst) {
		return true
	}
	return continuesSentence(above, r) && above.running()
}

// isSentenceAfterRules reports whether row r starts prose after a paragraph of ABNF, which has no stop to end it.
func isSentenceAfterRules(paragraph []row, r *row) bool {
	const mostRows = 19 // so that a paragraph of many pages is not scanned again at each
	startsSentence := r.running() && !ascii.IsLower(r.text[0]) && r.text[0] != ';' && dictionOf(r.text).english()
	return startsSentence && len(paragraph) <= mostRows && isABNF(paragraph)
}

// isCaptionRow reports whether a row is a caption whatever stands around it.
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
		if !isPlainlyProse(rows) { // these sections are mostly lines whose layout matters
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

// isPlainlyProse reports whether a paragraph is filled lines of some length that end in a stop.
func isPlainlyProse(rows []row) bool {
	const fewestWords = 5
	if len(rows) > 1 && !flows(rows) {
		return false
	}
	return endsClause(rows[len(rows)-1].text) && rows[0].gaps == 0 && rows[0].words >= fewestWords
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

// addTyped adds a paragraph if it is code, items or prose.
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
	isIndentedLine := len(rows) == 1 && r.indent > c.margin
	fragment := isIndentedLine && (!endsClause(r.text) || !dictionOf(r.text).english())
	c.blocks = append(c.blocks, block{rows: rows, kind: document.KindProse, fragment: fragment})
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
	if last := len(c.blocks) - 1; last >= 0 && continuesEntry(&c.blocks[last], &rows[0]) {
		c.blocks[last].absorb(block{rows: rows})
		return true
	}
	if !startsEntry(&rows[0]) {
		return false
	}
	bracketed := rows[0].text[0] == '['
	first := 0
	for i := 1; i < len(rows); i++ {
		r := &rows[i]
		isLabelledAlike := (r.text[0] == '[') == bracketed // a number that starts a line may be a part of the entry
		if r.indent <= rows[0].indent+1 && isLabelledAlike && startsEntry(r) {
			c.add(rows[first:i], document.KindDefinition)
			first = i
		}
	}
	c.add(rows[first:], document.KindDefinition)
	return true
}

// startsEntry reports whether a row starts with the label of a bibliography's entry, such as "[TLS]" or "12.".
func startsEntry(r *row) bool {
	if r.text[0] == '[' {
		return strings.Contains(r.text, "]")
	}
	return ascii.IsDigit(r.text[0]) && bulletWidth(r.text) > 0
}

// continuesEntry reports whether row r, after a blank line or page break, goes on with the entry above it.
func continuesEntry(above *block, r *row) bool {
	hangs := above.kind == document.KindDefinition && r.indent > above.indent()+2
	if !hangs || startsEntry(r) {
		return false
	}
	return r.newPage || len(above.rows) == 1 || !endsSentence(above.lastRow().text)
}

// join makes one block of the parts of a figure or a piece of code that blank lines or page breaks set apart.
func (c *cutter) join() {
	joined := c.blocks[:0]
	for i, b := range c.blocks {
		if len(joined) > 0 {
			above := &joined[len(joined)-1]
			if b.fragment && above.mayBeFigure() && c.inFigure(i) {
				b.kind = document.KindArtwork
			}
			if joins(above, &b) {
				if above.language == "" && b.kind == document.KindCode {
					above.kind = b.kind
					above.language = b.language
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

// mayBeFigure reports whether the block keeps its layout and is open to more lines.
func (b *block) mayBeFigure() bool { return !b.kind.Flows() && !b.fenced }

// inFigure reports whether more of a figure comes soon after the fragment at index i.
func (c *cutter) inFigure(i int) bool {
	const lookahead = 3
	leadsIn := c.blocks[i].rows[0].last() == ':' // it introduces the next figure
	for _, b := range c.blocks[i+1 : min(i+1+lookahead, len(c.blocks))] {
		if !b.fragment {
			return b.mayBeFigure() && !leadsIn
		}
	}
	return false
}

// joins reports whether block b is more of the figure or code above it.
func joins(above, b *block) bool {
	switch {
	case !above.mayBeFigure(), b.fenced, b.kind == document.KindCaption:
		return false
	case above.language == python:
		return continuesPython(above, b)
	case above.language == "abnf":
		if b.language == "abnf" || continuesRule(above.rows, b.rows) {
			return true
		}
		return !b.kind.Flows() && mayBeRules(b.rows)
	case b.kind.Flows():
		return false
	case b.language == "abnf":
		isComment := above.kind == document.KindCode && above.rows[0].text[0] == ';'
		return above.language == "" && (isComment || mayBeRules(above.rows))
	case above.kind == b.kind:
		return above.language == b.language || above.language == "" || b.language == ""
	case above.kind == document.KindCode:
		isInner := b.indent() > above.indent()
		return !b.rows[0].drawn() && (isInner || b.rows[0].newPage)
	}
	return false
}
