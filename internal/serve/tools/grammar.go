package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/code"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/grammar"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func grammarTool() *Tool {
	return define(Tool{
		Name:        "grammar",
		Summary:     "print an ABNF rule with all the rules that it needs",
		Description: "An ABNF rule with all it needs from any RFC, cited, with errata and updates. With match, tests a text against it.",
		Examples: []string{
			"a file for an ABNF parser", "rfc-serve grammar RFC9110 Content-Type > content-type.abnf",
			"all rules of a section", "rfc-serve grammar RFC3986§3.2",
			"test a text", "rfc-serve grammar RFC3986 URI --match 'http://a/%zz'",
		},
	}, closeGrammar)
}

// GrammarInput is the arguments of grammar.
type GrammarInput struct {
	Ref    ref.Ref `json:"ref" operand:"required" help:"an RFC or section"`
	Rule   string  `json:"rule" operand:"optional" help:"default: all"`
	Match  *string `json:"match" help:"a text to test against rule"`
	NoCore bool    `json:"no_core" help:"omit ALPHA, DIGIT and the like"`
	Paging
}

// GrammarResult is a page of a grammar. Its text is ABNF too, with the notes as comments.
type GrammarResult struct {
	Ref  ref.Ref `json:"ref"`
	Rule string  `json:"rule"`
	// ABNF is the page's rules in the notation of RFC 5234, under comments that cite them. Its lines end in "\n".
	ABNF    string        `json:"abnf"`
	Rules   []GrammarRule `json:"rules"`
	Missing []string      `json:"missing"` // names that no document was found to define
	Notes   []string      `json:"notes"`
	// Matches is there if a text was given. It is false also where Mismatch.Undecided says that there is no answer.
	Matches  *bool     `json:"matches,omitempty"`
	Mismatch *Mismatch `json:"mismatch,omitempty"`
	Page
}

// A GrammarRule is a rule with its source.
type GrammarRule struct {
	Name       string    `json:"name"`
	Ref        ref.Ref   `json:"ref"`
	Lines      [2]int    `json:"lines"`
	ABNF       string    `json:"abnf"`
	ExtendedBy []ref.Ref `json:"extended_by,omitempty"` // with "=/"; part of ABNF
	ChangedBy  []ref.Ref `json:"changed_by,omitempty"`  // in RFCs that update its own; not part of ABNF
	Errata     []Erratum `json:"errata,omitempty"`      // unless rejected; not part of ABNF

	cited bool // by the rule above it
}

func closeGrammar(ctx context.Context, v *shelf.View, in GrammarInput) (*GrammarResult, error) {
	p, err := v.Passage(ctx, in.Ref)
	if err != nil {
		return nil, err
	}
	r := &GrammarResult{Ref: p.Ref, Rule: strings.Trim(in.Rule, " <>\"`")}
	g, absent, err := code.Grammar(ctx, v, p, r.Rule)
	if err != nil {
		return nil, err
	}
	if err := r.match(ctx, g.Rules, in.Match); err != nil {
		return nil, err
	}
	if in.NoCore {
		g.Rules = slices.DeleteFunc(g.Rules, grammar.Rule.IsCore)
	}
	rules, notes, err := describeRules(ctx, v, p.Record, g.Rules)
	if err != nil {
		return nil, err
	}
	r.Missing = orEmpty(g.Missing)
	r.Notes = append(notes, g.Notes...)
	r.Total = len(rules)
	if len(absent) > 0 {
		r.Notes = append(r.Notes, "not searched for rules or updates, since the library lacks their text: "+some(absent, 8))
	}
	for i := in.Offset + 1; i < len(rules); i++ {
		rules[i].cited = rules[i].citation() == rules[i-1].citation()
	}
	r.Rules, r.Page, err = paginateSlice(in.Paging, r.header()+"\n; ", rules)
	if err != nil {
		return nil, err
	}
	r.ABNF = strings.TrimPrefix(listText("", r.Rules, Page{}), "\n") + "\n"
	return r, nil
}

