package succession

import (
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A remark is a sentence that says that something was taken out of a specification.
type remark struct {
	Statement
	terms     []term
	inHistory bool
	cites     []string // the documents that its paragraph cites
}

const noLonger = `no longer (supported|specified|part|used|exists?|included|(defined|described|present|needed) (in|by)|defined[.,;])`

var (
	removalTerms = newTermSet("removed removal dropped deleted deprecated eliminated obsoleted longer retired withdrawn omitted discontinued")
	// In a list of changes any word of removal counts. Elsewhere "remove" is mostly what an implementation does.
	removalInHistory = newPattern(`\b(?:(?i:remov(e[ds]?|al|ing)|drop(ped|s)?|delet(e[ds]|ion)|deprecat\w+|eliminat\w+|obsoleted|(is|are|now|as|made) obsolete|` +
		noLonger + `|retired|withdrawn|omitted|discontinued)|[Dd]elete)\b`)
	removalElsewhere = newPattern(`(?i)\b(deprecates|(is|are|now|been|made|was|were) (\w+ )?(obsoleted?|deprecated)|` + noLonger + `|` +
		`(been|was|were) (removed|dropped|eliminated|retired|withdrawn)\b.*\b(document|specification|version|revision|protocol|RFC)|` +
		`(document|specification|version|revision|memo) (removes|drops|eliminates|retires|obsoletes (it|the)))`)
	// The words of which removalElsewhere needs one. Looking for them first saves most of its work.
	removalCues = []string{"eprecate", "bsolete", "no longer", "been ", "was ", "were ", "removes", "drops", "eliminates", "retires"}
)

// appendRemarks appends the sentences of a block, whose terms are given, that speak of removal.
func appendRemarks(remarks []remark, d *document.Document, block int, terms []term, inHistory bool) []remark {
	if !d.Blocks[block].Kind.Flows() || !slices.ContainsFunc(terms, removalTerms.has) {
		return remarks
	}
	text := d.Flow(d.Blocks[block].Span).Text
	for _, s := range document.Sentences(text) {
		sentence := text[s.Start:s.End]
		if !inHistory && !containsAny(sentence, removalCues) {
			continue
		}
		removal := removalElsewhere
		if inHistory {
			removal = removalInHistory
		}
		if terms := appendTerms(nil, sentence); slices.ContainsFunc(terms, removalTerms.has) && removal.matches(sentence) {
			remarks = append(remarks, remark{Statement{d.BlockRef(block), quote(sentence)}, terms, inHistory, docsCitedIn(d, block)})
		}
	}
	return remarks
}

var bullet = newPattern(`^([-*o+•]|\(?\d{1,3}[.)]) `)

// quote returns a sentence as it is stored: on one line, without a bullet, and of bounded length.
func quote(sentence string) string {
	const most = 600
	sentence = bullet.removeFrom(document.Squeeze(sentence))
	if len(sentence) > most {
		return strings.ToValidUTF8(sentence[:most], "") + "…"
	}
	return strings.Clone(sentence)
}

func docsCitedIn(d *document.Document, block int) (docs []string) {
	for _, c := range d.Citations {
		if c.Block == block {
			docs = append(docs, c.Doc)
		}
	}
	return docs
}

// A removal is a remark about one section's subject.
type removal struct {
	*remark
	// direct means that the subject, and nothing narrower, is what the remark takes out.
	direct bool
}

// removalOf returns the remark that best says that something with one of these names was
// taken out. What the older document had remarked already is no news.
func (r *reading) removalOf(names [][]term, old *reading) (best removal, found bool) {
	bestCost := 0
	for i := range r.remarks {
		remark := &r.remarks[i]
		for _, name := range names {
			gap, direct := gapToRemoval(remark.terms, name)
			if gap > min(len(name), maxGap) || old.hasRemarked(remark.terms) {
				continue
			}
			// The best remark is short, has the name beside the word of removal, and stands in a list of changes.
			cost := 2*gap + len(remark.terms)/8
			if !remark.inHistory {
				cost += 3
			}
			if !found || cost < bestCost {
				best = removal{remark, direct}
				bestCost = cost
				found = true
			}
		}
	}
	return best, found
}

func (r *reading) hasRemarked(terms []term) bool {
	return slices.ContainsFunc(r.remarks, func(own remark) bool { return slices.Equal(own.terms, terms) })
}

// maxGap is the most terms of substance that may part a name from a word of removal.
const maxGap = 2

func gapToRemoval(terms, name []term) (gap int, direct bool) {
	gap = maxGap + 1
	for i := range occurrences(terms, name) {
		before := slices.Clone(terms[:i])
		slices.Reverse(before)
		back := termsUntilRemoval(before)
		forward := termsUntilRemoval(terms[i+len(name):])
		gap = min(gap, back, forward)
		isObject := back == 0               // "removed the JINGLE command"
		isSubject := forward == 0 && i == 0 // "JINGLE has been removed"
		direct = direct || isObject || isSubject
	}
	return gap, direct
}

var fillerTerms = newTermSet("support use usage definition concept notion mechanism feature now no text description all")

func termsUntilRemoval(terms []term) (n int) {
	for _, t := range terms {
		if removalTerms.has(t) || n > maxGap {
			return n
		}
		if !kindTerms.has(t) && !fillerTerms.has(t) {
			n++
		}
	}
	return maxGap + 1
}

var retiring = newPattern(`(?i)\b(historic|obsolete|retire|deprecate)`)

// Retirement returns the sentence in which a document that retires others says so: one of its abstract, or else its title.
func Retirement(retirer *record.Record) Statement {
	s := Statement{Ref: ref.Ref{Doc: retirer.Doc}, Sentence: retirer.Title}
	abstract := document.Squeeze(retirer.Abstract)
	for _, at := range document.Sentences(abstract) {
		if sentence := abstract[at.Start:at.End]; retiring.matches(sentence) {
			s.Sentence = quote(sentence)
			break
		}
	}
	return s
}
