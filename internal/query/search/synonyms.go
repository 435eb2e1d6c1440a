package search

import (
	_ "embed"
	"math"
	"strings"
	"sync"

	"rfcpipe/internal/rfc/terms"
)

//go:embed synonyms.txt
var synonymsFile string

// synonyms maps the stems of a word, or of two with a space between, to other words for it.
var synonyms = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for line := range strings.Lines(synonymsFile) {
		phrases, words, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || line[0] == '#' {
			continue
		}
		for phrase := range strings.SplitSeq(phrases, ", ") {
			stems := strings.Fields(phrase)
			for i := range stems {
				stems[i] = terms.Stem(stems[i])
			}
			key := strings.Join(stems, " ")
			all[key] = append(all[key], strings.Split(words, ", ")...)
		}
	}
	return all
})

// addSynonyms adds the words that an RFC would use for the query's, each with a small share.
func (q *query) addSynonyms(l *lexicon, words []word) {
	var previous string
	for _, w := range words {
		if w.kind == terms.Compound {
			continue
		}
		stem := terms.Stem(w.text)
		others := synonyms()[previous+" "+stem]
		if others == nil {
			others = synonyms()[stem]
		}
		for _, other := range others {
			q.add(l.word(other), 0.6/float32(math.Cbrt(float64(len(others)))), false)
		}
		previous = stem
	}
}
