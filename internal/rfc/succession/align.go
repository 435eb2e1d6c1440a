package succession

import (
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Align answers for each section of old as if the later documents, which must be
// other ones, had obsoleted it. It is for documents that no build compared, and
// finds no amendments. title is the title of old.
func Align(old *document.Document, title string, later ...*document.Document) []Answer {
	records := []record.Record{{Doc: old.ID, Metadata: record.Metadata{Title: title}}}
	members := []string{old.ID}
	readings := map[string]*reading{old.ID: read(old)}
	for _, d := range later {
		members = append(members, d.ID)
		readings[d.ID] = read(d)
	}
	records[0].ObsoletedBy = members[1:]
	// Only loading can fail, and this catalog has no texts to load.
	trails, _ := newCatalog(records, nil).newFamily(members, readings).trace(old.ID)
	answers := make([]Answer, len(old.Sections))
	for i := range answers {
		answers[i] = NewAnswer(Unsure)
		if trails != nil {
			answers[i].follow(trails[i])
		}
	}
	return answers
}

func (a *Answer) follow(t trail) {
	a.Verdict = t.verdict
	a.LostIn = append(a.LostIn, t.lostIn...)
	for _, m := range t.matches {
		a.Successors = append(a.Successors, Successor{m.ref(), m.doc.Sections[m.section].Title, m.keptPercent(), m.similarityPercent(), []ref.Ref{}})
	}
	for _, r := range t.removals {
		a.Statements = append(a.Statements, r.Statement)
	}
}
