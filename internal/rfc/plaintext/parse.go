// Package plaintext finds the structure of an RFC or draft from its text alone.
//
// Each step reads what the one before left: page furniture is set aside, the
// other lines of text are measured once as rows, headings are chosen among the
// rows, and what lies between them is cut into blocks. Every step takes time
// linear in the text. docs/segmentation.md explains the evidence that each weighs.
package plaintext

import "rfcpipe/internal/rfc/document"

// Parse returns the method, confidence, furniture, sections and blocks of a
// text, given what document.DecodePages returns. It accepts any input.
func Parse(lines []string, formFeeds []int) document.Structure {
	s := document.Structure{Furniture: findFurniture(lines, formFeeds)}
	t := newText(lines, s.Furniture)
	defer t.release()
	contents := t.findContents()
	numbered := t.numberedHeadings(contents)
	headings := t.withUnnumbered(numbered, contents)
	contents.lendNumbers(headings)
	s.Method, s.Confidence = t.judge(headings, contents)
	s.Sections = document.CompleteSections(t.sections(headings, contents), len(lines))
	s.Blocks = t.blocks(&s)
	return s
}
