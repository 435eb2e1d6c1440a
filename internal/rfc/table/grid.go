package table

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A text is a line of the document, by characters, since columns line up by those.
type text struct {
	number int
	runes  []rune
}

func (t text) isBlank() bool { return len(t.runes) == 0 }

func (t text) at(column int) rune {
	if column < len(t.runes) {
		return t.runes[column]
	}
	return ' '
}

// isRule reports whether the line is only strokes.
func (t text) isRule() bool {
	line := string(t.runes)
	return strings.ContainsAny(line, "-=") && strings.Trim(line, " +-=|") == "" && !strings.Contains(line, "| ")
}

// piece returns what the line has in the columns from first up to end.
func (t text) piece(first, end int) Piece {
	first, end = min(first, len(t.runes)), min(end, len(t.runes))
	padded := string(t.runes[first:end])
	words := strings.TrimSpace(padded)
	column := len(string(t.runes[:first])) + strings.Index(padded, words)
	return Piece{From: document.Position{Line: t.number, Column: column}, Text: words}
}

// A grid is a table cut into columns, before its lines are gathered into rows.
type grid struct {
	widths       []int    // the most characters that a line of each column can hold
	bands        [][]line // the lines between one rule and the next
	head         int      // how many bands are headings
	ruled        bool
	bandsAreRows bool
}

// A line has a piece, perhaps empty, for each column.
type line []Piece

func (l line) isEmpty() bool {
	return !slices.ContainsFunc(l, func(p Piece) bool { return p.Text != "" })
}

func (l line) isFull() bool {
	return !slices.ContainsFunc(l, func(p Piece) bool { return p.Text == "" })
}

// ruledGrid reads a table with bars around each column. A cell that spans columns or rows defeats it.
func ruledGrid(texts []text) (g grid, ok bool) {
	texts = slices.DeleteFunc(slices.Clone(texts), text.isBlank) // what a page break leaves
	first := slices.IndexFunc(texts, func(t text) bool { return !t.isRule() })
	if first < 0 {
		return g, false
	}
	bars := barsOf(texts, texts[first])
	if len(bars) < 3 { // one column is a box
		return g, false
	}
	const padding = 2
	for i, bar := range bars[1:] {
		g.widths = append(g.widths, bar-bars[i]-1-padding)
	}
	g.ruled = true
	var band []line
	for _, t := range texts {
		if t.isRule() {
			if t.crossesOutside(bars) {
				return g, false
			}
			g.endBand(band, slices.Contains(t.runes, '='))
			band = nil
			continue
		}
		l, ok := cutAtBars(t, bars)
		if !ok {
			return g, false
		}
		band = append(band, l)
	}
	g.endBand(band, false)
	return g, len(g.bands) > 0
}

// barsOf returns the columns of the vertical rules: those at which a line of cells has a
// bar. Where the first rule shows its crossings, a bar elsewhere is a cell's own text.
func barsOf(texts []text, cells text) (bars []int) {
	rule := texts[0]
	hasCrossings := rule.isRule() && strings.Count(string(rule.runes), "+") > 2
	for column, r := range cells.runes {
		if r == '|' && (!hasCrossings || rule.at(column) == '+') {
			bars = append(bars, column)
		}
	}
	return bars
}

// crossesOutside reports whether a rule shows a column that the bars lack.
func (t text) crossesOutside(bars []int) bool {
	for column, r := range t.runes {
		if r == '+' && !slices.Contains(bars, column) {
			return true
		}
	}
	return false
}

func cutAtBars(t text, bars []int) (l line, ok bool) {
	isEnclosed := len(t.runes) == bars[len(bars)-1]+1 && t.piece(0, bars[0]).Text == ""
	if !isEnclosed || slices.ContainsFunc(bars, func(bar int) bool { return t.at(bar) != '|' }) {
		return nil, false
	}
	for i, bar := range bars[1:] {
		piece := t.piece(bars[i]+1, bar)
		hasInnerRule := strings.Contains(piece.Text, "-+-") || strings.Contains(piece.Text, "=+=")
		if hasInnerRule {
			return nil, false
		}
		l = append(l, piece)
	}
	return l, true
}

