package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// Sizes of the first hit, in bytes.
const (
	answerSize   = 2400 // of a paragraph with what it introduces; more of a list is left out
	longestBlock = 3200 // a longer paragraph is a fault of segmentation, and is cut
	nearbySize   = 2000 // other paragraphs are added while all fit in this
)

const (
	// reach is how many lines on each side of the best chunk are read. Most sections are shorter.
	reach = 120
	// openingBonus favours the first paragraphs of a section, which tend to give its rule before the exceptions.
	openingBonus = 0.25
	// maxNearby bounds the other paragraphs, and leastNearby is their least worth beside the best.
	maxNearby   = 3
	leastNearby = 0.4
)

// A block is a paragraph, list item, table or piece of code, as it is shown.
type block struct {
	lines   document.Span
	ref     ref.Ref
	kind    document.Kind
	indent  int
	text    string
	matches []match
}

// A passage is a block, and those that it introduces.
type passage struct {
	blocks []block
	best   int // the block that matches best
	worth  float32
}

// answer gives the first hit its best passage whole, in place of the short snippet, and the next best ones as Nearby.
func (r *reader) answer(ctx context.Context, c *candidate, own document.Span, hit *Hit) error {
	chunk := hit.Lines
	window := document.Span{First: max(own.First, chunk.First-reach), Last: min(own.Last, chunk.Last+reach)}
	blocks, err := r.blocks(ctx, c, window)
	if len(blocks) == 0 || err != nil {
		return err
	}
	discountCommonTerms(blocks)
	passages := passagesOf(blocks)
	for i := range passages {
		passages[i].weigh(chunk)
		passages[i].worth *= 1 + openingBonus/float32(i+1)
	}
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.worth, a.worth) })
	hit.Snippet = passages[0].snippet()
	hit.Nearby = nearby(passages, nearbySize-len(hit.Text), own.First)
	return nil
}

// nearby returns, in the order of the text, the passages after the best that fit in room and match nearly as
// well, and the one that opens the section. A short section is given whole: its answer may share no word with the query.
func nearby(passages []passage, room, firstLine int) (near []Snippet) {
	const headingLines = 4 // at most, between the start of a section and its first block
	others := make([]Snippet, len(passages)-1)
	total := 0
	for i, p := range passages[1:] {
		others[i] = p.snippet()
		total += len(others[i].Text)
	}
	isShort := total <= room
	for i, s := range others {
		opens := s.Lines.First <= firstLine+headingLines && len(s.Matches) > 0
		isNear := opens || passages[i+1].worth > leastNearby*passages[0].worth
		if isShort || isNear && len(near) < maxNearby && len(s.Text) <= room {
			near = append(near, s)
			room -= len(s.Text)
		}
	}
	slices.SortFunc(near, func(a, b Snippet) int { return a.Lines.First - b.Lines.First })
	return near
}

