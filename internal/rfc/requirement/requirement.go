// Package requirement finds what a document requires: the sentences that use the
// keywords of BCP 14, each with the words around it that it cannot do without.
package requirement

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A Requirement is a sentence with one or more keywords, or such a row of a table.
type Requirement struct {
	Ref    ref.Ref `json:"ref"`    // the paragraph of the sentence
	Levels []Level `json:"levels"` // of the sentence and its list, each once, in order of use
	// Text is Lead, then Body. Each sentence or list item is on one line.
	Text  string `json:"text"`
	Lines [2]int `json:"lines"` // of Text
	// LowerCase says that none of its keywords is in capitals, so Levels are only what its words suggest.
	LowerCase bool `json:"lower_case,omitempty"`

	// Lead is what comes before the sentence and governs it, in order: the lead-in of
	// its list, the conditions above it, the term it describes, the sentence it refers to.
	Lead []string `json:"-"`
	// Body is the sentence, and then the list or figure that it introduces.
	Body string `json:"-"`
	// Own is the lines of Body, and Core those from its first keyword to its last, or to the end of its list.
	Own, Core document.Span `json:"-"`
	// Rest is the lines of a list that was too long to be part of Body; its requirements stand on their own.
	Rest document.Span `json:"-"`
}

// Find returns, in order, the requirements whose keywords or lists lie in span.
func Find(d *document.Document, span document.Span) []Requirement { return find(d, span, false) }

// FindInAnyCase is Find for a document without the capitalised keywords: it also takes "must", "shall" and "should".
func FindInAnyCase(d *document.Document, span document.Span) []Requirement {
	return find(d, span, true)
}

func find(d *document.Document, span document.Span, anyCase bool) (found []Requirement) {
	for i, section := range d.Sections {
		if own := d.Own(i); section.Role.Substantive() && own.Overlaps(span) {
			f := finder{d: d, anyCase: anyCase}
			f.first, f.end = d.BlocksIn(own)
			found = append(found, f.requirements()...)
		}
	}
	return slices.DeleteFunc(found, func(r Requirement) bool { return !r.Core.Overlaps(span) })
}

// A finder reads the blocks of one section.
type finder struct {
	d          *document.Document
	first, end int
	anyCase    bool
}

func (f finder) requirements() (found []Requirement) {
	for i := f.first; i < f.end; i++ {
		if !f.mayHaveKeyword(i) {
			continue
		}
		all, last := f.statements(i), i
		for n, s := range all {
			if len(s.levels) == 0 {
				continue
			}
			r := Requirement{Ref: f.d.BlockRef(i), Body: s.text, Own: s.Span, Core: s.core, Lines: s.Pair()}
			r.addLevels(s.levels)
			for _, lead := range f.lead(i, all[:n+1]) {
				r.Lead, r.Lines[0] = append(r.Lead, lead.text), min(r.Lines[0], lead.First)
			}
			if n == len(all)-1 {
				last = f.attach(&r, i)
			}
			r.LowerCase = f.anyCase && len(Keywords(r.Body)) == 0
			r.Text = strings.Join(slices.Concat(r.Lead, []string{r.Body}), "\n")
			found = append(found, r)
		}
		i = last
	}
	return found
}

// mayHaveKeyword spares most blocks the work of being read.
func (f finder) mayHaveKeyword(i int) bool {
	for _, line := range f.d.Content(f.d.Blocks[i].Span) {
		if len(keywords(line, f.anyCase)) > 0 {
			return true
		}
	}
	return false
}

func (r *Requirement) addLevels(levels []Level) {
	for _, level := range levels {
		if !slices.Contains(r.Levels, level) {
			r.Levels = append(r.Levels, level)
		}
	}
}

// longestList is the most bytes that a requirement takes along from the blocks below it.
const longestList = 5000

// attach adds to r, which ends block i, the blocks that it introduces. It returns the last block that r now holds.
func (f finder) attach(r *Requirement, i int) int {
	end := f.introduced(i)
	if end == i+1 {
		return i
	}
	span := document.Span{First: f.d.Blocks[i+1].First, Last: f.d.Blocks[end-1].Last}
	var list strings.Builder
	for j := i + 1; j < end; j++ {
		list.WriteString("\n" + f.item(j, i+1))
		if list.Len() > longestList {
			r.Rest = span
			return i
		}
	}
	for j := i + 1; j < end; j++ {
		for _, s := range f.statements(j) {
			r.addLevels(s.levels)
		}
	}
	r.Body += list.String()
	r.Own.Last = span.Last
	r.Core.Last = span.Last
	r.Lines[1] = span.Last
	return end - 1
}
