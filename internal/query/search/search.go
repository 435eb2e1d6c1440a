// Package search ranks the sections and documents of libraries for a query.
//
// A query becomes weighted terms (query.go). Their postings give each document
// and section a rough score, which picks some hundred candidates (gather.go).
// Each of those is measured by all the signals (measure.go), and its score is
// their weighted sum (signals.go). Other phrasings of the query are ranked the
// same way, and the rankings are fused (fuse.go). What the query names is put
// first (lead.go). Then the hits are read (hits.go), the first at length
// (answer.go). docs/search.md explains the signals.
package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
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

func (m Mode) usesMeaning() bool { return m == Hybrid || m == Semantic }

// MaxAlso bounds a request's other phrasings, since each costs a ranking.
const MaxAlso = 8

// A Request is one search.
type Request struct {
	Query           string
	Also            []string // the same question in other words
	Mode            Mode
	Documents       bool      // one hit for each document, in place of sections
	Drafts          bool      // Internet-Drafts alone; otherwise they follow all RFCs, unless named
	In              []ref.Ref // documents, series or sections; none is everywhere
	Filter          library.Filter
	IncludeObsolete bool
	Limit           int
	// Lead is a section that the caller knows to be the answer. It comes first, if the libraries have it.
	Lead ref.Ref
}

// A Result is the hits of a search, best first.
type Result struct {
	Mode      Mode   // as run
	Corrected string // the query that was run, if its spelling was repaired
	Hits      []Hit
	// Weak says that the first hits are unlikely to hold the answer.
	Weak bool
	// Unusual is the words of a weak query that the libraries hardly use, as typed.
	Unusual []string
	// Hidden is the obsolete document or section that would have come first, if one would.
	Hidden ref.Ref
	// Replaced is what the query names, for each hit that stands first in its stead.
	Replaced []Replacement
	// Missing says why each ref that the query names is not among the hits.
	Missing []error
}

// A Replacement says that today's text leads, where the query names an obsolete RFC or a published draft.
type Replacement struct{ Named, Today ref.Ref }

// A Hit is a section, or a whole document.
type Hit struct {
	Ref     ref.Ref
	Entry   library.Entry
	Heading string // the section's title
	Snippet
	// Gist says where an obsolete section is today, and which updates change the section.
	Gist succession.Gist
	// Errata is, for the first hit, those of its document.
	Errata []errata.Placed
	// Nearby is, for the first hit, the other paragraphs of its section that match nearly as well; all, if it is short.
	Nearby []Snippet
	Score  float32
}

// Search runs a request against the libraries of a view.
func Search(ctx context.Context, v *shelf.View, req Request) (*Result, error) {
	phrasings, err := rankAll(ctx, v, req)
	if err != nil {
		return nil, err
	}
	s := phrasings[0]
	ranked := fuse(phrasings)
	if err := s.lead(ctx, ranked); err != nil {
		return nil, err
	}
	if len(ranked) > 0 && ranked[0].hidden {
		s.result.Hidden, err = ranked[0].ref(ctx, s.Documents)
		if err != nil {
			return nil, err
		}
	}
	shown := s.choose(ranked)
	s.result.Mode = s.Mode
	s.result.Weak = isWeak(phrasings, shown)
	if s.result.Weak {
		s.result.Unusual = s.query.unusual
	}
	s.result.Hits, err = s.hits(ctx, shown, phrasings)
	return &s.result, err
}

// A search is the state of one phrasing of a request. That of the query itself collects the result.
type search struct {
	Request
	view   *shelf.View
	shards []*shard
	query  *query
	exact  *expression  // in exact mode
	ranked []*candidate // best first
	// confidence is the chance that the answer is among the first five. It is taken before leading and choosing change the scores.
	confidence float32
	// isFused says that there are other phrasings. They bring the standard's words, so each can do with less.
	isFused bool
	result  Result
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
	leads   bool // it comes first because of what the query names, whatever its words are worth
	signals signals
	score   float32
}

func byScore(a, b *candidate) int { return cmp.Compare(b.score, a.score) }

