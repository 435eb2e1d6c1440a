package search

import (
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/terms"
)

// topicality says how far documents are about a term where they have it, from 0 to 1. "Laptop" is
// as rare in RFCs as "OCSP". But a document that is about a thing names it again and again, and so do
// its title and those who cite it, while an everyday word turns up once and is gone. The factors are
// rounded from how well each foretells that a paraphrase's word is in its answer.
func (t *term) topicality() float32 {
	const doubt = 3 // documents with one passing use, added so that a handful proves nothing
	documents := float32(t.documents + doubt)
	repeats := float32(t.chunks+doubt) / documents
	describes := min(float32(t.describes)/documents, 1)
	odds := -3.5 + 1.8*float32(math.Log(float64(repeats))) + 2*sqrt(describes) + 1.2*truth(t.isName)
	return logistic(odds)
}

// emphasis is how many times its weight a term has in choosing the document. Of a long
// question's words, the names are the few that the asker and the RFC surely share.
func (q *query) emphasis(t *term) float32 {
	const more = 1.5
	return 1 + more*q.shape[story]*truth(t.isName)
}

// findNames notes the words that are typed as names: with a digit, or with a capital that starts no sentence.
func findNames(l *lexicon, text string, words []word) {
	for _, w := range words {
		written := text[w.start:w.end]
		before := strings.TrimRight(text[:w.start], ` "'(`)
		startsSentence := before == "" || strings.ContainsAny(before[len(before)-1:], ".?!:")
		if startsSentence {
			written = written[1:]
		}
		hasCapital := written != strings.ToLower(written)
		mixesDigits := strings.ContainsAny(w.text, "0123456789") && w.text[0] > '9'
		if t := l.found[terms.Stem(w.text)]; t != nil && (hasCapital || mixesDigits) {
			t.isName = true
		}
	}
}

// judgeWords finds how far the query is in everyday words, and which of them the libraries hardly use.
func (q *query) judgeWords(l *lexicon, text string, words []word) {
	const (
		hardly     = 0.05 // of the documents
		topical    = 0.5
		maxUnusual = 5
	)
	_, documents := l.size()
	words = slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.isCompound() || l.found[terms.Stem(w.text)] == nil })
	slices.SortStableFunc(words, func(a, b word) int { return l.word(a.text).documents - l.word(b.text).documents })
	for _, w := range words {
		t := l.word(w.text)
		topicality := t.topicality() * truth(t.known)
		q.everyday += (1 - topicality) / float32(len(words))
		q.unknown += truth(!t.known) / float32(len(words))
		isRare := float32(t.documents) <= hardly*float32(documents)
		isPart := t.share < 1                                                         // of a compound that the libraries know
		isKnownName := t.known && (t.isName || isPart || !terms.IsAlphabetic(w.text)) // rare, and all the better to search by
		if isRare && topicality < topical && !isKnownName && len(q.unusual) < maxUnusual {
			q.unusual = lists.AppendNew(q.unusual, text[w.start:w.end])
		}
	}
}
