package search

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/terms"
)

// A repair replaces a word of the query.
type repair struct{ written, meant string }

// applyRepairs returns text with each repaired word replaced.
func applyRepairs(text string, repairs []repair) string {
	for _, w := range slices.Backward(scan(text)) {
		if w.isCompound() {
			continue
		}
		i := slices.IndexFunc(repairs, func(r repair) bool { return r.written == text[w.start:w.end] })
		if i >= 0 {
			text = text[:w.start] + repairs[i].meant + text[w.end:]
		}
	}
	return text
}

const (
	maxRepairs       = 8 // words looked into, since each costs a pass over the spellings
	maxProposals     = 8 // weighed for one word, since each costs look-ups
	shortestRepaired = 4 // letters; a shorter word is one slip away from too many others
	shortWord        = 5 // under this many letters, a repair needs more evidence
	longWord         = 8 // from this many on, a word may have two slips
)

// repairs finds the words of a query that are misspelled, or still being typed.
func (s *search) repairs(l *lexicon, text string, words []word) (repairs []repair) {
	documents := s.view.Main.Status.Documents
	tried := 0
	for i, w := range words {
		written := text[w.start:w.end]
		isPlainWord := w.kind == terms.Word && len(w.text) >= shortestRepaired && terms.IsAlphabetic(w.text) && !hasHump(written)
		if !isPlainWord || l.inKnownCompound(words, i) {
			continue
		}
		t := l.word(w.text)
		// Pasted text has few slips, and its capitalised words are names.
		trustPasted := len(words) > longQuery && (t.known || written != w.text)
		if trustPasted || t.known && isEstablished(w, t, documents) {
			continue
		}
		tried++
		if tried > maxRepairs {
			break
		}
		sp := speller{lexicon: l, typed: w.text, term: t, isLast: w.end == len(text), before: lastWord(words[:i]), after: firstWord(words[i+1:])}
		if meant := sp.best(s.isOrdinaryWord(l, w.text)); meant != "" {
			repairs = append(repairs, repair{written, meant})
			words[i].text = meant // the next word's neighbour
		}
	}
	return repairs
}

// isEstablished reports whether a word that the libraries have is too well attested, or too short, to doubt.
func isEstablished(w word, t *term, documents int) bool {
	const oneIn, fewFields = 200, 2
	return t.documents > documents/oneIn || t.describes > fewFields || len(w.text) < shortWord
}

// hasHump reports whether a word is in camel case, and so is a name.
func hasHump(written string) bool {
	rest := written[1:]
	return rest != strings.ToLower(rest) && written != strings.ToUpper(written)
}

// firstWord returns the first of the words that is not a compound, or "".
func firstWord(words []word) string {
	for _, w := range words {
		if !w.isCompound() {
			return w.text
		}
	}
	return ""
}

// lastWord is firstWord from the end.
func lastWord(words []word) string {
	for _, w := range slices.Backward(words) {
		if !w.isCompound() {
			return w.text
		}
	}
	return ""
}

// A speller weighs what one word may have been meant to be.
type speller struct {
	*lexicon
	typed, before, after string
	term                 *term
	isLast               bool
}

// A proposal is a word near the typed one.
type proposal struct {
	text        string
	edits, uses int
}

// best returns the word that was meant, or "" if it is the one typed. A word
// that is rare but real gives way only to one that titles and citations put beside its neighbours.
func (sp *speller) best(ordinary bool) string {
	proposals := sp.proposals()
	slices.SortStableFunc(proposals, func(a, b proposal) int { return cmp.Or(a.edits-b.edits, b.uses-a.uses) })
	var (
		best      string
		bestScore float32
	)
	typedCompany := sp.company(sp.typed)
	for _, p := range proposals[:min(len(proposals), maxProposals)] {
		company := sp.company(p.text)
		fitsNeighbours := company >= 2 && company > farMore*typedCompany
		if !sp.accepts(p, fitsNeighbours, ordinary) {
			continue
		}
		// Company counts double, and an edit costs as much as being fifty times rarer.
		score := log1p(float32(p.uses)) + 2*log1p(float32(company)) - 4*float32(p.edits)
		if best == "" || score > bestScore {
			best, bestScore = p.text, score
		}
	}
	return best
}

// farMore is how many times the evidence for a proposal must outweigh that for the typed word.
const farMore = 10

// accepts reports whether a proposal is likelier than the typed word, which is ordinary if the model knows it.
func (sp *speller) accepts(p proposal, fitsNeighbours, ordinary bool) bool {
	switch {
	case terms.Stem(p.text) == sp.term.text:
		return false
	case sp.term.known:
		isFarCommoner := p.uses >= farMore*max(sp.term.documents, 1)
		return isFarCommoner && (fitsNeighbours || sp.isSlip(p))
	}
	isGuess := len(sp.typed) < shortWord && p.edits > 0
	return fitsNeighbours || !ordinary && !isGuess
}

// isSlip reports whether the typed word is in a few texts only because their authors made the same mistake.
func (sp *speller) isSlip(p proposal) bool {
	const overwhelming = 50
	isPassing := sp.term.describes == 0 && sp.term.chunks < 2*sp.term.documents+2 // no document is about it
	return len(sp.typed) > shortWord && isPassing && p.uses >= overwhelming*sp.term.documents
}

// company counts the documents and sections whose fields have a word beside its neighbours in the query.
func (sp *speller) company(text string) (n int) {
	if sp.before != "" {
		n += sp.pair(sp.before, text).inFields
	}
	if sp.after != "" {
		n += sp.pair(text, sp.after).inFields
	}
	return n
}

func (l *lexicon) spellings() iter.Seq2[[]byte, int] {
	all, err := l.shards[0].Spellings(l.ctx)
	l.err = cmp.Or(l.err, err)
	return all
}

func (sp *speller) proposals() (proposals []proposal) {
	most := 1
	if len(sp.typed) >= longWord && !sp.term.known {
		most = 2
	}
	typed := []byte(sp.typed)
	for text, uses := range sp.spellings() {
		switch {
		case !sp.term.known && bytes.Equal(text, bytes.TrimSuffix(typed, []byte("s"))): // the plural of an acronym
			proposals = append(proposals, proposal{string(text), 0, uses})
		case !sp.term.known && sp.isLast && bytes.HasPrefix(text, typed):
			proposals = append(proposals, proposal{string(text), 0, uses})
		default:
			if n := edits(typed, text, most); n <= most {
				proposals = append(proposals, proposal{string(text), n, uses})
			}
		}
	}
	return proposals
}

// edits counts the letters to add, drop, change or swap between two words, and gives up beyond most.
func edits(a, b []byte, most int) int {
	if len(a)-len(b) > most || len(b)-len(a) > most {
		return most + 1
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a) + len(b)
	case most == 0:
		return 1
	}
	n := min(edits(a[1:], b[1:], most-1), edits(a[1:], b, most-1), edits(a, b[1:], most-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		n = min(n, edits(a[2:], b[2:], most-1))
	}
	return n + 1
}

// addCompletions adds the commonest words that start with each prefix.
func (q *query) addCompletions(l *lexicon, prefixes []string) {
	const most, share = 3, 0.5
	for _, prefix := range prefixes {
		var found []proposal
		for text, uses := range l.spellings() {
			if bytes.HasPrefix(text, []byte(prefix)) {
				found = append(found, proposal{text: string(text), uses: uses})
			}
		}
		slices.SortStableFunc(found, func(a, b proposal) int { return b.uses - a.uses })
		for _, p := range found[:min(len(found), most)] {
			q.add(l.word(p.text), share, true)
		}
	}
}
