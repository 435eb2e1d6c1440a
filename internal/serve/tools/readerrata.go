package tools

import (
	"fmt"
	"strconv"
	"strings"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
)

// placedErratum is an erratum at one of its places.
type placedErratum struct {
	errata.Placed
	place errata.Place
}

// verifiedIn returns each verified erratum at each of its places in span.
func verifiedIn(all []errata.Placed, span document.Span) []placedErratum {
	var found []placedErratum
	for _, e := range all {
		for _, place := range e.Places {
			if e.Status == record.Verified && place.Span().Overlaps(span) {
				found = append(found, placedErratum{e, place})
			}
		}
	}
	return found
}

// errataNotes counts the errata that are not shown beside the passage's text.
func errataNotes(p shelf.Passage, all []errata.Placed) []string {
	if p.Ref.Whole() {
		if len(all) == 0 {
			return nil
		}
		return []string{fmt.Sprintf("errata on %s: %s", p.Record.Doc, countErrata(all))}
	}
	var (
		notes, unplaced []string
		others          []errata.Placed
	)
	for _, e := range all {
		if _, here := e.In(p.Span); here && e.Status != record.Verified {
			others = append(others, e)
		} else if len(e.Places) == 0 && e.Status == record.Verified {
			unplaced = append(unplaced, strconv.Itoa(e.ID))
		}
	}
	if len(others) > 0 {
		notes = append(notes, fmt.Sprintf("other errata here, not shown: %s", countErrata(others)))
	}
	if len(unplaced) > 0 {
		notes = append(notes, fmt.Sprintf("verified errata on %s as a whole, which may apply here: %s", p.Record.Doc, some(unplaced, 10)))
	}
	return notes
}

// note renders a verified erratum to stand below the text that it corrects, in about size characters.
func (e Erratum) note(size int) string {
	head := fmt.Sprintf("Verified erratum %d (%s) on %s", e.ID, strings.ToLower(e.Type), e.Ref)
	original, corrected := document.Squeeze(e.Original), document.Squeeze(e.Corrected)
	room := size - chars(head)
	switch {
	case room < 120:
		return head + "; see errata"
	case corrected == "" || corrected == original: // a deletion, a remark, or a change of layout
		return joinSome("\n  ", head, field("says", clipNote(original, room/2)), field("note", clipNote(document.Squeeze(e.Notes), room/2)), "see errata")
	case chars(original, corrected) <= min(room, shortErratum):
		return joinSome("\n  ", head, field("says", original), field("should say", corrected))
	}
	change := worddiff.Text(worddiff.Elide(worddiff.Diff(original, corrected), 5))
	switch {
	case len(change) > len(corrected): // rewritten: the diff would say less
		change = ""
	case chars(change, corrected) > room:
		corrected = ""
	}
	return joinSome("\n  ", head, field("changes", clipNote(change, room)), field("should say", clipNote(corrected, room)))
}

// shortErratum is the length up to which a reader sees the change without a diff.
const shortErratum = 300

func clipNote(text string, limit int) string {
	const cut = " (cut; see errata)"
	if chars(text) <= limit {
		return text
	}
	return clip(text, limit-len(cut)) + cut
}
