package reader

import (
	"fmt"
	"strings"

	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/ref"
)

// citation answers with the text that "Copy citation" copies. Its parameters are ref, where the
// passage starts; to, where it ends if that is elsewhere; and words, what the user selected in it.
func citation(r *request) (reply, error) {
	start, err := r.locateText(r.query.Get("ref"))
	if err != nil {
		return reply{}, err
	}
	end := start
	if r.query.Get("to") != "" {
		end, err = r.locateText(r.query.Get("to"))
		if err != nil {
			return reply{}, err
		}
	}
	d, err := r.view.Document(r.ctx, start.Ref.Doc)
	if err != nil {
		return reply{}, err
	}
	cited := start.Ref
	var quoted string
	if start.span.First > 0 && end.Ref.Doc == d.ID {
		span := document.Span{First: min(start.span.First, end.span.First), Last: max(start.span.Last, end.span.Last)}
		if match, found := findWords(d, span, r.query.Get("words")); found {
			quoted = `"` + match.Words() + `" `
			cited = coveringRef(d, match.Span)
		} else if start.Ref != end.Ref {
			cited = coveringRef(d, span)
		}
	}
	return reply{text: []byte(quoted + citationOf(d, start.Title, cited))}, nil
}

// findWords finds a selection in the text of record, so that what is quoted is the RFC's own words.
// The page's differ where it drops a bullet or joins the lines of a table's cell.
func findWords(d *document.Document, span document.Span, words string) (quote.Match, bool) {
	const leastShare = 50 // percent
	text, selected := quote.NewText(d, span), quote.Parse(words)
	matches := text.Exact(selected)
	if len(matches) == 0 {
		matches = text.Near(selected, leastShare)
	}
	if len(matches) == 0 {
		return quote.Match{}, false
	}
	return matches[0], true
}

// coveringRef returns the smallest paragraph or section that holds all of a span, or else its lines.
func coveringRef(d *document.Document, span document.Span) ref.Ref {
	if block := d.BlockAt(span.First); block >= 0 && span.Last <= d.Blocks[block].Last {
		return d.BlockRef(block)
	}
	for i := d.SectionAt(span.First); i >= 0; i = d.Parent(i) {
		if span.Last <= d.Sections[i].Last {
			return d.SectionRef(i)
		}
	}
	return ref.Ref{Doc: d.ID, First: span.First, Last: span.Last}
}

// citationOf spells a ref as RFCs cite each other, with its official address.
func citationOf(d *document.Document, title string, cited ref.Ref) string {
	parts := []string{render.Name(d.ID), `"` + title + `"`}
	if cited.First > 0 {
		parts = append(parts, fmt.Sprintf("lines %d-%d", cited.First, cited.Last))
	}
	numbered := false
	if i := d.FindSection(cited.Section); cited.Section != "" && i >= 0 {
		section := d.Sections[i]
		numbered = section.Number != ""
		switch {
		case !numbered && section.Title != "":
			parts = append(parts, section.Title)
		case section.Number >= "A":
			parts = append(parts, "Appendix "+section.Number)
		case numbered:
			parts = append(parts, "Section "+section.Number)
		}
	}
	if cited.Paragraph != "" {
		parts = append(parts, "paragraph "+cited.Paragraph)
	}
	// The official page has anchors for paragraphs only where the RFC has XML.
	if !numbered || d.Method != document.MethodXML {
		cited.Paragraph = ""
	}
	return strings.Join(append(parts, "<"+cited.URL()+">"), ", ")
}
