package standing

import (
	"cmp"
	"context"
	"slices"

	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// Gists returns, by key, the gist of each section of a document that is obsolete or whose own text is changed. It fetches nothing.
func Gists(ctx context.Context, v *shelf.View, doc string) (map[string]succession.Gist, error) {
	gists := map[string]succession.Gist{}
	if ref.IsDraft(doc) || !hasText(ctx, v, doc) {
		return gists, nil
	}
	rec, err := v.Record(ctx, doc)
	if err != nil || len(rec.ObsoletedBy)+len(rec.UpdatedBy) == 0 {
		return gists, err
	}
	outline, err := v.Outline(ctx, doc)
	if err != nil {
		return nil, err
	}
	if len(rec.ObsoletedBy) > 0 {
		gists, err = trailGists(ctx, v, rec, outline)
		if err != nil {
			return nil, err
		}
	}
	u, err := updatesOf(ctx, v, rec)
	if err != nil {
		return nil, err
	}
	for _, l := range u.links {
		if l.Tie != succession.ByCitation {
			key := outline.Sections[l.Section].Key
			gist := gists[key]
			gist.AddPassage(l.Passage, l.Tie)
			gists[key] = gist
		}
	}
	return gists, nil
}

// retiredGist is that of each section of a retired document.
var retiredGist = succession.Gist{Verdict: succession.Dropped, Stated: true}

// trailGists is trailOf for every section of an obsolete document.
func trailGists(ctx context.Context, v *shelf.View, rec *record.Record, outline *document.Document) (map[string]succession.Gist, error) {
	catalog := catalogOf(ctx, v, rec.Doc)
	retirers, err := catalog.RetiredBy(ctx, rec.Doc)
	if err != nil {
		return nil, err
	}
	current, err := catalog.CurrentDocs(ctx, rec.Doc)
	if err != nil {
		return nil, err
	}
	gists, err := storedTrailGists(ctx, v, rec.Doc)
	if err != nil {
		return nil, err
	}
	var aligned []succession.Answer
	allHere := len(current) > 0 && !slices.ContainsFunc(current, func(doc string) bool { return !hasText(ctx, v, doc) })
	if allHere && !WereCompared(ctx, v, append(current, rec.Doc)) {
		aligned, err = align(ctx, v, rec)
		if err != nil {
			return nil, err
		}
	}
	for i, s := range outline.Sections {
		gist := gists[s.Key]
		gist.Verdict = cmp.Or(gist.Verdict, succession.Unsure)
		switch {
		case len(retirers) > 0:
			gist = retiredGist
		case gist.Verdict == succession.Unsure && aligned != nil:
			gist = aligned[i].GistOf(outline.SectionRef(i))
		}
		gists[s.Key] = gist
	}
	return gists, nil
}

// GistOf returns one of the Gists of a document, or else the zero Gist. It is quick enough for
// every hit of a search: of a document that the build had, it gives only what the build found.
func GistOf(ctx context.Context, v *shelf.View, section ref.Ref) (gist succession.Gist, err error) {
	v = v.Facing(ctx, section.Doc)
	sections, err := currency.Sections(ctx, v.Main, section.Doc)
	if err != nil {
		return gist, err
	}
	if sections.IsEmpty() {
		gists, err := Gists(ctx, v, section.Doc)
		return gists[section.Section], err
	}
	entry, err := v.Main.Entry(ctx, section.Doc)
	if err != nil {
		return gist, err
	}
	one, err := sections.Keyed(ctx, v.Main, section.Section)
	if err != nil {
		return gist, err
	}
	if entry.Obsolete {
		gist, err = storedTrailGist(ctx, v, section, one)
		if err != nil {
			return gist, err
		}
	}
	if one.IsEmpty() {
		return gist, nil
	}
	links, err := currency.Links(ctx, v.Main, one)
	if err != nil {
		return gist, err
	}
	obsolete := map[string]bool{}
	for _, l := range links {
		updater, err := v.Main.Entry(ctx, l.Passage.Doc)
		if err != nil {
			return gist, err
		}
		obsolete[l.Passage.Doc] = updater.Obsolete
	}
	for _, l := range bestFirst(links, obsolete) {
		gist.AddPassage(l.Passage, l.Tie)
	}
	return gist, nil
}

func storedTrailGist(ctx context.Context, v *shelf.View, section ref.Ref, one currency.Range) (succession.Gist, error) {
	retirers, err := v.Main.RetiredBy(ctx, section.Doc)
	if err != nil || len(retirers) > 0 {
		return retiredGist, err
	}
	gists, err := currency.TrailGists(ctx, v.Main, one)
	gist := gists[section.Section]
	gist.Verdict = cmp.Or(gist.Verdict, succession.Unsure)
	return gist, err
}
