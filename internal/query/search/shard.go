package search

import (
	"context"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/postings"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/rfc/ref"
)

// A shard is one library during the search for one phrasing.
type shard struct {
	*postings.Index
	*scratch // only while its candidates are found
	lib      *library.Library
	priors   *priors
	selection

	query      *query
	weights    *signals
	space      *vectors.Space
	meaning    *vectors.Query // nil unless meaning is measured
	byMeaning  bool           // some candidates were found by meaning alone
	candidates []*candidate
	found      map[[2]int32]bool // their documents and sections
}

// load reads what every search of the main library needs, on two processors. Only the first call for a library does anything.
func load(ctx context.Context, v *shelf.View, mode Mode) error {
	_, err := library.Memo(v.Main, "search loaded", func() (bool, error) {
		return true, parallel.Each(ctx, 2, 0, func(ctx context.Context, i int) (err error) {
			if i == 0 {
				_, err = openShard(ctx, v.Main)
				return err
			}
			synonyms()
			if mode.usesMeaning() {
				_, err = vectors.Open(ctx, v.Main)
			}
			return err
		})
	})
	return err
}

func openShard(ctx context.Context, lib *library.Library) (*shard, error) {
	index, err := postings.Open(ctx, lib)
	if err != nil {
		return nil, err
	}
	p, err := library.Memo(lib, "search priors", func() (*priors, error) { return newPriors(index.Layout), nil })
	if err != nil {
		return nil, err
	}
	return &shard{Index: index, lib: lib, priors: p, found: map[[2]int32]bool{}}, nil
}

// firstSubstantive returns the section with which a document starts to say something, or -1.
func (sh *shard) firstSubstantive(doc int32) int32 {
	for s := sh.Documents[doc].FirstSection; s < sh.Documents[doc].EndSection; s++ {
		if sh.Traits[s]&postings.Substantive != 0 {
			return s
		}
	}
	return -1
}

// add makes a section a candidate, and returns that; nil if it is one already, or is not allowed.
func (sh *shard) add(doc, section int32) *candidate {
	if sh.found[[2]int32{doc, section}] || !sh.allowsSection(doc, section) {
		return nil
	}
	c := &candidate{shard: sh, doc: doc, section: section, chunk: -1, hidden: sh.hides(doc)}
	sh.found[[2]int32{doc, section}] = true
	sh.candidates = append(sh.candidates, c)
	return c
}

// numberOf returns a document's number in the index, which counts from 0.
func numberOf(e library.Entry) int32 { return int32(e.ID - 1) }

func (c *candidate) readEntry(ctx context.Context) (library.Entry, error) {
	return c.lib.EntryByID(ctx, int(c.doc)+1)
}

func (c *candidate) readSection(ctx context.Context) (library.Section, error) {
	return c.lib.Section(ctx, int(c.section)+1)
}

// ref returns the ref of the candidate's section, or of its whole document.
func (c *candidate) ref(ctx context.Context, whole bool) (ref.Ref, error) {
	if whole || c.section < 0 {
		entry, err := c.readEntry(ctx)
		return ref.Ref{Doc: entry.Doc}, err
	}
	section, err := c.readSection(ctx)
	return section.Ref, err
}
