package succession

import (
	"iter"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A heading is what a section's title tells.
type heading struct {
	terms []term
	// names are the phrases by which a sentence would name the section's subject.
	names [][]term
	// general means that any document could have this title.
	general bool
	genre   genre
}

// A genre sets apart the sections that name many features and define none. Subsections inherit it.
type genre int

const (
	ordinary genre = iota
	history        // how the document differs from earlier ones
	registry       // what it asks of IANA
)

var (
	// kindTerms say what kind of thing a title names. A sentence can name the thing without them.
	kindTerms    = newTermSet("command response header field option attribute message method parameter type extension object element algorithm scheme protocol")
	generalTerms = newTermSet(`introduction overview example general security consideration iana terminology definition summary
		background description format syntax semantics requirement note notation convention scope purpose abstract protocol document
		use usage procedure operation overall goal motivation discussion limitation`)
	preambleTerms = newTermSet(`introduction overview background motivation scope purpose goal convention used document requirement language
		notation terminology summary organization structure abstract example history related work`)
	historyTerms = newTermSet("change difference modification update revision changelog what comparison")
	historyTitle = newPattern(`(?i)\b(changes?|differences?|modifications|updates|revisions?|comparison)\b.*\b(from|since|to|between|with|over)\b.*(rfc|\d|previous|earlier|prior|original)|` +
		`\b(change|revision) ?(log|history)|^((summary|list|overview) of |major |main |significant |technical |document |non-editorial )*(changes|differences)$|what's new`)
	nameSeparator = strings.NewReplacer(" / ", "|", "(", "|", ")", "|", ", ", "|", ": ", "|", " and ", "|", " AND ", "|")
)

func headingsOf(d *document.Document, parents []int) []heading {
	headings := make([]heading, len(d.Sections))
	for i, s := range d.Sections {
		h := &headings[i]
		h.terms = appendTerms(nil, s.Title)
		if len(h.terms) == 0 && s.Title != "" { // such as "From"
			h.terms = []term{term(xxhash.Sum64String(ref.Slug(s.Title)))}
		}
		h.general = areAll(h.terms, generalTerms)
		for part := range strings.SplitSeq(nameSeparator.Replace(s.Title), "|") {
			if name := trimKinds(appendTerms(nil, part)); !areAll(name, generalTerms) && !slices.ContainsFunc(name, removalTerms.has) {
				h.names = append(h.names, name)
			}
		}
		switch {
		case parents[i] >= 0 && headings[parents[i]].genre != ordinary:
			h.genre = headings[parents[i]].genre
		case slices.ContainsFunc(h.terms, historyTerms.has) && historyTitle.matches(s.Title):
			h.genre = history
		case strings.Contains(s.Title, "IANA"):
			h.genre = registry
		}
	}
	return headings
}

// isPreamble reports whether the title is one such as "Introduction" or "Requirements Language".
func (h heading) isPreamble() bool { return areAll(h.terms, preambleTerms) }

func areAll(terms []term, set *termSet) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !set.has(t) })
}

func trimKinds(name []term) []term {
	for len(name) > 0 && kindTerms.has(name[len(name)-1]) {
		name = name[:len(name)-1]
	}
	return name
}

// occurrences yields each index at which terms has the phrase, which is not empty.
func occurrences(terms, phrase []term) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i+len(phrase) <= len(terms); i++ {
			if terms[i] == phrase[0] && slices.Equal(terms[i:i+len(phrase)], phrase) && !yield(i) {
				return
			}
		}
	}
}

// timesNamed returns how often a text has any of the names.
func timesNamed(terms []term, names ...[]term) (n int) {
	for _, name := range names {
		for range occurrences(terms, name) {
			n++
		}
	}
	return n
}
