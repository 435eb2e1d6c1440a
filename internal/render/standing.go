package render

import (
	"strings"

	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// This file shows what package standing says of a document. What a later RFC
// states is worded as a fact, and what was found by comparing texts as a guess.

// mostNamed keeps the line under a heading short. The evidence has the rest.
const mostNamed = 3

// placeChanges looks up how the sections stand, and sets each change after the block that it concerns.
func (w *writer) placeChanges() (err error) {
	w.gists, err = standing.Gists(w.ctx, w.View, w.d.ID)
	if err != nil || len(w.gists) == 0 {
		return err
	}
	changes, err := standing.Changes(w.ctx, w.View, w.d.ID, w.d.All())
	w.changes = map[int][]standing.Change{}
	for _, change := range changes {
		key := headingKey(w.d.SectionAt(change.Paragraph.First))
		if first, end := w.d.BlocksIn(change.Paragraph); first < end {
			key = w.d.Blocks[end-1].Last
		}
		w.changes[key] = append(w.changes[key], change)
	}
	return err
}

// standing writes the line under the heading of section i: where it is now, and what changes it.
func (w *writer) standing(i int) {
	section := w.d.Sections[i]
	gist := w.gists[section.Key]
	amended := len(gist.Amendments)+len(gist.Inferred) > 0
	ended := gist.Verdict == succession.Moved || gist.Verdict == succession.Dropped || gist.Verdict == succession.Unsure && !amended
	if section.Role != document.RoleBody || !ended && !amended {
		return
	}
	w.raw(`<p class="aside">`)
	switch {
	case gist.Verdict == succession.Moved:
		w.places("moved", "Probably now ", gist.Successors)
	case gist.Verdict == succession.Dropped && gist.Stated:
		w.raw(`<span class="dropped">Dropped</span> `)
	case gist.Verdict == succession.Dropped:
		w.raw(`<span class="dropped">Apparently dropped</span> `)
	case len(gist.Successors) > 0:
		w.places("moved", "No clear successor; perhaps ", gist.Successors[:1])
	case ended:
		w.raw(`<span class="moved">No clear successor</span> `)
	}
	w.places("amended", "Changed by ", gist.Amendments)
	w.places("amended", "Perhaps changed by ", gist.Inferred)
	if w.Evidence != nil {
		w.link(link{href: w.Evidence(w.d.SectionRef(i))}, "Evidence")
	}
	w.raw("</p>\n")
}

func (w *writer) places(class, lead literal, places []ref.Ref) {
	if len(places) == 0 {
		return
	}
	w.raw(`<span class="` + class + `">` + lead)
	for i, place := range places[:min(len(places), mostNamed)] {
		if i > 0 {
			w.raw(", ")
		}
		w.place(place)
	}
	if len(places) > mostNamed {
		w.printf(" and %d more", len(places)-mostNamed)
	}
	w.raw("</span> ")
}

func (w *writer) place(r ref.Ref) { w.link(w.linkTo(target{r.Doc, r.Section}), Label(r)) }

// change writes the words of an update, beside the paragraph that they change.
// An inferred change is often none, so its words are folded away.
func (w *writer) change(c standing.Change) {
	if c.Tie.Stated() {
		w.raw(`<div class="amendment"><p><b>Changed by</b> `)
		w.place(c.Ref)
		w.changeText(c)
		w.raw("</div>\n")
		return
	}
	w.raw(`<details class="amendment inferred"`)
	if w.Unfolded {
		w.raw(` open="open"`)
	}
	w.printf(`><summary><b>Perhaps changed by</b> %s. This is inferred.</summary><p>`, Label(c.Ref))
	w.place(c.Ref)
	w.raw(" treats the same subject, but does not say that it changes this text")
	w.changeText(c)
	w.raw("</details>\n")
}

// changeText ends the paragraph that names an update, and quotes the update.
func (w *writer) changeText(c standing.Change) {
	if c.Obsolete {
		w.raw(". That RFC is itself obsolete")
	}
	w.raw(".</p>")
	if c.Text != "" {
		w.printf("<blockquote>%s</blockquote>", shortened(c.Text))
	}
}

// shortened cuts a text that would bury the one it changes, at the end of a word.
func shortened(text string) string {
	if len(text) <= longNote {
		return text
	}
	return text[:max(strings.LastIndexByte(text[:longNote], ' '), 0)] + " …"
}
