package index

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// citationPart writes citations, at the end and in key order, which fills each page.
type citationPart struct {
	*part.Build
	citers map[citedPlace][]citer
	kinds  []document.CitationKind // by citer.kind
}

type citedPlace struct{ doc, section string }

// A citer holds no pointer, since the corpus has a great many and they are kept to the end.
type citer struct{ section, kind int32 }

func newCitationPart(b *part.Build) *citationPart {
	return &citationPart{Build: b, citers: map[citedPlace][]citer{}}
}

func (p *citationPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	d := item.Document
	if d == nil {
		return nil, nil
	}
	links := d.Links()
	return func(*part.Writer) error {
		for _, c := range links {
			if c.Doc == "" || c.Doc == d.ID {
				continue
			}
			p.kinds = lists.AppendNew(p.kinds, c.Kind)
			place := citedPlace{c.Doc, c.Section}
			section := item.FirstSection + d.Blocks[c.Block].Section
			p.citers[place] = append(p.citers[place], citer{int32(section), int32(slices.Index(p.kinds, c.Kind))})
		}
		return nil
	}, nil
}

func (p *citationPart) Finish(context.Context) (part.Write, error) {
	places := slices.SortedFunc(maps.Keys(p.citers), func(a, b citedPlace) int {
		return cmp.Or(cmp.Compare(a.doc, b.doc), cmp.Compare(a.section, b.section))
	})
	return func(w *part.Writer) error {
		for _, place := range places {
			for _, c := range p.citers[place] {
				if err := w.Exec(`INSERT INTO citations VALUES (?, ?, ?, ?)`, place.doc, place.section, int(c.section), string(p.kinds[c.kind])); err != nil {
					return err
				}
			}
		}
		return nil
	}, nil
}
