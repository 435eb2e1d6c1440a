package audit

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// An editor rewrites the citations of one file. It replaces numbers alone, so each keeps its form.
type editor struct {
	judge      *judge
	file, text string
	lineStarts []int // of each line, and then the end of the text
	citations  []codebase.Citation
	// uncited is the text with spaces for its citations.
	uncited string
	barred  string // why nothing in the file may change
}

// An edit replaces a range of the text.
type edit struct {
	document.Range
	with string
}

// A group is the citations of one RFC that change together or not at all: those on
// the same lines, as a link has two, and the sections of one list.
type group struct {
	members     []*codebase.Citation
	first, last int                 // lines
	to          map[ref.Ref]ref.Ref // for each member's ref
	edits       []edit
	obstacle    string
}

func newEditor(j *judge, file string, text []byte) *editor {
	e := &editor{judge: j, file: file, text: string(text), citations: codebase.Find(file, text), lineStarts: []int{0}}
	for _, line := range codebase.Lines(e.text) {
		e.lineStarts = append(e.lineStarts, e.lineStarts[len(e.lineStarts)-1]+len(line))
	}
	uncited := slices.Clone(text)
	for _, c := range e.citations {
		copy(uncited[c.Bytes.Start:], strings.Repeat(" ", c.Bytes.End-c.Bytes.Start))
	}
	e.uncited = string(uncited)
	if changeLog().MatchString(filepath.Base(file)) && len(e.citations) > 0 && e.citations[0].Setting == codebase.InProse {
		e.barred = "a change log tells history"
	}
	return e
}

// lines returns where the lines from first to last are in the text.
func (e *editor) lines(first, last int) document.Range {
	return document.Range{Start: e.lineStarts[first-1], End: e.lineStarts[last]}
}

func slice(text string, r document.Range) string { return text[r.Start:r.End] }

// plan returns what is done about each citation of an obsolete RFC, and the edits that do it.
func (e *editor) plan(ctx context.Context) (fixes []Fix, edits []edit, err error) {
	groups, err := e.groups(ctx)
	if err != nil {
		return nil, nil, err
	}
	type inPassage struct {
		start int
		doc   string
	}
	stays := map[inPassage]bool{}
	for _, g := range groups {
		if err := e.decide(ctx, g); err != nil {
			return nil, nil, err
		}
		if g.obstacle != "" {
			stays[inPassage{g.members[0].Passage.Start, g.doc()}] = true
		}
	}
	for _, g := range groups {
		if g.obstacle == "" && g.isWhole() && stays[inPassage{g.members[0].Passage.Start, g.doc()}] {
			g.obstacle = "another citation of it nearby stays"
		}
		for _, c := range g.members {
			if c.Repeat || isSilenced(c) {
				continue
			}
			fix := Fix{File: e.file, Line: c.Start.Line, Ref: c.Ref, Reason: g.obstacle}
			if g.obstacle == "" {
				fix.To = g.to[c.Ref]
			}
			fixes = append(fixes, fix)
		}
		if g.obstacle == "" {
			edits = append(edits, g.edits...)
		}
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return a.Line - b.Line })
	return fixes, edits, nil
}

func isSilenced(c *codebase.Citation) bool { return c.Ignored || isAccepted(c, Obsoleted, c.Ref) }

func (g *group) doc() string { return g.members[0].Ref.Doc }

func (g *group) isWhole() bool {
	return !slices.ContainsFunc(g.members, func(c *codebase.Citation) bool { return !c.Ref.Whole() })
}

func (e *editor) groups(ctx context.Context) (groups []*group, err error) {
	open := map[string]*group{} // the last of each document
	for i := range e.citations {
		c := &e.citations[i]
		m, err := e.judge.moveOf(ctx, ref.Ref{Doc: c.Ref.Doc})
		if err != nil {
			return nil, err
		}
		if !m.isObsolete {
			continue
		}
		g := open[c.Ref.Doc]
		if g == nil || !e.joins(g, c) {
			g = &group{first: c.Start.Line, to: map[ref.Ref]ref.Ref{}}
			open[c.Ref.Doc] = g
			groups = append(groups, g)
		}
		g.members = append(g.members, c)
		g.last = max(g.last, c.End.Line)
	}
	return groups, nil
}

func (e *editor) joins(g *group, c *codebase.Citation) bool {
	before := g.members[len(g.members)-1]
	if c.Start.Line <= g.last {
		return true
	}
	if c.Passage != before.Passage || c.Start.Line > g.last+1 {
		return false
	}
	areOneList := len(e.numberIn(before)) == 0 || len(e.numberIn(c)) == 0
	areLabelAndURL := anyURL().MatchString(slice(e.text, before.Bytes)) != anyURL().MatchString(slice(e.text, c.Bytes))
	return areOneList || areLabelAndURL && (before.Ref == c.Ref || before.Ref.Whole() || c.Ref.Whole())
}

// decide gives a group either its edits or an obstacle.
func (e *editor) decide(ctx context.Context, g *group) (err error) {
	g.obstacle, err = e.findSuccessors(ctx, g)
	if err != nil || g.obstacle != "" {
		return err
	}
	for _, objection := range []func(*group) string{e.objectToSetting, e.objectToWording, e.objectToWhole, e.findEdits} {
		g.obstacle = objection(g)
		if g.obstacle != "" {
			break
		}
	}
	return nil
}

