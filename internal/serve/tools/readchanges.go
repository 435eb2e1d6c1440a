package tools

import (
	"slices"

	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A ReadChange is the text of an update that changes a paragraph of the page, or seems to.
type ReadChange struct {
	Ref      ref.Ref        `json:"ref"`    // the paragraph of the update
	Amends   ref.Ref        `json:"amends"` // the paragraph that it is shown beside
	Tie      succession.Tie `json:"tie"`
	Inferred bool           `json:"inferred"` // the update does not say that it changes this section
	Obsolete bool           `json:"obsolete"` // the update is
	Text     string         `json:"text"`
}

// The most characters of an update that stand beside a paragraph. Its ref leads to the rest.
const (
	longestStated   = 1500
	longestInferred = 400
)

// mostInferred is how many guesses stand in one section. The note above the page, and current, have the others.
const mostInferred = 2

// changesToShow leaves out the weaker guesses, and those from obsolete updates.
func changesToShow(all []standing.Change) []standing.Change {
	inferred := map[ref.Ref][]int{} // the scores, by section
	for _, c := range all {
		if !c.Tie.Stated() && !c.Obsolete {
			inferred[c.Amends] = append(inferred[c.Amends], c.Score)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(c standing.Change) bool {
		better := 0
		for _, score := range inferred[c.Amends] {
			if score > c.Score {
				better++
			}
		}
		return !c.Tie.Stated() && (c.Obsolete || better >= mostInferred)
	})
}

func readChange(d *document.Document, c standing.Change) ReadChange {
	return ReadChange{Ref: c.TextRef, Amends: d.RefAt(c.Paragraph.First), Tie: c.Tie, Inferred: !c.Tie.Stated(), Obsolete: c.Obsolete, Text: c.Text}
}

// note renders a change to stand below the text that it changes, in about size characters.
func (c ReadChange) note(size int) string {
	const tooLittle = 60 // characters of text to be worth showing
	head := "Changed by " + c.Ref.String()
	longest := longestStated
	if c.Inferred {
		head = "Perhaps changed (inferred) by " + c.Ref.String()
		longest = longestInferred
	}
	if c.Obsolete {
		head += " (itself obsolete)"
	}
	room := min(size-chars(head), longest)
	if room < tooLittle {
		return head
	}
	return head + ": " + clip(c.Text, room)
}
