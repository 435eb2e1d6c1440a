// Package codepoint answers from IANA's registries what a number or a name
// stands for, and which section of which RFC defines it today.
package codepoint

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

// MaxWords bounds a question, whose readings grow with the square of its length.
const MaxWords = 24

// A Match is an entry with its registry.
type Match struct {
	Registry *registries.Summary
	Entry    *registry.Entry
}

// An Answer is what the registries have on a question.
type Answer struct {
	// Matches are best first, or in IANA's order if they are a listing.
	Matches []Match
	// Listed is the registry whose listing was asked for, if one was.
	Listed *registries.Summary
	// Lacking is the registry that was asked about, if it does not have the value.
	Lacking *registries.Summary
	// Related are other registries that the question may mean.
	Related []*registries.Summary
	// Cited is the RFC whose entries were asked for, if one's were.
	Cited string
	// Ignored counts the words of the question that the first match does not account for.
	Ignored int
}

// Require returns the error for a library that was built without registries.
func Require(lib *library.Library) error {
	if registries.Present(lib) {
		return nil
	}
	return fault.Hint(fault.New(fault.Unavailable, "the library %s has none of IANA's registries", lib.Path()),
		"build it with them: make IANA=rsync://rsync.iana.org/assignments, or a folder or URL (rfc-fetch --iana); or pull a release that has them")
}

// Lookup answers a question: a value or a name with some words on its registry, a registry's name, or an RFC.
func Lookup(ctx context.Context, lib *library.Library, question string) (*Answer, error) {
	if err := Require(lib); err != nil {
		return nil, err
	}
	fields := fieldsOf(question)
	if len(fields) == 0 || len(fields) > MaxWords {
		return nil, fault.Hint(fault.New(fault.Usage, "a question for the registries has 1 to %d words, not %d", MaxWords, len(fields)),
			`write it as in "HTTP status 425", "port 853" or "TLS cipher suites"`)
	}
	s := newSearch(ctx, lib)
	if doc, ok := ref.ParseDoc(question); ok && strings.HasPrefix(strings.ToUpper(fields[0]), "RFC") {
		return s.citing(doc)
	}
	titled, err := s.find(registries.ByTitle, registry.Fold(pathOf(question)))
	if err != nil {
		return nil, err
	}
	candidates, err := s.rank(append(readingsOf(fields), reading{form: listing, context: wordsOf(fields)}))
	if err != nil {
		return nil, err
	}
	// The values of an entry may have a registry of its name. The name of a group means the group.
	isGroup := len(titled) > 0 && strings.EqualFold(titled[0].Group, question)
	isEntry := len(candidates) > 0 && candidates[0].entry != nil && candidates[0].entry.Name == question && !isGroup
	if len(titled) > 0 && !isEntry {
		return s.answerTitled(titled)
	}
	answer, err := s.answer(candidates)
	if err == nil && len(titled) > 0 {
		answer.Related = summariesOf(titled)
	}
	return answer, err
}

// pathOf turns the address of a registry's page into its path, and leaves other text as it is.
func pathOf(question string) string {
	_, page, isPage := strings.Cut(question, "iana.org/assignments/")
	address, err := url.Parse(strings.TrimSpace(page))
	if !isPage || err != nil {
		return question
	}
	group, _, _ := strings.Cut(address.Path, "/")
	return registry.Header{Group: group, ID: cmp.Or(address.Fragment, group)}.Path()
}

// Margins of score. Within them a candidate is still worth showing.
const (
	matchMargin   = 0.7
	relatedMargin = 1.6
	mostRelated   = 8
)

func (s *search) answer(candidates []candidate) (*Answer, error) {
	answer := &Answer{}
	if len(candidates) == 0 {
		return answer, nil
	}
	best := candidates[0]
	answer.Ignored = len(best.unexplained)
	if best.form == listing {
		if err := s.list(answer, best.described); err != nil {
			return nil, err
		}
	} else if best.entry == nil {
		answer.Lacking = best.Summary
	}
	// mostMatches keeps a name such as "none", which hundreds of registries have, to a readable reply.
	const mostMatches = 12
	shown := map[*registries.Summary]bool{best.Summary: true}
	for _, c := range candidates {
		match := Match{c.Summary, c.entry}
		isMatch := best.entry != nil && c.entry != nil && c.score >= best.score-matchMargin && len(c.unexplained) <= len(best.unexplained)
		switch {
		case isMatch && len(answer.Matches) < mostMatches:
			answer.Matches = lists.AppendNew(answer.Matches, match)
		case !shown[c.Summary] && c.isRelatedTo(best) && len(answer.Related) < mostRelated:
			answer.Related = append(answer.Related, c.Summary)
		}
		shown[c.Summary] = true
	}
	return answer, nil
}

// isRelatedTo reports whether a candidate's registry is worth naming. Beside an entry, one that lacks the subject is not.
func (c candidate) isRelatedTo(best candidate) bool {
	mayHaveIt := best.entry == nil || c.entry != nil || c.form == listing
	return mayHaveIt && c.score >= best.score-relatedMargin && len(c.unexplained) <= len(best.unexplained)
}

func (s *search) list(answer *Answer, d *described) error {
	r, err := s.load(d)
	if err != nil {
		return err
	}
	answer.Listed = d.Summary
	for i := range r.Entries {
		answer.Matches = append(answer.Matches, Match{d.Summary, &r.Entries[i]})
	}
	return nil
}

// answerTitled lists the one registry that has a title, or names all that share it, as those of a group do.
func (s *search) answerTitled(titled []*described) (*Answer, error) {
	answer := &Answer{}
	if len(titled) == 1 {
		return answer, s.list(answer, titled[0])
	}
	answer.Related = summariesOf(titled)
	return answer, nil
}

func summariesOf(all []*described) []*registries.Summary {
	summaries := make([]*registries.Summary, len(all))
	for i, d := range all {
		summaries[i] = d.Summary
	}
	return summaries
}

// citing returns the entries that cite a document, and as related the registries that it set up.
func (s *search) citing(doc string) (*Answer, error) {
	found, err := s.find(registries.ByDoc, doc)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(found, func(a, b *described) int { return cmp.Compare(a.Group, b.Group) })
	answer := &Answer{Cited: doc}
	for _, d := range found {
		r, err := s.load(d)
		if err != nil {
			return nil, err
		}
		for i := range r.Entries {
			if registry.Cites(r.Entries[i].References, doc) {
				answer.Matches = append(answer.Matches, Match{d.Summary, &r.Entries[i]})
			}
		}
		if registry.Cites(d.References, doc) {
			answer.Related = append(answer.Related, d.Summary)
		}
	}
	return answer, nil
}
