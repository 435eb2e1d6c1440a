package standing

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
	"rfcpipe/internal/rfc/succession"
)

// Additions are the texts that must be read with a passage to know its rules today.
type Additions struct {
	// Passages are the updates of a document, or the sections of them that are tied to a section, and their updates in turn.
	Passages []Addition
	// Obsolete is the updates that are left out as obsolete. For a whole document, their successors stand in.
	Obsolete []string
	// Unread is the updates whose texts could not be had.
	Unread []string
}

// An Addition is a passage of an update.
type Addition struct {
	shelf.Passage
	// Inferred means that only a likeness leads to it.
	Inferred bool
}

// AdditionsTo returns what updates add to a document or a place in one, the nearest updates first.
func AdditionsTo(ctx context.Context, v *shelf.View, p shelf.Passage) (Additions, error) {
	g := gatherer{v: v, queue: []Addition{{Passage: p}}}
	for i := 0; i < len(g.queue); i++ {
		gather := g.gatherPassages
		if p.Ref.Whole() {
			gather = g.gatherDocuments
		}
		if err := gather(ctx, g.queue[i]); err != nil {
			return Additions{}, err
		}
	}
	g.Passages = g.queue[1:]
	return g.Additions, nil
}

type gatherer struct {
	Additions
	v     *shelf.View
	queue []Addition // the passage asked for, and those found
}

func (g *gatherer) gatherDocuments(ctx context.Context, from Addition) error {
	for _, updater := range succession.Updaters(from.Record) {
		current, err := g.v.Main.CurrentDocs(ctx, updater)
		if isMissing(err) {
			g.Unread = lists.AppendNew(g.Unread, updater)
			continue
		} else if err != nil {
			return err
		}
		if !slices.Contains(current, updater) {
			g.Obsolete = lists.AppendNew(g.Obsolete, updater)
		}
		for _, doc := range current {
			if err := g.add(ctx, ref.Ref{Doc: doc}, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *gatherer) gatherPassages(ctx context.Context, from Addition) error {
	if err := fetchUpdaters(ctx, g.v, from.Record); err != nil {
		return err
	}
	u, err := updatesOf(ctx, g.v, from.Record)
	if err != nil {
		return err
	}
	var a succession.Answer
	u.nameUpdaters(&a)
	g.Unread = lists.AppendNew(g.Unread, a.Unread...)
	for _, l := range u.links {
		switch {
		case l.Tie == succession.ByCitation, !from.Document.Own(l.Section).Overlaps(from.Span):
		case u.obsolete[l.Passage.Doc]:
			g.Obsolete = lists.AppendNew(g.Obsolete, l.Passage.Doc)
		case from.Inferred && !l.Tie.Stated(): // a guess upon a guess
		default:
			if err := g.add(ctx, l.Passage, from.Inferred || !l.Tie.Stated()); err != nil {
				return err
			}
		}
	}
	return nil
}

// add queues a passage, unless one that is queued holds it.
func (g *gatherer) add(ctx context.Context, r ref.Ref, inferred bool) error {
	p, err := g.v.Passage(ctx, r)
	if isMissing(err) {
		g.Unread = lists.AppendNew(g.Unread, r.Doc)
		return nil
	} else if err != nil {
		return err
	}
	isQueued := slices.ContainsFunc(g.queue, func(q Addition) bool {
		return q.Ref.Doc == p.Ref.Doc && q.Contains(p.First) && q.Contains(p.Last)
	})
	if !isQueued {
		g.queue = append(g.queue, Addition{p, inferred})
	}
	return nil
}

// ChangedBy returns the passages of updates that change some lines of a document: those that say so, and those
// that may. changes are the document's. A stated change that does not quote its paragraph may reach any of its section.
func ChangedBy(changes []Change, d *document.Document, lines document.Span) (stated, perhaps []ref.Ref) {
	section := d.SectionRef(d.SectionAt(lines.First))
	for _, c := range changes {
		here := c.Lines.Overlaps(lines)
		switch {
		case here && c.Tie.Stated():
			stated = lists.AppendNew(stated, c.Ref)
		case here, c.Amends == section && c.Tie.Stated() && c.Tie != succession.ByQuotation:
			perhaps = lists.AppendNew(perhaps, c.Ref)
		}
	}
	return stated, slices.DeleteFunc(perhaps, func(r ref.Ref) bool { return slices.Contains(stated, r) })
}

// OnlyQuotes reports whether a requirement of an update merely repeats what it changes: it stands in old
// text, or has its keywords only between quotation marks, in words of one of the earlier requirements.
func OnlyQuotes(update *document.Document, req requirement.Requirement, earlier []requirement.Requirement) bool {
	if succession.IsOldText(update, req.Core.First) {
		return true
	}
	const shortestQuotation = 20 // bytes
	quotes := false
	for i, part := range strings.Split(req.Body, `"`) {
		if len(requirement.Keywords(part)) == 0 {
			continue
		}
		words := strings.TrimRight(document.Squeeze(part), ".,;")
		isSource := func(e requirement.Requirement) bool {
			return e.Ref.Doc != update.ID && strings.Contains(document.Squeeze(e.Body), words)
		}
		inQuotationMarks := i%2 == 1
		if !inQuotationMarks || len(words) < shortestQuotation || !slices.ContainsFunc(earlier, isSource) {
			return false
		}
		quotes = true
	}
	return quotes
}
