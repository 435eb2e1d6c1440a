package render

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// pageWidth is the columns of a page of text.
const pageWidth = 72

// fixedSection writes a section's own lines as the file has them, with their
// anchors and links. What stands beside the text parts them into several <pre>.
func (w *writer) fixedSection(i int) {
	s, own := w.d.Sections[i], w.d.Own(i)
	f := fixedWriter{writer: w, next: own.First}
	if s.Body > s.First {
		f.open()
		w.printf(`<span class="heading" role="heading" aria-level="%d">`, s.Depth+1)
		f.lines(s.Body-1, nil)
		w.raw("</span>")
	}
	if w.hasUnderHeading(i) {
		f.close()
		w.underHeading(i)
	}
	first, end := w.d.BlocksIn(own)
	for j := first; j < end; j++ {
		b, names := w.d.Blocks[j], w.anchors.blocks[j]
		f.lines(b.First-1, nil)
		f.open()
		w.start("span", names.own, "block")
		w.points(names.outer, names.aliases)
		f.lines(b.Last, &b)
		w.raw("</span>")
		if w.hasNotesAt(b.Last) {
			f.close()
			w.notesAt(b.Last)
		}
	}
	f.lines(own.Last, nil)
	f.close()
}

type fixedWriter struct {
	*writer
	next   int // the first line not yet written
	opened bool
}

// open starts a <pre> with an element, since HTML would drop a first newline that XHTML keeps.
func (f *fixedWriter) open() {
	if !f.opened {
		f.startPre("", "fixed ", pageWidth)
		f.raw("<span></span>")
		f.opened = true
	}
}

func (f *fixedWriter) close() {
	if f.opened {
		f.raw("</pre>")
		f.opened = false
	}
}

// lines writes the lines up to last, which are of block b unless that is nil.
func (f *fixedWriter) lines(last int, b *document.Block) {
	for f.next <= last {
		f.open()
		run := document.Span{First: f.next, Last: f.next}
		furniture := f.d.IsFurniture(run.First)
		for run.Last < last && f.d.IsFurniture(run.Last+1) == furniture {
			run.Last++
		}
		switch text := strings.Join(f.d.Lines[run.First-1:run.Last], "\n"); {
		case furniture && !f.Fixed: // a folded section of a flowing page
		case furniture:
			f.printf(`<span class="furniture">%s</span>`, text)
		case b == nil:
			f.text(text)
		default:
			c, _ := clip(f.d.Content(run), 0)
			f.inline(f.style(c.String(), *b, f.citations(run, c.offset)))
		}
		f.raw("\n")
		f.next = run.Last + 1
	}
}