// findSuccessors fills g.to, or says why it cannot. A whole RFC goes where the sections beside it go.
func (e *editor) findSuccessors(ctx context.Context, g *group) (obstacle string, err error) {
	whole := ref.Ref{Doc: g.doc()}
	var docs []string
	for _, c := range g.members {
		if c.Ref.Whole() && !g.isWhole() {
			continue
		}
		m, err := e.judge.moveOf(ctx, c.Ref)
		if err != nil {
			return "", err
		}
		obstacle, err := e.judge.obstacle(ctx, c, m)
		if err != nil || obstacle != "" {
			return obstacle, err
		}
		for _, title := range m.oldTitles {
			if strings.Contains(slice(e.text, e.lines(g.first, g.last)), title) {
				return fmt.Sprintf("it gives the title %q, which %s does not have", title, m.to), nil
			}
		}
		g.to[c.Ref] = m.to
		docs = append(docs, m.to.Doc)
	}
	if len(slices.Compact(docs)) == 1 {
		g.to[whole] = ref.Ref{Doc: docs[0]}
	}
	for _, c := range g.members {
		if g.to[whole].Doc == "" && (c.Ref.Whole() || len(e.numberIn(c)) == 0) {
			return "its sections went to different RFCs", nil
		}
		if c.Ref.Whole() && !g.isWhole() && c.Quote != nil {
			obstacle, err = e.judge.obstacle(ctx, c, move{to: g.to[whole]})
		}
		if err != nil || obstacle != "" {
			break
		}
	}
	return obstacle, err
}

// findEdits gives a group its edits, having read their result to see that it cites the successors.
func (e *editor) findEdits(g *group) string {
	const unwritable = "its successor cannot be written in the same form"
	for _, c := range g.members {
		to := g.to[c.Ref]
		for _, r := range e.numberIn(c) {
			g.edits = append(g.edits, edit{r, strconv.Itoa(ref.Number(to.Doc))})
		}
		if c.Ref.Whole() {
			continue
		}
		if isAppendix(c.Ref.Section) != isAppendix(to.Section) { // the word before the number would have to change too
			return unwritable
		}
		for _, r := range tokens(e.text, c.Bytes, c.Ref.Section) {
			g.edits = append(g.edits, edit{r, to.Section})
		}
	}
	lines := e.lines(g.first, g.last)
	shifted := slices.Clone(g.edits)
	for i := range shifted {
		shifted[i].Start -= lines.Start
		shifted[i].End -= lines.Start
	}
	after := apply(slice(e.text, lines), shifted)
	if len(numbers(after, document.Range{End: len(after)}, ref.Number(g.doc()))) > 0 {
		return "its line has the number once more, in a form that would stay"
	}
	asProse := e.file + ".txt" // so that the lines need no context
	want := codebase.Find(asProse, []byte(slice(e.text, lines)))
	got := codebase.Find(asProse, []byte(after))
	isRight := func(old, new codebase.Citation) bool {
		return new.Ref == g.to[old.Ref] || old.Ref.Doc != g.doc() && new.Ref == old.Ref
	}
	if len(want) == 0 || !slices.EqualFunc(want, got, isRight) {
		return unwritable
	}
	return ""
}

func isAppendix(section string) bool { return !ascii.IsDigit(section[0]) }

// numberIn returns where a citation has the number of its RFC. A section in the middle of a list has none.
func (e *editor) numberIn(c *codebase.Citation) []document.Range {
	return numbers(e.text, c.Bytes, ref.Number(c.Ref.Doc))
}

// numbers returns where a range of a text has an RFC's number, with any zeros before it.
func numbers(text string, in document.Range, number int) (found []document.Range) {
	for start := in.Start; start < in.End; start++ {
		end := start
		for end < in.End && ascii.IsDigit(text[end]) {
			end++
		}
		if end > start && strings.TrimLeft(text[start:end], "0") == strconv.Itoa(number) {
			found = append(found, document.Range{Start: start, End: end})
		}
		start = end
	}
	return found
}

// tokens returns where a range of a text has a section's number whole, and not as in "HTTP/2" or "Version 2".
func tokens(text string, in document.Range, section string) (found []document.Range) {
	for start := in.Start; start+len(section) <= in.End; start++ {
		end := start + len(section)
		if text[start:end] != section {
			continue
		}
		before, after := text[in.Start:start], text[end:in.End]+"  "
		isInside := before != "" && (ascii.IsDigit(before[len(before)-1]) || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "c."))
		goesOn := ascii.IsAlnum(after[0]) || after[0] == '.' && ascii.IsDigit(after[1])
		isVersion := strings.HasSuffix(before, "/") || strings.HasSuffix(before, "ersion ") || strings.HasSuffix(before, "v")
		if !isInside && !goesOn && !isVersion {
			found = append(found, document.Range{Start: start, End: end})
		}
	}
	return found
}

// apply returns a text with its edits made. Of edits that overlap, the first counts.
func apply(text string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	var b strings.Builder
	copied := 0
	for _, e := range edits {
		if e.Start >= copied {
			b.WriteString(text[copied:e.Start] + e.with)
			copied = e.End
		}
	}
	return b.String() + text[copied:]
}
