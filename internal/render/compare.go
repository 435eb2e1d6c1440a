package render

import (
	"html/template"
	"slices"
	"strings"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/document"
)

// mostCompared bounds the words of two texts together, since the work grows with their square.
const mostCompared = 20000

// changedWords says of each word of two texts whether the other lacks it; of none if they are too long.
func changedWords(old, new []string) (removed, added []bool) {
	if len(old)+len(new) > mostCompared {
		return nil, nil
	}
	for _, run := range worddiff.Words(old, new, nil) {
		for range strings.FieldsSeq(run.Text) {
			if run.Op != worddiff.Added {
				removed = append(removed, run.Op == worddiff.Removed)
			}
			if run.Op != worddiff.Removed {
				added = append(added, run.Op == worddiff.Added)
			}
		}
	}
	return removed, added
}

// highlight writes a text with each run of changed words in an element. Words past the end of changed are not.
func (m *markup) highlight(text string, changed []bool, element literal) {
	at := 0
	words := strings.Fields(text)
	changed = changed[:min(len(changed), len(words))] // a run that goes on in the next text must still end in this one
	is := func(i int) bool { return i >= 0 && i < len(changed) && changed[i] }
	for i, word := range words {
		start := at + strings.Index(text[at:], word)
		m.text(text[at:start])
		if is(i) && !is(i-1) {
			m.raw("<" + element + ">")
		}
		m.text(word)
		if is(i) && !is(i+1) {
			m.raw("</" + element + ">")
		}
		at = start + len(word)
	}
}

// A side is one of two passages that are compared.
type side struct {
	blocks  []comparedBlock
	words   []string
	changed []bool
}

type comparedBlock struct {
	text       string
	flows      bool
	first, end int // in words
}

func sideOf(d *document.Document, span document.Span) *side {
	s, w := &side{}, writer{d: d}
	first, end := d.BlocksIn(span)
	for _, b := range d.Blocks[first:end] {
		text := d.Flow(b.Span).Text
		if !b.Kind.Flows() {
			c, _ := w.dedented(b)
			text = c.String()
		}
		before := len(s.words)
		s.words = append(s.words, strings.Fields(text)...)
		s.blocks = append(s.blocks, comparedBlock{text, b.Kind.Flows(), before, len(s.words)})
	}
	return s
}

// kept returns how many words of the first n blocks the other side has too.
func (s *side) kept(n int) int { return countKept(s.changed[:s.blocks[n-1].end]) }

func countKept(changed []bool) (count int) {
	for _, is := range changed {
		if !is {
			count++
		}
	}
	return count
}

// Comparison sets two passages side by side, with the words highlighted that only one
// has. Blocks that share words are in one row. It is "" for passages too long to compare.
func Comparison(old *document.Document, oldSpan document.Span, new *document.Document, newSpan document.Span) template.HTML {
	left, right := sideOf(old, oldSpan), sideOf(new, newSpan)
	if len(left.words)+len(right.words) > mostCompared {
		return ""
	}
	left.changed, right.changed = changedWords(left.words, right.words)
	var m markup
	for i, j := 0, 0; i < len(left.blocks) || j < len(right.blocks); {
		nextI, nextJ := rowEnd(left, right, i, j)
		m.raw(`<div class="comparison">`)
		m.cell(left, i, nextI, "del")
		m.cell(right, j, nextJ, "ins")
		m.raw("</div>\n")
		i, j = nextI, nextJ
	}
	return m.take()
}

// rowEnd returns where the row ends that starts with blocks i and j. A block that
// shares no word stands alone or beside another such; others go on until both sides have shown the same shared words.
func rowEnd(left, right *side, i, j int) (int, int) {
	if aloneI, aloneJ := left.alone(i), right.alone(j); aloneI+aloneJ > 0 {
		return i + aloneI, j + aloneJ
	}
	for i, j = i+1, j+1; left.kept(i) != right.kept(j); {
		if left.kept(i) < right.kept(j) {
			i++
		} else {
			j++
		}
	}
	return i, j
}

// alone returns 1 if there is a block i and it shares no word, else 0.
func (s *side) alone(i int) int {
	if i < len(s.blocks) && !slices.Contains(s.changed[s.blocks[i].first:s.blocks[i].end], false) {
		return 1
	}
	return 0
}

func (m *markup) cell(s *side, first, end int, element literal) {
	m.raw("<div>")
	for _, b := range s.blocks[first:end] {
		start, finish := literal("<p>"), literal("</p>")
		if !b.flows {
			start, finish = `<pre tabindex="0">`, "</pre>"
		}
		m.raw(start)
		m.highlight(b.text, s.changed[b.first:b.end], element)
		m.raw(finish)
	}
	m.raw("</div>")
}
