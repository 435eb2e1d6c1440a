package codebase

import (
	"bytes"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/ref"
)

// OptOut silences the citations of the line that holds it, or of the next line if it stands alone.
const OptOut = "rfcpipe:ignore"

// A Citation is a place in a file that cites an RFC or a draft.
type Citation struct {
	File         string
	Line, Column int // from 1; a column counts characters
	Ref          ref.Ref
}

// A sourceLine is a line of a file, without the marks that make it a comment.
type sourceLine struct {
	number int
	text   string
	leader string // the comment mark that opens it, if any
	start  int    // of its words in text
	words  string
	offset int // of its words in the passage
}

// leaders are the marks that open each line of a comment or a quotation, the longer first.
var leaders = []string{"///", "//!", "//", "/**", "/*", "<!--", "--", "##", "#", ";;", ";", "%%", "%", "*", ">", "!", "'''", `"""`, "' "}

func readLine(number int, text string) sourceLine {
	l := sourceLine{number: number, text: text}
	rest := strings.TrimLeft(text, " \t")
	if i := slices.IndexFunc(leaders, func(leader string) bool { return strings.HasPrefix(rest, leader) }); i >= 0 {
		l.leader, rest = leaders[i], strings.TrimLeft(rest[len(leaders[i]):], " \t")
	}
	l.start = len(text) - len(rest)
	l.words = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(rest, " \t"), "*/"), " \t")
	return l
}

// commentAt returns the offset in words where a comment starts, and its mark; -1 if none does.
func (l sourceLine) commentAt() (offset int, mark string) {
	if l.leader != "" {
		return 0, l.leader
	}
	for i := 1; i < len(l.words); i++ {
		if c := l.words[i-1]; c != ' ' && c != '\t' && c != ';' && c != ',' {
			continue
		}
		for _, mark := range []string{"//", "/*", "# ", "-- ", "; "} {
			if strings.HasPrefix(l.words[i:], mark) {
				return i, strings.TrimSpace(mark)
			}
		}
	}
	return -1, ""
}

// continues reports whether l carries on the comment or the text of the line before.
func (l sourceLine) continues(before sourceLine) bool {
	_, mark := before.commentAt()
	switch mark {
	case "/*", "/**":
		return (l.leader == "*" || l.leader == "") && !strings.Contains(before.text, "*/")
	case "*", "<!--", `"""`, "'''": // also a list item of Markdown
		return l.leader == mark || l.leader == "" && !strings.Contains(before.text, "*/")
	}
	return l.leader == mark
}

// splitLines returns the lines of a text, without their ends.
func splitLines(text []byte) []string {
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
}

// mayCite is a quick test that spares reading most files line by line.
func mayCite(data []byte) bool {
	return slices.ContainsFunc([]string{"RFC", "rfc", "Rfc", "draft-", "or Comment"}, func(word string) bool {
		return bytes.Contains(data, []byte(word))
	})
}

var proseExtensions = map[string]bool{
	"": true, ".md": true, ".markdown": true, ".mdx": true, ".txt": true, ".text": true, ".rst": true, ".adoc": true,
	".html": true, ".htm": true, ".xml": true, ".tex": true, ".org": true, ".pod": true,
}

// A source is a file being read for citations.
type source struct {
	file      string
	lines     []string
	prose     bool
	citations []Citation
}

// FindCitations returns the citations of a file, in order.
func FindCitations(file string, data []byte) []Citation {
	if !mayCite(data) {
		return nil
	}
	s := source{file: file, lines: splitLines(data), prose: proseExtensions[strings.ToLower(filepath.Ext(file))]}
	var passage []sourceLine
	for i, text := range s.lines {
		l := readLine(i+1, text)
		if n := len(passage); n > 0 && (l.words == "" || !l.continues(passage[n-1])) {
			s.scan(passage)
			passage = passage[:0]
		}
		if l.words != "" {
			passage = append(passage, l)
		}
	}
	s.scan(passage)
	return withoutRepeats(s.citations)
}

// join returns the words of the lines as one text, and sets their offsets.
func join(passage []sourceLine) string {
	var b strings.Builder
	for i := range passage {
		if i > 0 {
			b.WriteString(separator(passage[i-1].words, passage[i].words))
		}
		passage[i].offset = b.Len()
		b.WriteString(passage[i].words)
	}
	return b.String()
}

// separator keeps a number that opens a line from being the section of an RFC that ends the line before.
func separator(before, after string) string {
	if ascii.IsDigit(before[len(before)-1]) && ascii.IsDigit(after[0]) {
		return "   "
	}
	return " "
}

func (s *source) scan(passage []sourceLine) {
	text := join(passage)
	lineAt := func(offset int) sourceLine {
		return passage[sort.Search(len(passage), func(i int) bool { return passage[i].offset > offset })-1]
	}
	var (
		l                sourceLine // of the last match
		comment, counted int
		column           int
		silenced         bool
	)
	for _, m := range cite.Scan(text, cite.Context{}) {
		if first := lineAt(m.Start); first.number != l.number {
			l, counted, column, silenced = first, 0, 1, s.optsOut(first.number)
			comment, _ = l.commentAt()
		}
		at := m.Start - l.offset
		inCode := !s.prose && (comment < 0 || at < comment)
		if last := lineAt(m.End - 1); silenced || last.number != l.number && s.optsOut(last.number) || ref.IsSeries(m.Doc) || inCode && isIdentifier(text, m) {
			continue
		}
		column, counted = column+utf8.RuneCountInString(l.text[counted:l.start+at]), l.start+at
		s.citations = append(s.citations, Citation{s.file, l.number, column, ref.Ref{Doc: m.Doc, Section: m.Section}})
	}
}

func (s *source) optsOut(line int) bool {
	return strings.Contains(s.lines[line-1], OptOut) || line > 1 && strings.HasPrefix(readLine(0, s.lines[line-2]).words, OptOut)
}

var proseBefore = []string{"in ", "of ", "per ", "by ", "see ", "See ", "from ", "to ", "with ", "an ", "the "}

// isIdentifier reports whether a match outside a comment is a name in the program, as RFC3339 mostly is.
func isIdentifier(text string, m cite.Match) bool {
	return m.Section == "" && !strings.ContainsAny(text[m.Start:m.End], " /`") && !ascii.IsDigit(text[m.Start]) && !ref.IsDraft(m.Doc) &&
		!slices.ContainsFunc(proseBefore, func(word string) bool { return strings.HasSuffix(text[:m.Start], " "+word) })
}

// withoutRepeats keeps one Citation of each ref on a line, as a link has two, and
// none of a whole document where the line names its section.
func withoutRepeats(citations []Citation) []Citation {
	type onLine struct {
		line int
		ref  ref.Ref
	}
	said := map[onLine]bool{}
	for _, c := range citations {
		if !c.Ref.Whole() {
			said[onLine{c.Line, ref.Ref{Doc: c.Ref.Doc}}] = true
		}
	}
	return slices.DeleteFunc(citations, func(c Citation) bool {
		repeated := said[onLine{c.Line, c.Ref}]
		said[onLine{c.Line, c.Ref}] = true
		return repeated
	})
}
