package codebase

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// An Annotation is what one of duvet's annotations says beside its target and quote:
//
//	//= https://www.rfc-editor.org/rfc/rfc9000#section-10.1
//	//= type=exception
//	//= reason=We never idle.
//	//# the words of the RFC
type Annotation struct {
	Type   string // in lower case; "" if none is given
	Level  string // of a "spec", which makes a requirement of words without a keyword
	Reason string // also a todo's feature and tracking issue
}

// leaderSigns are those of which the comment sign before an annotation's "=" and "#" is made.
const leaderSigns = "/#*;-%!@'("

// metaLine returns the comment sign and the value of a line such as "//= type=test".
func metaLine(text string) (sign, value string, ok bool) {
	text = strings.TrimLeft(text, blanks)
	rest := strings.TrimLeft(text, leaderSigns)
	if inner := strings.TrimLeft(rest, blanks); strings.HasPrefix(inner, "//=") { // "# //=", in a language without "//"
		rest = inner[len("//"):]
	}
	value, ok = strings.CutPrefix(rest, "=")
	value = withoutCloser(value)
	ok = ok && len(rest) < len(text) && value != "" && (ascii.IsLetter(value[0]) || value[0] == '.')
	return text[:len(text)-len(rest)], value, ok
}

// contentLine returns the words of a line such as "//# words", given the sign of the annotation's other lines.
func contentLine(text, sign string) (words string, ok bool) {
	text = strings.TrimLeft(text, blanks)
	for _, prefix := range []string{sign + "#", sign + "%", strings.TrimPrefix(sign, "/") + "#"} { // the last goes on from "/*="
		if words, ok := strings.CutPrefix(text, prefix); ok {
			return withoutCloser(words), true
		}
	}
	return "", false
}

func withoutCloser(text string) string {
	text = strings.TrimSpace(text)
	for _, closer := range []string{" */", " *)", " -->"} {
		text = strings.TrimSuffix(text, closer)
	}
	return text
}

// An annotationText is an annotation as it is written.
type annotationText struct {
	Annotation
	target     string
	targetLine int
	quote      []string
}

func (s *source) readAnnotations() {
	for first := 0; first < len(s.lines); first++ {
		if _, _, ok := metaLine(s.lines[first].text); !ok || s.lines[first].annotates {
			continue
		}
		a, end := s.annotationAt(first)
		// A banner such as "//= Parsing" has no address. One of another standard is passed over whole, with the RFCs that it names.
		isAnnotation := strings.ContainsAny(a.target, "#/") && !strings.Contains(a.target, " ")
		if isAnnotation || len(a.quote) > 0 {
			isAnnotation = s.addAnnotation(a, passage{first: first, end: end}) || isAnnotation
		}
		for i := first; i < end; i++ {
			s.lines[i].annotates = isAnnotation
		}
		first = end - 1
	}
}

// annotationAt returns the annotation that starts at a line, and the line after it.
func (s *source) annotationAt(first int) (a annotationText, end int) {
	sign, _, _ := metaLine(s.lines[first].text)
	for i := first; i < len(s.lines); i++ {
		text := s.lines[i].text
		if strings.TrimSpace(text) == "" {
			continue
		}
		if _, value, isMeta := metaLine(text); isMeta {
			if len(a.quote) > 0 || !a.set(value, i) {
				break
			}
		} else if words, isContent := contentLine(text, sign); isContent {
			a.quote = append(a.quote, words)
		} else {
			break
		}
		end = i + 1
	}
	return a, end
}

// set takes the value of a line. It reports false for a second target, which starts the next annotation.
func (a *annotationText) set(value string, line int) bool {
	key, rest, _ := strings.Cut(value, "=")
	rest = strings.TrimSpace(rest)
	switch strings.TrimSpace(key) {
	case "type":
		a.Type = strings.ToLower(rest)
	case "reason", "feature":
		a.Reason = strings.TrimSpace(a.Reason + " " + rest)
	case "tracking-issue":
		a.Reason = strings.TrimSpace(a.Reason + " (issue " + rest + ")")
	case "level":
		a.Level = rest
	case "format":
	case "source":
		value = rest
		fallthrough
	default:
		if a.target != "" {
			return false
		}
		a.target = value
		a.targetLine = line
	}
	return true
}

// addAnnotation adds the citation of an annotation, and reports whether its target is an RFC or a draft.
func (s *source) addAnnotation(a annotationText, p passage) bool {
	c, ok := readTarget(a.target)
	if !ok {
		return false
	}
	l := &s.lines[a.targetLine]
	c.File = s.file
	c.Passage = s.bytesOf(p)
	c.Setting = InComment
	c.Annotation = &a.Annotation
	c.Bytes = document.Range{Start: l.wordsAt, End: l.end()}
	if at := strings.Index(l.text, a.target); at >= 0 {
		c.Bytes = document.Range{Start: l.start + at, End: l.start + at + len(a.target)}
	}
	if words := strings.TrimSpace(strings.Join(a.quote, "\n")); words != "" {
		c.Quote = &Quote{Text: words, Claim: Firm}
	}
	s.citations = append(s.citations, c)
	return true
}

