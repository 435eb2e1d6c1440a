package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/rfc/terms"
)

// maxTerms bounds the work for a long query, whose commonest terms are dropped. A set of terms is a termSet.
const maxTerms = 32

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
}

// A term is a word, compound or pair of the query.
type term struct {
	text              string
	records           map[*library.Library]postings.Record
	known             bool
	chunks, documents int // that hold it, in all libraries
	marks, marked     int // how often it is in a field, and the documents that have it in one

	share          float32 // of its full weight that it gets in this query
	isWord         bool
	weight         float32 // in a section: its rarity among chunks, scaled for the query
	documentWeight float32 // likewise among documents
	first, second  int     // of a pair: its words in query.terms
}

// A word is a token of the query.
type word struct {
	text       string // folded
	start, end int
	kind       terms.Kind
}

func scan(text string) (words []word) {
	new(terms.Scanner).Scan(text, func(t terms.Token) { words = append(words, word{string(t.Text), t.Start, t.End, t.Kind}) })
	return words
}

// A lexicon looks terms up in the libraries, each once. After an error it finds nothing.
type lexicon struct {
	ctx    context.Context
	shards []*shard
	found  map[string]*term
	err    error
}

func (l *lexicon) find(text string) *term {
	t := l.found[text]
	if t != nil {
		return t
	}
	t = &term{text: text, records: map[*library.Library]postings.Record{}}
	l.found[text] = t
	for _, sh := range l.shards {
		if l.err != nil {
			break
		}
		var r postings.Record
		r, l.err = sh.Find(l.ctx, text)
		t.records[sh.lib], t.known = r, t.known || r.Known()
		t.chunks, t.documents = t.chunks+r.Chunks, t.documents+r.Documents
		t.marks, t.marked = t.marks+r.Marks, t.marked+r.Marked
	}
	return t
}

func (l *lexicon) word(text string) *term { return l.find(terms.Stem(text)) }

func (l *lexicon) pair(first, second string) *term {
	return l.find(postings.Pair(terms.Stem(first), terms.Stem(second)))
}

// inKnownCompound reports whether the word at i is part of a compound that a library has.
func (l *lexicon) inKnownCompound(words []word, i int) bool {
	return slices.ContainsFunc(words[i+1:], func(c word) bool { return c.start <= words[i].start && l.word(c.text).known })
}

// parse turns text into a query.
func (s *search) parse(ctx context.Context, text string) (*query, error) {
	q, l := &query{text: text}, &lexicon{ctx: ctx, shards: s.shards, found: map[string]*term{}}
	words := scan(text)
	if q.shape = shapeOf(words); s.Mode == Semantic {
		q.shape = shape{semantic: 1}
		return q, nil
	}
	if s.exact == nil {
		q.repairs = s.repairs(l, text, contentOf(words))
		q.text = applyRepairs(text, q.repairs)
		words = scan(splitNames(l, q.text))
	}
	if len(words) > 6 && text == strings.ToUpper(text) { // capitals say nothing where all is in capitals
		words = slices.DeleteFunc(words, func(w word) bool { return terms.IsCapitals(w.text) })
	}
	content := contentOf(words)
	q.addTerms(l, content)
	if s.exact != nil {
		q.addCompletions(l, s.exact.prefixes())
	} else if len(content) > 1 && len(content) <= longQuery {
		q.addSynonyms(l, words)
	}
	q.weigh(l)
	q.addPairs(l, content)
	return q, l.err
}

// fillers are common in queries and rare in RFCs, so their rarity would mislead.
var fillers = strings.Fields("how what why who whose whether i me my we us our you your rfc rfcs spec specs please")

// contentOf drops the words that say nothing of the subject, unless there are no others.
func contentOf(words []word) []word {
	content := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.kind == terms.Stop || slices.Contains(fillers, strings.ToLower(w.text)) })
	if len(content) > 0 {
		return content
	}
	return words
}

func (q *query) add(t *term, share float32, isWord bool) {
	if t.known && t.share == 0 {
		q.terms = append(q.terms, t)
	}
	t.share, t.isWord = max(t.share, share), t.isWord || isWord
}

