package tools

import (
	"context"
	"slices"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// documentNotes returns the warnings that go with any text of a document: that it
// is obsolete, and which RFCs are current in its place; that it is updated.
func documentNotes(ctx context.Context, v *shelf.View, rec *record.Record) ([]string, error) {
	notes := []string{}
	if ref.IsDraft(rec.Doc) {
		published, err := v.Main.Published(ctx, rec.Doc)
		return append(notes, joinSome("; ", "an Internet-Draft is work in progress, not a standard", field("published as", published))), err
	}
	if len(rec.ObsoletedBy) > 0 {
		current, err := v.Main.CurrentDocs(ctx, rec.Doc)
		if err != nil {
			return nil, err
		}
		note := "OBSOLETE: " + rec.Doc + " is obsoleted by " + some(rec.ObsoletedBy, 12)
		if len(current) > 0 && !slices.Equal(current, rec.ObsoletedBy) {
			note += "; current: " + some(current, 12)
		}
		retirers, err := v.Main.RetiredBy(ctx, rec.Doc)
		if err != nil {
			return nil, err
		}
		if len(retirers) > 0 {
			note += "; retired, with no successor"
		}
		notes = append(notes, note)
	} else if rec.Status == "HISTORIC" {
		notes = append(notes, rec.Doc+" is Historic: no longer recommended, though no RFC obsoletes it")
	}
	if len(rec.UpdatedBy) > 0 {
		notes = append(notes, rec.Doc+" is updated by "+some(rec.UpdatedBy, 30))
	}
	return notes, nil
}

// passageNotes returns documentNotes, and what is known of this passage in particular.
func passageNotes(ctx context.Context, v *shelf.View, p shelf.Passage) ([]string, error) {
	notes, err := documentNotes(ctx, v, p.Record)
	if again := p.Ref.Section + "~2"; ref.IsSectionNumber(again) && p.Document.FindSection(again) >= 0 {
		notes = append(notes, "a later section has this number too: §"+again)
	}
	if err != nil || p.Ref.Whole() || len(p.Record.ObsoletedBy)+len(p.Record.UpdatedBy) == 0 {
		return notes, err
	}
	around := p.Section // a later page of a section may start in one subsection and end in another
	for !p.Document.Sections[around].Contains(p.Last) {
		around = p.Document.Parent(around)
		if around < 0 {
			return notes, nil
		}
	}
	section := p.Document.SectionRef(around)
	p.Section = around
	answer, err := standing.Of(ctx, v, p)
	if gist := answer.GistOf(section).String(); gist != "" {
		notes = append(notes, "§"+section.Section+": "+gist+" (see current)")
	}
	return notes, err
}

func gistText(gist *succession.Gist) string {
	if gist == nil {
		return ""
	}
	return noteLines([]string{"this section: " + gist.String()})
}
