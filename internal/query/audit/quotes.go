package audit

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/worddiff"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/quotecheck"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/requirement"
)

// The share of a quote, in percent, that the cited document must have.
const (
	// closeShare makes words the quote's original beyond doubt. Below it, a quote that is
	// only loosely claimed is left alone, and a firm one is sought in other documents.
	closeShare = 70
	// copyShare shows that words without quotation marks were copied, and are no paraphrase.
	copyShare = 90
)

// A quoteChecker checks quotes against the texts that are here. It fetches none.
type quoteChecker struct {
	v *shelf.View
	// Each keeps one document ready: cited those of the citations in turn, and other any else.
	cited, other *quotecheck.Checker
	held         map[string]bool
	passages     map[ref.Ref]*quote.Text // those cited of one document
	passagesOf   string
}

func newQuoteChecker(v *shelf.View) *quoteChecker {
	k := &quoteChecker{v: v, cited: quotecheck.New(v), other: quotecheck.New(v), held: map[string]bool{}}
	k.cited.CitedOnly = true
	k.other.CitedOnly = true
	return k
}

// checkQuotes returns the finding of each citation whose quote is wrong.
func checkQuotes(ctx context.Context, v *shelf.View, citations []codebase.Citation) (map[*codebase.Citation]Finding, error) {
	var quoting []*codebase.Citation
	for i, c := range citations {
		if c.Quote != nil && !c.Ignored {
			quoting = append(quoting, &citations[i])
		}
	}
	slices.SortStableFunc(quoting, func(a, b *codebase.Citation) int { return strings.Compare(a.Ref.Doc, b.Ref.Doc) })
	k := newQuoteChecker(v)
	findings := map[*codebase.Citation]Finding{}
	for _, c := range quoting {
		wrong, err := k.fault(ctx, c)
		if err != nil {
			return nil, err
		}
		if wrong != nil {
			findings[c] = describeQuote(c, wrong)
		}
	}
	return findings, nil
}

func (k *quoteChecker) holds(ctx context.Context, doc string) (bool, error) {
	if _, known := k.held[doc]; !known {
		outline, err := heldOutline(ctx, k.v, doc)
		if err != nil {
			return false, err
		}
		k.held[doc] = outline != nil
	}
	return k.held[doc], nil
}

// isInPassage settles most quotes by looking in the cited section alone, where a full check reads the whole document.
func (k *quoteChecker) isInPassage(ctx context.Context, r ref.Ref, words string) (bool, error) {
	if held, err := k.holds(ctx, r.Doc); !held {
		return false, err
	}
	if k.passagesOf != r.Doc {
		k.passagesOf = r.Doc
		k.passages = map[ref.Ref]*quote.Text{}
	}
	if k.passages[r] == nil {
		d, err := k.v.Document(ctx, r.Doc)
		if err != nil {
			return false, err
		}
		place, err := d.Resolve(r)
		if fault.KindOf(err) == fault.NotFound {
			return false, nil
		}
		k.passages[r] = quote.NewText(d, place.Span)
	}
	return len(k.passages[r].Exact(quote.Parse(words))) > 0, nil
}

// check returns the verdict on a quote, or nil if the library lacks the text or the quote has no words.
func (k *quoteChecker) check(ctx context.Context, with *quotecheck.Checker, r ref.Ref, q *codebase.Quote) (*quotecheck.Result, error) {
	if held, err := k.holds(ctx, r.Doc); !held {
		return nil, err
	}
	result, err := with.Check(ctx, r, q.Text)
	if fault.KindOf(err) == fault.Usage {
		return nil, nil
	}
	if err != nil || result.Verdict == quotecheck.Exact || q.WithoutInsertions() == q.Text {
		return result, err
	}
	if edited, err := with.Check(ctx, r, q.WithoutInsertions()); err == nil && edited.Verdict == quotecheck.Exact {
		return edited, nil
	}
	return result, nil
}

// fault returns the verdict on a citation's quote if that is to be reported, and else nil.
func (k *quoteChecker) fault(ctx context.Context, c *codebase.Citation) (*quotecheck.Result, error) {
	if c.Quote.Claim == codebase.Unmarked && len(requirement.Keywords(c.Quote.Text)) == 0 {
		return nil, nil // nearly always the author's words, and costly to seek
	}
	if plainlyRight, err := k.isInPassage(ctx, c.Ref, c.Quote.Text); plainlyRight || err != nil {
		return nil, err
	}
	result, err := k.check(ctx, k.cited, c.Ref, c.Quote)
	if result == nil || !isReportable(result, c.Quote) {
		return nil, err
	}
	excused, err := k.isExcused(ctx, c, result)
	if excused || err != nil {
		return nil, err
	}
	if result.Verdict == quotecheck.Elsewhere || share(result) >= closeShare {
		return result, nil
	}
	return quotecheck.New(k.v).Check(ctx, c.Ref, c.Quote.WithoutInsertions())
}

