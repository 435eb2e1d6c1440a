package render

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

// A note is an erratum at one of its places.
type note struct {
	errata.Placed
	verbatim bool // the layout of what it corrects matters
}

// placeErrata sets each erratum that is shown after the block that it corrects,
// or under the heading of its section. It returns those that have no place.
func (w *writer) placeErrata(all []errata.Placed) (unplaced []errata.Placed) {
	w.notes = map[int][]note{}
	for _, e := range all {
		shown := e.Status == record.Verified || w.Unverified && e.Status != record.Rejected
		if !shown {
			continue
		}
		if len(e.Places) == 0 {
			unplaced = append(unplaced, e)
			continue
		}
		for _, place := range e.Places {
			key := w.noteKey(place)
			if n := len(w.notes[key]); n == 0 || w.notes[key][n-1].ID != e.ID {
				w.notes[key] = append(w.notes[key], note{e, isVerbatim(w.d, place)})
			}
		}
	}
	return unplaced
}

func (w *writer) noteKey(place errata.Place) int {
	first, end := w.d.BlocksIn(place.Span())
	if first == end || place.By == errata.BySection {
		return headingKey(w.d.SectionAt(place.Lines[0]))
	}
	return w.d.Blocks[end-1].Last
}

// isVerbatim reports whether the words that an erratum quotes are artwork, a table or code.
func isVerbatim(d *document.Document, place errata.Place) bool {
	first, end := d.BlocksIn(place.Span())
	return place.By != errata.BySection && slices.ContainsFunc(d.Blocks[first:end], func(b document.Block) bool { return !b.Kind.Flows() })
}

// headingKey is the key of the notes under the heading of section i. Those after a block have its last line.
func headingKey(i int) int { return -i - 1 }

// longNote is the bytes beyond which a note would bury the text, where it can be folded.
const longNote = 900

func (w *writer) hasNotesAt(key int) bool { return len(w.notes[key])+len(w.changes[key]) > 0 }

// notesAt writes the errata and the changes that belong after a block or under a heading.
func (w *writer) notesAt(key int) {
	for _, n := range w.notes[key] {
		short := len(n.Original)+len(n.Corrected)+len(n.Notes) < longNote
		w.erratum(n, w.Unfolded || n.Status == record.Verified && short)
	}
	for _, change := range w.changes[key] {
		w.change(change)
	}
}

func (w *writer) erratum(e note, open bool) {
	w.raw("<details")
	if id := w.anchors.claim("erratum-" + strconv.Itoa(e.ID)); id != "" {
		w.printf(` id="%s"`, id)
	}
	if open {
		w.raw(` open="open"`)
	}
	class := literal("erratum")
	if e.Status == record.Verified {
		class += " verified"
	}
	w.printf(` class="%s"><summary><b>Erratum %d</b> <span>%s, %s</span></summary>`, class, e.ID, strings.ToLower(e.Status), strings.ToLower(e.Type))
	original, corrected := trimLines(e.Original), trimLines(e.Corrected)
	removed, added := changedWords(strings.Fields(original), strings.Fields(corrected))
	// Where less than half is kept, the correction is a remark or a new text, and to highlight it all would tell nothing.
	if kept := countKept(removed); kept == 0 || 2*kept < min(len(removed), len(added)) {
		removed, added = nil, nil
	}
	w.quote("Says", original, e.verbatim, removed, "del")
	w.quote("Should say", corrected, e.verbatim, added, "ins")
	w.quote("Notes", trimLines(e.Notes), false, nil, "")
	if e.Submitter != "" {
		w.printf(`<p class="credit">Reported by %s</p>`, strings.TrimSuffix(e.Submitter+", "+e.Submitted, ", "))
	}
	w.raw("</details>\n")
}

func trimLines(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	blank := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	return text[strings.LastIndexByte(text[:blank], '\n')+1:]
}
