package search

import (
	"context"
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/rfc/terms"
)

// A term is a word, compound or pair of the query.
type term struct {
	text    string
	records map[*library.Library]postings.Record
	known   bool
	// In all libraries:
	chunks, documents int // that hold it in their text
	inFields          int // how often it is in a field: a title, a heading, the words of a citation
	describes         int // the documents that have it in a field

	share          float32 // of its full weight that it gets in this query
	isWord         bool    // it was typed, and is no compound or synonym
	isName         bool    // it was typed as names are: with capitals or digits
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
	new(terms.Scanner).Scan(text, func(t terms.Token) {
		words = append(words, word{string(t.Text), t.Start, t.End, t.Kind})
	})
	return words
}

func (w word) isCompound() bool { return w.kind == terms.Compound }

// isContent reports whether a word says something of the subject.
func (w word) isContent() bool { return w.kind != terms.Stop && !terms.IsFiller(w.text) }

// contentOf drops the words that say nothing of the subject, unless there are no others.
func contentOf(words []word) []word {
	content := slices.DeleteFunc(slices.Clone(words), func(w word) bool { return !w.isContent() })
	if len(content) > 0 {
		return content
	}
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
	if t := l.found[text]; t != nil {
		return t
	}
	t := &term{text: text, records: map[*library.Library]postings.Record{}}
	l.found[text] = t
	for _, sh := range l.shards {
		if l.err != nil {
			break
		}
		var r postings.Record
		r, l.err = sh.Find(l.ctx, text)
		t.records[sh.lib] = r
		t.known = t.known || r.Known()
		t.chunks += r.Chunks
		t.documents += r.Documents
		t.inFields += r.Marks
		t.describes += r.Marked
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

// size returns the numbers of chunks and documents in all libraries.
func (l *lexicon) size() (chunks, documents int) {
	for _, sh := range l.shards {
		chunks += len(sh.Words)
		documents += len(sh.Documents)
	}
	return chunks, documents
}