// readTarget reads a URL or the path of a local copy into a citation that has yet to be placed in its file.
func readTarget(target string) (c Citation, ok bool) {
	address, fragment, _ := strings.Cut(target, "#")
	if matches := cite.Scan(target, cite.Context{}); len(matches) > 0 {
		c.Ref = ref.Ref{Doc: matches[0].Doc, Section: matches[0].Section}
	} else if name := filepath.Base(address); mayCite(name) {
		c.Ref.Doc, _ = ref.ParseDoc(name)
		c.Obscurity = WhollyObscured
	}
	if c.Ref.Doc == "" || ref.IsSeries(c.Ref.Doc) {
		return c, false
	}
	if c.Ref.Whole() || hasBareFragment(target) {
		c.Obscurity = max(c.Obscurity, SectionObscured)
	}
	if !c.Ref.Whole() {
		return c, true
	}
	r, _ := ref.ParseFragment(c.Ref.Doc, fragment)
	if ref.IsSectionNumber(r.Section) {
		c.Ref.Section = r.Section
	} else if ref.IsSectionNumber(fragment) { // duvet takes "#A.1" whatever the RFC's page does
		c.Ref.Section = fragment
	} else if strings.HasPrefix(r.Anchor, "name-") {
		c.Finer = r
	}
	c.Anchor = anchorOf(&c, "#"+fragment)
	return c, true
}

// isAnnotationTable reports whether a file looks like the TOML in which duvet keeps annotations apart from the code.
func isAnnotationTable(file, text string) bool {
	return filepath.Ext(file) == ".toml" && strings.Contains(text, "target") && strings.Contains(text, "quote")
}

// tableType gives the type of annotation for the header of each of duvet's tables.
func tableType(header string) string {
	switch header {
	case "exception", "exceptions":
		return "exception"
	case "TODO", "todo", "todos":
		return "todo"
	case "spec", "specs":
		return "spec"
	}
	return ""
}

// readAnnotationTables reads a file of [[exception]] and [[TODO]] tables. Each citation stands at its target.
func (s *source) readAnnotationTables() error {
	if !isAnnotationTable(s.file, s.text) {
		return nil
	}
	headers := s.tableHeaders()
	if len(headers) == 0 {
		return nil
	}
	var file map[string]any
	text := strings.ReplaceAll(strings.ReplaceAll(s.text, "\r\n", "\n"), "\r", "\n")
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return fmt.Errorf("its annotations are not read: %w", err)
	}
	common, _ := file["target"].(string)
	seen := map[string]int{}
	for k, first := range headers {
		name := headerName(s.lines[first].text)
		tables, _ := file[name].([]any)
		if seen[name] >= len(tables) { // a header inside a string
			continue
		}
		table, _ := tables[seen[name]].(map[string]any)
		seen[name]++
		p := passage{first: first, end: len(s.lines)}
		if k+1 < len(headers) {
			p.end = headers[k+1]
		}
		s.addTable(tableType(name), table, common, p)
	}
	for i := range s.lines {
		s.lines[i].annotates = true
	}
	return nil
}

func headerName(text string) string {
	name, _, closed := strings.Cut(strings.TrimSpace(text), "]]")
	name, opened := strings.CutPrefix(name, "[[")
	if !opened || !closed {
		return ""
	}
	return strings.TrimSpace(name)
}

func (s *source) tableHeaders() (lines []int) {
	for i := range s.lines {
		if tableType(headerName(s.lines[i].text)) != "" {
			lines = append(lines, i)
		}
	}
	return lines
}

// addTable adds one table's citation. It stands at the table's own target, or at its header if the file's is meant.
func (s *source) addTable(kind string, table map[string]any, target string, p passage) {
	a := annotationText{Annotation: Annotation{Type: kind}, target: target, targetLine: p.first}
	if own, ok := table["target"].(string); ok {
		a.target = own
		a.targetLine += max(slices.IndexFunc(s.lines[p.first:p.end], func(l line) bool { return strings.Contains(l.text, own) }), 0)
	}
	for _, key := range []string{"level", "feature", "reason", "tracking-issue"} {
		if value, ok := table[key].(string); ok {
			a.set(key+"="+document.Squeeze(value), p.first)
		}
	}
	quote, _ := table["quote"].(string)
	a.quote = []string{quote}
	s.addAnnotation(a, p)
}
