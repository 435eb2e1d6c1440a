package search

import (
	_ "embed"
	"math"
	"strings"
	"sync"

	"rfcpipe/internal/rfc/terms"
)

var (
	//go:embed synonyms.txt
	synonymsFile string
	//go:embed everyday.txt
	everydayFile string

	synonyms = sync.OnceValue(func() thesaurus { return readThesaurus(synonymsFile) })
	everyday = sync.OnceValue(func() thesaurus { return readThesaurus(everydayFile) })
)

// A thesaurus maps the stem of a word, or of two with a space between, to the words that RFCs use for it.
type thesaurus map[string][]string

func readThesaurus(file string) thesaurus {
	all := thesaurus{}
	for line := range strings.Lines(file) {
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
}

// widen adds the words that an RFC would use for those of a query that was typed.
func (q *query) widen(l *lexicon, words []word, content int) {
	const share = 0.6 // of a word's only synonym
	if content <= 1 {
		return
	}
	if content <= longQuery {
		q.addSynonyms(l, words, synonyms(), share)
	}
	if q.shape[story] > 0 {
		q.addSynonyms(l, words, synonyms(), share*q.shape[story])
		q.addSynonyms(l, words, everyday(), share*q.shape[story])
	}
}

// addSynonyms gives each synonym less where a word has many, since at most one of them is meant.
func (q *query) addSynonyms(l *lexicon, words []word, from thesaurus, share float32) {
	var previous string
	for _, w := range words {
		if w.isCompound() {
			continue
		}
		stem := terms.Stem(w.text)
		others := from[previous+" "+stem]
		if others == nil {
			others = from[stem]
		}
		for _, other := range others {
			q.add(l.word(other), share/float32(math.Cbrt(float64(len(others)))), false)
		}
		previous = stem
	}
}
