package tools

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// keywordsSince is the date of RFC 2119.
const keywordsSince = "1997-03"

// fillNormative makes r the first page of the passage's requirements.
func (r *ReadResult) fillNormative(p shelf.Passage, all []errata.Placed, in ReadInput) error {
	found, notes := requirementsOf(p)
	kept, err := filterRequirements(p.Document, found, in)
	if err != nil {
		return err
	}
	if len(kept) < len(found) {
		notes = append(notes, filterNote(len(kept), len(found), in))
	}
	r.warnings = slices.Concat(r.warnings, errataOffRequirements(p, all, found), notes)
	r.widen(p)
	units := requirementUnits(p.Document.ID, kept, in.room(r.header(), "", r.footer(), "", "", "", ""))
	r.Requirements = []Rule{}
	if shown := r.fill(p, units, all, in.Size); len(shown) > 0 {
		onPage := slices.DeleteFunc(kept, func(req requirement.Requirement) bool { return req.Core.First > shown[len(shown)-1].Last })
		r.Requirements = rulesOf(p.Document, onPage, r.changes, all)
	}
	return nil
}

// requirementsOf returns the passage's requirements, and what a reader must know to trust the list.
func requirementsOf(p shelf.Passage) (found []requirement.Requirement, notes []string) {
	d := p.Document
	found, convention := requirement.Of(d, p.Span)
	isEarly := p.Record.Date != "" && p.Record.Date < keywordsSince
	const inAnyCase = ` the capitalised keywords of RFC 2119, so this lists its sentences with "must", "shall" or "should" in any case; it may require more in other words`
	switch {
	case convention == requirement.PlainWords && isEarly:
		notes = append(notes, d.ID+" predates"+inAnyCase)
	case convention == requirement.PlainWords:
		notes = append(notes, d.ID+" does not use"+inAnyCase)
	case isEarly:
		notes = append(notes, d.ID+" predates RFC 2119: its capitalised keywords mean what it says they do, and it may require more in lower case")
	}
	if len(found) == 0 {
		notes = append(notes, "no requirement keywords here; view text has the whole passage")
	}
	return found, notes
}

func filterRequirements(d *document.Document, found []requirement.Requirement, in ReadInput) ([]requirement.Requirement, error) {
	kept := slices.Clone(found)
	if in.Level != "" {
		levels, err := requirement.ParseLevels(in.Level)
		if err != nil {
			return nil, err
		}
		kept = slices.DeleteFunc(kept, func(r requirement.Requirement) bool { return !r.HasLevel(levels) })
	}
	if in.Role == "" {
		return kept, nil
	}
	var roles []requirement.Role
	for typed := range strings.SplitSeq(in.Role, ",") {
		role := requirement.ParseRole(typed)
		if !role.IsKnown() && !slices.ContainsFunc(d.Lines, role.IsNamedIn) {
			return nil, fault.Hint(fault.New(fault.Usage, "%s never names the role %.100q", d.ID, typed), "use a party that it names, such as client, server, proxy, sender or receiver")
		}
		roles = append(roles, role)
	}
	return slices.DeleteFunc(kept, func(r requirement.Requirement) bool {
		return !slices.ContainsFunc(roles, func(role requirement.Role) bool { return role.Binds(r) })
	}), nil
}

func filterNote(kept, found int, in ReadInput) string {
	note := fmt.Sprintf("%d of %s kept for %s", kept, progress.Plural(found, "requirement"), joinSome(", ", field("level", in.Level), field("role", in.Role)))
	if in.Role != "" {
		note += " (with those on generic or unnamed parties)"
	}
	return note
}

// errataOffRequirements names the verified errata that no requirement will have beside it: one of them may add a requirement.
func errataOffRequirements(p shelf.Passage, all []errata.Placed, found []requirement.Requirement) []string {
	var ids []string
	for _, e := range all {
		_, here := e.In(p.Span)
		if here && e.Status == record.Verified && !p.Ref.Whole() && !slices.ContainsFunc(found, func(r requirement.Requirement) bool { _, on := e.In(r.Own); return on }) {
			ids = append(ids, strconv.Itoa(e.ID))
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []string{"verified errata on other words here: " + some(ids, 10)}
}

// requirementUnits returns units of at most room characters, whose spans are disjoint, so that a
// page can start at any of them. Requirements share a unit if they have keywords on one line, or
// if that saves a paragraph from repeating a lead.
func requirementUnits(doc string, all []requirement.Requirement, room int) (units []unit) {
	for i, r := range all {
		u, n := unit{Span: r.Own, text: requirementText(doc, r, "")}, len(units)-1
		if n < 0 {
			units = append(units, u)
			continue
		}
		brief := requirementText(doc, r, all[i-1].Text)
		if r.Core.First <= all[i-1].Core.Last || r.Ref == all[i-1].Ref && len(brief) < len(u.text) && len(units[n].text)+len(brief) < min(room, 4000) {
			units[n].Last, units[n].text = r.Own.Last, units[n].text+"\n\n"+brief
			continue
		}
		units[n].Last = min(units[n].Last, r.Core.First-1)
		u.First = max(u.First, units[n].Last+1)
		units = append(units, u)
	}
	for i, u := range units {
		if chars(u.text) > room {
			mark := fmt.Sprintf("\n! cut; view text has it all at %s", ref.Ref{Doc: doc, First: u.First, Last: u.Last})
			units[i].text = clip(u.text, max(room-chars(mark), 80)) + mark
		}
	}
	return units
}

// requirementText renders a requirement under its levels and ref, without the lead that the text above it shows.
func requirementText(doc string, r requirement.Requirement, above string) string {
	levels := make([]string, len(r.Levels))
	for i, level := range r.Levels {
		levels[i] = string(level)
	}
	label := strings.Join(levels, ", ")
	if r.LowerCase {
		label = strings.ToLower(label) // as the document has them
	}
	lead := slices.DeleteFunc(slices.Clone(r.Lead), func(line string) bool { return strings.Contains(above, line) })
	text := joinLines(fmt.Sprintf("[%s] %s", label, r.Ref), joinLines(lead...), r.Body)
	if r.Rest.First > 0 {
		text += fmt.Sprintf("\n! what it introduces is long: read %s", ref.Ref{Doc: doc, First: r.Rest.First, Last: r.Rest.Last})
	}
	return text
}
