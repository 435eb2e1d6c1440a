package reader

import (
	"cmp"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/tools"
)

// An edge leads from a document to a later one that obsoletes or updates it.
type edge struct {
	from, to string
	updates  bool
}

type lineageData struct {
	*masthead
	picture
}

func lineagePage(r *request) (reply, error) {
	m, err := r.about("lineage")
	if err != nil {
		return reply{}, err
	}
	edges, err := r.lineage(m.Record)
	if err != nil {
		return reply{}, err
	}
	records := map[string]*record.Record{m.Record.Doc: m.Record}
	for _, e := range edges {
		for _, doc := range []string{e.from, e.to} {
			records[doc], err = r.view.Record(r.ctx, doc)
			if fault.KindOf(err) == fault.NotFound {
				records[doc] = &record.Record{Doc: doc}
			} else if err != nil {
				return reply{}, err
			}
		}
	}
	return reply{template: "lineage", title: "Lineage of " + m.title(), data: lineageData{m, draw(records, edges)}}, nil
}

// lineage returns the chains of obsoletion through a document, and its own updates in both directions.
func (r *request) lineage(rec *record.Record) (edges []edge, err error) {
	found, err := call[*tools.LinksResult](r, "links", map[string]any{"ref": rec.Doc, "direction": "lineage"})
	if err != nil {
		return nil, err
	}
	for _, link := range found.Links {
		switch from, to := link.From.Doc, link.To.Doc; {
		case link.Kind == "obsoleted_by":
			edges = append(edges, edge{from, to, false})
		case link.Kind == "obsoletes":
			edges = append(edges, edge{to, from, false})
		case from == rec.Doc:
			edges = append(edges, edge{from, to, true})
		}
	}
	for _, doc := range rec.Updates {
		edges = append(edges, edge{doc, rec.Doc, true})
	}
	return edges, nil
}

// A picture has a row for each document, oldest first. To the left of the rows, a
// line runs down from each document in a lane of its own, and branches to its successors.
type picture struct {
	Rows          []row
	Paths         []stroke
	Width, Height int
}

type row struct {
	*record.Record
	X, Y  int
	Facts []fact
}

// A fact says in words what the lines into a row show.
type fact struct {
	Verb string
	Docs []string
}

type stroke struct {
	D       string
	Updates bool
}

// In pixels. reader.css has the same height of a row.
const (
	rowHeight = 60
	laneWidth = 16
)

func draw(records map[string]*record.Record, edges []edge) (p picture) {
	for _, rec := range records {
		p.Rows = append(p.Rows, row{Record: rec})
	}
	slices.SortFunc(p.Rows, func(a, b row) int { return ref.CompareDocs(a.Doc, b.Doc) })
	index := map[string]int{}
	for i, r := range p.Rows {
		index[r.Doc] = i
	}
	reach := make([]int, len(p.Rows)) // the last row that each one's lane runs to
	for _, e := range edges {
		upper := min(index[e.from], index[e.to])
		reach[upper] = max(reach[upper], index[e.from], index[e.to])
		p.Rows[index[e.to]].add(e)
	}
	var lanes []int // the row at which each is free again
	for i := range p.Rows {
		lane := slices.IndexFunc(lanes, func(free int) bool { return free <= i })
		if lane < 0 {
			lane = len(lanes)
			lanes = append(lanes, 0)
		}
		lanes[lane] = reach[i]
		p.Rows[i].X = lane*laneWidth + laneWidth/2
		p.Rows[i].Y = i*rowHeight + rowHeight/2
	}
	for _, e := range edges {
		upper, lower := p.Rows[min(index[e.from], index[e.to])], p.Rows[max(index[e.from], index[e.to])]
		p.Paths = append(p.Paths, stroke{branch(upper, lower), e.updates})
	}
	slices.SortStableFunc(p.Paths, func(a, b stroke) int { return cmp.Compare(layer(a), layer(b)) })
	p.Width, p.Height = len(lanes)*laneWidth, len(p.Rows)*rowHeight
	return p
}

// layer draws obsoletion over updates, where they share a lane.
func layer(s stroke) int {
	if s.Updates {
		return 0
	}
	return 1
}

// branch returns the path down the upper row's lane, which bends into the lower row.
func branch(upper, lower row) string {
	bend := lower.Y - rowHeight/2
	return fmt.Sprintf("M%d %dV%dQ%[1]d %[4]d %[5]d %[4]d", upper.X, upper.Y, bend, lower.Y, lower.X)
}

func (r *row) add(e edge) {
	verb := "obsoletes"
	if e.updates {
		verb = "updates"
	}
	i := slices.IndexFunc(r.Facts, func(f fact) bool { return f.Verb == verb })
	if i < 0 {
		i = len(r.Facts)
		r.Facts = append(r.Facts, fact{Verb: verb})
	}
	r.Facts[i].Docs = append(r.Facts[i].Docs, e.from)
}
