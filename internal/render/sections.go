package render

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// body writes the sections side by side, not nested, so that a browser can skip the layout of those out of sight.
func (w *writer) body() {
	for i, s := range w.d.Sections {
		own := w.d.Own(i)
		w.start("section", w.anchors.sections[i].own, sizeClass(own)+roleClass(s.Role))
		w.points(w.anchors.sections[i].aliases)
		if w.Fixed {
			w.fixedSection(i)
		} else {
			w.section(i)
		}
		w.raw("</section>\n")
	}
}

// sizeClass tells the stylesheet about how tall a section is before it is laid out.
func sizeClass(own document.Span) literal {
	switch lines := own.Last - own.First; {
	case lines < 12:
		return "s1"
	case lines < 40:
		return "s2"
	case lines < 120:
		return "s3"
	}
	return "s4"
}

func roleClass(role document.Role) literal {
	switch role {
	case document.RoleBoilerplate:
		return " boilerplate"
	case document.RoleReferences:
		return " references"
	}
	return ""
}

func (w *writer) section(i int) {
	s := w.d.Sections[i]
	first, end := w.d.BlocksIn(w.d.Own(i))
	if w.repeatsLayout(s, w.d.Blocks[first:end]) {
		if first < end {
			w.fold(cmp.Or(s.Title, "Title page") + ", as published")
			w.fixedSection(i)
			w.raw("</details>")
		}
		return
	}
	if s.Body > s.First { // else there is no heading, or it runs into its paragraph
		level := min(s.Depth+1, 6)
		w.printf(`<h%d><a class="self" href="%s">`, level, hash(w.anchors.sections[i].own))
		if number := printedNumber(w.d, s); number != "" {
			w.printf(`<span class="number">%s</span> `, number)
		}
		w.printf("%s</a></h%d>\n", s.Title, level)
	}
	w.underHeading(i)
	w.blocks(first, end)
}

// repeatsLayout reports whether a section is a title page or a table of contents
// with no prose in it, and so says only what Header and Contents say.
func (w *writer) repeatsLayout(s document.Section, blocks []document.Block) bool {
	isLayout := s.Role == document.RoleFront || s.Role == document.RoleContents
	// A title or an author's address may be taken for prose too, but has two lines at most.
	isParagraph := func(b document.Block) bool { return b.Kind == document.KindProse && b.Last > b.First+1 }
	return isLayout && len(w.d.Sections) > 1 && !slices.ContainsFunc(blocks, isParagraph)
}

// fold starts a <details> for what few will want to read.
func (w *writer) fold(summary string) {
	w.raw(`<details class="folded"`)
	if w.Unfolded {
		w.raw(` open="open"`)
	}
	w.printf("><summary>%s</summary>", summary)
}

func (w *writer) underHeading(i int) {
	w.standing(i)
	w.WriteString(string(w.asides[i]))
	w.notesAt(headingKey(i))
}

// hasUnderHeading reports whether underHeading may write anything.
func (w *writer) hasUnderHeading(i int) bool {
	_, judged := w.gists[w.d.Sections[i].Key]
	return judged || w.asides[i] != "" || w.hasNotesAt(headingKey(i))
}

// printedNumber returns a section's number, after "Appendix" if its heading has that word.
func printedNumber(d *document.Document, s document.Section) string {
	word, _, _ := strings.Cut(strings.TrimSpace(d.Line(s.First)), " ")
	if s.Number != "" && (strings.EqualFold(word, "appendix") || strings.EqualFold(word, "annex")) {
		return word + " " + s.Number
	}
	return s.Number
}

// Listed reports whether a table of contents names the section.
func Listed(s document.Section) bool {
	return s.Heading() != "" && s.Role != document.RoleContents
}

// Contents returns a document's sections as nested ordered lists of links, each
// to an anchor of the page at path; "" if it has no headings.
func Contents(d *document.Document, path string) template.HTML {
	var (
		m    markup
		open []int // the depth of the latest item of each open list
	)
	for i, s := range d.Sections {
		if !Listed(s) {
			continue
		}
		for len(open) > 1 && open[len(open)-2] >= s.Depth {
			m.raw("</li></ol>")
			open = open[:len(open)-1]
		}
		if len(open) == 0 || open[len(open)-1] < s.Depth {
			m.raw("<ol>")
			open = append(open, s.Depth)
		} else {
			m.raw("</li>\n")
			open[len(open)-1] = s.Depth
		}
		m.printf(`<li><a href="%s">`, path+Fragment(d.SectionRef(i)))
		if s.Number != "" {
			m.printf(`<span class="number">%s</span> `, s.Number)
		}
		m.printf("%s</a>", s.Title)
	}
	for range open {
		m.raw("</li></ol>")
	}
	return m.take()
}
