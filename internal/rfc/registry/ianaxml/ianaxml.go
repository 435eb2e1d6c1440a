// Package ianaxml reads the XML in which IANA publishes a group of registries.
//
// IANA's files name experts and assignees, with their addresses. Nothing that
// Parse returns does: see people.go.
package ianaxml

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

// Version rises whenever the same file would give other registries.
const Version = 1

// maxDepth bounds the nesting of elements. IANA's goes to about ten.
const maxDepth = 64

// A node is an element, or without a name a piece of text.
type node struct {
	name       string
	attributes []xml.Attr
	children   []*node
	text       string
}

func (n *node) attribute(name string) string {
	for _, a := range n.attributes {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (n *node) all(name string) []*node {
	var found []*node
	for _, child := range n.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// Parse returns the registries of a group that have entries. A file that only points to another has none.
func Parse(group string, data []byte) ([]registry.Registry, error) {
	root, err := parseTree(usertext.UTF8(data))
	if err != nil {
		return nil, err
	}
	r := reader{group: group, people: peopleOf(root)}
	r.walk(root, registry.Header{Group: group, Category: r.childText(root, "category"), Updated: r.childText(root, "updated")})
	return r.registries, nil
}

func parseTree(data []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// The bytes are UTF-8 by now, whatever the declaration says, or the decoder refuses them.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	open := []*node{{}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("it holds no XML")
		} else if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			isIANA := token.Name.Local == "registry" || token.Name.Local == "redirect"
			if len(open) == 1 && !isIANA {
				return nil, fmt.Errorf("it is not a registry of IANA's: its root element is <%s>", token.Name.Local)
			}
			if len(open) > maxDepth {
				return nil, fmt.Errorf("its elements nest more than %d deep", maxDepth)
			}
			element := &node{name: token.Name.Local, attributes: token.Attr}
			parent.children = append(parent.children, element)
			open = append(open, element)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return parent, nil
			}
		case xml.CharData:
			if isLayout := parent.name == "record" || parent.name == "registry"; !isLayout {
				parent.children = append(parent.children, &node{text: string(token)})
			}
		}
	}
}

type reader struct {
	group      string
	people     people
	registries []registry.Registry
}

// arcForm matches the object identifier with which a registry of its children describes itself.
var arcForm = lazy.Regexp(`\(([0-2](?:\.\d+){2,})\)`)

// walk reads a registry and those inside it. outer has what it takes over from them.
func (r *reader) walk(n *node, outer registry.Header) {
	h := outer
	h.ID = cmp.Or(n.attribute("id"), h.Group)
	h.Title = r.childText(n, "title")
	if h.Title == "" && len(h.Parents) > 0 {
		h.Title = h.Parents[len(h.Parents)-1]
	}
	h.Title = cmp.Or(h.Title, h.ID)
	if own := referencesOf(n.all("xref")); own != nil {
		h.References = own
	}
	if records := n.all("record"); len(records) > 0 && !listsPeople(h.Title) {
		t := table{id: h.ID}
		if m := arcForm().FindStringSubmatch(r.childText(n, "description") + h.Title); m != nil {
			t.arc = m[1]
		}
		for _, record := range records {
			t.add(r.readRow(record))
		}
		if entries := t.entries(); len(entries) > 0 {
			r.registries = append(r.registries, registry.Registry{Header: h, Entries: entries})
		}
	}
	h.Parents = append(slices.Clip(h.Parents), h.Title)
	for _, inner := range n.all("registry") {
		r.walk(inner, h)
	}
}

func (r *reader) readRow(record *node) row {
	row := row{cells: map[string]string{}}
	var cited []*node
	for _, cell := range record.children {
		column := strings.ToLower(cell.name)
		switch {
		case isPersonal(column):
			continue
		case column == "xref":
			cited = append(cited, cell)
			continue
		}
		text := r.text(cell)
		if namesOwner(r.group, column, text) {
			continue
		}
		// An RFC in another column, such as that of an algorithm's tests, comes after the row's own.
		row.laterReferences = append(row.laterReferences, referencesIn(cell, text)...)
		if _, repeated := row.cells[column]; text != "" && !repeated {
			row.columns = append(row.columns, column)
			row.cells[column] = text
		}
	}
	row.references = referencesOf(cited)
	return row
}

func (r *reader) childText(n *node, name string) string {
	if found := n.all(name); len(found) > 0 {
		return r.text(found[0])
	}
	return ""
}

// text returns what an element says, on one line, without people.
func (r *reader) text(n *node) string { return r.people.remove(plainText(n)) }

func plainText(n *node) string {
	var b strings.Builder
	writeText(&b, n)
	return strings.Join(strings.Fields(b.String()), " ")
}

func writeText(b *strings.Builder, n *node) {
	switch kind := n.attribute("type"); {
	case n.name == "":
		b.WriteString(n.text)
	case isPersonal(n.name) || n.name == "xref" && (kind == "person" || kind == "text"): // a "text" cites a work by its authors
	case n.name == "xref" && kind == "rfc" && len(n.children) == 0:
		b.WriteString(strings.ToUpper(n.attribute("data")))
	default:
		for _, child := range n.children {
			writeText(b, child)
		}
		if n.name != "xref" {
			b.WriteByte(' ')
		}
	}
}

var sectionForm = lazy.Regexp(`(?:\b(?i:sections?|sec\.|appendix)|§) ?([A-Z](?:\.\d+)*|\d+(?:\.\d+)*)\b`)

func sectionIn(text string) string {
	if m := sectionForm().FindStringSubmatch(text); m != nil {
		return m[1]
	}
	return ""
}

// referencesIn returns the references inside a cell. A section that the cell names beside a single one is that one's.
func referencesIn(cell *node, text string) []registry.Reference {
	references := referencesOf(cell.all("xref"))
	if len(references) == 1 && references[0].Doc != "" && references[0].Section == "" {
		references[0].Section = sectionIn(text)
	}
	return references
}

func referencesOf(xrefs []*node) []registry.Reference {
	var references []registry.Reference
	for _, xref := range xrefs {
		if reference, ok := referenceOf(xref); ok {
			references = lists.AppendNew(references, reference)
		}
	}
	return references
}

func referenceOf(xref *node) (registry.Reference, bool) {
	data := xref.attribute("data")
	switch xref.attribute("type") {
	case "draft":
		if name, isQueued := strings.CutPrefix(data, "RFC-"); isQueued { // approved, and waiting for its number
			data = "draft-" + name
		}
		doc, ok := ref.ParseDoc(data)
		return registry.Reference{Doc: doc}, ok
	case "rfc":
		doc, ok := ref.ParseDoc(data)
		section := cmp.Or(xref.attribute("section"), xref.attribute("appendix"))
		if !ref.IsSectionNumber(section) {
			section = sectionIn(plainText(xref))
		}
		return registry.Reference{Doc: doc, Section: section}, ok
	case "uri":
		isPage := strings.HasPrefix(data, "https://") || strings.HasPrefix(data, "http://")
		return registry.Reference{URL: data}, isPage && !addressForm().MatchString(data)
	}
	return registry.Reference{}, false
}
