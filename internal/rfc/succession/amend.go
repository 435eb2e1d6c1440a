package succession

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/document"
)

// A tie connects a section of an updating document to one of the updated document.
type tie struct {
	amended, passage place
	kind             Tie
	sentence         string
}

// tieOrder lists the kinds of tie, the surest first.
var tieOrder = []Tie{ByHeading, ByWording, ByQuotation, ByCitation}

// tiesTo returns the passages of the documents that update d, which may be nil, that concern its sections.
func (c *catalog) tiesTo(d *document.Document) (ties []tie, err error) {
	if d == nil {
		return nil, nil
	}
	source := &quotable{Document: d}
	for _, doc := range lists.AppendNew(nil, c.recordOf(d.ID).UpdatedBy...) {
		later, err := c.updater(doc)
		if err != nil {
			return nil, err
		}
		if later != nil && doc != d.ID {
			u := update{of: source, Document: later, updates: c.recordOf(doc).Updates}
			ties = append(ties, u.ties()...)
		}
	}
	return ties, nil
}

// updater is document for one that updates others. Those that update many are loaded once.
func (c *catalog) updater(doc string) (*document.Document, error) {
	const many = 6
	load := func() (*document.Document, error) { return c.document(doc) }
	if len(c.recordOf(doc).Updates) < many {
		return load()
	}
	once, _ := c.updaters.LoadOrStore(doc, sync.OnceValues(load))
	return once.(func() (*document.Document, error))()
}

// An update is a document, seen as what it does to one other.
type update struct {
	*document.Document
	of      *quotable
	updates []string // all the documents that it updates
	topics  []topic  // by section
	found   []tie
}

// A topic is what a section's heading, or one above, says it is about.
type topic int

const (
	anyTopic topic = iota
	changesToIt
	anotherDocument
)

func (u *update) ties() []tie {
	u.findTopics()
	for _, c := range u.Citations {
		if c.Section != "" && (c.Doc == u.of.ID || c.Doc == "") {
			u.tieCitation(c)
		}
	}
	u.tieTitles()
	u.tieQuotations()
	return u.withoutEchoes()
}

// add keeps the surest tie between two sections.
func (u *update) add(amended, passage int, kind Tie, sentence string) {
	if amended < 0 || !u.Sections[passage].Role.Substantive() {
		return
	}
	t := tie{place{u.of.ID, amended}, place{u.ID, passage}, kind, quote(sentence)}
	if i := slices.IndexFunc(u.found, func(o tie) bool { return o.amended == t.amended && o.passage == t.passage }); i < 0 {
		u.found = append(u.found, t)
	} else if slices.Index(tieOrder, kind) < slices.Index(tieOrder, u.found[i].kind) {
		u.found[i] = t
	}
}

var changeTitle = regexp.MustCompile(`(?i)\b(updat|amend|modif|chang|replace|revis|correct|clarif|addition|deprecat|new text)`)

// textChangeTitle announces changes to a text without naming the document.
var textChangeTitle = regexp.MustCompile(`(?i)\b(updat|amend|modif|chang|replace|revis|correct|clarif|addition|new)\w*\b.*\b(sections?|appendix|text|specification)\b|^(normative |specific )?(updates|amendments)$`)

func (u *update) findTopics() {
	u.topics = make([]topic, len(u.Sections))
	namesIt := make([]bool, len(u.Sections))
	for _, c := range u.Citations {
		if i := u.SectionAt(c.Start.Line); c.Doc != "" && u.inHeading(c) {
			namesIt[i], u.topics[i] = namesIt[i] || c.Doc == u.of.ID, anotherDocument
		}
	}
	var announces func(i int) bool
	announces = func(i int) bool {
		return i >= 0 && (changeTitle.MatchString(u.Sections[i].Title) || announces(u.Parent(i)))
	}
	for i, s := range u.Sections {
		switch parent := u.Parent(i); {
		case namesIt[i] && announces(i):
			u.topics[i] = changesToIt
		case namesIt[i]:
			u.topics[i] = anyTopic
		case u.topics[i] != anyTopic:
		case parent >= 0 && u.topics[parent] != anyTopic:
			u.topics[i] = u.topics[parent]
		case len(u.updates) == 1 && containsAny(strings.ToLower(s.Title), changeCues) && textChangeTitle.MatchString(s.Title):
			u.topics[i] = changesToIt
		}
	}
}

