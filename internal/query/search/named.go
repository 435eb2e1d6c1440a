package search

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/ref"
)

// A naming is a document or section that the query names, or the heir of one.
type naming struct {
	location
	bonus float32
}

// What a query names comes first, whatever else matches. Its heirs get a push, no more.
const (
	namedBonus = 100
	heirBonus  = 3
	maxNamings = 8
)

// takeNames notes the places that a query names, and returns the text that is left to match.
func (s *search) takeNames(ctx context.Context, text string) (string, error) {
	switch r, err := ref.Parse(text); {
	case err != nil:
	case strings.Trim(text, "0123456789 ") == "": // "404" is a status code too
		return text, s.name(ctx, r, true)
	case strings.ContainsAny(text, "§¶"), !startsWithDigit(text) && (r.Section == "" || ref.IsSectionNumber(r.Section)):
		return "", s.name(ctx, r, false)
	}
	matches := slices.DeleteFunc(cite.Scan(text, cite.Context{}), func(m cite.Match) bool { return m.Doc == "" })
	rest := []byte(text)
	for _, m := range matches[:min(len(matches), maxNamings)] {
		if err := s.name(ctx, ref.Ref{Doc: m.Doc, Section: m.Section}, false); err != nil {
			return "", err
		}
		copy(rest[m.Start:m.End], strings.Repeat(" ", m.End-m.Start))
	}
	return string(rest), nil
}

// startsWithDigit tells "429 Too Many Requests" and "64:ff9b::", which can be read as refs but are not meant so.
func startsWithDigit(text string) bool {
	return strings.IndexAny(strings.TrimSpace(text), "0123456789") == 0
}

// name notes one place. One that does not exist is reported, unless it was only a number that may mean something else.
func (s *search) name(ctx context.Context, r ref.Ref, onlyNumber bool) error {
	found, err := s.locate(ctx, r)
	switch {
	case err == nil:
	case fault.KindOf(err) == fault.Failed:
		return err
	case onlyNumber:
		return nil
	default:
		if s.result.Missing = append(s.result.Missing, err); !r.Whole() {
			found, _ = s.locate(ctx, ref.Ref{Doc: r.Doc}) // the document may still be there
		}
	}
	for _, at := range found {
		at.asked[at.doc], at.named = true, append(at.named, naming{at, namedBonus})
		for _, h := range at.priors.heirs[at.doc] {
			if !onlyNumber {
				at.named = append(at.named, naming{location{shard: at.shard, doc: h.doc, whole: true}, heirBonus * h.share})
			}
		}
	}
	return nil
}

// addNamed makes sure that each named place is a candidate: a document by its
// first section, and by those that best match the rest of the query.
func (sh *shard) addNamed() {
	for _, n := range sh.named {
		switch {
		case !sh.allows(n.doc):
		case !n.whole:
			sh.add(n.doc, n.first)
		default:
			sh.add(n.doc, sh.firstSubstantive(n.doc))
			sh.addBestSections([]scored{{place: n.doc}}, breadth{20, 20})
		}
	}
}

// favourNamed gives each naming's bonus to the best of its candidates, which are in order, and a push to the others.
func favourNamed(shards []*shard, ranked []*candidate) {
	for _, sh := range shards {
		for _, n := range sh.named {
			bonus := n.bonus
			for _, c := range ranked {
				if c.shard == sh && c.doc == n.doc && (n.whole || c.section == n.first) {
					c.score, bonus = c.score+bonus, min(bonus, heirBonus)
				}
			}
		}
	}
}
