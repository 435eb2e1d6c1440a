package standing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// The updates of a document are all that is known of how others change it.
type updates struct {
	links    []succession.Link // best first
	updaters []string          // in the order of the catalog
	read     map[string]bool   // the updaters that were compared with it
	obsolete map[string]bool
}

// mostFetched is the number of missing updates that one question may fetch. A few RFCs have thirty.
const mostFetched = 8

// fetchUpdaters gets the texts of a document's updates, if only a few are missing.
func fetchUpdaters(ctx context.Context, v *shelf.View, rec *record.Record) error {
	missing := slices.DeleteFunc(succession.Updaters(rec), func(doc string) bool { return hasText(ctx, v, doc) })
	if len(missing) > mostFetched {
		return nil
	}
	for _, doc := range missing {
		_, err := v.Document(ctx, doc)
		switch {
		case fault.KindOf(err) == fault.Unavailable: // the others would fail too, and perhaps slowly
			return ctx.Err()
		case err != nil && !isMissing(err):
			return err
		}
	}
	return nil
}

// updatesOf reads the ties that the build found, and ties now the updates that are here but that it did not compare.
func updatesOf(ctx context.Context, v *shelf.View, rec *record.Record) (*updates, error) {
	u := &updates{updaters: succession.Updaters(rec), read: map[string]bool{}, obsolete: map[string]bool{}}
	if len(u.updaters) == 0 {
		return u, nil
	}
	hasTies, err := currency.HasTies(ctx, v.Main)
	if err != nil {
		return nil, err
	}
	wasTied := hasTies && WereCompared(ctx, v, []string{rec.Doc})
	var toTie []string
	for _, doc := range u.updaters {
		entry, err := entryIfAny(ctx, v, doc)
		if err != nil {
			return nil, err
		}
		u.obsolete[doc] = entry.Obsolete
		if wasTied && entry.Lines > 0 {
			u.read[doc] = true
		} else if hasText(ctx, v, doc) && hasText(ctx, v, rec.Doc) {
			u.read[doc] = true
			toTie = append(toTie, doc)
		}
	}
	u.links, err = library.Memo(v.Main, fmt.Sprint("links ", rec.Doc, toTie), func() (links []succession.Link, err error) {
		if wasTied {
			links, err = storedLinks(ctx, v, rec.Doc)
			if err != nil {
				return nil, err
			}
		}
		more, err := tie(ctx, v, rec.Doc, toTie)
		return bestFirst(append(links, more...), u.obsolete), err
	})
	return u, err
}

func storedLinks(ctx context.Context, v *shelf.View, doc string) ([]succession.Link, error) {
	sections, err := currency.Sections(ctx, v.Main, doc)
	if err != nil {
		return nil, err
	}
	return currency.Links(ctx, v.Main, sections)
}

// tie does what a build does, for texts that are here.
func tie(ctx context.Context, v *shelf.View, doc string, updaters []string) (links []succession.Link, err error) {
	if len(updaters) == 0 {
		return nil, nil
	}
	d, err := v.Document(ctx, doc)
	if err != nil || !succession.CanTie(d) {
		return nil, err
	}
	original := succession.NewOriginal(d)
	for _, updater := range updaters {
		later, err := v.Passage(ctx, ref.Ref{Doc: updater})
		if err != nil {
			return nil, err
		}
		if succession.CanTie(later.Document) {
			links = append(links, original.Links(later.Document, len(later.Record.Updates))...)
		}
	}
	return links, nil
}

// mostInferred is how many guesses are kept for one section. Where a dozen updates resemble it, the last are noise.
const mostInferred = 3

// bestFirst sorts links, and drops the weakest guesses.
func bestFirst(links []succession.Link, obsolete map[string]bool) []succession.Link {
	sortLinks(links, obsolete)
	inferred := map[int]int{} // by section
	return slices.DeleteFunc(links, func(l succession.Link) bool {
		if l.Tie != succession.ByLikeness {
			return false
		}
		inferred[l.Section]++
		return inferred[l.Section] > mostInferred
	})
}

// sortLinks puts the stated changes first, then the inferred ones, then mere citations.
// Within each kind those in force come first, then the likeliest, then the newest.
func sortLinks(links []succession.Link, obsolete map[string]bool) {
	class := func(l succession.Link) (class int) {
		switch l.Tie {
		case succession.ByLikeness:
			class = 2
		case succession.ByCitation:
			class = 4
		}
		if obsolete[l.Passage.Doc] {
			class++
		}
		return class
	}
	slices.SortStableFunc(links, func(a, b succession.Link) int {
		return cmp.Or(class(a)-class(b), b.Score-a.Score, ref.CompareDocs(b.Passage.Doc, a.Passage.Doc), a.Section-b.Section, a.PassageIndex-b.PassageIndex)
	})
}

func (u *updates) amendment(l succession.Link, outline *document.Document) succession.Amendment {
	return succession.Amendment{
		Ref: l.Passage, Title: l.PassageTitle, Amends: outline.SectionRef(l.Section), Tie: l.Tie, Sentence: l.Sentence, Obsolete: u.obsolete[l.Passage.Doc],
	}
}

// addUpdates adds the passages that concern a section or its subsections, and returns the updates of its document.
func addUpdates(ctx context.Context, v *shelf.View, a *succession.Answer, p shelf.Passage) (*updates, error) {
	if p.Document != nil {
		if err := fetchUpdaters(ctx, v, p.Record); err != nil {
			return nil, err
		}
	}
	u, err := updatesOf(ctx, v, p.Record)
	if err != nil || p.Document == nil {
		return u, err
	}
	asked := p.Document.Sections[p.Section]
	for _, l := range u.links {
		if !asked.Contains(p.Document.Sections[l.Section].First) {
			continue
		}
		m := u.amendment(l, p.Document)
		// A passage has a link for each paragraph that it quotes, and for each subsection that it replaces.
		isListed := func(o succession.Amendment) bool {
			return o.Ref == m.Ref && (o.Amends == m.Amends || o.Sentence == m.Sentence && l.ReplacesWhole())
		}
		switch {
		case slices.ContainsFunc(a.Amendments, isListed):
		case l.Tie.Stated():
			a.Amendments = append(a.Amendments, m)
		default:
			a.Mentions = append(a.Mentions, m)
		}
	}
	return u, nil
}

// nameUpdaters says which updates were looked at, and which may change any section for all that is known.
func (u *updates) nameUpdaters(a *succession.Answer) {
	for _, doc := range u.updaters {
		if u.read[doc] {
			a.Checked = lists.AppendNew(a.Checked, doc)
		} else {
			a.Unread = lists.AppendNew(a.Unread, doc)
		}
		isTied := slices.ContainsFunc(u.links, func(l succession.Link) bool { return l.Passage.Doc == doc && l.Tie != succession.ByCitation })
		if !isTied {
			a.Untied = lists.AppendNew(a.Untied, doc)
		}
	}
}
