package index

import (
	"cmp"
	"context"
	"slices"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// citationPart writes citations, at the end and in key order, which fills each page.
type citationPart struct {
	*part.Build
	rows []citationRow
}

type citationRow struct {
	toDoc, toSection string
	section          int
	kind             document.CitationKind
}

func (p *citationPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	d := item.Document
	if d == nil {
		return nil, nil
	}
	var rows []citationRow
	for _, c := range d.Links() {
		if c.Doc != "" && c.Doc != d.ID {
			rows = append(rows, citationRow{c.Doc, c.Section, d.Blocks[c.Block].Section, c.Kind})
		}
	}
	return func(*part.Writer) error {
		for _, row := range rows {
			row.section += item.FirstSection
			p.rows = append(p.rows, row)
		}
		return nil
	}, nil
}

func (p *citationPart) Finish(context.Context) (part.Write, error) {
	slices.SortFunc(p.rows, func(a, b citationRow) int {
		if a.toDoc != b.toDoc {
			return cmp.Compare(a.toDoc, b.toDoc)
		}
		return cmp.Or(cmp.Compare(a.toSection, b.toSection), cmp.Compare(a.section, b.section))
	})
	return func(w *part.Writer) error {
		for _, row := range p.rows {
			if err := w.Exec(`INSERT INTO citations VALUES (?, ?, ?, ?)`, row.toDoc, row.toSection, row.section, string(row.kind)); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
