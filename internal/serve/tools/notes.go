package tools

import (
	"context"
	"slices"

	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/ref"
)

// documentNotes returns the warnings that go with any text of a document: that it
// is obsolete, and which RFCs are current in its place; that it is updated.
func documentNotes(ctx context.Context, v *shelf.View, line *set.Line) ([]string, error) {
	notes := []string{}
	if ref.IsDraft(line.Doc) {
		published, err := v.Main.Published(ctx, line.Doc)
		return append(notes, joinSome("; ", "an Internet-Draft is work in progress, not a standard", field("published as", published))), err
	}
	if len(line.ObsoletedBy) > 0 {
		current, err := v.Main.CurrentDocs(ctx, line.Doc)
		if err != nil {
			return nil, err
		}
		note := "OBSOLETE: " + line.Doc + " is obsoleted by " + some(line.ObsoletedBy, 12)
		if len(current) > 0 && !slices.Equal(current, line.ObsoletedBy) {
			note += "; current: " + some(current, 12)
		}
		notes = append(notes, note)
	} else if line.Status == "HISTORIC" {
		notes = append(notes, line.Doc+" is Historic: no longer recommended, though no RFC obsoletes it")
	}
	if len(line.UpdatedBy) > 0 {
		notes = append(notes, line.Doc+" is updated by "+some(line.UpdatedBy, 30))
	}
	return notes, nil
}

// passageNotes returns documentNotes, and what is known of this passage in particular.
func passageNotes(ctx context.Context, v *shelf.View, p shelf.Passage) ([]string, error) {
	notes, err := documentNotes(ctx, v, p.Line)
	if again := p.Ref.Section + "~2"; ref.IsSectionNumber(again) && p.Document.FindSection(again) >= 0 {
		notes = append(notes, "a later section has this number too: §"+again)
	}
	if err != nil || p.Ref.Whole() || len(p.Line.ObsoletedBy)+len(p.Line.UpdatedBy) == 0 {
		return notes, err
	}
	around := p.Section // a later page of a section may start in one subsection and end in another
	for !p.Document.Sections[around].Contains(p.Last) {
		if around = p.Document.Parent(around); around < 0 {
			return notes, nil
		}
	}
	section := p.Document.SectionRef(around)
	answer, err := currency.Check(ctx, catalogOf(ctx, v, section.Doc), section)
	if mark := answer.MarkOf(section).String(); mark != "" {
		notes = append(notes, "§"+section.Section+": "+mark+" (see current)")
	}
	return notes, err
}

// markOf returns the mark of a section; nil if there is nothing to say.
func markOf(ctx context.Context, v *shelf.View, section ref.Ref) (*currency.Mark, error) {
	mark, err := currency.MarkOf(ctx, v.Main, section)
	if err != nil || mark.String() == "" {
		return nil, err
	}
	return &mark, nil
}

func markText(mark *currency.Mark) string {
	if mark == nil {
		return ""
	}
	return noteLines([]string{"this section: " + mark.String()})
}
