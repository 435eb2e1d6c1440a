package index

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A trailPart writes where the sections of obsolete documents went. It traces a family of documents at a time.
type trailPart struct {
	*part.Build
	run *succession.Run
}

func newTrailPart(ctx context.Context, b *part.Build) *trailPart {
	load := func(rec *record.Record) (*document.Document, error) { return b.Load(ctx, rec) }
	return &trailPart{b, succession.NewRun(b.Records, load)}
}

// Stale names the members of each family, old or new, that one of the night's changes can reach.
func (p *trailPart) Stale(ctx context.Context) (part.Stale, error) {
	touched := p.Differ(func(rec *record.Record) string {
		return fmt.Sprint(part.TextKey(rec), rec.Title, rec.ObsoletedBy, rec.Obsoletes, rec.UpdatedBy)
	})
	// A new title can turn a successor into a retirement, which is in no family.
	for doc := range p.Differ(func(rec *record.Record) string { return fmt.Sprint(rec.Retires()) }) {
		if i, ok := p.Position(doc); ok {
			for _, older := range p.Records[i].Obsoletes {
				touched[older] = true
			}
		}
	}
	// A section is also looked for in the current documents that its successor cites.
	offshoots := p.Differ(func(rec *record.Record) string { return fmt.Sprint(part.TextKey(rec), len(rec.ObsoletedBy) > 0) })
	for doc := range offshoots {
		citers, err := library.Column[string](ctx, p.Old, `SELECT DISTINCT d.doc FROM citations
			JOIN sections s ON s.id = section JOIN documents d ON d.id = s.document WHERE to_doc = ?`, doc)
		if err != nil {
			return part.Stale{}, err
		}
		for _, citer := range citers {
			if p.obsoletesOlderThan(citer, doc) {
				touched[citer] = true
			}
		}
	}

	// Old families and new ones overlap, and a family is traced whole or not at all.
	relatives := map[string][]string{}
	for _, family := range slices.Concat(succession.Families(p.OldRecords), succession.Families(p.Records)) {
		relatives[family[0]] = append(relatives[family[0]], family...)
		for _, doc := range family[1:] {
			relatives[doc] = append(relatives[doc], family[0])
		}
	}
	stale := part.Stale{Tables: []string{"verdicts", "successors", "statements"}, Docs: map[string]bool{}}
	for _, doc := range lists.Reach(slices.Collect(maps.Keys(touched)), func(doc string) []string { return relatives[doc] }) {
		if _, inSet := p.Position(doc); inSet && relatives[doc] != nil {
			stale.Docs[doc] = true
		}
	}
	return stale, nil
}

// obsoletesOlderThan reports whether later obsoletes an RFC that came before doc, and so could have left a section to it.
func (p *trailPart) obsoletesOlderThan(later, doc string) bool {
	i, ok := p.Position(later)
	return ok && slices.ContainsFunc(p.Records[i].Obsoletes, func(older string) bool { return ref.Number(older) < ref.Number(doc) })
}

func (p *trailPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	return nil, p.run.Add(item.Record.Doc, item.Document)
}

// Finish writes the rows, now that every section has its id.
func (p *trailPart) Finish(context.Context) (part.Write, error) {
	return func(w *part.Writer) error {
		for _, trail := range p.run.Trails() {
			if err := p.writeTrail(w, trail); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (p *trailPart) id(s succession.Section) int { return p.FirstSection(s.Doc) + s.Index }

func (p *trailPart) writeTrail(w *part.Writer, trail succession.Trail) error {
	id := p.id(trail.Section)
	if err := w.Exec(`INSERT INTO verdicts VALUES (?, ?, ?)`, id, string(trail.Verdict), strings.Join(trail.LostIn, " ")); err != nil {
		return err
	}
	for i, end := range trail.Ends {
		if err := w.Exec(`INSERT INTO successors VALUES (?, ?, ?, ?, ?, ?)`, id, i+1, p.id(end.Section), end.Kept, end.Similarity, ref.Join(end.Via, " ")); err != nil {
			return err
		}
	}
	for i, s := range trail.Statements {
		if err := w.Exec(`INSERT INTO statements VALUES (?, ?, ?, ?)`, id, i+1, s.Ref.String(), s.Sentence); err != nil {
			return err
		}
	}
	return nil
}
