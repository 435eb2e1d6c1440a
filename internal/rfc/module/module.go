// Package module finds the code in a document that is meant to be copied out,
// and gives each piece as the file that its tool expects.
//
// YANG, ASN.1, MIB modules and XML schemas state their own ends, so they are read
// from the lines, across pages and sections. Other code is known by its markers or its blocks.
package module

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
)

// The languages that have a file of their own. Marked code may have any other.
const (
	YANG   = "yang"
	MIB    = "mib"
	ASN1   = "asn.1"
	CDDL   = "cddl"
	ABNF   = "abnf"
	Schema = "xsd"
	JSON   = "json"
	C      = "c"
	Python = "python"
)

// Languages lists those constants.
func Languages() []string { return []string{YANG, MIB, ASN1, CDDL, ABNF, Schema, JSON, C, Python} }

// A Module is one file's worth of code.
type Module struct {
	// File is a plain name, without a folder, and unique in the document in any letter case.
	File     string
	Language string
	Spans    []document.Span // one, unless the file gathers several blocks
	Text     string          // at the left margin, and ending in "\n"
	Unfolded bool            // lines that RFC 8792 had folded were joined
}

// Overlaps reports whether some of the module lies in span.
func (m Module) Overlaps(span document.Span) bool { return slices.ContainsFunc(m.Spans, span.Overlaps) }

// Find returns a document's modules, in order. It leaves unmarked ABNF to package grammar.
func Find(d *document.Document) []Module {
	f := newFinder(d)
	for _, e := range findYANG(f.lines) {
		f.add(e, func(m *Module) {
			m.Language = YANG
			m.File = yangFile(e.Name, m.Text)
		})
	}
	for _, e := range FindASN1(f.lines) {
		f.add(e, func(m *Module) {
			m.Language = asn1Language(e.Name, m.Text)
			m.File = asn1File(e.Name, m.Language)
		})
	}
	marked := findMarked(f.lines)
	for _, e := range findSchemas(f.lines) {
		f.add(e, func(m *Module) {
			m.Language = Schema
			m.File = markedName(marked, e)
		})
	}
	for _, e := range marked {
		f.add(e, func(m *Module) {
			m.Text = withoutSentinels(m.Text)
			m.File = cmp.Or(e.Name, fileInComment(m.Text))
			m.Language = cmp.Or(languageOfFile(m.File), f.languageAt(m.Spans[0].First))
			if m.Language == YANG || m.Language == ASN1 { // a whole module would have been found above
				m.Language, m.File = "", ""
			}
		})
	}
	f.addBlocks()
	slices.SortStableFunc(f.modules, func(a, b Module) int { return a.Spans[0].First - b.Spans[0].First })
	f.nameFiles()
	return f.modules
}

// A finder gathers the modules of one document. No two of them share a line.
type finder struct {
	d       *document.Document
	lines   []string // all but the furniture
	numbers []int    // of those lines
	taken   []bool   // by line number
	modules []Module
}

func newFinder(d *document.Document) *finder {
	f := &finder{d: d, taken: make([]bool, len(d.Lines)+1)}
	for n, line := range d.Content(d.All()) {
		f.lines = append(f.lines, line)
		f.numbers = append(f.numbers, n)
	}
	return f
}

// add adds the module of an extent, which describe completes, unless an earlier one has some of its lines.
func (f *finder) add(e Extent, describe func(*Module)) {
	if e.End <= e.First {
		return
	}
	m, ok := f.take(document.Span{First: f.numbers[e.First], Last: f.numbers[e.End-1]})
	if ok {
		describe(&m)
		f.modules = append(f.modules, m)
	}
}

// take returns the module that a span holds, unless the span is blank or taken.
func (f *finder) take(span document.Span) (m Module, ok bool) {
	taken := f.taken[span.First : span.Last+1]
	if slices.Contains(taken, true) {
		return m, false
	}
	for i := range taken {
		taken[i] = true
	}
	text, unfolded := Unfold(f.d, span)
	return Module{Spans: []document.Span{span}, Text: dedent(text), Unfolded: unfolded}, text != ""
}

