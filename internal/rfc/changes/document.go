package changes

import (
	"context"
	"slices"

	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// OfDocument returns the changes from a document to later ones, given a gist for
// each of its sections by key: the requirement levels that changed, and then the
// sections dropped, added, changed and moved. It also counts the sections that are
// as they were. Front and back matter is left out.
func OfDocument(ctx context.Context, old *document.Document, later []*document.Document, gists map[string]succession.Gist) (changes []Change, same int, err error) {
	c := comparison{old, later, map[ref.Ref]bool{}}
	for i, s := range old.Sections {
		if !s.Role.Substantive() {
			continue
		}
		found := c.ofSection(ctx, i, gists[s.Key])
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		changes = append(changes, found...)
		if len(found) == 0 {
			same++
		}
	}
	for _, d := range later {
		for i, s := range d.Sections {
			if s.Role.Substantive() && !c.succeeds[d.SectionRef(i)] {
				changes = append(changes, Change{Kind: Added, To: d.SectionRef(i), NewTitle: s.Title})
			}
		}
	}
	sortByWeight(changes)
	return changes, same, nil
}

type comparison struct {
	old      *document.Document
	later    []*document.Document
	succeeds map[ref.Ref]bool // the later sections that hold old text
}

// find returns nil for a section outside the later documents.
func (c comparison) find(r ref.Ref) (d *document.Document, section int) {
	if i := slices.IndexFunc(c.later, func(d *document.Document) bool { return d.ID == r.Doc }); i >= 0 {
		if section := c.later[i].FindSection(r.Section); section >= 0 {
			return c.later[i], section
		}
	}
	return nil, -1
}

func (c comparison) ofSection(ctx context.Context, i int, gist succession.Gist) []Change {
	change := Change{Kind: Unsure, From: c.old.SectionRef(i), OldTitle: c.old.Sections[i].Title}
	switch gist.Verdict {
	case succession.Dropped:
		change.Kind = Dropped
	case succession.Moved:
		change.Kind = Moved
	}
	if len(gist.Successors) == 0 {
		return []Change{change}
	}
	change.To = gist.Successors[0]
	d, j := c.find(change.To)
	if d == nil {
		return []Change{change}
	}
	change.NewTitle = d.Sections[j].Title
	if change.Kind == Unsure {
		return []Change{change}
	}
	own := sentencesOf(c.old, c.old.Own(i))
	levels := c.levelChanges(ctx, own, gist.Successors)
	span := d.Own(j)
	if c.old.Own(i) == c.old.Sections[i].Span { // its text may have been divided among new subsections
		span = d.Sections[j].Span
	}
	words := countWords(pair(ctx, own, sentencesOf(d, span)).changes(ctx, nil, nil))
	change.WordsRemoved, change.WordsAdded = words[worddiff.Removed], words[worddiff.Added]
	if change.To.Section == change.From.Section {
		change.Kind = Changed
		if change.WordsRemoved+change.WordsAdded == 0 {
			return levels
		}
	}
	return append(levels, change)
}

// levelChanges looks for a section's sentences in all its successors, with their subsections.
func (c comparison) levelChanges(ctx context.Context, own []sentence, successors []ref.Ref) []Change {
	var new []sentence
	for _, r := range successors {
		if d, j := c.find(r); d != nil {
			c.succeeds[r] = true
			new = append(new, sentencesOf(d, d.Sections[j].Span)...)
		}
	}
	p := pair(ctx, own, new)
	for j, i := range p.new.partners {
		if at := new[j].ref; i >= 0 && at.Paragraph != "" {
			c.succeeds[ref.Ref{Doc: at.Doc, Section: at.Section}] = true
		}
	}
	return p.levels(ctx)
}
