package tools

import (
	"fmt"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// An evidence is the line that shows one successor, statement, amendment or mention.
type evidence string

// Text implements Result.
func (e evidence) Text() string { return string(e) }

// keepPage renders the answer, and cuts its lists to the page.
func (r *CurrentResult) keepPage(paging Paging) (err error) {
	r.headline = titled(r.Ref.String(), r.Title, "", "") + ": " + joinSome("; ", string(r.Verdict), r.reason())
	r.evidence, r.Page, err = paginateSlice(paging, r.header(), r.allEvidence())
	if err != nil {
		return err
	}
	if room := paging.room(r.Text()); room < 0 && len(r.evidence) == 1 {
		r.evidence[0] = evidence(clip(string(r.evidence[0]), max(chars(string(r.evidence[0]))+room-1, 60)))
	}
	w := window{paging.Offset, paging.Offset + len(r.evidence)}
	r.Successors = within(&w, r.Successors)
	r.Statements = within(&w, r.Statements)
	r.Amendments = within(&w, r.Amendments)
	r.Mentions = within(&w, r.Mentions)
	return nil
}

// A window is a page of several lists in a row, counted from the start of the next list.
type window struct{ start, end int }

// within returns the part of the next list that is on the page.
func within[T any](w *window, list []T) []T {
	part := list[min(max(w.start, 0), len(list)):min(max(w.end, 0), len(list))]
	w.start -= len(list)
	w.end -= len(list)
	return part
}

func (r *CurrentResult) reason() string {
	var inferred []string
	for _, m := range r.Mentions {
		if m.Tie == succession.ByLikeness {
			inferred = lists.AppendNew(inferred, m.Ref.Doc)
		}
	}
	switch lostIn := some(r.LostIn, 12); {
	case ref.IsSeries(r.Ref.Doc):
		return ""
	case r.Verdict == succession.Current && r.Ref.Whole():
		return "no RFC obsoletes or updates it"
	case r.Verdict == succession.Current && len(r.Checked) > 0:
		return "no change to it was found in " + some(r.Checked, 30)
	case r.Verdict == succession.Current && len(r.Unread) == 0:
		return "no RFC obsoletes or updates " + r.Ref.Doc
	case len(r.RetiredBy) > 0:
		return "retired by " + some(r.RetiredBy, 12) + ", with no successor"
	case lostIn == "" && r.Verdict == succession.Unsure && len(inferred) > 0:
		return "perhaps changed by " + some(inferred, 3) + " (inferred from the text; no update says so)"
	case lostIn == "":
		return ""
	case r.Verdict == succession.Unsure:
		return "no clear successor in " + lostIn
	case len(r.Statements) == 0:
		return "no section like it in " + lostIn + ", though no sentence was found that says it was dropped"
	default:
		return "no section like it in " + lostIn
	}
}

func (r *CurrentResult) allEvidence() (all []evidence) {
	for i, s := range r.Successors {
		label := "now "
		if r.Verdict == succession.Unsure {
			label = "perhaps "
		} else if i > 0 && !s.Ref.Whole() {
			label = "also "
		}
		all = append(all, evidence(label+joinSome(": ", titled(s.Ref.String(), s.Title, "", ""), r.likeness(s))))
	}
	for _, s := range r.Statements {
		all = append(all, evidence(statementText(s)))
	}
	for _, list := range [][]succession.Amendment{r.Amendments, r.Mentions} {
		for _, a := range list {
			all = append(all, evidence(r.amendmentText(a)))
		}
	}
	return all
}

func (r *CurrentResult) likeness(s succession.Successor) string {
	var parts []string
	if s.Title != "" && !s.Ref.Whole() && ref.Slug(s.Title) == ref.Slug(r.Title) {
		parts = append(parts, "same title")
	}
	if s.Similarity > 0 {
		parts = append(parts, fmt.Sprintf("%d%% of the wording kept, vocabulary %d%% alike", s.Kept, s.Similarity))
	}
	if len(s.Via) > 0 {
		parts = append(parts, "via "+some(refTexts(s.Via), 5))
	}
	return strings.Join(parts, ", ")
}

func statementText(s succession.Statement) string {
	return fmt.Sprintf("%s says: %s", s.Ref, clip(s.Sentence, 400))
}

func (r *CurrentResult) amendmentText(a succession.Amendment) string {
	text, sentence := "changed by ", clip(a.Sentence, 300)
	switch a.Tie {
	case succession.ByCitation:
		text, sentence = "cited, perhaps without change, by ", clip(a.Sentence, 200)
	case succession.ByLikeness:
		text = "perhaps changed (inferred) by "
	case succession.ByCatalog:
		text = "updated by "
	case succession.ByHeading:
		sentence = "" // it is the title
	case succession.ByQuotation:
		sentence = "quotes " + clip(a.Sentence, 200)
	}
	if a.Amends != r.Ref {
		text = a.Amends.String() + " " + text
	}
	text += titled(a.Ref.String(), a.Title, "", "")
	if a.Obsolete {
		text += " (itself obsolete)"
	}
	return joinSome(": ", text, sentence)
}

func (r *CurrentResult) header() string { return joinLines(r.headline, noteLines(r.Notes)) }

// Text implements Result.
func (r *CurrentResult) Text() string { return listText(r.header(), r.evidence, r.Page) }
