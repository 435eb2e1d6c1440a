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
		if i := slices.IndexFunc(repairs, func(r repair) bool { return w.kind != terms.Compound && r.written == text[w.start:w.end] }); i >= 0 {
			text = text[:w.start] + repairs[i].meant + text[w.end:]
		}
	}
	return text
}

const maxRepairs = 8 // words looked into, since each costs a pass over the spellings

// repairs finds the words of a query that are misspelled, or still being typed.
func (s *search) repairs(l *lexicon, text string, words []word) (repairs []repair) {
	documents := s.view.Main.Status.Documents
	tried := 0
	for i, w := range words {
		written := text[w.start:w.end]
		if w.kind != terms.Word || len(w.text) < 4 || !terms.IsAlphabetic(w.text) || l.inKnownCompound(words, i) || hasHump(written) {
			continue
		}
		t := l.word(w.text)
		if len(words) > longQuery && (t.known || written != w.text) || t.known && (t.documents > documents/200 || t.describes > 2 || len(w.text) < 5) {
			continue
		}
		if tried++; tried > maxRepairs {
			break
		}
		sp := speller{lexicon: l, typed: w.text, term: t, isLast: w.end == len(text), before: neighbour(words[:i], true), after: neighbour(words[i+1:], false)}
		if meant := sp.best(s.isOrdinaryWord(l, w.text)); meant != "" {
			repairs, words[i].text = append(repairs, repair{written, meant}), meant
		}
	}
	return repairs
}

// hasHump reports whether a word is in camel case, and so is a name.
func hasHump(written string) bool {
	rest := written[1:]
	return rest != strings.ToLower(rest) && written != strings.ToUpper(written)
}

// neighbour returns the last or first of the words that is not a compound, or "".
func neighbour(words []word, last bool) (text string) {
	for _, w := range words {
		if w.kind != terms.Compound && (last || text == "") {
			text = w.text
		}
	}
	return text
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
	best, bestScore, typedCompany := "", float32(0), sp.company(sp.typed)
	for _, p := range proposals[:min(len(proposals), 8)] {
		company := sp.company(p.text)
		fits := company >= 2 && company > 10*typedCompany
		switch {
		case terms.Stem(p.text) == sp.term.text:
			continue
		case sp.term.known && p.uses < 10*max(sp.term.documents, 1):
			continue
		case sp.term.known && !fits && !sp.isSlip(p):
			continue
		case !sp.term.known && !fits && (ordinary || len(sp.typed) < 5 && p.edits > 0):
			continue
		}
		if score := 100 + log1p(float32(p.uses)) + 2*log1p(float32(company)) - 4*float32(p.edits); score > bestScore {
			best, bestScore = p.text, score
		}
	}
	return best
}

// isSlip reports whether the typed word is in a few texts only because their authors made the same mistake.
func (sp *speller) isSlip(p proposal) bool {
	return len(sp.typed) >= 6 && sp.term.describes == 0 && p.uses >= 50*sp.term.documents && sp.term.chunks < 2*sp.term.documents+2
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
	if len(sp.typed) >= 8 && !sp.term.known {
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
	for _, prefix := range prefixes[:min(len(prefixes), maxRepairs)] {
		var found []proposal
		for text, uses := range l.spellings() {
			if bytes.HasPrefix(text, []byte(prefix)) {
				found = append(found, proposal{text: string(text), uses: uses})
			}
		}
		slices.SortStableFunc(found, func(a, b proposal) int { return b.uses - a.uses })
		for _, p := range found[:min(len(found), 3)] {
			q.add(l.word(p.text), 0.5, true)
		}
	}
}
