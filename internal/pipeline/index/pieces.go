package index

import (
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
)

// A pieceWriter inserts the rows of texts in an order that fills SQLite's pages. Each row keeps a
// part of itself in a leaf page, and in the order of the text a third of every leaf would stay empty.
type pieceWriter struct {
	waiting []pieceRow
	room    int // in the last leaf
}

type pieceRow struct {
	document int
	library.Piece
}

// inLeaf returns about how many bytes of a leaf the row takes. "B-tree Pages" in SQLite's file format has the rule.
func (r pieceRow) inLeaf() int {
	const (
		otherColumns = 13
		cell         = 12
		most         = pageSize - 35
		least        = (pageSize-12)*32/255 - 23
	)
	size := len(r.Data) + otherColumns
	if size > most {
		size = least + (size-least)%(pageSize-4)
		if size > most {
			size = least
		}
	}
	return min(size+cell, leafSize)
}

const leafSize = pageSize - 8

func (p *pieceWriter) add(w *part.Writer, row pieceRow) error {
	const choice = 256
	p.waiting = append(p.waiting, row)
	return p.writeUntil(w, choice)
}

// writeUntil writes the largest row that fits, again and again, until few enough wait.
func (p *pieceWriter) writeUntil(w *part.Writer, left int) error {
	for len(p.waiting) > left {
		best, largest := -1, 0
		for i, row := range p.waiting {
			if size := row.inLeaf(); size <= p.room && size > largest {
				best, largest = i, size
			}
		}
		if best < 0 {
			p.room = leafSize
			continue
		}
		row := p.waiting[best]
		p.waiting, p.room = slices.Delete(p.waiting, best, best+1), p.room-largest
		if err := w.Exec(`INSERT INTO texts VALUES (?, ?, ?, ?)`, row.document, row.First, row.Last, row.Data); err != nil {
			return err
		}
	}
	return nil
}
