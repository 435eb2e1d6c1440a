package search

import (
	"context"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A selection is what a request allows to be found in one library.
type selection struct {
	allowed      []bool               // by document; nil allows all
	shadowed     map[int32]bool       // documents that count in another library
	parts        map[int32][]interval // of the documents that are allowed only in part
	mustMatch    []bool               // in exact mode, the sections that satisfy the query
	matchesWhole []bool               // and the documents whose catalog entry does

	showObsolete bool
	wantsDrafts  bool
	asked        map[int32]bool // documents that the request names, which rank like any other even if obsolete or drafts
	named        []naming
}

func (s *selection) allows(doc int32) bool {
	return (s.allowed == nil || s.allowed[doc]) && (s.shadowed == nil || !s.shadowed[doc])
}

// allowsSection takes -1 for a document without text.
func (s *selection) allowsSection(doc, section int32) bool {
	if s.mustMatch != nil {
		matches := s.matchesWhole[doc] || section >= 0 && s.mustMatch[section]
		if !matches {
			return false
		}
	}
	parts := s.parts[doc]
	return parts == nil || slices.ContainsFunc(parts, func(r interval) bool { return r.contains(section) })
}

// hides reports whether a document is left out for being obsolete.
func (sh *shard) hides(doc int32) bool {
	return sh.Documents[doc].Obsolete && !sh.showObsolete && !sh.asked[doc]
}

// defers reports whether a document follows all RFCs for being a draft.
func (sh *shard) defers(doc int32) bool {
	return sh.Documents[doc].Draft && !sh.wantsDrafts && !sh.asked[doc]
}

func (sh *shard) drafts() []bool {
	isDraft := make([]bool, len(sh.Documents))
	for doc := range isDraft {
		isDraft[doc] = sh.Documents[doc].Draft
	}
	return isDraft
}

// restrict keeps allowed only the documents that pass. It takes the slice over.
func (sh *shard) restrict(passes []bool) {
	for doc, allowed := range sh.allowed {
		passes[doc] = passes[doc] && allowed
	}
	sh.allowed = passes
}

// narrow applies all that limits a search, before anything is ranked.
func (s *search) narrow(ctx context.Context) error {
	for _, sh := range s.shards {
		sh.showObsolete = s.IncludeObsolete
		sh.wantsDrafts = s.Drafts
		sh.asked = map[int32]bool{}
		if s.Drafts {
			sh.restrict(sh.drafts())
		}
	}
	for _, step := range []func(context.Context) error{s.shadow, s.applyFilter, s.applyIn, s.applyExact} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// shadow makes each document that several libraries have count in only one: the first
// that has its text, or else the first. The first library, which may be large, is not listed.
func (s *search) shadow(ctx context.Context) error {
	if len(s.shards) == 1 {
		return nil
	}
	type holding struct {
		*shard
		entry library.Entry
	}
	for _, sh := range s.shards {
		sh.shadowed = map[int32]bool{}
	}
	main := s.shards[0]
	holders := map[string]holding{}
	for _, sh := range s.shards[1:] {
		entries, err := sh.lib.Entries(ctx)
		if err != nil {
			return err
		}
		for _, e := range entries {
			earlier, held := holders[e.Doc]
			if !held {
				twin, err := main.lib.Entry(ctx, e.Doc)
				if err != nil && fault.KindOf(err) != fault.NotFound {
					return err
				}
				earlier, held = holding{main, twin}, err == nil
			}
			winner, loser := holding{sh, e}, earlier
			if held && (earlier.entry.Lines > 0 || e.Lines == 0) {
				winner, loser = loser, winner
			}
			holders[e.Doc] = winner
			if held {
				loser.shadowed[numberOf(loser.entry)] = true
			}
		}
	}
	return nil
}

func (s *search) applyFilter(ctx context.Context) error {
	if s.Filter == (library.Filter{}) {
		return nil
	}
	var unknown []error // a value is wrong only if no library has it
	for _, sh := range s.shards {
		entries, err := sh.lib.Select(ctx, s.Filter)
		if fault.KindOf(err) == fault.Usage {
			unknown = append(unknown, err)
		} else if err != nil {
			return err
		}
		passes := make([]bool, len(sh.Documents))
		for _, e := range entries {
			passes[numberOf(e)] = true
		}
		sh.restrict(passes)
	}
	if len(unknown) == len(s.shards) {
		return unknown[0]
	}
	return nil
}

// A location is a document, or some of its sections, in the library that holds it.
type location struct {
	*shard
	doc      int32
	interval // of sections
	whole    bool
}

// holds reports whether a candidate stands for the location: any section of a document, or the very section.
func (at location) holds(c *candidate) bool {
	return c.lib == at.lib && c.doc == at.doc && (at.whole || c.section == at.first)
}

// locate returns what a ref covers: for a series, each of its RFCs.
func (s *search) locate(ctx context.Context, r ref.Ref) (found []location, err error) {
	refs := []ref.Ref{r}
	if ref.IsSeries(r.Doc) && r.Whole() {
		members, err := s.view.Main.Members(ctx, r.Doc)
		if err != nil {
			return nil, err
		}
		refs = nil
		for _, m := range members {
			refs = append(refs, ref.Ref{Doc: m.Doc})
		}
	}
	for _, r := range refs {
		at, err := s.locateOne(ctx, r)
		if err != nil {
			return nil, err
		}
		found = append(found, at)
	}
	return found, nil
}

func (s *search) locateOne(ctx context.Context, r ref.Ref) (location, error) {
	r, err := s.view.Identify(ctx, r)
	if err != nil {
		return location{}, err
	}
	holder := s.view.Holder(ctx, r.Doc)
	entry, err := holder.Entry(ctx, r.Doc)
	if err != nil {
		return location{}, err
	}
	sh := s.shards[slices.IndexFunc(s.shards, func(sh *shard) bool { return sh.lib == holder })]
	at := location{shard: sh, doc: numberOf(entry), whole: r.Whole()}
	if at.whole {
		return at, nil
	}
	outline, err := holder.Excerpt(ctx, r.Doc, document.Span{})
	if err != nil {
		return location{}, err
	}
	resolved, err := outline.Resolve(r)
	if err != nil {
		return location{}, err
	}
	base := sh.Documents[at.doc].FirstSection
	at.first = base + int32(resolved.Section)
	at.end = base + int32(outline.SectionAt(resolved.Last)) + 1
	return at, nil
}

// inLibrary returns, for a whole draft that no library holds, the RFC that it became; any other ref as it is.
func (s *search) inLibrary(ctx context.Context, r ref.Ref) (ref.Ref, error) {
	if !ref.IsDraft(r.Doc) || !r.Whole() {
		return r, nil
	}
	name, _ := ref.SplitDraft(r.Doc)
	for _, sh := range s.shards {
		held, err := sh.lib.LatestRevision(ctx, name)
		if held != "" || err != nil {
			return r, err
		}
	}
	published, err := s.view.Main.Published(ctx, r.Doc)
	if published == "" || err != nil {
		return r, err
	}
	rfc := ref.Ref{Doc: published}
	s.result.Replaced = append(s.result.Replaced, Replacement{Named: r, Today: rfc})
	return rfc, nil
}

func (s *search) applyIn(ctx context.Context) error {
	if len(s.In) == 0 {
		return nil
	}
	passes := map[*shard][]bool{}
	for _, sh := range s.shards {
		passes[sh] = make([]bool, len(sh.Documents))
		sh.parts = map[int32][]interval{}
	}
	for _, r := range s.In {
		r, err := s.inLibrary(ctx, r)
		if err != nil {
			return err
		}
		found, err := s.locate(ctx, r)
		if err != nil {
			return err
		}
		for _, at := range found {
			allowedWhole := passes[at.shard][at.doc] && at.parts[at.doc] == nil
			if at.whole {
				delete(at.parts, at.doc)
			} else if !allowedWhole {
				at.parts[at.doc] = append(at.parts[at.doc], at.interval)
			}
			passes[at.shard][at.doc] = true
			at.asked[at.doc] = true
		}
	}
	for _, sh := range s.shards {
		sh.restrict(passes[sh])
	}
	return nil
}
