package index

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/succession"
)

// A tiePart writes which passages of updates concern which sections. It works on one updated document at a time.
type tiePart struct {
	*part.Build
	tied []tiedDocument
	// sweeping holds, as functions, the updates of many documents: each is loaded once.
	sweeping sync.Map
}

type tiedDocument struct {
	doc   string
	links []succession.Link
}

func newTiePart(b *part.Build) *tiePart { return &tiePart{Build: b} }

// Stale names the documents that have other updates than before, or an update that reads otherwise.
func (p *tiePart) Stale(context.Context) (part.Stale, error) {
	stale := part.Stale{Tables: []string{"ties"}, Docs: map[string]bool{}}
	otherUpdates := p.Differ(func(rec *record.Record) string { return fmt.Sprint(rec.UpdatedBy) })
	readOtherwise := p.Differ(func(rec *record.Record) string { return fmt.Sprint(part.TextKey(rec), len(rec.Updates)) })
	for _, rec := range p.Records {
		if otherUpdates[rec.Doc] || slices.ContainsFunc(rec.UpdatedBy, func(doc string) bool { return readOtherwise[doc] }) {
			stale.Docs[rec.Doc] = true
		}
	}
	return stale, nil
}

func (p *tiePart) Prepare(ctx context.Context, item *part.Item) (part.Write, error) {
	updaters := succession.Updaters(item.Record)
	if len(updaters) == 0 || !succession.CanTie(item.Document) {
		return nil, nil
	}
	original := succession.NewOriginal(item.Document)
	tied := tiedDocument{doc: item.Record.Doc}
	for _, doc := range updaters {
		position, inSet := p.Position(doc)
		if !inSet {
			continue
		}
		later, err := p.loadUpdate(ctx, &p.Records[position])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", doc, err)
		}
		if succession.CanTie(later) {
			tied.links = append(tied.links, original.Links(later, len(p.Records[position].Updates))...)
		}
	}
	return func(*part.Writer) error {
		p.tied = append(p.tied, tied)
		return nil
	}, nil
}

func (p *tiePart) loadUpdate(ctx context.Context, rec *record.Record) (*document.Document, error) {
	const many = 8
	load := func() (*document.Document, error) { return p.Load(ctx, rec) }
	if len(rec.Updates) < many {
		return load()
	}
	once, _ := p.sweeping.LoadOrStore(rec.Doc, sync.OnceValues(load))
	return once.(func() (*document.Document, error))()
}

// Finish writes the rows, now that every section has its id.
func (p *tiePart) Finish(context.Context) (part.Write, error) {
	p.sweeping.Clear()
	return func(w *part.Writer) error {
		for _, tied := range p.tied {
			ranks := map[[2]int]int{}
			for _, l := range tied.links {
				section := p.FirstSection(tied.doc) + l.Section
				passage := p.FirstSection(l.Passage.Doc) + l.PassageIndex
				ranks[[2]int{section, passage}]++
				err := w.Exec(`INSERT INTO ties VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, section, passage, ranks[[2]int{section, passage}],
					string(l.Tie), l.Score, l.Sentence, l.Lines.First, l.Lines.Last, l.Text.First, l.Text.Last)
				if err != nil {
					return err
				}
			}
		}
		return nil
	}, nil
}