func (q *query) addTerms(l *lexicon, words []word) {
	const maxWords, maxJoined, partShare = 200, 8, 0.5
	words = words[:min(len(words), maxWords)]
	var plain []word
	uses := map[*term]float32{}
	for i, w := range words {
		t, share := l.word(w.text), float32(1)
		if l.inKnownCompound(words, i) {
			share = partShare // of a compound, which says the same better
		}
		uses[t]++ // what a text says twice, it is about
		q.add(t, share*sqrt(uses[t]), w.kind != terms.Compound)
		if w.kind != terms.Compound {
			plain = append(plain, w)
		}
	}
	for i := 0; i < len(plain) && len(plain) <= maxJoined; i++ {
		q.addJoined(l, plain[i:min(i+3, len(plain))])
	}
}

// addJoined adds the words that documents write as one, such as "web socket",
// with a share by how often they do.
func (q *query) addJoined(l *lexicon, words []word) {
	text, rarest := words[0].text, l.word(words[0].text).documents
	for _, w := range words[1:] {
		text, rarest = text+w.text, min(rarest, l.word(w.text).documents)
		if t := l.word(text); t.known && t.share == 0 && strings.Trim(text, "0123456789.") != "" {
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
func (q *query) weigh(l *lexicon) {
	var chunks, documents int
	for _, sh := range l.shards {
		chunks, documents = chunks+len(sh.Words), documents+len(sh.Documents)
	}
	for _, t := range q.terms {
		t.weight = t.share * (inSections.base + rarity(t.chunks, chunks))
		t.documentWeight = t.share * (inDocuments.base + rarity(max(t.documents, t.marked), documents))
		if chunks == 0 {
			t.weight = t.documentWeight
		}
	}
	if len(q.terms) > maxTerms {
		slices.SortStableFunc(q.terms, func(a, b *term) int { return cmp.Compare(b.weight, a.weight) })
		q.terms = q.terms[:maxTerms]
	}
	var sum, documentSum float32
	for _, t := range q.terms {
		sum, documentSum = sum+t.weight, documentSum+t.documentWeight
	}
	for i, t := range q.terms {
		t.weight, t.documentWeight = t.weight*inSections.scale(sum), t.documentWeight*inDocuments.scale(documentSum)
		q.words, q.documentTotal = q.words|termSet(truth(t.isWord))<<i, q.documentTotal+t.documentWeight
	}
}

// addPairs adds each two words in a row. A pair that no field has may still be in a text.
func (q *query) addPairs(l *lexicon, words []word) {
	words = slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.kind == terms.Compound })
	for i := 1; i < len(words) && len(q.pairs) < maxTerms; i++ {
		first, second := slices.Index(q.terms, l.word(words[i-1].text)), slices.Index(q.terms, l.word(words[i].text))
		if first < 0 || second < 0 || first == second {
			continue
		}
		a, b, p := q.terms[first], q.terms[second], l.find(postings.Pair(q.terms[first].text, q.terms[second].text))
		if !slices.Contains(q.pairs, p) {
			p.first, p.second = first, second
			p.weight, p.documentWeight = (a.weight+b.weight)/2, (a.documentWeight+b.documentWeight)/2
			q.pairs = append(q.pairs, p)
		}
	}
}

// splitNames puts hyphens into names that are better known by their parts:
// "parseCertificate" from a program, or "tls1.3".
func splitNames(l *lexicon, text string) string {
	var b strings.Builder
	done := 0
	for _, w := range scan(text) {
		if w.kind != terms.Word {
			continue
		}
		for _, cut := range cutsOf(l, w, text[w.start:w.end]) {
			b.WriteString(text[done:w.start+cut] + "-")
			done = w.start + cut
		}
	}
	return b.String() + text[done:]
}

func cutsOf(l *lexicon, w word, written string) (cuts []int) {
	isLower := func(i int) bool { return i < len(written) && written[i]-'a' <= 'z'-'a' }
	isUpper := func(i int) bool { return written[i]-'A' <= 'Z'-'A' }
	for i := 1; i < len(written); i++ {
		if isUpper(i) && (isLower(i-1) || isUpper(i-1) && isLower(i+1) && isLower(i+2)) {
			cuts = append(cuts, i)
		}
	}
	if len(cuts) > 0 && !l.word(w.text).known {
		return cuts
	}
	letters := strings.TrimRight(written, "0123456789.")
	if len(letters) >= 3 && len(letters) < len(written) && terms.IsAlphabetic(strings.ToLower(letters)) &&
		l.word(strings.ToLower(letters)).documents > 5*l.word(w.text).documents {
		return []int{len(letters)}
	}
	return nil
}
