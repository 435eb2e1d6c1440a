package currency

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// Part writes the tables of schemas/sql/currency.sql. It traces each family as
// soon as the last member has been read, so that few readings are held at a time.
type Part struct {
	*catalog
	gatherings   []*gathering
	gatheringOf  map[string]*gathering
	firstSection map[string]int
	ties         []tie
}

// A gathering is a family whose members are still coming in.
type gathering struct {
	members []string

	mu       sync.Mutex
	readings map[string]*reading
	rows     []verdictRow // once all are in
}

// NewPart returns the part for one build.
func NewPart(b *part.Build) *Part {
	load := func(line *set.Line) (*document.Document, error) {
		d, _, err := segment.Load(b.Store, line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", line.Doc, err)
		}
		return d, nil
	}
	p := &Part{catalog: newCatalog(b.Lines, load), gatheringOf: map[string]*gathering{}, firstSection: map[string]int{}}
	for _, members := range p.families() {
		g := &gathering{members: members, readings: map[string]*reading{}}
		p.gatherings = append(p.gatherings, g)
		for _, doc := range members {
			p.gatheringOf[doc] = g
		}
	}
	return p
}

// Prepare ties a document's updates to its sections, and hands it to its family.
func (p *Part) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	if g := p.gatheringOf[item.Line.Doc]; g != nil && g.add(item.Line.Doc, read(item.Document)) {
		rows, err := p.newFamily(g.members, g.readings).rows(g.members)
		if err != nil {
			return nil, err
		}
		g.rows, g.readings = rows, nil
	}
	ties, err := p.tiesTo(item.Document)
	return func(*part.Writer) error {
		p.firstSection[item.Line.Doc], p.ties = item.FirstSection, append(p.ties, ties...)
		return nil
	}, err
}

// add reports whether the family is now complete.
func (g *gathering) add(doc string, r *reading) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.readings[doc] = r
	return len(g.readings) == len(g.members)
}

// Finish writes the rows, now that every section has its id.
func (p *Part) Finish(context.Context) (part.Write, error) {
	return func(w *part.Writer) error {
		for _, g := range p.gatherings {
			for _, row := range g.rows {
				if err := p.writeVerdict(w, row); err != nil {
					return err
				}
			}
		}
		for _, t := range p.ties {
			if err := w.Exec(`INSERT INTO amendments VALUES (?, ?, ?, ?)`, p.id(t.amended), p.id(t.passage), string(t.kind), t.sentence); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// A place is a section, before it has an id.
type place struct {
	doc     string
	section int
}

func (p *Part) id(at place) int { return p.firstSection[at.doc] + at.section }

// A verdictRow is a trail without the profiles, which are then free to go.
type verdictRow struct {
	place
	verdict    Verdict
	lostIn     []string
	successors []successorRow
	statements []Statement
}

type successorRow struct {
	place
	likeness
	via []ref.Ref
}

func (f *family) rows(docs []string) (rows []verdictRow, err error) {
	for _, doc := range docs {
		trails, err := f.trace(doc)
		if err != nil {
			return nil, err
		}
		for a, t := range trails {
			row := verdictRow{place: place{doc, a}, verdict: t.verdict, lostIn: t.lostIn}
			for _, m := range t.matches {
				row.successors = append(row.successors, successorRow{place{m.doc.ID, m.section}, m.likeness, m.via})
			}
			for _, r := range t.removals {
				row.statements = append(row.statements, r.Statement)
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (p *Part) writeVerdict(w *part.Writer, r verdictRow) error {
	id := p.id(r.place)
	if err := w.Exec(`INSERT INTO verdicts VALUES (?, ?, ?)`, id, string(r.verdict), strings.Join(r.lostIn, " ")); err != nil {
		return err
	}
	for i, s := range r.successors {
		if err := w.Exec(`INSERT INTO successors VALUES (?, ?, ?, ?, ?, ?)`, id, i+1, p.id(s.place), s.keptPercent(), s.similarityPercent(), joinRefs(s.via, " ")); err != nil {
			return err
		}
	}
	for i, s := range r.statements {
		if err := w.Exec(`INSERT INTO statements VALUES (?, ?, ?, ?)`, id, i+1, s.Ref.String(), s.Sentence); err != nil {
			return err
		}
	}
	return nil
}
