package index

import (
	"context"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// A job is a document, and the parts that lack its rows.
type job struct {
	position int
	parts    []part.Part // all of them in their order, with nil for each that has its rows
}

// A prepared is a job whose rows only need writing.
type prepared struct {
	item   *part.Item
	writes []part.Write // by part
}

// prepare loads the document and has each of the parts prepare it.
func (j job) prepare(ctx context.Context, b *part.Build) (prepared, error) {
	item, err := b.Item(ctx, j.position)
	if err != nil {
		return prepared{}, err
	}
	writes := make([]part.Write, len(j.parts))
	for i, p := range j.parts {
		if p == nil {
			continue
		}
		writes[i], err = p.Prepare(ctx, item)
		if err != nil {
			return prepared{}, err
		}
	}
	return prepared{item, writes}, nil
}

// queuedLines is how much text is written at a time: about two megabytes.
const queuedLines = 50_000

// A writeQueue writes several documents one part at a time. Each part's tables
// then stay in the processor's cache, which matters most to FTS5.
type writeQueue struct {
	b     *part.Build
	w     *part.Writer
	parts int

	waiting []prepared
	lines   int
}

// add takes the prepared jobs in order.
func (q *writeQueue) add(p prepared) error {
	d := p.item.Document
	p.item.FirstSection = q.b.FirstSections[p.item.ID-1]
	if q.b.Old == nil { // an update has counted them already
		q.b.FirstSections = append(q.b.FirstSections, p.item.FirstSection+sectionCount(d))
	}
	q.waiting = append(q.waiting, p)
	if d != nil {
		q.lines += len(d.Lines)
	}
	if q.lines < queuedLines {
		return nil
	}
	return q.flush()
}

func (q *writeQueue) flush() error {
	for i := range q.parts {
		for _, p := range q.waiting {
			if err := q.run(p.writes[i]); err != nil {
				return err
			}
		}
	}
	q.waiting = nil
	q.lines = 0
	return nil
}

func (q *writeQueue) run(write part.Write) error {
	if write == nil {
		return nil
	}
	return write(q.w)
}

func sectionCount(d *document.Document) int {
	if d == nil {
		return 0
	}
	return len(d.Sections)
}
