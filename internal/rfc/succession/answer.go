// Package succession says whether a section still holds: which sections of current
// documents succeed it, and which passages of updating documents amend it.
//
// A Run traces the obsolete sections, and an Original ties the updates, while the library is
// built. Package standing judges by what they found.
// Scores are integers, and no float is added to a product, so that every
// processor stores the same rows.
package succession

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/ref"
)

// A Verdict says how a document or section stands today.
type Verdict string

// The verdicts. Current and Updated are for current documents, Moved and Dropped for obsolete ones.
const (
	Current Verdict = "current" // its updates, if any, were read, and none seems to change it
	Updated Verdict = "updated"
	Moved   Verdict = "moved"
	Dropped Verdict = "dropped"
	Unsure  Verdict = "unsure" // in a current document: an update seems to change it, or could not be read
)

// A Successor is a current document, or a section of one, with the evidence for it.
type Successor struct {
	Ref   ref.Ref `json:"ref"`
	Title string  `json:"title"`
	// Kept is the percentage of the old section's wording that the successor has.
	Kept int `json:"kept"`
	// Similarity is the likeness of their vocabularies, in percent.
	Similarity int `json:"similarity"`
	// Via is the obsolete sections that held the text in between, oldest first.
	Via []ref.Ref `json:"via"`
}

// A Tie is what connects a passage of an updating document to a section of the updated one.
type Tie string

// The ties.
const (
	ByHeading     Tie = "heading"     // the passage's heading names the section
	ByWording     Tie = "wording"     // it cites the section in words of change
	ByQuotation   Tie = "quotation"   // it quotes the section's text in order to change it
	ByDescription Tie = "description" // it says that it changes the document, in words that fit this section alone
	ByCitation    Tie = "citation"    // it only cites the section, and may change nothing
	ByLikeness    Tie = "likeness"    // it treats the section's subject: the change is inferred
	ByCatalog     Tie = "catalog"     // one whole document updates another
)

// Stated reports whether the updating document itself says that it changes the section.
func (t Tie) Stated() bool { return t != ByCitation && t != ByLikeness }

// An Amendment is a passage of an updating document.
type Amendment struct {
	Ref      ref.Ref `json:"ref"`
	Title    string  `json:"title"`
	Amends   ref.Ref `json:"amends"`
	Tie      Tie     `json:"tie"`
	Sentence string  `json:"sentence"`
	Obsolete bool    `json:"obsolete"` // the updating document is
}

// A Statement is a sentence in which a later document speaks of an older section.
type Statement struct {
	Ref      ref.Ref `json:"ref"`
	Sentence string  `json:"sentence"`
}

// An Answer is all that is known of how a document or section stands.
type Answer struct {
	Verdict Verdict `json:"verdict"`
	// Successors are best first. If the verdict is Unsure, they are only the nearest candidates.
	Successors []Successor `json:"successors"`
	// Amendments change the section, one around or inside it, one on the way to a successor, or a successor.
	Amendments []Amendment `json:"amendments"`
	// Mentions are passages of updating documents that seem to change the section, and then those that only cite it.
	Mentions   []Amendment `json:"mentions"`
	Statements []Statement `json:"statements"`
	// LostIn is the documents in which the trail of a dropped or unsure section ends.
	LostIn []string `json:"lost_in"`
	// Untied is the documents that update the section's own, or its first successor's,
	// in ways that could be tied to no section. They may change this one.
	Untied []string `json:"untied"`
	// Unread is those of Untied that were not compared with it, for want of a text.
	Unread []string `json:"unread"`
	// Checked is the updating documents whose texts were compared with the section, or with its first successor.
	Checked []string `json:"checked"`
	// RetiredBy is the documents that ended this one and put nothing in its place. The verdict is then Dropped.
	RetiredBy []string `json:"retired_by"`
}

// Clone returns an answer whose lists can be changed without changing those of a.
func (a Answer) Clone() Answer {
	a.Successors = slices.Clone(a.Successors)
	a.Amendments = slices.Clone(a.Amendments)
	a.Mentions = slices.Clone(a.Mentions)
	a.Statements = slices.Clone(a.Statements)
	for _, docs := range []*[]string{&a.LostIn, &a.Untied, &a.Unread, &a.Checked, &a.RetiredBy} {
		*docs = slices.Clone(*docs)
	}
	return a
}

