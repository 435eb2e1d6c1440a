package search

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/ref"
)

// A naming is a document or section that a phrasing names, or one that stands for it today.
type naming struct {
	location
	push  float32 // added to the score of each of its candidates
	bonus float32 // added to that of the best, after fusion; 0 if it does not lead
	// today is what stands for it if it is obsolete, or a draft that was published.
	today []location
}

const (
	// namedPush is worth about one more matching word. It is all that a name in another phrasing gets.
	namedPush = 3
	// maxNamings bounds the citations of a pasted text that are looked up.
	maxNamings = 8
)

// takeNames notes the refs that a query names, and returns the text that is left to match.
func (s *search) takeNames(ctx context.Context, text string) (string, error) {
	if r, err := ref.Parse(text); err == nil {
		isNumber := strings.Trim(text, "0123456789 ") == ""
		hasSigns := strings.ContainsAny(text, "§¶")
		readsAsRef := !startsWithDigit(text) && (r.Section == "" || ref.IsSectionNumber(r.Section))
		switch {
		case isNumber: // "404" is a status code too
			return text, s.nameNumber(ctx, r)
		case hasSigns || readsAsRef:
			return "", s.name(ctx, r)
		}
	}
	citations := slices.DeleteFunc(cite.Scan(text, cite.Context{}), func(m cite.Match) bool { return m.Doc == "" })
	rest := []byte(text)
	for _, m := range citations[:min(len(citations), maxNamings)] {
		if err := s.name(ctx, ref.Ref{Doc: m.Doc, Section: m.Section}); err != nil {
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

// nameNumber notes the RFC of a bare number. It may mean something else, so it is no fault if there is none.
func (s *search) nameNumber(ctx context.Context, r ref.Ref) error {
	found, err := s.locate(ctx, r)
	if isFailure(err) {
		return err
	}
	for _, at := range found {
		at.ask(naming{location: at, push: namedPush, bonus: leadBonus})
	}
	return nil
}

// isFailure tells an error of the machine from one that says that a ref leads nowhere.
func isFailure(err error) bool { return err != nil && fault.KindOf(err) == fault.Failed }

// name notes one ref, and what stands for it today. One that does not exist is reported.
func (s *search) name(ctx context.Context, r ref.Ref) error {
	if ref.IsDraft(r.Doc) && !s.Drafts {
		published, err := s.namePublished(ctx, r)
		if published || err != nil {
			return err
		}
	}
	found, err := s.locate(ctx, r)
	if isFailure(err) {
		return err
	}
	if err != nil {
		s.result.Missing = append(s.result.Missing, err)
		if r.Whole() {
			return nil
		}
		found, _ = s.locate(ctx, ref.Ref{Doc: r.Doc}) // the document may still be there
	}
	for _, at := range found {
		n := naming{location: at, push: namedPush, bonus: leadBonus}
		for _, h := range at.priors.heirs[at.doc] {
			heir := location{shard: at.shard, doc: h.doc, whole: true}
			n.today = append(n.today, heir)
			at.named = append(at.named, naming{location: heir, push: namedPush * h.share})
		}
		if !at.whole && len(n.today) > 0 {
			if err := s.nameSuccessors(ctx, r); err != nil {
				return err
			}
		}
		at.ask(n)
	}
	return nil
}

// nameSuccessors makes candidates of the sections that an obsolete one became, whatever their words.
func (s *search) nameSuccessors(ctx context.Context, section ref.Ref) error {
	gist, err := standing.GistOf(ctx, s.view, section)
	if err != nil {
		return err
	}
	for _, successor := range gist.Successors {
		if at, err := s.locateOne(ctx, successor); err == nil {
			at.named = append(at.named, naming{location: at, push: namedPush})
		}
	}
	return nil
}

// namePublished names the RFC that a draft became, and reports whether there is one.
func (s *search) namePublished(ctx context.Context, draft ref.Ref) (bool, error) {
	published, err := s.view.Main.Published(ctx, draft.Doc)
	if published == "" || err != nil {
		return false, err
	}
	rfc := ref.Ref{Doc: published}
	s.result.Replaced = append(s.result.Replaced, Replacement{Named: ref.Ref{Doc: draft.Doc}, Today: rfc})
	return true, s.name(ctx, rfc)
}

// nameLead notes the request's Lead. The libraries may lack its text, which is no fault of the query.
func (s *search) nameLead(ctx context.Context) {
	if s.Lead.Doc == "" {
		return
	}
	if at, err := s.locateOne(ctx, s.Lead); err == nil {
		at.ask(naming{location: at, push: namedPush, bonus: 2 * leadBonus})
	}
}

// ask adds a naming, whose document is then shown even if it is obsolete or a draft.
func (sh *shard) ask(n naming) {
	sh.asked[n.doc] = true
	sh.named = append(sh.named, n)
}

// adoptNames makes another phrasing look where the query points. Only the query
// can ask for an obsolete document: a model may name one from memory.
func (s *search) adoptNames(query *search) {
	for i, sh := range s.shards {
		own := sh.named
		sh.asked = query.shards[i].asked
		sh.named = slices.Clone(query.shards[i].named)
		for _, n := range own {
			if !slices.ContainsFunc(sh.named, func(m naming) bool { return m.doc == n.doc }) {
				sh.named = append(sh.named, n)
			}
		}
	}
}

// addNamed makes sure that each naming has candidates: for a document its
// first section, and those that best match the rest of the query.
func (sh *shard) addNamed() {
	const sections = 20
	for _, n := range sh.named {
		switch {
		case !sh.allows(n.doc):
		case !n.whole:
			sh.add(n.doc, n.first)
		default:
			sh.add(n.doc, sh.firstSubstantive(n.doc))
			sh.addBestSections([]scored{{id: n.doc}}, breadth{sections, sections})
		}
	}
}

// pushNamed gives each naming's push to its candidates.
func (s *search) pushNamed() {
	for _, sh := range s.shards {
		for _, n := range sh.named {
			for _, c := range s.ranked {
				if n.holds(c) {
					c.score += n.push
				}
			}
		}
	}
}
