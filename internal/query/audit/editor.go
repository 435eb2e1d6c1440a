package audit

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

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

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// locator is a section or the like that no citation accounts for. It would keep its old number.
	locator = lazyPattern(`(?i)(?:§|\b(?:sec(?:tion)?s?|appendix|paragraph|para|page|table|figure|step|item|bullet|lines?)\b\.?)[\s/#*-]*(?:\d|(?-i:[A-Z])\b)|` +
		`\b(?:first|second|third|last|final) (?:paragraph|bullet)|(?:^|[\s(])\d+\.\d+\.\d`)
	history = lazyPattern(`(?i)\b(?:obsolet|supersed|deprecat|replaced|updated by|former|previous|earlier|original|legacy|historic|older\b|unlike\b|no longer|used to\b)`)
	// pointer is what may follow a whole RFC that is pointed to. A noun there makes it a name, "RFC 822 date",
	// and most verbs a claim that the successor may not bear out, "RFC 7540 allows".
	pointer   = lazyPattern(`^(?:\s*$|\s*[^\w\s'’/#*-]|\s+(?:-|\*/|(?:for|and|or|to|in|on|as|when|defines|specifies|describes)\b))`)
	changeLog = lazyPattern(`(?i)^(?:change|news|history|release)`)
	anyURL    = lazyPattern(`https?://[^\s<>()\[\]"']+`)
	// officialURL is of a site that has every RFC under the same names.
	officialURL = lazyPattern(`^https?://(?:(?:www\.)?rfc-editor\.org|(?:www\.|tools\.|datatracker\.)?ietf\.org)/[\w/.-]+(?:#(?:section|appendix)-[\dA-Z.]+)?[.,;:]?$`)
)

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

// objectToSetting finds what in the file or in the form of a citation forbids changing it.
func (e *editor) objectToSetting(g *group) string {
	if e.barred != "" {
		return e.barred
	}
	for _, c := range g.members {
		switch {
		case isSilenced(c):
			return "another citation of it on the line is accepted"
		case c.Setting == codebase.InCode:
			return "it is in a string or in code, where a change may alter what the program does"
		case c.Label.Doc != "":
			return "its label and its URL disagree"
		case c.Finer.Doc != "":
			return "it names a line, page, paragraph, table or figure"
		case c.Annotation != nil && !anyURL().MatchString(slice(e.text, c.Bytes)):
			return "it names a local copy"
		case e.isReferenceLabel(c):
			return "it is the label of a link that is defined elsewhere in the file"
		}
	}
	number := strconv.Itoa(ref.Number(g.doc()))
	for _, link := range anyURL().FindAllString(slice(e.text, e.lines(g.first, g.last)), -1) {
		if strings.Contains(link, number) && !officialURL().MatchString(strings.TrimRight(link, "`_}")) {
			return "its successor may have no URL of that form"
		}
	}
	return ""
}

// isReferenceLabel reports whether a citation is in the brackets of Markdown's [RFC 822] and "[RFC 822]: URL", or of
// reStructuredText's `RFC 822`_, which must stay alike throughout the file.
func (e *editor) isReferenceLabel(c *codebase.Citation) bool {
	lines := slice(e.text, e.lines(c.Start.Line, c.End.Line))
	number := strconv.Itoa(ref.Number(c.Ref.Doc))
	for _, bracketed := range strings.Split(lines, "[")[1:] {
		label, _, _ := strings.Cut(bracketed, "]")
		if strings.Contains(label, number) && strings.Contains(e.text, "["+label+"]:") {
			return true
		}
	}
	return strings.HasPrefix(e.text[c.Bytes.End:], "`_") || strings.Contains(lines, ".. _") || strings.Contains(lines, `\cite`) || strings.Contains(lines, "<xref")
}

// objectToWording finds words around a citation that a new number would make untrue.
func (e *editor) objectToWording(g *group) string {
	if locator().MatchString(slice(e.uncited, e.surroundings(g))) {
		return "the text around it names a section or the like, which would keep its old number"
	}
	sentence := e.sentence(g)
	if history().MatchString(slice(e.text, sentence)) {
		return "its sentence tells history"
	}
	for _, to := range g.to {
		if len(numbers(e.text, sentence, ref.Number(to.Doc))) > 0 {
			return "its sentence names " + to.Doc + " too"
		}
	}
	return ""
}

// surroundings returns a group's passage, or of a long one the lines that a reader would connect with it.
func (e *editor) surroundings(g *group) document.Range {
	const reach = 12 // lines
	near := e.lines(max(g.first-reach, 1), min(g.last+reach, len(e.lineStarts)-1))
	passage := g.members[0].Passage
	return document.Range{Start: max(near.Start, passage.Start), End: min(near.End, passage.End)}
}

// sentence returns a group's lines, with the one before and the one after where its sentence may run on there.
func (e *editor) sentence(g *group) document.Range {
	passage := g.members[0].Passage
	runsOn := func(line int) bool {
		text := strings.TrimSpace(slice(e.text, e.lines(line, line)))
		return !strings.HasSuffix(text, ".")
	}
	first, last := g.first, g.last
	if e.lineStarts[first-1] > passage.Start && runsOn(first-1) {
		first--
	}
	if e.lineStarts[last] < passage.End && runsOn(last) {
		last++
	}
	return e.lines(first, last)
}

// objectToWhole is stricter with a citation of a whole RFC, since nothing shows that the part it means lives on.
func (e *editor) objectToWhole(g *group) string {
	if !g.isWhole() {
		return ""
	}
	successor := g.to[ref.Ref{Doc: g.doc()}].Doc
	if slices.ContainsFunc(e.citations, func(c codebase.Citation) bool { return c.Ref.Doc == successor }) {
		return "the file cites " + successor + " too, and may mean to tell them apart"
	}
	for _, c := range g.members {
		const reach = 80
		after := e.text[c.Bytes.End:min(c.Passage.End, c.Bytes.End+reach)]
		if before, wrapped, ok := strings.Cut(after, "\n"); ok && strings.TrimSpace(before) == "" && c.Annotation == nil {
			after = " " + strings.TrimLeft(wrapped, " \t/#*;-%!>")
		}
		isLink := anyURL().MatchString(slice(e.text, c.Bytes))
		if !isLink && !pointer().MatchString(after) && !strings.HasPrefix(strings.TrimSpace(after), "http") {
			return "it names a thing after the RFC, or says what is in it, and cites no section"
		}
	}
	return ""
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
