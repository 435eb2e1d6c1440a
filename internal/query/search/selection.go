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
	allowed      []bool                   // by document; nil allows all
	shadowed     map[int32]bool           // documents that another library has with their text
	parts        map[int32][]sectionRange // of the documents that are allowed only in part
	mustMatch    []bool                   // in exact mode, the sections that satisfy the query
	matchesWhole []bool                   // and the documents whose catalog entry does

	showObsolete bool
	asked        map[int32]bool // documents that the request names, which are shown even if obsolete
	named        []naming
}

type sectionRange struct{ first, end int32 }

func (s *selection) allows(doc int32) bool {
	return (s.allowed == nil || s.allowed[doc]) && (s.shadowed == nil || !s.shadowed[doc])
}

// allowsSection takes -1 for a document without text.
func (s *selection) allowsSection(doc, section int32) bool {
	if s.mustMatch != nil && !s.matchesWhole[doc] && (section < 0 || !s.mustMatch[section]) {
		return false
	}
	parts := s.parts[doc]
	return parts == nil || slices.ContainsFunc(parts, func(r sectionRange) bool { return r.first <= section && section < r.end })
}

func (sh *shard) hides(doc int32) bool {
	return sh.Documents[doc].Obsolete && !sh.showObsolete && !sh.asked[doc]
}

// restrict keeps allowed only the documents that pass.
func (sh *shard) restrict(passes []bool) {
	for doc, allowed := range sh.allowed {
		passes[doc] = passes[doc] && allowed
	}
	sh.allowed = passes
}

// narrow applies all that limits a search, before anything is ranked.
func (s *search) narrow(ctx context.Context) error {
	for _, sh := range s.shards {
		sh.showObsolete, sh.asked = s.IncludeObsolete, map[int32]bool{}
	}
	for _, step := range []func(context.Context) error{s.shadow, s.applyFilter, s.applyIn, s.applyExact} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// shadow makes each document that two libraries have count in only one.
func (s *search) shadow(ctx context.Context) error {
	if len(s.shards) == 1 {
		return nil
	}
	main, overlay := s.shards[0], s.shards[1]
	main.shadowed, overlay.shadowed = map[int32]bool{}, map[int32]bool{}
	entries, err := overlay.lib.Entries(ctx)
	for _, e := range entries {
		switch twin, err := main.lib.Entry(ctx, e.Doc); {
		case fault.KindOf(err) == fault.NotFound:
		case err != nil:
			return err
		case twin.Lines == 0 && e.Lines > 0:
			main.shadowed[placeOf(twin)] = true
		default:
			overlay.shadowed[placeOf(e)] = true
		}
	}
	return err
}

func placeOf(e library.Entry) int32 { return int32(e.ID - 1) }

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
			passes[placeOf(e)] = true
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
	doc int32
	sectionRange
	whole bool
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

func (s *search) locateOne(ctx context.Context, r ref.Ref) (at location, err error) {
	if r, err = s.view.Identify(ctx, r); err != nil {
		return at, err
	}
	holder := s.view.Holder(ctx, r.Doc)
	at.shard = s.shards[slices.IndexFunc(s.shards, func(sh *shard) bool { return sh.lib == holder })]
	entry, err := holder.Entry(ctx, r.Doc)
	if at.doc, at.whole = placeOf(entry), r.Whole(); err != nil || at.whole {
		return at, err
	}
	var (
		d     *document.Document
		place document.Place
	)
	if d, err = holder.Excerpt(ctx, r.Doc, document.Span{}); err == nil {
		place, err = d.Resolve(r)
	}
	if err != nil {
		return at, err
	}
	first := at.Documents[at.doc].FirstSection
	at.sectionRange = sectionRange{first + int32(place.Section), first + int32(d.SectionAt(place.Last)) + 1}
	return at, nil
}

func (s *search) applyIn(ctx context.Context) error {
	if len(s.In) == 0 {
		return nil
	}
	passes := map[*shard][]bool{}
	for _, sh := range s.shards {
		passes[sh], sh.parts = make([]bool, len(sh.Documents)), map[int32][]sectionRange{}
	}
	for _, r := range s.In {
		found, err := s.locate(ctx, r)
		if err != nil {
			return err
		}
		for _, at := range found {
			if at.whole {
				delete(at.parts, at.doc)
			} else if !passes[at.shard][at.doc] || at.parts[at.doc] != nil {
				at.parts[at.doc] = append(at.parts[at.doc], at.sectionRange)
			}
			passes[at.shard][at.doc], at.asked[at.doc] = true, true
		}
	}
	for _, sh := range s.shards {
		sh.restrict(passes[sh])
	}
	return nil
}
