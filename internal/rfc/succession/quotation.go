package succession

import (
	"regexp"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A quotable is an updated document, in which quoted text can be looked up.
type quotable struct {
	*document.Document
	shingles []posting // sorted; made on first use
}

// sourceOf returns the one section that holds most of a text, or -1.
func (q *quotable) sourceOf(terms []term) int {
	const fewest = 6 // shingles that make a quotation
	total := len(terms) - shingleLength + 1
	if total < fewest {
		return -1
	}
	q.index()
	hits := make([]int, len(q.Sections))
	for ; len(terms) >= shingleLength; terms = terms[1:] {
		feature := shingle(terms)
		i, _ := slices.BinarySearch(q.shingles, newPosting(feature, 0, 0))
		for ; i < len(q.shingles) && q.shingles[i].feature() == feature; i++ {
			hits[q.shingles[i].section()]++
		}
	}
	most := slices.Max(hits)
	best := slices.Index(hits, most)
	if 10*most < 7*total || slices.Contains(hits[best+1:], most) {
		return -1
	}
	return best
}

func (q *quotable) index() {
	if q.shingles != nil {
		return
	}
	q.shingles = make([]posting, 0, 4*len(q.Lines))
	var terms []term
	for b, block := range q.Blocks {
		if q.Sections[block.Section].Role == document.RoleBody && block.Section < maxSections {
			terms = appendBlockTerms(terms[:0], q.Document, b)
			q.shingles = appendShingles(q.shingles, terms, block.Section)
		}
	}
	sortByFeature(q.shingles, nil)
	q.shingles = slices.Compact(q.shingles)
}

var titleLead = regexp.MustCompile(`(?i)^(updat|amend|modif|chang|replace|revis|correct|clarif|addition)\w* ((to|of|for|in) )?`)

// titled returns the one section with this title, less any "Updates to", or -1. A general title tells nothing.
func (q *quotable) titled(title string) int {
	terms := appendTerms(nil, titleLead.ReplaceAllString(title, ""))
	same := func(s document.Section) bool { return slices.Equal(appendTerms(nil, s.Title), terms) }
	if areAll(terms, generalTerms) {
		return -1
	}
	i := slices.IndexFunc(q.Sections, same)
	if slices.ContainsFunc(q.Sections[i+1:], same) {
		return -1
	}
	return i
}

var leadsToOld = regexp.MustCompile(`\b(replac|remov|delet|chang|updat|amend|modif)\w*\b.*\b(following|text|paragraph|sentence)\b.*:$`)

// tieQuotations ties the blocks that quote the updated document in order to change
// it: under an OLD marker, or after a colon in a section on changes to it or in words of change.
func (u *update) tieQuotations() {
	var (
		under marker
		terms []term
	)
	for b, block := range u.Blocks {
		follows := b > 0 && u.Blocks[b-1].Section == block.Section
		if m := u.markerOf(b); m != noMarker || !follows {
			under = m
		}
		if u.topics[block.Section] == anotherDocument || under != oldMarker && (under == newMarker || !follows || !u.introducesOld(b-1)) {
			continue
		}
		terms = appendBlockTerms(terms[:0], u.Document, b)
		if amended := u.of.sourceOf(terms); amended >= 0 {
			u.add(amended, block.Section, ByQuotation, u.Flow(block.Span).Text)
		}
	}
}

func (u *update) introducesOld(block int) bool {
	b := u.Blocks[block]
	if !strings.HasSuffix(strings.TrimSpace(u.Line(b.Last)), ":") {
		return false
	}
	if u.topics[b.Section] == changesToIt {
		return true
	}
	text := strings.ToLower(u.Flow(document.Span{First: max(b.First, b.Last-2), Last: b.Last}).Text)
	return containsAny(text, changeStems) && leadsToOld.MatchString(text)
}
