package search

import (
	"math"
	"slices"

	"rfcpipe/internal/library"
)

const (
	// temperature flattens the odds that scores stand for. They were fitted to queries
	// that find their answer, and are too sure of themselves for any other.
	temperature = 2
	// leastChance is the chance under which a phrasing has no opinion of a section.
	// So a bad phrasing can lift its own hits, but sink no others.
	leastChance = 0.03
	// leastSay is added to a phrasing's confidence and to its support, so that each counts for something.
	leastSay = 0.2
	// querySupport is the least support of the query itself, which is what was asked.
	querySupport = 0.5
)

// A sectionID tells the same section among the candidates of several phrasings.
type sectionID struct {
	lib          *library.Library
	doc, section int32
}

// A fusion is what the phrasings together say of one section.
type fusion struct {
	best     *candidate // of the phrasing that speaks most for it, whose passage is shown
	bestVote float32
	votes    float32
}

// fuse returns the candidates of all phrasings, each once, best first. A phrasing votes for a
// section by the logarithm of the chance that it gives it, and counts by how sure it is,
// and by how far the others support it.
func fuse(phrasings []*search) []*candidate {
	if len(phrasings) == 1 {
		return phrasings[0].ranked
	}
	var (
		fusions []*fusion // in order of first sight, so that ties fall the same way each time
		byID    = map[sectionID]*fusion{}
		allSay  float32
	)
	opinions := make([]opinion, len(phrasings))
	for i, s := range phrasings {
		opinions[i] = opinionOf(s.ranked)
	}
	for p, s := range phrasings {
		say := (leastSay + s.confidence) * (leastSay + support(opinions, p))
		allSay += say
		for i, chance := range opinions[p].chances {
			c := s.ranked[i]
			vote := say * float32(math.Log1p(float64(chance/leastChance)))
			id := sectionID{c.lib, c.doc, c.section}
			f := byID[id]
			if f == nil {
				f = &fusion{best: c}
				byID[id] = f
				fusions = append(fusions, f)
			}
			f.votes += vote
			if vote > f.bestVote {
				f.best, f.bestVote = c, vote
			}
		}
	}
	ranked := make([]*candidate, len(fusions))
	for i, f := range fusions {
		fused := *f.best
		fused.score = temperature * f.votes / allSay // in the units of one phrasing's scores, which choose expects
		ranked[i] = &fused
	}
	slices.SortStableFunc(ranked, byScore)
	return ranked
}

// An opinion is where one phrasing expects the answer.
type opinion struct {
	chances   []float32 // by ranked candidate
	documents []documentID
	chanceIn  map[documentID]float32
}

func opinionOf(ranked []*candidate) opinion {
	o := opinion{chances: chancesOf(ranked), chanceIn: map[documentID]float32{}}
	for i, c := range ranked {
		if !c.competes() {
			continue
		}
		if _, seen := o.chanceIn[c.document()]; !seen {
			o.documents = append(o.documents, c.document())
		}
		o.chanceIn[c.document()] += o.chances[i]
	}
	return o
}

// support says how far another phrasing looks in the same documents as the one at index p, from 0 to 1.
// One that is sure of itself but about something else has none.
func support(opinions []opinion, p int) (most float32) {
	for other := range opinions {
		var overlap float32 // the Bhattacharyya coefficient
		for _, doc := range opinions[p].documents {
			overlap += sqrt(opinions[p].chanceIn[doc] * opinions[other].chanceIn[doc])
		}
		if other != p {
			most = max(most, overlap)
		}
	}
	most = sqrt(most) // a little overlap already shows a common subject
	if p == 0 {
		return max(most, querySupport)
	}
	return most
}

// chancesOf returns, for each of the ranked candidates, the chance that it is the answer if one
// of them is. A hidden one gets its chance on the same scale, and takes none from the others.
func chancesOf(ranked []*candidate) []float32 {
	chances := make([]float32, len(ranked))
	var sum float32
	for i, c := range ranked {
		chances[i] = exp((c.score - ranked[0].score) / temperature)
		if c.competes() {
			sum += chances[i]
		}
	}
	for i := range chances {
		chances[i] /= max(sum, 1e-6)
	}
	return chances
}

// competes reports whether a candidate can come first: it is neither obsolete nor a draft, or was asked for.
func (c *candidate) competes() bool { return !c.hidden && !c.defers(c.doc) }