func (f *finder) languageAt(line int) string {
	if i := f.d.BlockAt(line); i >= 0 {
		return f.d.Blocks[i].Language
	}
	return ""
}

// dedent moves text to the left margin, and ends each line with "\n" alone.
func dedent(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	margin := len(text)
	for _, line := range lines {
		if !document.IsBlank(line) {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(line[min(margin, len(line)):], " \t"))
		b.WriteByte('\n')
	}
	if moved := strings.TrimLeft(b.String(), " "); strings.HasPrefix(moved, "<?xml") {
		return moved // XML allows nothing before its declaration
	}
	return b.String()
}

// withoutSentinels removes the "///" with which the NFS RFCs start each line of code.
func withoutSentinels(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		code, found := strings.CutPrefix(strings.TrimLeft(line, " "), "///")
		if !found && code != "\n" {
			return text
		}
		b.WriteString(strings.TrimPrefix(code, " "))
	}
	return b.String()
}

// asn1File gives a MIB module its bare name, which is where SMI tools look for an import.
func asn1File(name, language string) string {
	if name == "" || language != ASN1 {
		return name
	}
	return name + ".asn"
}

// markedName returns the file that the markers around an extent name, or "".
func markedName(marked []Extent, inner Extent) string {
	for _, e := range marked {
		if e.First <= inner.First && inner.End <= e.End {
			return e.Name
		}
	}
	return ""
}

// extension returns the ending of a language's files.
func extension(language string) string {
	switch language {
	case "":
		return ".txt"
	case ASN1:
		return ".asn"
	case Python:
		return ".py"
	case "shell":
		return ".sh"
	case "xdr":
		return ".x"
	}
	return "." + language
}

// languageOfFile returns "" unless a file's ending is that of one of the Languages.
func languageOfFile(name string) string {
	ending := strings.ToLower(path.Ext(name))
	if ending == ".h" {
		return C
	}
	for _, language := range Languages() {
		if ending == extension(language) {
			return language
		}
	}
	return ""
}

// nameFiles makes each name safe and unique. A module without one is named after its section.
func (f *finder) nameFiles() {
	uses := map[string]int{}
	for _, m := range f.inOrderOfClaim() {
		name := safeName(m.File)
		if name == "" {
			section := f.d.Sections[f.d.SectionAt(m.Spans[0].First)]
			name = safeName(strings.ToLower(f.d.ID) + "-" + section.Key + extension(m.Language))
		}
		m.File = name
		for uses[strings.ToLower(m.File)] > 0 {
			uses[strings.ToLower(name)]++
			m.File = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(name, path.Ext(name)), uses[strings.ToLower(name)], path.Ext(name))
		}
		uses[strings.ToLower(m.File)]++
	}
}

// inOrderOfClaim puts the longest of the modules that state their own names first, since
// a document may print a module's outline before the whole, and tools look for the name.
func (f *finder) inOrderOfClaim() []*Module {
	claim := func(m *Module) int {
		if statesName := m.Language == YANG || m.Language == MIB || m.Language == ASN1; statesName {
			return len(m.Text)
		}
		return 0
	}
	modules := make([]*Module, len(f.modules))
	for i := range modules {
		modules[i] = &f.modules[i]
	}
	slices.SortStableFunc(modules, func(a, b *Module) int { return claim(b) - claim(a) })
	return modules
}

// longestName leaves room for a number within the 255 bytes that file systems allow.
const longestName = 200

// safeName returns the last element of a name that a document gives, in characters that
// any file system takes. It returns "" if nothing is left, and never a hidden file's name.
func safeName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if r < 0x80 && ascii.IsAlnum(byte(r)) || strings.ContainsRune("@._-", r) {
			return r
		}
		return '-'
	}, name)
	return strings.Trim(name[max(len(name)-longestName, 0):], ".-")
}
