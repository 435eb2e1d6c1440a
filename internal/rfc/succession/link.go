package succession

import (
	"cmp"
	"slices"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Link ties a passage of an updating document to a section of the updated one.
type Link struct {
	// Section is an index in the updated document's outline. Lines are the paragraphs of it that are concerned.
	Section int
	Lines   document.Span
	// Passage is the section of the update. Text is the lines in it that make the change.
	Passage      ref.Ref
	PassageIndex int
	PassageTitle string
	Text         document.Span

	Tie      Tie
	Sentence string // the evidence
	// Score is how likely it is that the update changes the section, in no unit. It orders inferred ties.
	Score int
}

// ReplacesWhole reports whether the passage says that it replaces a whole section. Each subsection then has a Link too.
func (l Link) ReplacesWhole() bool { return l.Tie.Stated() && replacesWhole(l.Sentence) }

// An Original is a document to which updates are tied. It is not safe for concurrent use.
type Original struct {
	*document.Document
	outline
	headings []heading
	terms    [][]term // by block

	quotations   *quotationIndex // made on first use
	subjects     *subjectIndex
	sectionWords []wordSet // made on first use
}

// maxBlocks bounds the documents that are tied: a posting has 16 bits for a block or a piece. The longest RFC has a tenth as many.
const maxBlocks = 30_000

// CanTie reports whether a document, which may be nil, can be either end of a Link.
func CanTie(d *document.Document) bool {
	return d != nil && len(d.Blocks) > 0 && len(d.Blocks) <= maxBlocks
}

// NewOriginal prepares a document of which CanTie holds.
func NewOriginal(d *document.Document) *Original {
	u := &Original{Document: d, outline: outlineOf(d), terms: termsByBlock(d)}
	u.headings = headingsOf(d, u.parent)
	u.sectionWords = make([]wordSet, len(d.Sections))
	outsideBody := func(p piece) bool { return d.Sections[p.section].Role != document.RoleBody }
	u.subjects = newSubjectIndex(slices.DeleteFunc(piecesOf(d, u.terms), outsideBody), u.headings)
	u.subjects.indexTitles(u.headings)
	return u
}

// termsByBlock leaves out the blocks of sections that say nothing of their own.
func termsByBlock(d *document.Document) [][]term {
	byBlock := make([][]term, len(d.Blocks))
	all := make([]term, 0, termsPerLine*len(d.Lines))
	for b, block := range d.Blocks {
		if d.Sections[block.Section].Role.Substantive() {
			start := len(all)
			all = appendBlockTerms(all, d, b)
			byBlock[b] = slices.Clip(all[start:])
		}
	}
	return byBlock
}

// Links returns the passages of a later document, of which CanTie holds, that concern sections
// of this one. updates is how many documents it updates. The result depends on nothing else.
func (d *Original) Links(later *document.Document, updates int) []Link {
	u := newUpdate(d, later, updates)
	u.tieCitations()
	u.tieTitles()
	u.tieQuotations()
	pieces := d.subjects.compare(piecesOf(later, u.terms), u.headings, nil)
	supports := u.supports(pieces)
	u.tieDescriptions(pieces, supports)
	u.dropEchoes()
	u.tieLikely(pieces, supports)

	var links []Link
	for _, t := range u.ties {
		text := u.changingBlocks(t)
		link := Link{
			Section: t.amended, Lines: u.changedLines(t, text),
			Passage: later.SectionRef(t.passage), PassageIndex: t.passage, PassageTitle: later.Sections[t.passage].Title, Text: u.linesOf(t, text),
			Tie: t.kind, Sentence: t.sentence, Score: t.score,
		}
		if !link.ReplacesWhole() {
			links = append(links, link)
			continue
		}
		for section := t.amended; section < d.end[t.amended]; section++ {
			link.Section = section
			link.Lines = d.Own(section)
			links = append(links, link)
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(a.Section-b.Section, a.PassageIndex-b.PassageIndex, a.Tie.rank()-b.Tie.rank())
	})
	return links
}

// tieOrder lists the kinds of tie, the surest first.
var tieOrder = []Tie{ByHeading, ByWording, ByQuotation, ByDescription, ByLikeness, ByCitation}

func (t Tie) rank() int { return slices.Index(tieOrder, t) }

// Updaters returns the documents that update one, without the repeats and the loop that a faulty catalog may have.
func Updaters(rec *record.Record) []string {
	return slices.DeleteFunc(lists.AppendNew(nil, rec.UpdatedBy...), func(doc string) bool { return doc == rec.Doc })
}
