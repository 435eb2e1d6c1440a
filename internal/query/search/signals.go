package search

// A signal is one reason to rank a section higher or lower. One that is about
// terms is a sum over those of the query, each by its weight. A local one uses
// the weights within the document; see localTerm.
type signal int

// The signals that the fields of a document give.
const (
	title         signal = iota // terms in its title
	titlePairs                  // two in a row there
	titleCovered                // the share of its title that the query has
	keywords                    // terms in its keywords, or in the title of one that it replaced
	keywordPairs                // two in a row there
	abstract                    // terms in its abstract
	name                        // documents that put the terms just before a citation of it
	nameShare                   // the same, against the document that has most; squared, so that all terms must agree
	namePairs                   // documents that put two in a row there
	namePairShare               // the same, against the document that has most
	citingShare                 // documents with the terms anywhere in the citing sentence, likewise
	described                   // terms in any of those fields; squared
	fieldSignalCount
)

// The other signals of a document, then those of a section.
const (
	documentText signal = fieldSignalCount + iota // BM25 of its whole text
	authority                                     // citations from the documents that match best

	chunkText      // BM25 of the section's best chunk
	sectionText    // BM25 of its whole text
	localText      // the same, local
	opening        // terms early in its text; local
	heading        // terms in its heading; local
	headingCovered // the same, by the share of the heading that they are
	headingNamed   // the same, not local: the heading is what was asked for
	headingPairs   // two in a row there
	parentHeading  // other terms in the headings above it; local
	defined        // terms that lead a paragraph; local
	listed         // terms that lead a line of code or a table
	citedWords     // documents with the terms near a citation of it; local
	referredWords  // cross-references to it with the terms near; local
	explained      // the weight that terms lose by being all over its document
	coverage       // terms in its best chunk, its headings or what its document is called
	complete       // every word is in that chunk or those headings
	phrase         // two terms in a row in that chunk
	near           // two terms within a few words there
	window         // the most terms within about a sentence there

	cited        // documents that cite its document, or one that this replaced
	standard     // its document is on the standards track, or a best current practice
	historic     // its document is historic
	updated      // its document has been updated
	recent       // its document's year
	sectionCited // documents that cite the section
	requirements // its MUST, SHALL and SHOULD
	runningText  // the share of it that is not code or diagrams
	length       // its chunks
	overview     // an abstract or introduction
	example      // examples
	registry     // IANA considerations
	security     // security considerations
	appendix     // an appendix

	chunkMeaning    // the cosine of the query and its best chunk, against the other candidates'
	documentMeaning // likewise of its document's title and abstract
	signalCount
)

type signals [signalCount]float32

func (w *signals) dot(values []float32) (sum float32) {
	for i, x := range values {
		sum += w[i] * x
	}
	return sum
}