// SureSuccessor returns the one place to which a citation could be moved unread.
// There is none for what was split, or rewritten so far that the match is a judgement.
func (a Answer) SureSuccessor() (ref.Ref, bool) {
	const (
		nearlyAllKept = 75 // percent of the wording
		muchKept      = 30
		muchAlike     = 70 // percent of the vocabulary
	)
	if a.Verdict != Moved || len(a.Successors) == 0 {
		return ref.Ref{}, false
	}
	first := a.Successors[0]
	undivided := len(a.Successors) == 1 || first.Kept >= nearlyAllKept
	recognisable := first.Ref.Whole() || first.Kept >= muchKept || first.Similarity >= muchAlike
	if !undivided || !recognisable {
		return ref.Ref{}, false
	}
	return first.Ref, true
}

// NewAnswer returns an answer whose lists are empty, and so not null in JSON.
func NewAnswer(verdict Verdict) Answer {
	return Answer{
		Verdict: verdict, Successors: []Successor{}, Amendments: []Amendment{}, Mentions: []Amendment{}, Statements: []Statement{},
		LostIn: []string{}, Untied: []string{}, Unread: []string{}, Checked: []string{}, RetiredBy: []string{},
	}
}

// A Gist is the gist of an Answer, to show beside a section.
type Gist struct {
	Verdict    Verdict   `json:"verdict"`
	Stated     bool      `json:"stated,omitempty"` // a later document speaks of its removal
	Successors []ref.Ref `json:"successors,omitempty"`
	Amendments []ref.Ref `json:"amendments,omitempty"` // the passages that say that they change it
	Inferred   []ref.Ref `json:"inferred,omitempty"`   // those that seem to
}

// AddPassage notes a passage of an update. The stated ones must come first.
func (m *Gist) AddPassage(passage ref.Ref, tie Tie) {
	sameUpdate := func(r ref.Ref) bool { return r.Doc == passage.Doc }
	switch {
	case tie.Stated():
		m.Amendments = lists.AppendNew(m.Amendments, passage)
		m.Verdict = cmp.Or(m.Verdict, Updated)
	case tie == ByLikeness && !slices.ContainsFunc(m.Inferred, sameUpdate) && !slices.ContainsFunc(m.Amendments, sameUpdate):
		m.Inferred = append(m.Inferred, passage)
		m.Verdict = cmp.Or(m.Verdict, Unsure)
	}
}

// GistOf returns the gist of the answer about a section. Its amendments are those of that section's document.
func (a Answer) GistOf(section ref.Ref) Gist {
	m := Gist{Verdict: a.Verdict, Stated: len(a.Statements) > 0}
	for _, s := range a.Successors {
		m.Successors = append(m.Successors, s.Ref)
	}
	for _, amendment := range slices.Concat(a.Amendments, a.Mentions) {
		if amendment.Amends.Doc == section.Doc {
			m.AddPassage(amendment.Ref, amendment.Tie)
		}
	}
	return m
}

// String says "now RFC9110§15.5.1", "changed by RFC7983§7" or "dropped"; "" if there is nothing to say.
func (m Gist) String() string {
	var parts []string
	switch {
	case m.Verdict == Moved:
		parts = append(parts, "now "+fewRefs(m.Successors))
	case m.Verdict == Dropped && m.Stated:
		parts = append(parts, "dropped")
	case m.Verdict == Dropped:
		parts = append(parts, "apparently dropped")
	case m.Verdict == Unsure && len(m.Successors) > 0:
		parts = append(parts, "perhaps now "+m.Successors[0].String())
	}
	if len(m.Amendments) > 0 {
		parts = append(parts, "changed by "+fewRefs(m.Amendments))
	}
	if len(m.Inferred) > 0 {
		parts = append(parts, "perhaps changed by "+fewRefs(m.Inferred))
	}
	return strings.Join(parts, "; ")
}

func fewRefs(refs []ref.Ref) string {
	const most = 3
	if len(refs) > most {
		return ref.Join(refs[:most], ", ") + " and more"
	}
	return ref.Join(refs, ", ")
}
