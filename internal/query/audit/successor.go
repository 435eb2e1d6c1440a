package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/quotecheck"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// A judge says what the library knows for and against rewriting a citation.
type judge struct {
	*checker
	quotes *quoteChecker
	moves  map[ref.Ref]move
}

// A move is where a ref went.
type move struct {
	isObsolete bool
	to         ref.Ref
	obstacle   string   // why it must not be rewritten; "" if it may
	newRule    string   // how a requirement changed on the way; "" if none did
	oldTitles  []string // of the document and the section, where the new ones differ
}

func newJudge(v *shelf.View) *judge {
	return &judge{checker: newChecker(v), quotes: newQuoteChecker(v), moves: map[ref.Ref]move{}}
}

func (j *judge) moveOf(ctx context.Context, r ref.Ref) (m move, err error) {
	if _, known := j.moves[r]; !known {
		j.moves[r], err = findMove(ctx, j.v, r)
	}
	return j.moves[r], err
}

func findMove(ctx context.Context, v *shelf.View, r ref.Ref) (move, error) {
	if ref.IsDraft(r.Doc) {
		published, err := v.Main.Published(ctx, r.Doc)
		return move{isObsolete: published != "", obstacle: "code that follows a draft may not follow its RFC"}, err
	}
	old, err := v.Record(ctx, r.Doc)
	if fault.KindOf(err) == fault.NotFound {
		return move{}, nil
	}
	if err != nil || len(old.ObsoletedBy) == 0 {
		return move{}, err
	}
	m := move{isObsolete: true}
	answer, err := standing.OfRef(ctx, v, r)
	if fault.KindOf(err) == fault.NotFound {
		m.obstacle = "there is no such section"
		return m, nil
	} else if err != nil {
		return m, err
	}
	var sure bool
	m.to, sure = answer.SureSuccessor()
	if !sure || m.to.Whole() != r.Whole() {
		m.obstacle = whyUnsure(answer)
		return m, nil
	}
	successor, err := v.Record(ctx, m.to.Doc)
	if err != nil {
		return m, err
	}
	m.noteTitles(old.Title, successor.Title)
	if areOtherVersions(old.Title, successor.Title) {
		m.obstacle = fmt.Sprintf("%s is another version of the protocol", m.to.Doc)
	}
	switch {
	case m.obstacle != "":
	case r.Whole():
		err = m.compareDocuments(ctx, v, r.Doc)
	default:
		err = m.compareSections(ctx, v, r)
	}
	return m, err
}

func whyUnsure(answer succession.Answer) string {
	var successors []ref.Ref
	for _, s := range answer.Successors {
		successors = append(successors, s.Ref)
	}
	switch {
	case answer.Verdict == succession.Dropped:
		return "it has no successor"
	case answer.Verdict != succession.Moved:
		return "its successor is unsure"
	case len(successors) > 1:
		return "it was split into " + joined(successors)
	}
	return "it was rewritten as " + joined(successors)
}

// areOtherVersions reports whether two titles both have numbers and share none, as TLS 1.2 and TLS 1.3, or only the
// successor's names a version. Code that cites the older mostly implements the older.
func areOtherVersions(old, successor string) bool {
	numbered := func(title string) []string {
		words := strings.FieldsFunc(title, func(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		for i, word := range words {
			words[i] = strings.TrimLeftFunc(word, unicode.IsLetter)
		}
		return slices.DeleteFunc(words, func(word string) bool { return !strings.ContainsAny(word, "0123456789") })
	}
	before, after := numbered(old), numbered(successor)
	share := slices.ContainsFunc(before, func(number string) bool { return slices.Contains(after, number) })
	isVersioned := len(before) > 0 || strings.Contains(successor, "Version")
	return isVersioned && len(after) > 0 && !share
}

func (m *move) noteTitles(old, successor string) {
	isPhrase := strings.Contains(old, " ") // one word is also that of any sentence on the subject
	if isPhrase && !strings.Contains(strings.ToLower(successor), strings.ToLower(old)) {
		m.oldTitles = append(m.oldTitles, old)
	}
}

// compareDocuments objects unless most of a document lives on. An RFC may be obsoleted by one that only retires it.
func (m *move) compareDocuments(ctx context.Context, v *shelf.View, doc string) error {
	const leastMoved = 75 // percent of the sections
	m.obstacle = fmt.Sprintf("too little of it is known to live on in %s", m.to)
	outline, err := heldOutline(ctx, v, doc)
	if outline == nil || err != nil {
		return err
	}
	gists, err := standing.Gists(ctx, v, doc)
	var moved, all int
	for i, s := range outline.Sections {
		if first, end := outline.BlocksIn(outline.Own(i)); s.Role != document.RoleBody || first == end {
			continue
		}
		all++
		if gists[s.Key].Verdict == succession.Moved {
			moved++
		}
	}
	if all > 0 && 100*moved >= leastMoved*all {
		m.obstacle = ""
	}
	return err
}

// compareSections notes a new title, and the first requirement of the old section that no longer holds as it did.
func (m *move) compareSections(ctx context.Context, v *shelf.View, r ref.Ref) error {
	if !ref.IsSectionNumber(m.to.Section) || strings.Contains(m.to.Section, "~") {
		m.obstacle = fmt.Sprintf("%s has no number of its own", m.to)
		return nil
	}
	old, err := v.Passage(ctx, r)
	if err != nil {
		return err
	}
	successor, err := v.Passage(ctx, m.to)
	if err != nil {
		return err
	}
	m.noteTitles(old.Document.Sections[old.Section].Title, successor.Document.Sections[successor.Section].Title)
	all, err := changes.Between(ctx, changes.Passage{Document: old.Document, Span: old.Span}, changes.Passage{Document: successor.Document, Span: successor.Span})
	if err != nil {
		return err
	}
	for _, c := range all {
		switch {
		case len(c.OldLevels) == 0:
			continue
		case len(c.NewLevels) > 0:
			m.newRule = fmt.Sprintf("a %s became a %s in %s", c.OldLevels[0], c.NewLevels[0], c.To)
		default:
			m.newRule = fmt.Sprintf("the %s of %s is not in %s", c.OldLevels[0], c.From, m.to)
		}
		m.newRule = fmt.Sprintf("its rule changed: %s; see rfc-serve diff %s", m.newRule, r)
		break
	}
	return nil
}

// obstacle says why a citation must not follow its move, or returns "".
// A quote that the successor still has is the rule that the code follows, whatever else changed.
func (j *judge) obstacle(ctx context.Context, c *codebase.Citation, m move) (string, error) {
	doubt, err := j.doubt(ctx, c)
	switch {
	case doubt != "":
		return "it may not be the IETF's: " + doubt, nil
	case err != nil || m.obstacle != "":
		return m.obstacle, err
	case c.Quote == nil:
		return m.newRule, nil
	}
	now, err := j.quotes.check(ctx, j.quotes.cited, m.to, c.Quote)
	if err != nil || now != nil && now.Verdict == quotecheck.Exact {
		return "", err
	}
	before, err := j.quotes.check(ctx, j.quotes.other, c.Ref, c.Quote)
	if isAuthors := c.Quote.Claim != codebase.Firm && before != nil && before.Verdict == quotecheck.Absent; isAuthors {
		return m.newRule, nil
	}
	return fmt.Sprintf("its quote changed: %s does not have those words", m.to), err
}
