package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"

	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/rfc/terms"
)

// Bounds on the work for a long query, whose lightest terms are dropped. They have the longest lists.
const (
	maxTerms      = 32
	maxFusedTerms = 10 // of one phrasing among several
)

// A termSet has a bit for each of a query's terms.
type termSet uint32

// longQuery is the most words of a query that was typed. A longer one was
// pasted, and has words enough without synonyms, and few slips.
const longQuery = 12

// A query is what is searched for, as weighted terms.
type query struct {
	text          string  // to embed
	terms         []*term // words and compounds
	pairs         []*term // words in a row
	shape         shape
	documentTotal float32 // the sum of the terms' weights for documents
	words         termSet // the terms that are words of the query
	repairs       []repair
	everyday      float32  // how far its words are such as RFCs are not about, from 0 to 1
	unknown       float32  // the share of them that no library has
	unusual       []string // those that RFCs hardly use, as typed
}

func (s termSet) has(i int) bool { return s>>i&1 != 0 }

func (q *query) all() termSet { return termSet(uint64(1)<<len(q.terms) - 1) }

func (q *query) weightOf(set termSet) (sum float32) {
	for ; set != 0; set &= set - 1 {
		sum += q.terms[bits.TrailingZeros32(uint32(set))].weight
	}
	return sum
}

// parse turns text into a query.
func (s *search) parse(ctx context.Context, text string) (*query, error) {
	q := &query{text: text}
	if s.Mode == Semantic {
		q.shape = shape{semantic: 1}
		return q, nil
	}
	l := &lexicon{ctx: ctx, shards: s.shards, found: map[string]*term{}}
	words := scan(text)
	q.shape = shapeOf(text, words)
	written := text // what words are ranges of
	if s.exact == nil {
		q.repairs = s.repairs(l, text, contentOf(words))
		q.text = applyRepairs(text, q.repairs)
		written = splitNames(l, q.text)
		words = scan(written)
	}
	const longestName = 6 // words
	shouts := len(words) > longestName && text == strings.ToUpper(text)
	if shouts { // capitals say nothing where all is in capitals
		words = slices.DeleteFunc(words, func(w word) bool { return terms.IsCapitals(w.text) })
	}
	content := contentOf(words)
	q.addTerms(l, content)
	if !shouts {
		findNames(l, written, content)
	}
	q.judgeWords(l, written, content)
	if s.exact != nil {
		q.addCompletions(l, s.exact.prefixes())
	} else if !s.isFused {
		q.widen(l, words, len(content))
	}
	most := maxTerms
	if s.isFused {
		most = maxFusedTerms
	}
	q.weigh(l, most)
	q.addPairs(l, content)
	return q, l.err
}

func (q *query) add(t *term, share float32, isWord bool) {
	if t.known && t.share == 0 {
		q.terms = append(q.terms, t)
	}
	t.share = max(t.share, share)
	t.isWord = t.isWord || isWord
}

func (q *query) addTerms(l *lexicon, words []word) {
	const (
		maxWords  = 200 // that are looked up
		maxJoined = 8   // in a query whose words are tried as one
		longest   = 3   // words that may be one
		partShare = 0.5 // of a word in a compound, which says the same better
	)
	words = words[:min(len(words), maxWords)]
	uses := map[*term]float32{}
	for i, w := range words {
		t := l.word(w.text)
		uses[t]++
		share := sqrt(uses[t]) // what a text says twice, it is about
		if l.inKnownCompound(words, i) {
			share *= partShare
		}
		q.add(t, share, !w.isCompound())
	}
	single := slices.DeleteFunc(slices.Clone(words), word.isCompound)
	if len(single) > maxJoined {
		return
	}
	for i := range single {
		q.addJoined(l, single[i:min(i+longest, len(single))])
	}
}

// addJoined adds the words that documents write as one, such as "web socket".
// They get half a share if a fifth of the documents that could write them so do.
func (q *query) addJoined(l *lexicon, words []word) {
	text := words[0].text
	rarest := l.word(text).documents
	for _, w := range words[1:] {
		text += w.text
		rarest = min(rarest, l.word(w.text).documents)
		t := l.word(text)
		isNumber := strings.Trim(text, "0123456789.") == ""
		if t.known && t.share == 0 && !isNumber {
			q.add(t, 0.5*min(1, 5*float32(t.documents+1)/float32(rarest+1)), false)
		}
	}
}

// rarity is BM25's inverse document frequency.
func rarity(holders, all int) float32 {
	return float32(math.Log(1 + (float64(max(all-holders, 0))+0.5)/(float64(holders)+0.5)))
}

// A weighing turns the rarity of terms into weights that add up to 1 for a few keywords.
type weighing struct {
	base   float32 // added to each rarity: a word that was typed matters even if it is common
	usual  float32 // the sum for two or three keywords
	growth float64 // the power of its sum by which a longer query outweighs the priors more
}

var (
	inSections  = weighing{base: 4, usual: 16, growth: 0.7}
	inDocuments = weighing{base: 2, usual: 9, growth: 0.35}
)

func (w weighing) scale(sum float32) float32 {
	return float32(math.Pow(float64(max(sum/w.usual, 1)), w.growth)) / sum
}

// weigh gives each term its weights, and drops the lightest of too many.
func (q *query) weigh(l *lexicon, most int) {
	chunks, documents := l.size()
	for _, t := range q.terms {
		t.weight = t.share * (inSections.base + rarity(t.chunks, chunks))
		t.documentWeight = t.share * q.emphasis(t) * (inDocuments.base + rarity(max(t.documents, t.describes), documents))
		if chunks == 0 { // a catalog without texts
			t.weight = t.documentWeight
		}
	}
	if len(q.terms) > most {
		slices.SortStableFunc(q.terms, func(a, b *term) int { return cmp.Compare(b.weight, a.weight) })
		q.terms = q.terms[:most]
	}
	var sum, documentSum float32
	for _, t := range q.terms {
		sum += t.weight
		documentSum += t.documentWeight
	}
	for i, t := range q.terms {
		t.weight *= inSections.scale(sum)
		t.documentWeight *= inDocuments.scale(documentSum)
		q.documentTotal += t.documentWeight
		if t.isWord {
			q.words |= 1 << i
		}
	}
}

// addPairs adds each two words in a row. A pair that no field has may still be in a text.
func (q *query) addPairs(l *lexicon, words []word) {
	words = slices.DeleteFunc(slices.Clone(words), word.isCompound)
	for i := 1; i < len(words) && len(q.pairs) < maxTerms; i++ {
		a, b := l.word(words[i-1].text), l.word(words[i].text)
		first, second := slices.Index(q.terms, a), slices.Index(q.terms, b)
		if first < 0 || second < 0 || first == second {
			continue
		}
		p := l.find(postings.Pair(a.text, b.text))
		if slices.Contains(q.pairs, p) {
			continue
		}
		p.first, p.second = first, second
		p.weight = (a.weight + b.weight) / 2
		p.documentWeight = (a.documentWeight + b.documentWeight) / 2
		q.pairs = append(q.pairs, p)
	}
}
