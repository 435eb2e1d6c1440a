package tools

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/grammar"
)

// A Mismatch says where a text stops matching a rule.
type Mismatch struct {
	Offset   int      `json:"offset"`   // in bytes, from 0: the first that no reading of the text gets past
	Found    string   `json:"found"`    // the text from there on, cut short
	Expected []string `json:"expected"` // terminals, core rules, or "the end of the text"
	// Undecided names the rules, in prose or missing, under which the text might match after all.
	Undecided []string `json:"undecided"`
}

// match tests a text, which may be nil, against the first of the rules.
func (r *GrammarResult) match(ctx context.Context, rules []grammar.Rule, text *string) error {
	const shownBytes = 40
	switch {
	case text == nil, *text == "" && r.Rule == "": // some clients send "" for each argument that they leave out
		return nil
	case r.Rule == "":
		return fault.Hint(fault.New(fault.Usage, "match needs a rule"), "name one after the ref, such as %s", rules[0].Name)
	}
	outcome, err := grammar.Match(ctx, rules, *text)
	if err != nil {
		return err
	}
	r.Matches = &outcome.Matches
	if !outcome.Matches {
		rest := (*text)[outcome.Offset:]
		found := strings.ToValidUTF8(rest[:min(len(rest), shownBytes)], "")
		r.Mismatch = &Mismatch{outcome.Offset, found, orEmpty(outcome.Expected), orEmpty(outcome.Undecided)}
	}
	return nil
}

func (r *GrammarResult) matchText() string {
	const shownTerminals = 24
	rule := r.Rule + " of " + r.Ref.String()
	m := r.Mismatch
	if m == nil {
		return joinLines("matches "+rule, noteLines(r.Notes))
	}
	verdict := "does not match " + rule
	if len(m.Undecided) > 0 {
		verdict = fmt.Sprintf("cannot tell for %s: that depends on %s, which no ABNF defines", rule, some(m.Undecided, 8))
	}
	stop := fmt.Sprintf("stops at offset %d, before %q", m.Offset, m.Found)
	if m.Found == "" {
		stop = fmt.Sprintf("stops at the end of the text, offset %d", m.Offset)
	}
	return joinLines(verdict, stop, field("expected", some(m.Expected, shownTerminals)), noteLines(r.Notes))
}