// blocks reads the blocks that overlap a window of one section.
func (r *reader) blocks(ctx context.Context, c *candidate, window document.Span) ([]block, error) {
	outline, err := c.lib.Excerpt(ctx, r.entry.Doc, document.Span{})
	if err != nil {
		return nil, err
	}
	first, end := outline.BlocksIn(window)
	if first == end {
		return nil, nil
	}
	read := document.Span{ // a paragraph on the window's edge is read whole, and a long listing is not
		First: max(outline.Blocks[first].First, window.First-reach),
		Last:  min(outline.Blocks[end-1].Last, window.Last+reach),
	}
	d, err := r.excerpt(ctx, read)
	if err != nil {
		return nil, err
	}
	var blocks []block
	for i := first; i < end; i++ {
		whole := outline.Blocks[i]
		b := block{ref: outline.BlockRef(i), kind: whole.Kind}
		b.lines = document.Span{First: max(whole.First, read.First), Last: min(whole.Last, read.Last)}
		span := relativeTo(read, b.lines)
		b.indent = indentOf(d.Line(span.First))
		if b.kind.Flows() {
			b.text = document.Squeeze(d.Flow(span).Text)
		} else {
			b.text = layout(d, span)
		}
		b.matches = r.matcher(b.text)
		blocks = append(blocks, b)
	}
	return blocks, nil
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// layout returns lines as they stand, without the indent that they share.
func layout(d *document.Document, span document.Span) string {
	var lines []string
	shared := longestBlock
	for _, line := range d.Content(span) {
		if !document.IsBlank(line) {
			lines = append(lines, strings.TrimRight(line, " "))
			shared = min(shared, indentOf(line))
		}
	}
	for i := range lines {
		lines[i] = lines[i][shared:]
	}
	return strings.Join(lines, "\n")
}

// discountCommonTerms lowers the weight of the terms that many blocks have: they chose the section, and cannot choose within it.
func discountCommonTerms(blocks []block) {
	const mostDiscount = 0.7
	holders := map[int]float32{}
	for _, b := range blocks {
		seen := map[int]bool{}
		for _, m := range b.matches {
			holders[m.term] += truth(!seen[m.term])
			seen[m.term] = true
		}
	}
	for _, b := range blocks {
		for i, m := range b.matches {
			b.matches[i].weight *= 1 - mostDiscount*holders[m.term]/float32(len(blocks))
		}
	}
}

// passagesOf groups blocks with what they introduce.
func passagesOf(blocks []block) (passages []passage) {
	for first := 0; first < len(blocks); {
		end := first + 1
		for end < len(blocks) && blocks[first].introduces(blocks[end-1], blocks[end]) {
			end++
		}
		passages = append(passages, passage{blocks: blocks[first:end]})
		first = end
	}
	return passages
}

// introduces reports whether next still belongs to b, given that the block before it does.
func (b block) introduces(before, next block) bool {
	isParagraph := b.kind == document.KindProse
	standsApart := next.kind != document.KindProse || next.indent > b.indent
	switch {
	case strings.HasSuffix(before.text, ":"):
		return true
	case next.kind == document.KindCaption:
		return !before.kind.Flows()
	case next.indent > b.indent && next.kind.Flows(): // an item of its list, or the description of its term
		return true
	case isParagraph && strings.HasSuffix(b.text, ":"):
		return standsApart
	}
	return isParagraph && next.kind == document.KindList
}

// weigh finds the passage's best block. The first block's words count for each, as its items complete its sentence.
func (p *passage) weigh(bestChunk document.Span) {
	const (
		chunkFactor = 1.1   // ranking chose that chunk by more than words
		tieBreak    = 0.001 // and if no word matches, by that alone
	)
	opening := p.blocks[0]
	for i, b := range p.blocks {
		w := b.worth()
		if i > 0 {
			w = max(w, (w+worth(slices.Concat(opening.matches, b.matches)))/2)
		}
		if i > 0 && opening.isAside() {
			w *= asideFactor
		}
		if b.lines.Overlaps(bestChunk) {
			w = w*chunkFactor + tieBreak
		}
		if w > p.worth {
			p.best, p.worth = i, w
		}
	}
}

// worth is half that of all the block's matches and half that of its best sentence, so that length alone does not win.
func (b block) worth() float32 {
	best := worth(densest(b.matches))
	if b.kind.Flows() {
		for _, s := range document.Sentences(b.text) {
			best = max(best, worth(matchesIn(b.matches, s))*ruleFactor(b.text[s.Start:s.End]))
		}
	}
	w := (worth(b.matches) + best) / 2
	if b.isAside() {
		return asideFactor * w
	}
	return w
}

// asideFactor lowers the worth of an example or a pointer, which has the words of the rule but does not state it.
const asideFactor = 0.7

func (b block) isAside() bool {
	const longestPointer = 120
	isExample := strings.HasPrefix(b.text, "For example") || strings.HasPrefix(b.text, "Example")
	isPointer := len(b.text) <= longestPointer && strings.Contains(b.text, "ee Section") // "See" or "see"
	return isExample || isPointer
}

// snippet renders the passage: its first block, its best, and around that as many as fit.
func (p passage) snippet() Snippet {
	first, last := p.best, p.best
	room := answerSize - len(p.blocks[p.best].text)
	if p.best > 0 {
		room -= len(p.blocks[0].text)
	}
	for last+1 < len(p.blocks) && len(p.blocks[last+1].text) <= room {
		last++
		room -= len(p.blocks[last].text)
	}
	for first > 1 && len(p.blocks[first-1].text) <= room {
		first--
		room -= len(p.blocks[first].text)
	}
	s := Snippet{Paragraph: p.blocks[0].ref, Lines: document.Span{First: p.blocks[0].lines.First, Last: p.blocks[last].lines.Last}}
	if first > 0 {
		s.addBlock(p.blocks[0])
	}
	if first > 1 {
		s.addLine(ellipsis)
	}
	for _, b := range p.blocks[first : last+1] {
		s.addBlock(b)
	}
	if last+1 < len(p.blocks) {
		s.addLine(ellipsis)
	}
	return s
}

func (s *Snippet) addLine(text string) {
	if s.Text != "" {
		s.Text += "\n"
	}
	s.Text += text
}

func (s *Snippet) addBlock(b block) {
	shown := b.fit()
	if shown.Start > 0 {
		s.addLine(ellipsis)
	}
	s.addLine(b.text[shown.Start:shown.End])
	s.Matches = append(s.Matches, highlight(b.matches, shown, len(s.Text)-size(shown))...)
	if shown.End < len(b.text) {
		s.addLine(ellipsis)
	}
}

// fit returns the whole of a block, or of one that is too long the sentences or lines around its densest matches.
func (b block) fit() document.Range {
	if len(b.text) <= longestBlock {
		return document.Range{End: len(b.text)}
	}
	const room = answerSize / 2
	boundary := "\n"
	if b.kind.Flows() {
		boundary = ". "
	}
	var shown document.Range
	if core := densest(b.matches); len(core) > 0 {
		shown.Start = core[0].Start
		earliest := max(shown.Start-room/2, 0)
		if i := strings.LastIndex(b.text[earliest:shown.Start], boundary); i >= 0 {
			shown.Start = earliest + i + len(boundary)
		} else if earliest == 0 {
			shown.Start = 0
		}
	}
	rest := b.text[shown.Start:]
	switch i := strings.LastIndex(rest[:min(room, len(rest))], boundary); {
	case len(rest) <= room:
		shown.End = len(b.text)
	case i > room/2:
		shown.End = shown.Start + i + len(boundary) - 1
	default:
		shown.End = shown.Start + wordsWithin(rest, room)
	}
	return shown
}