// rankAll ranks the query, and then each other phrasing that differs from those before it.
func rankAll(ctx context.Context, v *shelf.View, req Request) ([]*search, error) {
	if len(req.Also) > MaxAlso {
		return nil, fault.Hint(fault.New(fault.Usage, "also has %d phrasings, over the limit of %d", len(req.Also), MaxAlso), "two are enough")
	}
	var phrasings []*search
	for i, text := range append([]string{req.Query}, req.Also...) {
		repeats := slices.ContainsFunc(phrasings, func(s *search) bool { return strings.TrimSpace(s.Query) == strings.TrimSpace(text) })
		if i > 0 && (repeats || strings.TrimSpace(text) == "") {
			continue
		}
		s := &search{Request: req, view: v}
		s.Query = text
		phrasings = append(phrasings, s)
	}
	for _, s := range phrasings {
		s.isFused = len(phrasings) > 1
	}
	if err := load(ctx, v, req.Mode); err != nil {
		return nil, err
	}
	err := parallel.Each(ctx, len(phrasings), 0, func(ctx context.Context, i int) error { return phrasings[i].prepare(ctx) })
	if err != nil {
		return nil, err
	}
	for _, other := range phrasings[1:] {
		other.adoptNames(phrasings[0])
	}
	return phrasings, parallel.Each(ctx, len(phrasings), 0, func(ctx context.Context, i int) error { return phrasings[i].rank(ctx) })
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
	if err := s.settleMode(); err != nil {
		return err
	}
	if err := s.narrow(ctx); err != nil {
		return err
	}
	var text string
	if s.exact != nil {
		text = s.exact.words()
	} else {
		text, err = s.takeNames(ctx, s.Query)
	}
	if err != nil {
		return err
	}
	s.query, err = s.parse(ctx, text)
	if err != nil {
		return err
	}
	if len(s.query.repairs) > 0 {
		s.result.Corrected = applyRepairs(strings.TrimSpace(s.Query), s.query.repairs)
	}
	s.nameLead(ctx)
	return nil
}

// settleMode reads the expression of exact mode, and suits any other mode to the libraries.
func (s *search) settleMode() (err error) {
	hasVectors := slices.ContainsFunc(s.shards, func(sh *shard) bool { return sh.lib.Status.Model != "" })
	switch {
	case s.Mode == Exact:
		s.exact, err = parseExpression(s.Query)
	case s.Mode == Semantic && !hasVectors:
		err = fault.Hint(fault.New(fault.Unavailable, "the library is keyword-only: it has no vectors to search by meaning"),
			"leave mode out, or build the library again with a model: see rfc-embed --help")
	case !hasVectors:
		s.Mode = Keyword
	}
	return err
}

// rank finds, measures and orders the candidates of a prepared search.
func (s *search) rank(ctx context.Context) error {
	weights := fitted.forShape(s.query.shape)
	for _, sh := range s.shards {
		sh.query = s.query
		sh.weights = &weights
		if err := s.findCandidates(ctx, sh); err != nil {
			return err
		}
		s.ranked = append(s.ranked, sh.candidates...)
	}
	compareSimilarities(s.ranked)
	s.order(&weights)
	s.confidence = s.judge()
	return nil
}

// order scores the candidates, and sorts them.
func (s *search) order(weights *signals) {
	for _, c := range s.ranked {
		c.score = weights.dot(c.signals[:])
	}
	slices.SortStableFunc(s.ranked, byScore)
	leadWithOverviews(s.ranked)
	s.pushNamed()
	slices.SortStableFunc(s.ranked, byScore)
}

// findCandidates finds and measures the candidates of one library.
func (s *search) findCandidates(ctx context.Context, sh *shard) error {
	if err := sh.borrowScratch(ctx); err != nil {
		return err
	}
	defer sh.returnScratch()
	if err := s.read(ctx, sh); err != nil {
		return err
	}
	if err := sh.collect(ctx); err != nil {
		return err
	}
	if s.Mode != Semantic {
		sh.gather(s.breadth())
	}
	if err := s.addByMeaning(ctx, sh); err != nil {
		return err
	}
	sh.addNamed()
	if err := sh.measureAll(ctx); err != nil {
		return err
	}
	return s.measureMeaning(ctx, sh)
}

// read embeds the query and reads the postings of its terms and pairs, all at once.
func (s *search) read(ctx context.Context, sh *shard) error {
	terms := slices.Concat(s.query.terms, s.query.pairs)
	return parallel.Each(ctx, 1+len(terms), 0, func(ctx context.Context, i int) error {
		switch {
		case i > 0:
			return sh.Read(ctx, terms[i-1].records[sh.lib], &sh.lists[i-1])
		case s.Mode.usesMeaning():
			return sh.embed(ctx)
		}
		return nil
	})
}

// A breadth says how many candidates are measured.
type breadth struct{ total, perDocument int }

func (s *search) breadth() breadth {
	const (
		alone, fused = 150, 60 // a phrasing's later candidates get too few votes to matter
		perDocument  = 30
		forDocuments = 3 // only the best section of each is a hit
	)
	total := max(alone, 4*s.Limit)
	if s.isFused {
		total = max(fused, 2*s.Limit)
	}
	switch {
	case s.Documents:
		return breadth{total, forDocuments}
	case len(s.In) > 0:
		return breadth{total, total}
	}
	return breadth{total, max(perDocument, s.Limit)}
}
