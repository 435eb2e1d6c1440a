package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/requirement"
)

// A Rule is a requirement, with what has touched it since it was published.
type Rule struct {
	requirement.Requirement
	// ChangedBy holds the sections of updates that say that they change its paragraph, and "erratum N" for a verified one.
	ChangedBy []string `json:"changed_by"`
	// PerhapsChangedBy holds those that seem to, or that change its section without saying where.
	PerhapsChangedBy []string `json:"perhaps_changed_by,omitempty"`
	// Inferred marks a rule of an update that only seems to concern the section that was asked for.
	Inferred bool `json:"inferred,omitempty"`
}

func rulesOf(d *document.Document, found []requirement.Requirement, changes []standing.Change, all []errata.Placed) []Rule {
	rules := make([]Rule, len(found))
	for i, req := range found {
		stated, perhaps := standing.ChangedBy(changes, d, req.Own)
		rules[i] = Rule{Requirement: req, ChangedBy: orEmpty(refTexts(stated)), PerhapsChangedBy: refTexts(perhaps)}
		for _, e := range verifiedIn(all, req.Own) {
			rules[i].ChangedBy = lists.AppendNew(rules[i].ChangedBy, fmt.Sprint("erratum ", e.ID))
		}
	}
	return rules
}

// A ruleText is a rule as the amended view shows it.
type ruleText struct{ rule Rule }

// Text implements Result. It starts with the blank line that sets rules apart.
func (t ruleText) Text() string {
	notes := []string{field("changed by", t.rule.ChangedBy...), field("perhaps changed by", t.rule.PerhapsChangedBy...)}
	if t.rule.Inferred {
		notes = append(notes, "that this rule concerns the section is inferred")
	}
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	return "\n" + joinLines(requirementText(t.rule.Ref.Doc, t.rule.Requirement, ""), noteLines(notes))
}

// fillAmended makes r a page of the passage's rules, followed by those that its updates add.
func (r *ReadResult) fillAmended(ctx context.Context, v *shelf.View, p shelf.Passage, in ReadInput) error {
	additions, err := standing.AdditionsTo(ctx, v, p)
	if err != nil {
		return err
	}
	var (
		all     []ruleText
		sources []string
		found   []requirement.Requirement // before the filters
	)
	seen := map[ruleKey]bool{}
	for i, source := range slices.Concat([]standing.Addition{{Passage: p}}, additions.Passages) {
		requirements, notes := requirementsOf(source.Passage)
		if i == 0 {
			r.warnings = append(r.warnings, notes...)
		}
		requirements = slices.DeleteFunc(requirements, func(req requirement.Requirement) bool {
			return seen[keyOf(req)] || i > 0 && standing.OnlyQuotes(source.Document, req, found)
		})
		for _, req := range requirements {
			seen[keyOf(req)] = true
		}
		found = append(found, requirements...)
		// A role is checked against the document that was asked for: an update need not name it.
		kept, err := filterRequirements(p.Document, requirements, in)
		if err != nil {
			return err
		}
		rules, err := rulesOfSource(ctx, v, source, kept)
		if err != nil {
			return err
		}
		all = append(all, rules...)
		if i > 0 && len(rules) > 0 {
			sources = append(sources, fmt.Sprintf("%s (%d)", source.Ref, len(rules)))
		}
	}
	r.warnings = append(r.warnings, additionNotes(additions, sources)...)
	if len(all) < len(found) {
		r.warnings = append(r.warnings, filterNote(len(all), len(found), in))
	}

	r.Lines = p.Pair()
	shown, page, err := paginateSlice(in.Paging, r.header()+"\n", all)
	r.Total = page.Total
	r.NextOffset = page.NextOffset
	r.Requirements = make([]Rule, len(shown))
	var texts []string
	for i, t := range shown {
		r.Requirements[i] = t.rule
		texts = append(texts, requirementText(t.rule.Ref.Doc, t.rule.Requirement, ""))
	}
	r.Content = strings.Join(texts, "\n\n")
	r.body = strings.TrimPrefix(listText("", shown, page), "\n")
	return err
}

// A ruleKey tells a requirement from all others: passages of one update may overlap.
type ruleKey struct {
	doc  string
	core document.Span
	body string
}

func keyOf(req requirement.Requirement) ruleKey { return ruleKey{req.Ref.Doc, req.Core, req.Body} }

func rulesOfSource(ctx context.Context, v *shelf.View, source standing.Addition, kept []requirement.Requirement) ([]ruleText, error) {
	if len(kept) == 0 {
		return nil, nil
	}
	changes, err := standing.Changes(ctx, v, source.Ref.Doc, source.Span)
	if err != nil {
		return nil, err
	}
	all, err := v.Errata(ctx, source.Ref.Doc)
	var texts []ruleText
	for _, rule := range rulesOf(source.Document, kept, changes, all) {
		rule.Inferred = source.Inferred
		texts = append(texts, ruleText{rule})
	}
	return texts, err
}

func additionNotes(additions standing.Additions, sources []string) []string {
	notes := []string{"as amended: no update adds a rule here"}
	if len(sources) > 0 {
		notes[0] = "as amended: its own rules, then those of " + some(sources, 20) + "; a rule marked changed may no longer hold as written"
	}
	if len(additions.Obsolete) > 0 {
		notes = append(notes, "obsolete updates, left out: "+some(additions.Obsolete, 12))
	}
	if len(additions.Unread) > 0 {
		notes = append(notes, "updates left out for want of their texts: "+some(additions.Unread, 12))
	}
	return notes
}