// describeRules adds their errata to the rules, and returns the warnings on each document that they come from.
func describeRules(ctx context.Context, v *shelf.View, root *record.Record, all []grammar.Rule) (rules []GrammarRule, notes []string, err error) {
	errataOf := map[string][]errata.Placed{}
	open := func(doc string) error {
		if _, ok := errataOf[doc]; ok {
			return nil
		}
		rec, err := v.Record(ctx, doc)
		if err != nil {
			return err
		}
		warnings, err := documentNotes(ctx, v, rec)
		if doc != root.Doc { // an update that matters is flagged at its rule
			warnings = obsoleteNote(rec, warnings)
		}
		notes = append(notes, warnings...)
		if err == nil {
			errataOf[doc], err = v.Errata(ctx, doc)
		}
		return err
	}
	if err := open(root.Doc); err != nil {
		return nil, nil, err
	}
	for _, rule := range all {
		out := GrammarRule{Name: rule.Name, Ref: rule.Places[0].Ref, Lines: rule.Places[0].Pair(), ABNF: rule.ABNF, ChangedBy: rule.ChangedBy}
		for _, place := range rule.Places[1:] {
			out.ExtendedBy = append(out.ExtendedBy, place.Ref)
		}
		for _, place := range slices.Concat(rule.Places, rule.Copies) {
			if err := open(place.Ref.Doc); err != nil {
				return nil, nil, err
			}
			out.addErrata(errataOf[place.Ref.Doc], place)
		}
		rules = append(rules, out)
	}
	return rules, append(orEmpty(notes), flagNotes(rules)...), nil
}

// addErrata adds the errata that change the rule as it is printed at a place.
func (r *GrammarRule) addErrata(all []errata.Placed, at grammar.Place) {
	for _, e := range all {
		place, here := e.In(at.Span)
		if here && e.Status != record.Rejected && at.IsChanged(e.Original, e.Corrected, place.By == errata.ByQuote) &&
			!slices.ContainsFunc(r.Errata, func(other Erratum) bool { return other.ID == e.ID }) {
			r.Errata = append(r.Errata, erratumAt(at.Ref.Doc, e, place))
		}
	}
}

// flagNotes names the rules that are no longer as printed.
func flagNotes(rules []GrammarRule) (notes []string) {
	var corrected, changed []string
	for _, r := range rules {
		for _, e := range r.Errata {
			if e.Status == record.Verified {
				corrected = append(corrected, fmt.Sprintf("%s (%d)", r.Name, e.ID))
			}
		}
		if len(r.ChangedBy) > 0 {
			changed = append(changed, fmt.Sprintf("%s (%s)", r.Name, r.ChangedBy[0].Doc))
		}
	}
	if len(corrected) > 0 {
		notes = append(notes, "verified errata, not applied here: "+some(corrected, 12))
	}
	if len(changed) > 0 {
		notes = append(notes, "updates, not applied here: "+some(changed, 12))
	}
	return notes
}

// abnfComment makes text a comment that any ABNF parser accepts.
func abnfComment(text string) string {
	if text == "" {
		return ""
	}
	return indent("; ", grammar.ASCII(text))
}

func (r *GrammarResult) header() string {
	title := fmt.Sprintf("%s: %s", joinSome(" of ", r.Rule, r.Ref.String()), progress.Plural(r.Total, "rule"))
	return abnfComment(joinLines(title, noteLines(r.Notes), field("! missing", some(r.Missing, 40))))
}

// Text implements Result.
func (r *GrammarResult) Text() string {
	if r.Matches != nil {
		return r.matchText()
	}
	return joinLines(listText(r.header(), r.Rules, Page{}), abnfComment(r.footer()))
}

// citation names the sections that the rule is from.
func (r GrammarRule) citation() string {
	var sections []string
	for _, at := range append([]ref.Ref{r.Ref}, r.ExtendedBy...) {
		sections = append(sections, ref.Ref{Doc: at.Doc, Section: at.Section}.String())
	}
	return strings.Join(slices.Compact(sections), ", extended in ")
}

// Text implements Result.
func (r GrammarRule) Text() string {
	var citation string
	if !r.cited {
		citation = "\n" + abnfComment(r.citation())
	}
	var notes []string
	for _, e := range r.Errata {
		notes = append(notes, joinSome(": ", fmt.Sprintf("erratum %d (%s) on %s", e.ID, strings.ToLower(e.Status), r.Name), e.change()))
	}
	for _, at := range r.ChangedBy {
		notes = append(notes, fmt.Sprintf("%s is changed by %s", r.Name, at))
	}
	return joinLines(citation, r.ABNF, abnfComment(noteLines(notes)))
}
