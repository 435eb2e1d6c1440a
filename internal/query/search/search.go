// Package search ranks the sections and documents of libraries for a query.
//
// A query becomes weighted terms (query.go). Their postings give each document
// and section a rough score, which picks some hundred candidates (gather.go).
// Each of those is measured by all the signals (measure.go), and its score is
// their weighted sum (signals.go). docs/search.md explains the signals.
package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
)

// A Mode says what is matched.
type Mode string

// The modes.
const (
	Hybrid   Mode = "hybrid"   // words and meaning; words alone in a keyword-only library
	Keyword  Mode = "keyword"  // words
	Semantic Mode = "semantic" // meaning
	Exact    Mode = "exact"    // the query is an FTS5 expression that each hit must satisfy
)

// A Request is one search.
type Request struct {
	Query           string
	Mode            Mode
	Documents       bool      // one hit for each document, in place of sections
	In              []ref.Ref // documents, series or places; none is everywhere
	Filter          library.Filter
	IncludeObsolete bool
	Limit           int
}

// A Result is the hits of a search, best first.
type Result struct {
	Mode      Mode   // as run
	Corrected string // the query that was run, if its spelling was repaired
	Hits      []Hit
	// Hidden is the obsolete document or section that would have come first, if one would.
	Hidden ref.Ref
	// Missing says why each place that the query names is not among the hits.
	Missing []error
}

// A Hit is a section, or a whole document.
type Hit struct {
	Ref     ref.Ref
	Entry   library.Entry
	Heading string // the section's title
	Snippet
	Score float32
}

// Search runs a request against the libraries of a view.
func Search(ctx context.Context, v *shelf.View, req Request) (*Result, error) {
	s := &search{Request: req, view: v}
	ranked, err := s.rank(ctx)
	if err != nil {
		return nil, err
	}
	shown := s.choose(ranked)
	if len(ranked) > 0 && ranked[0].hidden {
		hit, err := s.identify(ctx, ranked[0])
		if err != nil {
			return nil, err
		}
		s.result.Hidden = hit.Ref
	}
	s.result.Mode = s.Mode
	s.result.Hits, err = s.hits(ctx, shown)
	return &s.result, err
}

// A search is the state of one request.
type search struct {
	Request
	view   *shelf.View
	shards []*shard
	query  *query
	exact  *expression // in exact mode
	result Result
}

// A candidate is a section that may be a hit.
type candidate struct {
	*shard
	doc     int32
	section int32 // -1 for a document without text
	chunk   int32 // the section's best; -1 if it has no text of its own
	hidden  bool  // obsolete, and not asked for
	// vague says that the query is words of its document's title, and its heading does not have them all.
	vague   bool
	signals signals
	score   float32
}

func byScore(a, b *candidate) int { return cmp.Compare(b.score, a.score) }

// rank returns all candidates, best first.
func (s *search) rank(ctx context.Context) ([]*candidate, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	weights := fitted.forShape(s.query.shape)
	var all []*candidate
	for _, sh := range s.shards {
		sh.query, sh.weights = s.query, &weights
		if err := s.findCandidates(ctx, sh); err != nil {
			return nil, err
		}
		all = append(all, sh.candidates...)
	}
	compareSimilarities(all)
	return s.order(all, &weights), nil
}

// order scores the candidates, and sorts them.
func (s *search) order(all []*candidate, weights *signals) []*candidate {
	for _, c := range all {
		c.score = weights.dot(c.signals[:])
	}
	slices.SortStableFunc(all, byScore)
	leadWithOverviews(all)
	favourNamed(s.shards, all)
	slices.SortStableFunc(all, byScore)
	return all
}

// prepare opens the libraries, reads the query and settles what may be found.
func (s *search) prepare(ctx context.Context) (err error) {
	for _, lib := range s.view.Libraries() {
		sh, err := openShard(ctx, lib)
		if err != nil {
			return err
		}
		s.shards = append(s.shards, sh)
	}
	text := s.Query
	switch hasVectors := s.view.Main.Status.Model != ""; {
	case s.Mode == Exact:
		if s.exact, err = parseExpression(s.Query); err != nil {
			return err
		}
		text = s.exact.words()
	case s.Mode == Semantic && !hasVectors:
		return fault.Hint(fault.New(fault.Unavailable, "the library is keyword-only: it has no vectors to search by meaning"),
			"leave mode out, or build the library again with a model: see rfc-embed --help")
	case !hasVectors:
		s.Mode = Keyword
	}
	if err := s.narrow(ctx); err != nil {
		return err
	}
	if s.exact == nil {
		if text, err = s.takeNames(ctx, text); err != nil {
			return err
		}
	}
	if s.query, err = s.parse(ctx, text); err == nil && len(s.query.repairs) > 0 {
		s.result.Corrected = applyRepairs(strings.TrimSpace(s.Query), s.query.repairs)
	}
	return err
}

// findCandidates finds and measures the candidates of one library.
func (s *search) findCandidates(ctx context.Context, sh *shard) error {
	if err := sh.borrowScratch(ctx); err != nil {
		return err
	}
	defer sh.returnScratch()
	if err := sh.readLists(ctx); err != nil {
		return err
	}
	if s.Mode != Semantic {
		sh.gather(s.breadth())
	}
	if s.Mode == Hybrid || s.Mode == Semantic {
		if err := s.addByMeaning(ctx, sh); err != nil {
			return err
		}
	}
	sh.addNamed()
	sh.measureAll()
	return s.measureMeaning(ctx, sh)
}

// A breadth says how many candidates are measured.
type breadth struct{ total, perDocument int }

func (s *search) breadth() breadth {
	total := max(150, 4*s.Limit)
	switch {
	case s.Documents:
		return breadth{total, 3}
	case len(s.In) > 0:
		return breadth{total, total}
	}
	return breadth{total, max(30, s.Limit)}
}
