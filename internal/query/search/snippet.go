package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// Sizes of a short snippet, in bytes.
const (
	snippetSize     = 220 // it takes further sentences while they fit in this
	longestSentence = 400 // a longer one is likely a table or code, and is cut
)

const ellipsis = "…"

// A Snippet is some text of a hit, with "…" where it was cut from more. That of the first hit
// is a whole paragraph with what it introduces. Any other is a sentence or two on one line.
type Snippet struct {
	Text      string
	Matches   []document.Range // bytes of Text, in order and disjoint
	Lines     document.Span    // of the passage that it is from; zero without a text
	Paragraph ref.Ref          // if it is a whole paragraph
}

// cutSnippet returns the sentence of a text with the most of the query in it, and then either
// a later one that has more of the query, or those that follow. A newline in the text ends a sentence.
func cutSnippet(text string, matches []match) Snippet {
	sentences := sentencesOf(text)
	if len(sentences) == 0 {
		return Snippet{}
	}
	text = strings.ReplaceAll(text, "\n", " ")
	best := bestSentence(text, sentences, matches)
	shown := sentences[best]
	if size(shown) > longestSentence {
		return cutInside(text, shown, matches)
	}
	later := sentences[best+1:]
	for len(later) > 0 && later[0].End-shown.Start <= snippetSize {
		shown.End = later[0].End
		later = later[1:]
	}
	s := Snippet{Text: text[shown.Start:shown.End], Matches: highlight(matches, shown, 0)}
	if i := complement(shown, later, matches); i >= 0 {
		s.Text += " "
		if i > 0 {
			s.Text += ellipsis + " "
		}
		s.Matches = append(s.Matches, highlight(matches, later[i], len(s.Text))...)
		s.Text += text[later[i].Start:later[i].End]
	}
	return s
}

func size(r document.Range) int { return r.End - r.Start }

func sentencesOf(text string) (sentences []document.Range) {
	offset := 0
	for line := range strings.SplitSeq(text, "\n") {
		for _, s := range document.Sentences(line) {
			sentences = append(sentences, document.Range{Start: offset + s.Start, End: offset + s.End})
		}
		offset += len(line) + 1
	}
	return sentences
}

// complement returns the index of the sentence that adds most of the query to what is shown, and still fits; or -1.
// The sentence that names a parameter is often not the one that gives its default.
func complement(shown document.Range, later []document.Range, matches []match) (best int) {
	const leastGain = 1.2
	has := matchesIn(matches, shown)
	best = -1
	bestWorth := leastGain * worth(has)
	for i, s := range later {
		w := worth(slices.Concat(has, matchesIn(matches, s)))
		if w > bestWorth && size(shown)+size(s) <= longestSentence {
			best, bestWorth = i, w
		}
	}
	return best
}

// bestSentence returns the index of the sentence that is worth most; of equals, the first.
func bestSentence(text string, sentences []document.Range, matches []match) (best int) {
	var bestWorth float32
	for i, s := range sentences {
		inside := matchesIn(matches, s)
		if size(s) > longestSentence {
			inside = densest(inside)
		}
		if w := worth(inside) * ruleFactor(text[s.Start:s.End]); w > bestWorth {
			best, bestWorth = i, w
		}
	}
	return best
}

// ruleFactor favours a text that states a requirement over one that only talks of the same things.
func ruleFactor(text string) float32 {
	for _, keyword := range []string{"MUST", "SHOULD", "SHALL", "MAY", "RECOMMENDED", "REQUIRED"} {
		if strings.Contains(text, keyword) {
			return 1.15
		}
	}
	return 1
}

// densest returns the run of matches that fits in a snippet, with room around it, and is worth most.
func densest(matches []match) (best []match) {
	var bestWorth float32
	for i, first := range matches {
		run := matchesIn(matches[i:], document.Range{Start: first.Start, End: first.Start + snippetSize*2/3})
		if w := worth(run); w > bestWorth {
			best, bestWorth = run, w
		}
	}
	return best
}

// cutInside returns whole words around the densest matches of a sentence that is too long to show.
func cutInside(text string, sentence document.Range, matches []match) Snippet {
	const leadIn = snippetSize / 5
	shown := sentence
	core := densest(matchesIn(matches, sentence))
	if len(core) > 0 && core[0].Start-sentence.Start > leadIn {
		shown.Start = core[0].Start
		before := text[shown.Start-leadIn : shown.Start]
		if space := strings.IndexByte(before, ' '); space >= 0 {
			shown.Start -= len(before) - space - 1
		}
	}
	var opening, closing string
	if shown.Start > sentence.Start && !strings.HasPrefix(text[shown.Start:], ellipsis) {
		opening = ellipsis + " "
	}
	if size(shown) > longestSentence {
		shown.End = shown.Start + wordsWithin(text[shown.Start:], snippetSize)
		if !strings.HasSuffix(text[:shown.End], ellipsis) {
			closing = " " + ellipsis
		}
	}
	return Snippet{Text: opening + text[shown.Start:shown.End] + closing, Matches: highlight(matches, shown, len(opening))}
}

// wordsWithin returns where to cut a text of more than limit bytes: after a word, or else between characters.
func wordsWithin(text string, limit int) int {
	if space := strings.LastIndexByte(text[:limit+1], ' '); space > limit/2 {
		return space
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	return limit
}

// highlight returns the parts of the matches that are shown, merged, for a snippet in which that range starts at offset.
func highlight(matches []match, shown document.Range, offset int) (ranges []document.Range) {
	shift := offset - shown.Start
	for _, m := range matches {
		r := document.Range{Start: max(m.Start, shown.Start) + shift, End: min(m.End, shown.End) + shift}
		last := len(ranges) - 1
		switch {
		case r.Start >= r.End:
		case last >= 0 && r.Start <= ranges[last].End:
			ranges[last].End = max(ranges[last].End, r.End)
		default:
			ranges = append(ranges, r)
		}
	}
	return ranges
}
