package succession

import "slices"

// A profile is a reading made ready for comparison: it has vectors of each
// section's terms, of its shingles and of its title's terms.
type profile struct {
	*reading
	vocabulary, wording, title space
	subjects                   *subjectIndex // made on first use
}

// A lexicon numbers the terms of a family of documents, and knows which are rare in it.
type lexicon struct {
	ids      map[term]uint32
	spread   []int // by id: in how many sections the term occurs
	sections int

	tally   []int // by id, for the section at hand
	scratch products
	spare   []posting
}

func newLexicon() *lexicon { return &lexicon{ids: map[term]uint32{}} }

func (l *lexicon) id(t term) uint32 {
	id, ok := l.ids[t]
	if !ok {
		id = uint32(len(l.spread))
		l.ids[t] = id
		l.spread = append(l.spread, 0)
		l.tally = append(l.tally, 0)
	}
	return id
}

// rarity is a term's inverse document frequency, scaled as log2 scales it.
func (l *lexicon) rarity(id uint32) int {
	return log2(16*(l.sections+1)/max(l.spread[id], 1)) - log2(16) + 4
}

// isDistinctive reports whether a name is too rare to turn up in a sentence by chance.
func (l *lexicon) isDistinctive(name []term) bool {
	const onceInSevenSections = 48
	rarity := 0
	for _, t := range name {
		rarity += l.rarity(l.id(t))
	}
	return rarity >= onceInSevenSections
}

// profiles returns the profile of each reading. Those of the first call decide which terms are rare.
func (l *lexicon) profiles(readings []*reading) []*profile {
	counts := make([][]posting, len(readings))
	for i, r := range readings {
		counts[i] = l.count(r)
	}
	if l.sections == 0 {
		for i, r := range readings {
			l.sections += len(r.Sections)
			for _, c := range counts[i] {
				l.spread[c.feature()]++
			}
		}
	}
	profiles := make([]*profile, len(readings))
	for i, r := range readings {
		profiles[i] = &profile{reading: r}
		profiles[i].vocabulary = l.space(l.weigh(counts[i]), r)
		profiles[i].wording = newSpace(l.shingles(r), r.end, &l.scratch)
		profiles[i].title = l.space(l.titles(r), r)
	}
	return profiles
}

func (l *lexicon) space(postings []posting, r *reading) space {
	l.spare = sortByFeature(postings, l.spare)
	return newSpace(postings, r.end, &l.scratch)
}

// titleRepeats is how many words of the text a word of the title counts for.
const titleRepeats = 3

// count returns how often each section has each term.
func (l *lexicon) count(r *reading) (counts []posting) {
	for section, terms := range r.terms {
		start := len(counts)
		add := func(terms []term, times int) {
			for _, t := range terms {
				id := l.id(t)
				if l.tally[id] == 0 {
					counts = append(counts, newPosting(id, section, 0))
				}
				l.tally[id] += times
			}
		}
		add(terms, 1)
		add(r.headings[section].terms, titleRepeats)
		for i := start; i < len(counts); i++ {
			id := counts[i].feature()
			counts[i] = newPosting(id, section, l.tally[id])
			l.tally[id] = 0
		}
	}
	return counts
}

// weigh turns counts into tf-idf weights.
func (l *lexicon) weigh(counts []posting) []posting {
	for i, c := range counts {
		counts[i] = newPosting(c.feature(), c.unit(), (16+log2(int(c.weight())))*l.rarity(c.feature())/16)
	}
	return counts
}

func (l *lexicon) titles(r *reading) (postings []posting) {
	for section, h := range r.headings {
		for i, t := range h.terms {
			if !slices.Contains(h.terms[:i], t) {
				postings = append(postings, newPosting(l.id(t), section, 16+l.rarity(l.id(t))))
			}
		}
	}
	return postings
}

// shingleLength is the number of terms in a row that seldom meet by chance.
const shingleLength = 3

// shingle returns the hash of the shingle that starts terms.
func shingle(terms []term) uint32 {
	return uint32(term(term(terms[0].hash()>>7^uint64(terms[1])).hash()>>7^uint64(terms[2])).hash() >> 32)
}

func appendShingles(shingles []posting, terms []term, section int) []posting {
	for ; len(terms) >= shingleLength; terms = terms[1:] {
		shingles = append(shingles, newPosting(shingle(terms), section, 0))
	}
	return shingles
}

// shingleWeights is by the number of sections that have the shingle. It makes
// little, and then nothing, of the phrases that a document repeats.
var shingleWeights = []posting{1: 12, 8, 6, 5, 4, 3, 3, 2}

// shingles returns the sorted postings of each section's shingles.
func (l *lexicon) shingles(r *reading) []posting {
	size := 0
	for _, terms := range r.terms {
		size += len(terms)
	}
	all := make([]posting, 0, size)
	for section, terms := range r.terms {
		all = appendShingles(all, terms, section)
	}
	l.spare = sortByFeature(all, l.spare)
	rest := slices.Compact(all)
	weighed := all[:0]
	for len(rest) > 0 {
		n := runOf(rest)
		if n < len(shingleWeights) {
			for _, p := range rest[:n] {
				weighed = append(weighed, p|shingleWeights[n])
			}
		}
		rest = rest[n:]
	}
	return weighed
}
