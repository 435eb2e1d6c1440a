package codepoint

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

// What looking inside a registry adds to its score. All is less than a word of the
// question is worth, so "HTTP status 499" is unassigned whatever else has a 499.
const (
	isAssigned  = 0.6
	isAbsent    = -0.8
	isWholeName = 0.5 // for a listing, if the question has all of the title
	// These order the entries of one value.
	citesRFC      = 0.1
	isRetired     = -0.1
	isRange       = -0.05
	sameCase      = 0.15
	otherProtocol = -1.0 // the entry for TCP, where the question says UDP
)

// mostOpened bounds the registries that one question looks inside.
const mostOpened = 40

// A candidate is a reading of the question in one registry.
type candidate struct {
	*reading
	*described
	fit
	entry *registry.Entry // nil for a listing, and where the registry lacks the subject
}

// rank returns the candidates that are near the best, best first.
func (s *search) rank(readings []reading) ([]candidate, error) {
	var unopened []candidate
	for i := range readings {
		found, err := s.registriesFor(&readings[i])
		if err != nil {
			return nil, err
		}
		for _, d := range found {
			c := candidate{reading: &readings[i], described: d, fit: d.fit(&readings[i])}
			// An entry's own words may yet account for the rest of a query, but not for what is being asked.
			if s.isStrict && c.form == number && !c.namesKind && !c.holdsStatuses() {
				continue
			}
			c.score += inSubject*float64(c.fields) + unexplained*float64(len(c.unexplained))
			unopened = append(unopened, c)
		}
	}
	slices.SortStableFunc(unopened, func(a, b candidate) int { return cmp.Compare(b.promise(), a.promise()) })
	var ranked []candidate
	best := 0.0
	for _, c := range unopened[:min(len(unopened), mostOpened)] {
		if c.promise() < best-matchMargin { // it can only be named as related
			ranked = append(ranked, c)
			continue
		}
		opened, err := s.open(c)
		if err != nil {
			return nil, err
		}
		for _, o := range opened {
			best = max(best, o.score)
		}
		ranked = append(ranked, opened...)
	}
	ranked = slices.DeleteFunc(ranked, candidate.isFarFetched)
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return ranked, nil
}

// isFarFetched reports whether a candidate leaves out as many words as it accounts for. A number accounts for none.
func (c candidate) isFarFetched() bool {
	explained := c.specific
	if c.form == name {
		explained += c.fields
	}
	return c.score <= 0 || len(c.unexplained) > 0 && len(c.unexplained) >= explained
}

// promise returns the most that a candidate can score once its registry is opened.
func (c candidate) promise() float64 {
	if c.form == listing {
		return c.score + isWholeName
	}
	return c.score + 2*isAssigned + citesRFC + (inEntry-unexplained)*float64(len(c.unexplained))
}

func (s *search) registriesFor(r *reading) ([]*described, error) {
	switch r.form {
	case name:
		return s.withName(r)
	case block:
		return s.find(registries.ByName, registries.AnyBlock)
	}
	return s.withMostWords(r.context)
}

// open returns a candidate for each entry that the subject finds.
func (s *search) open(c candidate) ([]candidate, error) {
	if c.form == listing {
		if c.unasked < 1 && c.namesKind {
			c.score += isWholeName
		}
		return []candidate{c}, nil
	}
	r, err := s.load(c.described)
	if err != nil {
		return nil, err
	}
	var found []candidate
	for i := range r.Entries {
		if worth, ok := c.finds(&r.Entries[i]); ok {
			with, err := s.withEntry(c, &r.Entries[i])
			if err != nil {
				return nil, err
			}
			with.score += worth
			found = append(found, with)
		}
	}
	if found == nil && c.form == number {
		c.score += isAbsent
		return []candidate{c}, nil
	}
	return found, nil
}

// finds reports whether the subject is the entry's, and what it is worth that it is just that one.
func (r *reading) finds(e *registry.Entry) (worth float64, ok bool) {
	switch r.form {
	case number:
		within, ok := e.RangeOf(r.number)
		if within.Low != within.High {
			return isRange, ok
		}
		return 0, ok
	case block:
		within, ok := e.BlockOf(r.block)
		return isRange * float64(r.block.Bits()-within.Bits()) / 8, ok // the narrowest block first
	}
	if !slices.Contains(e.Keys(), r.key) {
		return 0, false
	}
	isLastArc := e.Fields[registry.FieldOID] == r.typed && strings.HasSuffix(r.typed, "."+e.Value) // other registries only refer to it
	if isLastArc {
		return isAssigned, true
	}
	if e.Name == r.typed || e.Value == r.typed {
		return sameCase, true
	}
	return 0, true
}

// citedProtocols returns the abbreviations in the titles of some RFCs. IANA's own titles do not always say that SAFIs are BGP's.
func (s *search) citedProtocols(references []registry.Reference) ([]registry.Word, error) {
	var words []registry.Word
	for _, r := range references {
		if ref.Number(r.Doc) == 0 {
			continue
		}
		entry, err := s.lib.Entry(s.ctx, r.Doc)
		if fault.KindOf(err) == fault.NotFound {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, word := range registry.Abbreviations(entry.Title) {
			words = append(words, registry.Word{registry.Term(word)})
		}
	}
	return words, nil
}

func (s *search) withEntry(c candidate, e *registry.Entry) (candidate, error) {
	c.entry = e
	switch {
	case e.Status == registry.Deprecated || e.Status == registry.Obsolete || e.Status == registry.Historic:
		c.score += isAssigned + isRetired
	case !e.Status.Vacant():
		c.score += isAssigned
	}
	if slices.ContainsFunc(e.References, func(r registry.Reference) bool { return ref.Number(r.Doc) > 0 }) {
		c.score += citesRFC
	}
	own := registry.TitleWords(e.Value + " " + e.Name + " " + e.Description + " " + e.Fields[registry.FieldProtocol])
	if len(c.unexplained) > 0 {
		cited, err := s.citedProtocols(slices.Concat(e.References, c.References))
		if err != nil {
			return c, err
		}
		own = append(own, cited...)
	}
	isOwn := func(word registry.Word) bool { return slices.ContainsFunc(own, word.Meets) }
	before := len(c.unexplained)
	c.unexplained = slices.DeleteFunc(slices.Clone(c.unexplained), isOwn)
	c.score += (inEntry - unexplained) * float64(before-len(c.unexplained))
	for _, word := range c.context {
		if slices.Contains(c.Protocols, word[0]) && !isOwn(word) && e.Fields[registry.FieldProtocol] != "" {
			c.score += otherProtocol
		}
	}
	return c, nil
}
