package quotecheck

import (
	"slices"

	"rfcpipe/internal/rfc/quote"
)

// The share of a quote, in percent, that words must have to be called its original.
const (
	closeShare = 70 // in the cited document, even though another has the very words
	looseShare = 58 // in the cited document, if no other has them
	otherShare = 80 // in another document
	hintShare  = 40 // to be shown beside the verdict absent
)

// Any document has most of a short quote by chance, so a near match needs more of it.
const (
	tinyQuote     = 4 // words; below this, all of it
	fewestRare    = 2 // likewise with fewer rare words than this
	shortQuote    = 6 // words; below this, shortShare and no hint
	shortShare    = 66
	completeShare = 100
)

// findings are the places that have a quote exactly, or else nearly.
type findings struct {
	exact, near []Sighting
	unread      int // further sections that may have it exactly
}

// A trial is the check of one quote against one cited place.
type trial struct {
	Result
	text *quote.Text // of the whole cited document
	own  findings    // in the cited document
}

func (t *trial) lookInCited() {
	t.own.exact = t.preferCited(t.text.Exact(t.Quote))
	if len(t.own.exact) == 0 {
		t.own.near = t.preferCited(t.nearInCited())
	}
}

// isClose reports whether the cited document has words so like the quote that they must be its original.
func (t *trial) isClose() bool { return t.nearShare() >= closeShare }

// nearShare returns how much of the quote the nearest words of the cited document have, or 0.
func (t *trial) nearShare() int {
	if len(t.own.near) == 0 {
		return 0
	}
	return t.own.near[0].Share
}

// judge sets the verdict and its evidence, given what the other documents have.
func (t *trial) judge(others findings) {
	switch {
	case len(t.own.exact) > 0 && t.isCited(t.own.exact[0].Match):
		t.decide(Exact, t.own.exact)
	case len(t.own.exact) > 0:
		t.decide(Elsewhere, t.own.exact)
	case len(others.exact) > 0 && !t.isClose():
		t.decide(Elsewhere, others.exact)
		t.More += others.unread
	case len(t.own.near) > 0:
		t.decide(Altered, t.own.near)
		if len(others.exact) > 0 {
			t.Verbatim = &others.exact[0]
		}
	case len(others.near) > 0:
		t.decide(Altered, others.near)
	default:
		t.Verdict = Absent
		t.Nearest = t.hint()
	}
}

func (t *trial) decide(verdict Verdict, found []Sighting) {
	t.Verdict = verdict
	t.Found = found[:min(len(found), MostSightings)]
	t.More = len(found) - len(t.Found)
}

func (t *trial) isCited(m quote.Match) bool { return m.Overlaps(t.Cited.Span) }

func (t *trial) citedText() *quote.Text {
	if t.Cited.Ref.Whole() {
		return t.text
	}
	return quote.NewText(t.Cited.Document, t.Cited.Span)
}

// nearInCited returns the words of the cited document that the quote is an altered copy of.
// The cited place wins unless another is clearly nearer.
func (t *trial) nearInCited() []quote.Match {
	const clearly = 10 // points of share
	near := t.text.SameWords(t.Quote)
	if len(near) == 0 {
		near = t.text.Near(t.Quote, t.leastShare(looseShare))
	}
	if len(near) == 0 || slices.ContainsFunc(near, t.isCited) {
		return near
	}
	least := max(near[0].Share-clearly, t.leastShare(closeShare))
	if here := t.citedText().Near(t.Quote, least); len(here) > 0 {
		return here
	}
	return near
}

// leastShare raises a share for a short quote.
func (t *trial) leastShare(share int) int {
	switch {
	case t.Quote.Len() < tinyQuote || len(t.Quote.RareWords()) < fewestRare:
		return completeShare
	case t.Quote.Len() < shortQuote:
		return max(share, shortShare)
	}
	return share
}

// preferCited keeps the matches in the cited place, if there are any, and puts those in a heading, contents list or index last.
func (t *trial) preferCited(matches []quote.Match) []Sighting {
	d := t.Cited.Document
	anyCited := slices.ContainsFunc(matches, t.isCited)
	var first, last []Sighting
	for _, m := range matches {
		if anyCited && !t.isCited(m) {
			continue
		}
		isRunningText := d.Sections[d.SectionAt(m.First)].Role.Substantive() && d.BlockAt(m.Last) >= 0
		if isRunningText {
			first = append(first, Sighting{m, d})
		} else {
			last = append(last, Sighting{m, d})
		}
	}
	return append(first, last...)
}

// hint returns words of the cited place, or else of its document, that are somewhat like the quote.
func (t *trial) hint() *Sighting {
	if t.Quote.Len() < shortQuote {
		return nil
	}
	near := t.citedText().Near(t.Quote, hintShare)
	if len(near) == 0 && !t.Cited.Ref.Whole() {
		near = t.text.Near(t.Quote, hintShare)
	}
	if len(near) == 0 {
		return nil
	}
	return &Sighting{near[0], t.Cited.Document}
}
