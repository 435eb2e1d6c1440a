package codebase

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A source is a file being read for citations.
type source struct {
	file, text string
	prose      bool
	lines      []line
	citations  []Citation
	foreign    map[string]bool     // the RFCs that the file gives to another project
	references map[string][]string // the labels of Markdown's "[label][name]", by name in lower case; nil until asked for
}

// A passage is the lines of one comment or paragraph, from first up to end.
type passage struct {
	first, end int
	// follows says that only blank lines part it from the passage before, in the same comment or document.
	follows bool
}

// An excerpt is passages in a row as one text, with "\n" between them: a quotation may stand in the next.
type excerpt struct {
	*source
	raw   traced // of the file
	plain traced // of raw, with its markup undone
}

// mayCite is a quick test that spares most files and most passages any further work.
func mayCite(text string) bool {
	for _, word := range []string{"RFC", "rfc", "Rfc", "draft-", "or Comment"} {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// find returns the citations of a file, and any trouble with its annotations.
func find(file string, text []byte) ([]Citation, error) {
	s := source{file: file, text: string(text), prose: isProse(file), foreign: map[string]bool{}}
	if !mayCite(s.text) {
		return nil, nil
	}
	s.lines = readLines(s.text)
	directives := s.takeDirectives()
	err := s.readAnnotationTables()
	s.readAnnotations()
	s.readPassages()

	s.citations = slices.DeleteFunc(s.citations, s.isForeign)
	slices.SortStableFunc(s.citations, func(a, b Citation) int { return cmp.Compare(a.Bytes.Start, b.Bytes.Start) })
	s.setPositions()
	s.applyDirectives(directives)
	flagRepeats(s.citations)
	if bytes.IndexByte(text[:min(len(text), headSize)], 0) >= 0 { // Git, too, takes such a file for binary
		for i := range s.citations {
			s.citations[i].Obscurity = WhollyObscured
		}
	}
	return s.citations, err
}

func (s *source) passages() (passages []passage) {
	var last *line
	for i := range s.lines {
		l := &s.lines[i]
		if l.annotates {
			last = nil
		}
		if l.words == "" || l.annotates {
			continue
		}
		continues := last != nil && l.continues(last)
		if continues && passages[len(passages)-1].end == i {
			passages[len(passages)-1].end++
		} else {
			follows := continues || last != nil && (s.prose || l.enclosed)
			passages = append(passages, passage{first: i, end: i + 1, follows: follows})
		}
		last = l
	}
	return passages
}

// bytesOf returns where a passage stands in the file.
func (s *source) bytesOf(p passage) document.Range {
	last := &s.lines[p.end-1]
	return document.Range{Start: s.lines[p.first].start, End: last.start + len(last.text)}
}

// readPassages scans each passage that may cite, in an excerpt with those that it may quote in.
func (s *source) readPassages() {
	const quoteReach = 8 // passages
	passages := s.passages()
	cites := func(p passage) bool {
		r := s.bytesOf(p)
		return mayCite(s.text[r.Start:r.End])
	}
	for first := 0; first < len(passages); first++ {
		if !cites(passages[first]) {
			continue
		}
		last := first
		for citing := first; last+1 < len(passages) && last < citing+quoteReach && passages[last+1].follows; {
			last++
			if cites(passages[last]) {
				citing = last
			}
		}
		e := s.newExcerpt(passages[first : last+1])
		quotedUpTo := 0
		for _, p := range passages[first : last+1] {
			if cites(p) {
				quotedUpTo = e.scan(p, quotedUpTo)
			}
		}
		first = last
	}
}

func (s *source) newExcerpt(passages []passage) *excerpt {
	e := &excerpt{source: s}
	var b strings.Builder
	for _, p := range passages {
		for i := p.first; i < p.end; i++ {
			if i > p.first {
				b.WriteString(separator(s.lines[i-1].words, s.lines[i].words))
			}
			e.raw.pieces = append(e.raw.pieces, piece{b.Len(), s.lines[i].wordsAt})
			b.WriteString(s.lines[i].words)
		}
		b.WriteByte('\n')
	}
	e.raw.text = b.String()
	e.plain = undoMarkup(e.raw.text)
	return e
}

// separator keeps a number that opens a line from being the section of an RFC that ends the line before.
func separator(before, after string) string {
	if ascii.IsDigit(before[len(before)-1]) && ascii.IsDigit(after[0]) {
		return "   "
	}
	return " "
}

// inFile returns the offset in the file of a byte of the plain text.
func (e *excerpt) inFile(offset int) int { return e.raw.origin(e.plain.origin(offset)) }

// rangeInFile is inFile for a range that is not empty.
func (e *excerpt) rangeInFile(r document.Range) document.Range {
	return document.Range{Start: e.inFile(r.Start), End: e.inFile(r.End-1) + 1}
}

// lineAt returns the index of the line that holds an offset of the file.
func (s *source) lineAt(offset int) int {
	return sort.Search(len(s.lines), func(i int) bool { return s.lines[i].start > offset }) - 1
}

// A mention is a citation with its range in the plain text of an excerpt.
type mention struct {
	Citation
	document.Range
}

// scan adds the citations of a passage. The plain text is quotation up to an offset, and scan returns how far it now is.
func (e *excerpt) scan(p passage, quotedUpTo int) int {
	raw := document.Range{Start: e.raw.offset(e.lines[p.first].wordsAt), End: e.raw.offset(e.lines[p.end-1].end())}
	plain := document.Range{Start: e.plain.offset(raw.Start), End: e.plain.offset(raw.End)}
	mentions := e.mentions(plain)
	for i := range mentions {
		mentions[i].Passage = e.bytesOf(p)
	}
	if rawText := e.raw.text[raw.Start:raw.End]; rawText != e.plain.text[plain.Start:plain.End] {
		e.flagObscured(mentions, raw)
	}
	e.weighOwners(mentions, plain)
	e.compareLinks(mentions, raw)
	mentions, quotedUpTo = e.attachQuotes(mentions, plain.Start, quotedUpTo)
	for _, m := range mentions {
		e.citations = append(e.citations, m.Citation)
	}
	return quotedUpTo
}

var documentName = lazy.Regexp(`https?://[^\s<>()\[\]]+|(?i:rfc|request for comments?)\D{0,8}\d+|draft-[\w-]+`)

// mentions returns the citations in a range of the plain text. Where a section may be another work's, it keeps the document alone.
func (e *excerpt) mentions(plain document.Range) (mentions []mention) {
	text := e.plain.text[plain.Start:plain.End]
	for _, match := range cite.Scan(text, cite.Context{}) {
		m := mention{Range: document.Range{Start: plain.Start + match.Start, End: plain.Start + match.End}}
		m.File = e.file
		m.Bytes = e.rangeInFile(m.Range)
		m.Ref = ref.Ref{Doc: match.Doc, Section: match.Section}
		if ref.IsSeries(match.Doc) || e.isIdentifier(text, match, m.Bytes.Start) {
			continue
		}
		if match.Guessed || match.Section != "" && (e.spansItems(m.Bytes) || e.spansSentences(m.Bytes)) {
			name := documentName().FindStringIndex(text[match.Start:match.End])
			if name == nil { // the document is named apart, and is cited there
				continue
			}
			match.Range = document.Range{Start: match.Start + name[0], End: match.Start + name[1]}
			m.Range = document.Range{Start: plain.Start + match.Start, End: plain.Start + match.End}
			m.Bytes = e.rangeInFile(m.Range)
			m.Ref.Section = ""
		}
		if m.Ref.Section != "" && hasBareFragment(text[match.Start:match.End]) {
			m.Obscurity = SectionObscured
		}
		m.Setting = e.settingAt(m.Bytes.Start)
		m.Finer = finerRef(m.Ref, text, match.Range)
		m.Anchor = anchorOf(&m.Citation, text[match.End:])
		mentions = append(mentions, m)
	}
	return mentions
}

// spansItems reports whether a new item of a list starts inside a range of the file.
func (s *source) spansItems(r document.Range) bool {
	for i := s.lineAt(r.Start) + 1; i < len(s.lines) && s.lines[i].start < r.End; i++ {
		if s.lines[i].opensItem(s.prose) {
			return true
		}
	}
	return false
}

// spansSentences reports whether a range of the file runs from a line that is too short to have been
// wrapped into one where its section is the subject of a verb: "RFC 822", and below it "§4 explains why".
func (s *source) spansSentences(r document.Range) bool {
	const wrapped = 40 // columns
	first := s.lineAt(r.Start)
	if len(s.lines[first].text) >= wrapped || s.lineAt(r.End-1) == first {
		return false
	}
	endsInNumber := startsWithDigit(s.text[s.lines[first].end()-1:])
	wordFollows := r.End+1 < len(s.text) && s.text[r.End] == ' ' && ascii.IsLower(s.text[r.End+1])
	return endsInNumber && startsWithSection(s.lines[first+1].words) && wordFollows
}

// hasBareFragment reports whether a citation ends in "#4" or "#A.1", where no word says that a section is meant.
func hasBareFragment(written string) bool {
	_, fragment, found := strings.Cut(written, "#")
	if !found {
		return false
	}
	isNamed := prefixSize(strings.ToLower(fragment), "sec", "appendix-", "rfc.section.") > 0
	isDotted := startsWithDigit(fragment) && strings.Contains(fragment, ".")
	return !isNamed && !isDotted && !strings.Contains(fragment, " ")
}

func (s *source) settingAt(offset int) Setting {
	l := &s.lines[s.lineAt(offset)]
	// These leaders also open code: *p = "...", #define X "...", and a "comment" may start inside a string.
	mayBeCode := l.leader == "" || l.leader == "*" || l.leader == "!" || l.leader == "#" && !strings.Contains(l.text, "# ")
	switch {
	case s.prose:
		return InProse
	case l.enclosed:
		return InComment
	case !l.hasCommentAt(offset), mayBeCode && l.isInString(offset):
		return InCode
	}
	return InComment
}

func (l *line) hasCommentAt(offset int) bool { return l.comment >= 0 && offset >= l.wordsAt+l.comment }

// isIdentifier reports whether a match, at an offset of the file, is a name in the program, as RFC3339 mostly is.
func (s *source) isIdentifier(text string, m cite.Match, offset int) bool {
	if s.prose || s.lines[s.lineAt(offset)].hasCommentAt(offset) {
		return false
	}
	isOneWord := m.Section == "" && !strings.ContainsAny(text[m.Start:m.End], " /`")
	if !isOneWord || ascii.IsDigit(text[m.Start]) || ref.IsDraft(m.Doc) {
		return false
	}
	for _, word := range []string{" in ", " of ", " per ", " by ", " see ", " See ", " from ", " to ", " with ", " an ", " the "} {
		if strings.HasSuffix(text[:m.Start], word) {
			return false
		}
	}
	return true
}

// flagObscured flags the mentions that the grammar does not find in the raw text of their passage.
func (e *excerpt) flagObscured(mentions []mention, raw document.Range) {
	text := e.raw.text[raw.Start:raw.End]
	clear := map[ref.Ref]bool{}
	for _, m := range cite.Scan(text, cite.Context{}) {
		if !e.isIdentifier(text, m, e.raw.origin(raw.Start+m.Start)) {
			clear[ref.Ref{Doc: m.Doc}] = true
			clear[ref.Ref{Doc: m.Doc, Section: m.Section}] = true
		}
	}
	for i, m := range mentions {
		if !clear[ref.Ref{Doc: m.Ref.Doc}] {
			mentions[i].Obscurity = WhollyObscured
		} else if !clear[m.Ref] {
			mentions[i].Obscurity = SectionObscured
		}
	}
}

// setPositions gives the citations, which are in order, their lines and columns.
// It counts on from the one before, so that a long line takes linear time.
func (s *source) setPositions() {
	at := Position{Line: 1, Column: 1}
	offset := 0
	for i := range s.citations {
		c := &s.citations[i]
		c.Start = s.advance(at, offset, c.Bytes.Start)
		c.End = s.advance(c.Start, c.Bytes.Start, c.Bytes.End)
		at = c.Start
		offset = c.Bytes.Start
	}
}

// advance returns the position of the offset to, given that of an earlier one.
func (s *source) advance(at Position, from, to int) Position {
	if i := s.lineAt(to); i+1 != at.Line {
		at = Position{Line: i + 1, Column: 1}
		from = s.lines[i].start
	}
	at.Column += utf8.RuneCountInString(s.text[from:to])
	return at
}

// flagRepeats leaves one citation of each ref on a line, as a link has two, and
// none of a whole document where the line names its section.
func flagRepeats(citations []Citation) {
	type onLine struct {
		file string
		line int
		ref  ref.Ref
	}
	said := map[onLine]bool{}
	for _, c := range citations {
		if !c.Ref.Whole() {
			said[onLine{c.File, c.Start.Line, ref.Ref{Doc: c.Ref.Doc}}] = true
		}
	}
	for i, c := range citations {
		citations[i].Repeat = said[onLine{c.File, c.Start.Line, c.Ref}]
		said[onLine{c.File, c.Start.Line, c.Ref}] = true
	}
}