func (u *update) inHeading(c document.Citation) bool {
	return c.Start.Line < u.Sections[u.SectionAt(c.Start.Line)].Body
}

// tieCitation judges a citation of a section. One that names no document is of
// the updated one only where the context leaves no doubt.
func (u *update) tieCitation(c document.Citation) {
	passage, bare := u.SectionAt(c.Start.Line), c.Doc == ""
	dedicated := u.topics[passage] == changesToIt
	if bare && !dedicated {
		return
	}
	amended := u.of.FindSection(c.Section)
	if u.inHeading(c) {
		u.add(amended, passage, ByHeading, u.Sections[passage].Title)
		return
	}
	kind, words := ByCitation, u.phrasingOf(c)
	switch {
	case u.isQuoted(c.Block):
	case bare && (words.meansOwnSection() || u.FindSection(c.Section) >= 0 && !words.editsText()):
	case words.changes(), u.leadsToMarker(c, words), words.reports() && u.changeFollows(c.Block),
		dedicated && (!bare || words.editsText()) && !words.citesInPassing() && !u.isTied(passage, ByHeading):
		kind = ByWording
	}
	if !bare || kind == ByWording {
		u.add(amended, passage, kind, u.Context(c))
	}
}

func (u *update) phrasingOf(c document.Citation) phrasing {
	flow := u.Flow(u.Blocks[c.Block].Span)
	start := flow.Offset(c.Start)
	end := max(start, flow.Offset(c.End))
	first, last := start, end
	for _, s := range document.Sentences(flow.Text) {
		if s.End > start && s.Start < end {
			first, last = min(first, s.Start), max(last, s.End)
		}
	}
	return phrasing{plain(flow.Text[first:start]), plain(flow.Text[end:last])}
}

func plain(text string) string { return strings.ToLower(document.Squeeze(text)) }

// changeFollows reports whether a block, or one of the next two in its section, announces a change.
func (u *update) changeFollows(block int) bool {
	return slices.ContainsFunc(u.Blocks[block:min(block+3, len(u.Blocks))], func(b document.Block) bool {
		return b.Section == u.Blocks[block].Section && announcesChange(u.Flow(b.Span).Text)
	})
}

func (u *update) isTied(passage int, kinds ...Tie) bool {
	return slices.ContainsFunc(u.found, func(t tie) bool { return t.passage.section == passage && slices.Contains(kinds, t.kind) })
}

// tieTitles ties the sections on changes to the document that are titled like one of its own.
func (u *update) tieTitles() {
	for i, s := range u.Sections {
		if u.topics[i] == changesToIt && !u.isTied(i, ByHeading, ByWording) {
			u.add(u.of.titled(s.Title), i, ByHeading, s.Title)
		}
	}
}

// withoutEchoes drops the ties that add nothing: a mention, or a summary in the
// abstract or introduction, of a section that the body of the update changes.
func (u *update) withoutEchoes() []tie {
	isEcho := func(t tie) bool {
		s := u.Sections[t.passage.section]
		return t.kind == ByCitation || s.Role == document.RoleAbstract || strings.EqualFold(s.Title, "Introduction")
	}
	return slices.DeleteFunc(slices.Clone(u.found), func(t tie) bool {
		return isEcho(t) && slices.ContainsFunc(u.found, func(o tie) bool {
			return o.amended == t.amended && o.kind != ByCitation &&
				(!isEcho(o) || t.kind == ByCitation || o.passage.section > t.passage.section)
		})
	})
}
