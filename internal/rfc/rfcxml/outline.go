package rfcxml

import (
	"cmp"
	"strconv"
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A part is a section as the XML has it.
type part struct {
	number, anchor string
	title          []run
	depth          int
	role           document.Role // "" if the title decides
	units          []unit
	name           string            // the official anchor of its heading
	captionNames   map[string]string // those of its figures and tables, by label
}

// A form is the way a unit is recognised in the text.
type form int

const (
	formWords    form = iota // by its letters, however they are wrapped
	formVerbatim             // by its first and last line
	formTable                // by its rules
	formEntry                // by its label, the one item of lines
)

// A unit is an element that the text prints as one block.
type unit struct {
	document.Block // without its lines and section
	form           form
	runs           []run    // for a table, only the cross-references
	lines          []string // of a verbatim unit: those that are not blank
	term           bool     // a <dt>, which shares its block with what follows
	describes      bool     // it opens a <dd>
}

// A source is all that the XML says, in the order of the text.
type source struct {
	parts   []*part
	targets map[string]target // by anchor
}

// A target is what a cross-reference can point to.
type target struct {
	part *part    // that holds it, in this document
	docs []string // of a reference
}

// An opening is what the elements around a unit pass on to the first unit in them.
type opening struct {
	kind      document.Kind
	counter   string // of the list items that it opens
	anchor    string
	describes bool
}

type reader struct {
	source
	part    *part
	opening opening
	label   string // of the figure or table being read
	anchor  string // and its anchor
}

func readSource(root *node) source {
	r := reader{source: source{targets: map[string]target{}}}
	r.readSections(root, 1, "")
	return r.source
}

// readSections reads the sections among the children of n.
func (r *reader) readSections(n *node, depth int, role document.Role) {
	for _, c := range n.children {
		switch c.name {
		case "front", "middle", "back":
			r.readSections(c, 1, "")
		case "boilerplate":
			r.readSections(c, 1, document.RoleBoilerplate)
		case "toc":
			r.readSections(c, 1, document.RoleContents)
		case "abstract":
			r.readSection(c, 1, document.RoleAbstract)
		case "references":
			r.readSection(c, depth, document.RoleReferences)
		case "section", "note":
			r.readSection(c, depth, role)
		}
	}
}

func (r *reader) readSection(n *node, depth int, role document.Role) {
	r.part = &part{anchor: n.attr("anchor"), depth: depth, role: role, title: readRuns(nil, n.child("name").children)}
	r.part.name = officialName(n)
	r.part.captionNames = map[string]string{}
	r.parts = append(r.parts, r.part)
	r.opening = opening{}
	r.note(n)
	switch {
	case n.name == "abstract":
		r.part.title = []run{{letters: "Abstract"}}
	case n.name != "note" && n.attr("numbered") != "false":
		number := strings.TrimPrefix(strings.TrimPrefix(n.attr("pn"), "section-"), "appendix.")
		r.part.number = strings.ToUpper(number)
	}
	if n.child("t").attr("anchor") == "rfc.index.index" {
		r.part.role = document.RoleIndex
	}
	if r.part.role != document.RoleContents && r.part.role != document.RoleIndex {
		r.readBlocks(n, "")
	}
	r.readSections(n, depth+1, role)
}

// officialName returns the anchor that the RFC Editor's HTML has for the title of n, or "".
func officialName(n *node) string { return n.child("name").attr("slugifiedName") }

// note records n as a target, if it has an anchor.
func (r *reader) note(n *node) {
	if anchor := n.attr("anchor"); anchor != "" && n.name != "figure" && n.name != "table" {
		r.targets[anchor] = target{part: r.part}
	}
}

var blockElements = map[string]bool{
	"t": true, "ul": true, "ol": true, "dl": true, "li": true, "dt": true, "dd": true, "aside": true, "blockquote": true,
	"figure": true, "table": true, "artset": true, "artwork": true, "sourcecode": true, "reference": true, "referencegroup": true,
}

// readBlocks reads the children of an element whose paragraph number is given.
// Figures, tables and references count as paragraphs, but do not state their number.
func (r *reader) readBlocks(n *node, paragraph string) (found bool) {
	count := 0
	for _, c := range n.children {
		if c.name == "contact" || c.name == "author" { // printed as a block only beside blocks
			r.addAddress(c, n, paragraph, count)
		}
		if !blockElements[c.name] {
			continue
		}
		found = true
		number := strings.TrimPrefix(paragraph+"."+strconv.Itoa(count+1), ".")
		if pn := c.attr("pn"); strings.HasPrefix(pn, "section-") {
			if stated := pn[strings.LastIndexByte(pn, '-')+1:]; stated != "" && strings.Trim(stated, "0123456789.") == "" {
				number = stated
			}
		}
		count, _ = strconv.Atoi(number[strings.LastIndexByte(number, '.')+1:])
		if count < 0 || count > 1<<30 {
			count = 0
		}
		r.readBlock(c, n, number)
	}
	return found
}

// addAddress adds the postal block of an author or contributor, which has no number of its own.
func (r *reader) addAddress(n, parent *node, paragraph string, before int) {
	if parent.name != "section" || paragraph != "" {
		return
	}
	number := before + 1
	if units := r.part.units; len(units) > 0 {
		top, _, _ := strings.Cut(units[len(units)-1].Paragraph, ".")
		last, _ := strconv.Atoi(top)
		number = max(number, min(last, 1<<30)+1)
	}
	name := cmp.Or(n.attr("fullname"), n.child("organization").content())
	r.add(unit{runs: []run{{letters: lettersOf(name)}}}, strconv.Itoa(number), document.KindArtwork)
}

func (r *reader) readBlock(n, parent *node, paragraph string) {
	r.note(n)
	r.opening.anchor = cmp.Or(n.attr("anchor"), r.opening.anchor)
	switch n.name {
	case "t":
		r.addWords(n, paragraph)
	case "dt":
		r.opening.kind = document.KindDefinition
		r.add(unit{runs: readRuns(nil, n.children), term: true}, paragraph, document.KindDefinition)
	case "li", "dd", "blockquote":
		r.readItem(n, parent, paragraph)
	case "figure", "table":
		r.readCaptioned(n, paragraph)
	case "artset":
		r.addVerbatim(printedArtwork(n), paragraph)
	case "artwork", "sourcecode":
		r.addVerbatim(n, paragraph)
	case "reference", "referencegroup":
		r.addReference(n, paragraph)
	default:
		r.readBlocks(n, paragraph)
	}
}

// readItem reads an element that holds either words or blocks.
func (r *reader) readItem(n, list *node, paragraph string) {
	switch {
	case n.name == "dd":
		r.opening.describes, r.opening.kind = true, document.KindDefinition
	case n.name == "li" && list.attr("empty") != "true":
		r.opening.counter += n.attr("derivedCounter")
		r.opening.kind = document.KindList
	}
	if !r.readBlocks(n, paragraph) {
		r.addWords(n, paragraph)
	}
	r.opening = opening{}
}

func (r *reader) addWords(n *node, paragraph string) {
	r.add(unit{runs: readRuns(nil, n.children)}, paragraph, cmp.Or(r.opening.kind, document.KindProse))
}

// add completes a unit with what is open around it. A unit that prints nothing is dropped.
func (r *reader) add(u unit, paragraph string, kind document.Kind) {
	if counter := lettersOf(r.opening.counter); counter != "" && u.form == formWords {
		u.runs = append([]run{{letters: counter, generated: true}}, u.runs...)
	}
	hasNoWords := u.form == formWords && len(u.runs) == 0
	hasNoLines := u.form == formVerbatim && len(u.lines) == 0
	if hasNoWords || hasNoLines {
		return
	}
	u.Paragraph = paragraph
	u.Kind = kind
	u.Label = r.label
	u.describes = r.opening.describes
	u.Anchor = cmp.Or(r.anchor, r.opening.anchor)
	r.part.units = append(r.part.units, u)
	r.opening = opening{}
}

func (r *reader) readCaptioned(n *node, paragraph string) {
	r.label, r.anchor = n.attr("pn"), n.attr("anchor")
	r.part.captionNames[r.label] = officialName(n)
	if n.name == "table" {
		r.add(unit{form: formTable, runs: readLinks(nil, n)}, paragraph, document.KindTable)
	} else {
		r.readBlocks(n, paragraph)
	}
	if name, number, ok := strings.Cut(r.label, "-"); ok && name == n.name && n.attr("suppress-title") != "true" {
		caption := run{letters: strings.ToUpper(name[:1]) + name[1:] + lettersOf(number)}
		r.add(unit{runs: readRuns([]run{caption}, n.child("name").children)}, paragraph, document.KindCaption)
	}
	r.label, r.anchor = "", ""
}
