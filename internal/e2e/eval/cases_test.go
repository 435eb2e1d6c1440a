//go:build corpus

package eval

import (
	"encoding/json"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// A labelled case is one line of any of the case files.
type labelled struct {
	Kind    string
	Query   string
	Also    []string
	Answers []section

	From      section
	To        []section // none if From was dropped
	ChangedBy []section `json:"changed_by"`
}

// A section without a key is a whole RFC.
type section struct {
	RFC int
	Key string `json:"section"`
}

func (s section) String() string { return ref.Ref{Doc: ref.RFC(s.RFC), Section: s.Key}.String() }

// holds takes a subsection or a paragraph for the section itself.
func (s section) holds(got string) bool {
	rest, ok := strings.CutPrefix(got, s.String())
	return ok && (rest == "" || strings.HasPrefix(rest, "§") || strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "¶"))
}

func anyHolds(sections []section, got string) bool {
	return slices.ContainsFunc(sections, func(s section) bool { return s.holds(got) })
}

// An answer is the fields of the tools' JSON that are judged.
type answer struct {
	Verdict                                string
	Hits, Successors, Amendments, Mentions []struct{ Ref, Doc string }
}

// An asker calls a tool.
type asker func(tool string, arguments map[string]any) (answer, error)

func parseAnswer(result any) (a answer, err error) {
	data, err := json.Marshal(result)
	if err != nil {
		return a, err
	}
	return a, json.Unmarshal(data, &a)
}

// A suite is a case file, and the way to judge its cases.
type suite struct {
	name, file string
	judge      func(asker, labelled) (outcome, error)
}

var suites = []suite{
	{"search", "questions.jsonl", judgeSearch},
	{"plain words", "plain-words.jsonl", judgeSearch},
	{"rephrased", "plain-words.jsonl", judgeRephrased},
	{"successors", "successors.jsonl", judgeSuccessor},
	{"dropped", "dropped.jsonl", judgeSuccessor},
	{"amendments", "amendments.jsonl", judgeAmendment},
}

// An outcome says how one case went. The zero outcome is for a case that its suite leaves out.
type outcome struct {
	kind, subject, grade string
}

// grades lists the grades of each kind of case from best to worst.
var grades = []string{
	"first", "top 5", "top 10", "missed", // of a search
	"right", "unsure", "wrong", // of a verdict
}

func judgeSearch(ask asker, c labelled) (outcome, error) {
	return gradeHits(ask, c, map[string]any{"query": c.Query})
}

func judgeRephrased(ask asker, c labelled) (outcome, error) {
	if c.Also == nil {
		return outcome{}, nil
	}
	return gradeHits(ask, c, map[string]any{"query": c.Query, "also": c.Also})
}

// gradeHits counts each document once where the case asks for a document.
func gradeHits(ask asker, c labelled, arguments map[string]any) (outcome, error) {
	arguments["limit"] = "30"
	a, err := ask("search", arguments)
	asksForSection := slices.ContainsFunc(c.Answers, func(s section) bool { return s.Key != "" })
	var ranked []string
	for _, hit := range a.Hits {
		if asksForSection {
			ranked = append(ranked, hit.Ref)
		} else if !slices.Contains(ranked, hit.Doc) {
			ranked = append(ranked, hit.Doc)
		}
	}
	o := outcome{kind: c.Kind, subject: strings.Join(strings.Fields(c.Query), " ")}
	switch rank := 1 + slices.IndexFunc(ranked, func(got string) bool { return anyHolds(c.Answers, got) }); {
	case rank == 0 || rank > 10:
		o.grade = "missed"
	case rank == 1:
		o.grade = "first"
	case rank <= 5:
		o.grade = "top 5"
	default:
		o.grade = "top 10"
	}
	return o, err
}

func judgeSuccessor(ask asker, c labelled) (outcome, error) {
	a, err := ask("current", map[string]any{"ref": c.From.String()})
	o := outcome{kind: "obsolete", subject: c.From.String(), grade: "wrong"}
	movedRightly := a.Verdict == "moved" && len(a.Successors) > 0 && anyHolds(c.To, a.Successors[0].Ref)
	droppedRightly := a.Verdict == "dropped" && len(c.To) == 0
	switch {
	case movedRightly, droppedRightly:
		o.grade = "right"
	case a.Verdict == "unsure":
		o.grade = "unsure"
	}
	return o, err
}

// judgeAmendment calls a changed section's answer right if it warns and shows the change,
// unsure if it only warns, and wrong if it says "current".
func judgeAmendment(ask asker, c labelled) (outcome, error) {
	a, err := ask("current", map[string]any{"ref": c.From.String()})
	o := outcome{kind: "changed", subject: c.From.String(), grade: "unsure"}
	if len(c.ChangedBy) == 0 {
		o.kind = "unchanged"
		switch a.Verdict {
		case "current":
			o.grade = "right"
		case "updated":
			o.grade = "wrong"
		}
		return o, err
	}
	switch {
	case a.Verdict == "current":
		o.grade = "wrong"
	case a.showsOneOf(c.ChangedBy):
		o.grade = "right"
	}
	return o, err
}

// showsOneOf reports whether a changing RFC is among the first three that the answer quotes.
func (a answer) showsOneOf(changers []section) bool {
	const looked = 3
	var shown []string
	for _, passage := range slices.Concat(a.Amendments, a.Mentions) {
		doc, _, _ := strings.Cut(passage.Ref, "§")
		if len(shown) < looked && !slices.Contains(shown, doc) {
			shown = append(shown, doc)
		}
	}
	return slices.ContainsFunc(changers, func(s section) bool { return slices.Contains(shown, ref.RFC(s.RFC)) })
}
