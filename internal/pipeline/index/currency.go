package index

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A currencyPart writes the tables of schemas/sql/currency.sql.
type currencyPart struct {
	run          *succession.Run
	firstSection map[string]int
	ties         []succession.TiedSections
}

func newCurrencyPart(b *part.Build) *currencyPart {
	load := func(rec *record.Record) (*document.Document, error) {
		d, _, err := segment.Load(b.Store, rec)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rec.Doc, err)
		}
		return d, nil
	}
	return &currencyPart{run: succession.NewRun(b.Records, load), firstSection: map[string]int{}}
}

func (p *currencyPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	ties, err := p.run.Add(item.Record.Doc, item.Document)
	return func(*part.Writer) error {
		p.firstSection[item.Record.Doc] = item.FirstSection
		p.ties = append(p.ties, ties...)
		return nil
	}, err
}

// Finish writes the rows, now that every section has its id.
func (p *currencyPart) Finish(context.Context) (part.Write, error) {
	return func(w *part.Writer) error {
		for _, trail := range p.run.Trails() {
			if err := p.writeTrail(w, trail); err != nil {
				return err
			}
		}
		for _, t := range p.ties {
			if err := w.Exec(`INSERT INTO amendments VALUES (?, ?, ?, ?)`, p.id(t.Amended), p.id(t.Passage), string(t.Tie), t.Sentence); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (p *currencyPart) id(s succession.Section) int { return p.firstSection[s.Doc] + s.Index }

func (p *currencyPart) writeTrail(w *part.Writer, trail succession.Trail) error {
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
