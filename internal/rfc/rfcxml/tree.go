package rfcxml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/ianaindex"
)

// maxDepth is far above the nesting of any RFC, and bounds every recursion over the tree.
const maxDepth = 200

// A node is an element, or a run of text if it has no name.
type node struct {
	name     string
	attrs    []xml.Attr
	children []*node
	text     string
}

func (n *node) attr(name string) string {
	for _, a := range n.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// child returns the first child with the name, or an empty node.
func (n *node) child(name string) *node {
	for _, c := range n.children {
		if c.name == name {
			return c
		}
	}
	return &node{}
}

// content returns all the text in n.
func (n *node) content() string {
	if len(n.children) == 1 {
		return n.children[0].content()
	}
	var b strings.Builder
	b.WriteString(n.text)
	for _, c := range n.children {
		b.WriteString(c.content())
	}
	return b.String()
}

// readTree returns the root element. Entities other than XML's own are errors, so nothing is fetched or expanded.
func readTree(data []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = decodeCharset
	open := []*node{{}}
	for {
		token, err := decoder.RawToken()
		parent := open[len(open)-1]
		switch {
		case errors.Is(err, io.EOF) && len(open) > 1:
			return nil, fmt.Errorf("it ends inside <%s>", parent.name)
		case errors.Is(err, io.EOF) && parent.child("rfc").name == "":
			return nil, errors.New("it has no <rfc> element")
		case errors.Is(err, io.EOF):
			return parent.child("rfc"), nil
		case err != nil:
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > maxDepth {
				return nil, fmt.Errorf("its elements nest more than %d deep", maxDepth)
			}
			n := &node{name: t.Name.Local, attrs: t.Attr}
			parent.children, open = append(parent.children, n), append(open, n)
		case xml.EndElement:
			if t.Name.Local != parent.name || len(open) == 1 {
				line, _ := decoder.InputPos()
				return nil, fmt.Errorf("line %d closes <%s>, which is not open", line, t.Name.Local)
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if parent.name == "artwork" || parent.name == "sourcecode" || len(bytes.TrimSpace(t)) > 0 {
				parent.children = append(parent.children, &node{text: string(t)})
			}
		}
	}
}

func decodeCharset(name string, input io.Reader) (io.Reader, error) {
	encoding, err := ianaindex.IANA.Encoding(name)
	if err != nil || encoding == nil {
		return nil, fmt.Errorf("unknown encoding %q", name)
	}
	return encoding.NewDecoder().Reader(input), nil
}
