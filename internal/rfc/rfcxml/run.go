package rfcxml

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A run is a stretch of a unit's words, reduced to what every formatter prints
// alike: ASCII letters and digits.
type run struct {
	letters string
	// generated says that the formatter words the run, so that the letters are a guess.
	generated bool
	link      *link
}

// A link is an <xref>.
type link struct {
	anchor  string
	section string // of the reference that anchor names
	// number is the section's number if the link prints it.
	number string
}

func appendLetters(letters []byte, s string) []byte {
	for i := range len(s) {
		if ascii.IsAlnum(s[i]) {
			letters = append(letters, s[i])
		}
	}
	return letters
}

func lettersOf(s string) string { return string(appendLetters(make([]byte, 0, len(s)), s)) }

func appendRun(runs []run, words string, generated bool, l *link) []run {
	if letters := lettersOf(words); letters != "" {
		return append(runs, run{letters, generated, l})
	}
	return runs
}

// readRuns appends the runs of inline content.
func readRuns(runs []run, nodes []*node) []run {
	for _, n := range nodes {
		switch n.name {
		case "":
			runs = appendRun(runs, n.text, false, nil)
		case "xref", "relref":
			runs = appendLink(runs, n)
		case "eref":
			runs = appendRun(readRuns(runs, n.children), n.attr("target"), true, nil)
		case "contact":
			runs = appendRun(runs, n.attr("fullname"), true, nil)
		case "u", "cref", "iref":
		default:
			runs = readRuns(runs, n.children)
		}
	}
	return runs
}

// appendLink appends an <xref> as RFC 7991 and its formatter word it: its own text, then what is derived.
func appendLink(runs []run, n *node) []run {
	l := &link{anchor: n.attr("target")}
	own := n.content()
	derived := n.attr("derivedContent")
	section := n.attr("section")
	if section != "" {
		word := "Section "
		if !ascii.IsAlnum(section[0]) || section[0] > '9' {
			word = "Appendix "
		}
		if number := strings.ToUpper(strings.TrimSuffix(section, ".")); ref.IsSectionNumber(number) {
			l.section, l.number = number, number
		} else {
			word = "Part "
		}
		switch cmp.Or(n.attr("sectionFormat"), n.attr("displayFormat")) {
		case "bare":
			return appendRun(runs, section+own, true, l)
		case "comma", "parens":
			return appendRun(runs, own+derived+word+section, true, l)
		}
		return appendRun(runs, word+section+" of "+own+derived, true, l)
	}
	if n.attr("format") != "title" {
		l.number = numberIn(derived)
	}
	if lettersOf(own) == lettersOf(derived) {
		own = ""
	}
	if derived == "" {
		return appendRun(runs, own, false, l)
	}
	return appendRun(appendRun(runs, own, false, nil), derived, true, l)
}

// numberIn returns the section number in "Section 3, Paragraph 6", "Appendix A" or "3.1", or "".
func numberIn(derived string) string {
	number, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(derived, "Section "), "Appendix "), ",")
	if !ref.IsSectionNumber(number) {
		return ""
	}
	return number
}

// readLinks appends the runs that are links, from anywhere in n.
func readLinks(runs []run, n *node) []run {
	if n.name == "xref" {
		return append(runs, slices.DeleteFunc(appendLink(nil, n), func(r run) bool { return r.link == nil })...)
	}
	for _, c := range n.children {
		if c.name != "name" {
			runs = readLinks(runs, c)
		}
	}
	return runs
}

// addReference adds an entry of the bibliography, which the text opens with its label.
func (r *reader) addReference(n *node, paragraph string) {
	var group []string
	for _, member := range append([]*node{n}, n.children...) {
		if docs := referenceDocs(member); member.name == "reference" {
			r.targets[member.attr("anchor")] = target{docs: docs}
			group = append(group, docs...)
		}
	}
	r.targets[n.attr("anchor")] = target{docs: group}
	label := "[" + cmp.Or(n.attr("derivedAnchor"), n.attr("anchor")) + "]"
	r.add(unit{form: formEntry, lines: []string{label}}, paragraph, document.KindDefinition)
}

// referenceDocs returns the RFC that a <reference> is, else its draft, else nothing.
func referenceDocs(n *node) (docs []string) {
	for _, info := range slices.Concat(n.children, n.child("front").children) {
		if info.name != "seriesInfo" {
			continue
		}
		doc, ok := ref.ParseDoc(info.attr("value"))
		if ok && info.attr("name") == "RFC" && ref.Number(doc) > 0 {
			return []string{doc}
		}
		if ok && ref.IsDraft(doc) {
			docs = []string{doc}
		}
	}
	return docs
}
