package codepoint

import (
	"fmt"
	"strings"

	"rfcpipe/internal/base/fault"
	textsearch "rfcpipe/internal/query/search"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

// findEarlier looks for the document that defined an entry before the one that IANA cites now, or that it never cited.
// It takes only one that gives the same name the same value.
func (t *trail) findEarlier() error {
	// documentsTried are the best of a search. The one sought is nearly always among the first few.
	const documentsTried = 6
	// perRank favours the better hits, which the search has chosen by citations too.
	const perRank = -1.5
	if doc := t.earlier[strings.Join(t.absent, " ")]; doc != "" && len(t.absent) > 0 {
		again, err := t.leadIn(doc, "")
		if err != nil {
			return err
		}
		if again.assigns && again.score > 0 {
			t.addEarlier(again)
			return nil
		}
	}
	if t.searches == mostSearches {
		return nil
	}
	t.searches++
	query := t.Entry.Name + " " + t.Entry.Description + " " + t.Entry.Value
	if len(t.absent) > 0 {
		query = registry.WithoutBrackets(t.Registry.Title) + " " + query
	}
	found, err := textsearch.Search(t.ctx, t.view, textsearch.Request{Query: query, Mode: textsearch.Keyword, Documents: true, Limit: documentsTried})
	if fault.KindOf(err) == fault.Usage { // a name with no word in it
		return nil
	} else if err != nil {
		return err
	}
	best := lead{score: nothing}
	for rank, hit := range found.Hits {
		if t.Entry.IsTitled(hit.Entry.Title) {
			t.isSearched = true
			t.leads = append(t.leads, lead{ref: ref.Ref{Doc: hit.Ref.Doc}, score: wholeDocument})
			t.notes = append(t.notes, fmt.Sprintf("%s has this title, and was found by searching the library", hit.Ref.Doc))
			return nil
		}
		// Where IANA cites nothing, an RFC may well mention the value in passing. One that is named after the entry does not.
		if len(t.absent) == 0 && !t.Entry.IsNamedIn(hit.Entry.Title) {
			continue
		}
		candidate, err := t.leadIn(hit.Ref.Doc, "")
		if err != nil {
			return err
		}
		candidate.score += perRank * float64(rank)
		if candidate.assigns && candidate.score > best.score {
			best = candidate
		}
	}
	if best.assigns {
		t.addEarlier(best)
	}
	return nil
}

func (t *trail) addEarlier(found lead) {
	t.earlier[strings.Join(t.absent, " ")] = found.ref.Doc
	t.isSearched = true
	t.leads = append(t.leads, found)
	if !registry.Cites(t.Entry.References, found.ref.Doc) {
		t.notes = append(t.notes, fmt.Sprintf("%s has this name and value too, and was found by searching the library", found.ref))
	}
}