// endBand adds the lines above a rule. The first double rule ends the headings.
func (g *grid) endBand(band []line, isDouble bool) {
	if len(band) > 0 {
		g.bands = append(g.bands, band)
	}
	if isDouble && g.head == 0 {
		g.head = len(g.bands)
	}
}

// underlinedGrid reads a table in which a line of dashes sets the headings apart.
func underlinedGrid(texts []text) (g grid, ok bool) {
	const headingLines = 3
	under := slices.IndexFunc(texts, text.isRule)
	if under < 1 || under > headingLines {
		return g, false
	}
	others := slices.Concat(texts[:under], texts[under+1:])
	cuts, ok := cutsOf(texts[under], others)
	if !strings.Contains(strings.TrimSpace(string(texts[under].runes)), " ") {
		cuts, ok = cutsAtGaps(texts[under-1], others)
	}
	if !ok || slices.ContainsFunc(others, text.isRule) {
		return g, false
	}
	g = grid{widths: make([]int, len(cuts)-1), bands: make([][]line, 2), head: 1}
	for n, t := range others {
		var l line
		for i, end := range cuts[1:] {
			first := cuts[i]
			if i > 0 && t.at(first) == '|' {
				first++
			}
			piece := t.piece(first, end)
			if n >= under && strings.Contains(piece.Text, "   ") { // a column without a heading
				return g, false
			}
			g.widths[i] = max(g.widths[i], len(piece.Text))
			l = append(l, piece)
		}
		band := min(n/under, 1)
		g.bands[band] = append(g.bands[band], l)
	}
	return g, true
}

// cutsOf returns the edges of the columns. Between two underlines, the edge is where every line has a space.
func cutsOf(underline text, others []text) (cuts []int, ok bool) {
	cuts = []int{0}
	gapStart := -1
	for column := 1; column < len(underline.runes); column++ {
		wasStroke, isStroke := underline.at(column-1) != ' ', underline.at(column) != ' '
		if wasStroke && !isStroke {
			gapStart = column
		}
		if wasStroke || !isStroke || gapStart < 0 {
			continue
		}
		cut := column - 1
		for cut >= gapStart && slices.ContainsFunc(others, func(t text) bool { return t.at(cut) != ' ' }) {
			cut--
		}
		if cut < gapStart {
			return nil, false
		}
		cuts = append(cuts, cut)
	}
	return append(cuts, rightEdge), len(cuts) > 1
}

// rightEdge ends the last column, beyond any line.
const rightEdge = 1 << 20

// cutsAtGaps returns the edges of the columns under one long rule: where every line has a bar,
// or else two spaces. Each column must have a heading.
func cutsAtGaps(headings text, all []text) (cuts []int, ok bool) {
	everyLineHas := func(r rune, column int) bool {
		return !slices.ContainsFunc(all, func(t text) bool { return !t.isBlank() && t.at(column) != r })
	}
	hasBars := slices.Contains(headings.runes, '|')
	cuts = []int{0}
	for column := 2; column < len(headings.runes); column++ {
		endsGap := everyLineHas(' ', column-1) && everyLineHas(' ', column) && !everyLineHas(' ', column+1)
		isEdge := hasBars && everyLineHas('|', column) || !hasBars && endsGap
		isMargin := len(cuts) == 1 && !slices.ContainsFunc(all, func(t text) bool { return t.piece(0, column).Text != "" })
		if isEdge && !isMargin {
			cuts = append(cuts, column)
		}
	}
	cuts = append(cuts, rightEdge)
	for i, end := range cuts[1:] {
		heading := strings.TrimPrefix(headings.piece(cuts[i], end).Text, "|")
		if heading == "" || strings.Contains(heading, "|") || strings.Contains(strings.TrimSpace(heading), "  ") {
			return nil, false
		}
	}
	return cuts, len(cuts) > 2
}
