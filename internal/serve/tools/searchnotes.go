package tools

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/search"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// searchNotes says what a reader of the hits should know of the search as a whole.
func searchNotes(ctx context.Context, v *shelf.View, in SearchInput, found *search.Result) ([]string, error) {
	notes := []string{}
	if found.Weak && len(found.Hits) > 0 {
		notes = append(notes, weakNote(found.Unusual, len(in.Also) > 0))
	}
	if found.Corrected != "" {
		notes = append(notes, fmt.Sprintf("spelling repaired: searched for %q; mode exact takes the words as typed", clip(found.Corrected, 200)))
	}
	for _, err := range found.Missing {
		notes = append(notes, err.Error())
	}
	for _, r := range found.Replaced {
		note, err := replacedNote(ctx, v, r)
		if err != nil {
			return nil, err
		}
		notes = append(notes, note)
	}
	if found.Hidden.Doc != "" {
		direct, current, err := successorsOf(ctx, v, found.Hidden.Doc)
		if err != nil {
			return nil, err
		}
		notes = append(notes, fmt.Sprintf("%s would come first, but %s is %s; include_obsolete shows it", found.Hidden, found.Hidden.Doc, obsoletedBy(direct, current)))
	}
	if string(found.Mode) != in.Mode {
		notes = append(notes, "keyword-only library: ranked without vectors")
	}
	if v.Main.Status.WithText == 0 && in.Scope == "sections" {
		notes = append(notes, "this library has the catalog only: titles, keywords and abstracts were searched")
	}
	return notes, nil
}

// weakNote says that the search is lost, and what to try.
func weakNote(unusual []string, rephrased bool) string {
	note := "weak: these hits may not hold the answer"
	if len(unusual) > 0 {
		quoted := make([]string, len(unusual))
		for i, word := range unusual {
			quoted[i] = strconv.Quote(word)
		}
		note += "; RFCs hardly use " + strings.Join(quoted, ", ")
	}
	if rephrased {
		return note + ". Try other terms, or find the RFC with scope documents and search in it"
	}
	return note + ". Name the protocol, and try the terms that an RFC would use, as the query or as also"
}

// replacedNote says why the first hit is not what the query names.
func replacedNote(ctx context.Context, v *shelf.View, r search.Replacement) (string, error) {
	if ref.IsDraft(r.Named.Doc) {
		return fmt.Sprintf("%s was published as %s", r.Named.Doc, r.Today), nil
	}
	direct, current, err := successorsOf(ctx, v, r.Named.Doc)
	return fmt.Sprintf("%s is %s, so today's text leads: %s. The old text is %s", r.Named.Doc, obsoletedBy(direct, current), r.Today, r.Named), err
}

// obsoletedBy names the successors of a document, and theirs if they are obsolete too.
func obsoletedBy(direct, current []string) string {
	text := "obsoleted by " + some(direct, 8)
	if now := some(current, 8); now != "" && now != some(direct, 8) {
		text += "; now " + now
	}
	return text
}

// Bounds on the notes of one paragraph of a hit.
const (
	paragraphNoteSize = 600
	maxParagraphNotes = 3 // of each kind
)

// annotate gives a hit that has whole paragraphs the errata and amendments on each.
func (hit *Hit) annotate(ctx context.Context, v *shelf.View, found search.Hit) (err error) {
	notesOn := func(lines document.Span) ([]string, error) {
		notes := paragraphErrata(hit.Doc, found.Errata, lines)
		if hit.Currency == nil {
			return notes, nil
		}
		changes, err := standing.Changes(ctx, v, hit.Doc, lines)
		for _, change := range changes[:min(len(changes), maxParagraphNotes)] {
			notes = append(notes, amendmentNote(change))
		}
		return notes, err
	}
	hit.Notes, err = notesOn(found.Lines)
	if err != nil {
		return err
	}
	said := slices.Clone(hit.Notes) // an erratum on the whole section is on each of its paragraphs
	for _, near := range found.Nearby {
		notes, err := notesOn(near.Lines)
		if err != nil {
			return err
		}
		notes = slices.DeleteFunc(notes, func(note string) bool { return slices.Contains(said, note) })
		said = append(said, notes...)
		hit.Nearby = append(hit.Nearby, Paragraph{Ref: near.Paragraph, Lines: near.Lines.Pair(), Text: near.Text, Notes: notes})
	}
	return nil
}

// paragraphErrata shows the first verified errata on some lines, and names the others that were not rejected.
func paragraphErrata(doc string, reports []errata.Placed, lines document.Span) (notes []string) {
	var others []string
	for _, e := range reports {
		place, here := e.In(lines)
		switch {
		case !here || e.Status == record.Rejected:
		case e.Status == record.Verified && len(notes) < maxParagraphNotes:
			notes = append(notes, erratumAt(doc, e, place).note(paragraphNoteSize))
		default:
			others = append(others, fmt.Sprintf("%d (%s)", e.ID, strings.ToLower(e.Status)))
		}
	}
	if len(others) > 0 {
		notes = append(notes, "errata here, not shown: "+some(others, 5))
	}
	return notes
}

func amendmentNote(change standing.Change) string {
	verb := "Changed"
	if !change.Tie.Stated() {
		verb = "Perhaps changed"
	}
	return joinSome(": ", fmt.Sprintf("%s by %s", verb, change.TextRef), clip(change.Text, paragraphNoteSize))
}
