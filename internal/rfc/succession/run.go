package succession

import (
	"sync"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A gathering is a family whose members are still coming in.
type gathering struct {
	members []string

	mu       sync.Mutex
	readings map[string]*reading
	rows     []Trail // once all are in
}

// add reports whether the family is now complete.
func (g *gathering) add(doc string, r *reading) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.readings[doc] = r
	return len(g.readings) == len(g.members)
}

// A Run analyses the documents of one build. It traces each family as soon as
// the last member has been read, so that few readings are held at a time.
type Run struct {
	*catalog
	gatherings  []*gathering
	gatheringOf map[string]*gathering
}

// NewRun returns a run over records, whose texts load reads.
func NewRun(records []record.Record, load func(*record.Record) (*document.Document, error)) *Run {
	r := &Run{catalog: newCatalog(records, load), gatheringOf: map[string]*gathering{}}
	for _, members := range r.families() {
		g := &gathering{members: members, readings: map[string]*reading{}}
		r.gatherings = append(r.gatherings, g)
		for _, doc := range members {
			r.gatheringOf[doc] = g
		}
	}
	return r
}

// Add hands a document to its family. It is safe for concurrent use. d is nil for a document without a text.
func (r *Run) Add(doc string, d *document.Document) (err error) {
	g := r.gatheringOf[doc]
	if g == nil || !g.add(doc, read(d)) {
		return nil
	}
	g.rows, err = r.newFamily(g.members, g.readings).rows(g.members)
	g.readings = nil
	return err
}

// Trails returns where each obsolete section went, once every document has been added.
func (r *Run) Trails() []Trail {
	var all []Trail
	for _, g := range r.gatherings {
		all = append(all, g.rows...)
	}
	return all
}

// A Section is named by its document and its index in that document's outline.
type Section struct {
	Doc   string
	Index int
}

// A Trail says where an obsolete section went. It holds no profiles, which are then free to go.
type Trail struct {
	Section
	Verdict    Verdict
	LostIn     []string
	Ends       []TrailEnd
	Statements []Statement
}

// A TrailEnd is a current section at which a trail ends. Its figures are those of a Successor.
type TrailEnd struct {
	Section
	Kept, Similarity int
	Via              []ref.Ref
}

func (f *family) rows(docs []string) (rows []Trail, err error) {
	for _, doc := range docs {
		trails, err := f.trace(doc)
		if err != nil {
			return nil, err
		}
		for a, t := range trails {
			row := Trail{Section: Section{doc, a}, Verdict: t.verdict, LostIn: t.lostIn}
			for _, m := range t.matches {
				row.Ends = append(row.Ends, TrailEnd{Section{m.doc.ID, m.section}, m.keptPercent(), m.similarityPercent(), m.via})
			}
			for _, r := range t.removals {
				row.Statements = append(row.Statements, r.Statement)
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}