// share returns how much of an altered quote the nearest words have, and 0 for any other verdict.
func share(r *quotecheck.Result) int {
	if r.Verdict != quotecheck.Altered {
		return 0
	}
	return r.Found[0].Share
}

// crossReference is what quoters commonly leave out without an ellipsis, and without harm: "(Section 5.4.2)", "[7]".
var crossReference = lazy.Regexp(` ?\((?:see )?(?:Section|Appendix) [\w.]+(?: of \[[^\]]+\])?\)| \[(?:\d+|[A-Z][\w.-]+)\]`)

// isReportable asks more evidence of a fault, the less firmly the words were given as the RFC's.
func isReportable(r *quotecheck.Result, q *codebase.Quote) bool {
	switch {
	case r.Verdict == quotecheck.Exact:
		return false
	case r.Verdict == quotecheck.Altered && r.IsIn(crossReference().ReplaceAllString(r.Found[0].Words(), "")):
		return false
	case q.Claim == codebase.Firm:
		return true
	case q.Claim == codebase.Loose:
		return share(r) >= closeShare && r.Found[0].Overlaps(r.Cited.Span)
	}
	if share(r) < copyShare {
		return r.Verdict == quotecheck.Elsewhere
	}
	const mostAdded = 2 // words; a summary has all its words from a much longer text
	original := r.Found[0].Words()
	isSummary := len(strings.Fields(original)) > len(strings.Fields(q.Text))+mostAdded
	return !isSummary && levelsDiffer(q.Text, original)
}

// levelsDiffer reports whether two texts both have requirement keywords, and not the same.
func levelsDiffer(a, b string) bool {
	first, second := requirement.Keywords(a), requirement.Keywords(b)
	same := slices.EqualFunc(first, second, func(a, b requirement.Keyword) bool { return a.Level == b.Level })
	return len(first) > 0 && len(second) > 0 && !same
}

// isExcused reports whether the words are those of an erratum, or of something else that the passage cites.
func (k *quoteChecker) isExcused(ctx context.Context, c *codebase.Citation, result *quotecheck.Result) (bool, error) {
	if result.Verdict != quotecheck.Elsewhere {
		errata, err := k.v.Errata(ctx, c.Ref.Doc)
		if err != nil {
			return false, err
		}
		for _, e := range errata {
			if e.Status != record.Rejected && result.IsIn(e.Corrected) {
				return true, nil
			}
		}
	}
	for _, r := range c.Quote.Others {
		if r == (ref.Ref{Doc: c.Ref.Doc}) { // naming the RFC again excuses no wrong section
			continue
		}
		other, err := k.check(ctx, k.other, r, c.Quote)
		if err != nil {
			return false, err
		}
		if other != nil && other.Verdict == quotecheck.Exact {
			return true, nil
		}
	}
	return false, nil
}

func describeQuote(c *codebase.Citation, r *quotecheck.Result) Finding {
	const wordsAroundChange = 4
	var see []ref.Ref
	if len(r.Found) > 0 {
		see = []ref.Ref{r.Found[0].Ref()}
	}
	var f Finding
	switch r.Verdict {
	case quotecheck.Elsewhere:
		f = finding(MisplacedQuote, see, "the quote is not in %s, but in %s", c.Ref, see[0])
	case quotecheck.Altered:
		diff := worddiff.Elide(quote.Diff(c.Quote.Text, r.Found[0].Words()), wordsAroundChange)
		f = finding(AlteredQuote, see, "the [-quote-] differs from {+%s+}: %s", see[0], worddiff.Text(diff))
	default:
		f = finding(AbsentQuote, nil, "the quote %q is not in %s, nor in any other text of the library", opening(c.Quote.Text), c.Ref.Doc)
		if r.Nearest != nil {
			f.See = []ref.Ref{r.Nearest.Ref()}
			f.Message += "; " + f.See[0].String() + " is somewhat like it"
		}
	}
	f.Quote = strings.Join(strings.Fields(c.Quote.Text), " ")
	return f
}

// opening returns the first words of a text, enough to know it by.
func opening(text string) string {
	const most = 8
	words := strings.Fields(text)
	if len(words) > most {
		words = append(words[:most], "…")
	}
	return strings.Join(words, " ")
}
