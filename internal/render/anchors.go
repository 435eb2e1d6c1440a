package render

import (
	"net/url"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// anchors are the ids of a document's page. Where two places want one id, it goes first to a section,
// then to an official name of a heading, then to a paragraph, and last to a figure or an RFCXML anchor.
type anchors struct {
	sections []ids
	blocks   []ids
	labels   map[string]bool   // of figures and tables
	entries  map[string]string // the id of each entry of the bibliography, by its label: "[47]"
	taken    map[string]bool
}

// ids name one place.
type ids struct {
	own     string
	outer   []string // of the paragraphs that start with this one: ¶2 for ¶2.1
	aliases []string
}

func anchorsOf(d *document.Document) anchors {
	a := anchors{
		sections: make([]ids, len(d.Sections)), blocks: make([]ids, len(d.Blocks)),
		labels: map[string]bool{}, entries: map[string]string{}, taken: make(map[string]bool, len(d.Blocks)+len(d.Sections)),
	}
	fragments := make([]string, len(d.Sections))
	for i := range d.Sections {
		fragments[i] = d.SectionRef(i).Fragment()
		a.sections[i].own = a.claim(fragments[i])
	}
	for _, name := range d.Names {
		named := &a.sections[d.SectionAt(name.Line)]
		if block := d.BlockAt(name.Line); block >= 0 {
			named = &a.blocks[block]
		}
		named.aliases = a.appendClaimed(named.aliases, name.Anchor)
	}
	for i, b := range d.Blocks {
		prefix := fragments[b.Section] + "-"
		for at, c := range b.Paragraph {
			if c == '.' {
				a.blocks[i].outer = a.appendClaimed(a.blocks[i].outer, prefix+b.Paragraph[:at])
			}
		}
		a.blocks[i].own = a.claim(prefix + b.Paragraph)
	}
	for i, b := range d.Blocks {
		if b.Label != "" && a.claim(b.Label) != "" {
			a.labels[b.Label] = true
			a.blocks[i].outer = append([]string{b.Label}, a.blocks[i].outer...)
		}
		a.blocks[i].aliases = a.appendClaimed(a.blocks[i].aliases, b.Anchor)
		if label := entryLabel(d, b); label != "" && a.entries[label] == "" {
			a.entries[label] = a.blocks[i].own
		}
	}
	for i, s := range d.Sections {
		a.sections[i].aliases = a.appendClaimed(a.sections[i].aliases, s.Anchor)
		if s.Role == document.RoleAbstract {
			a.sections[i].aliases = a.appendClaimed(a.sections[i].aliases, "section-abstract")
		} else if d.Method == document.MethodXML && s.Number != "" { // for a structure without names
			a.sections[i].aliases = a.appendClaimed(a.sections[i].aliases, "name-"+ref.Slug(s.Title))
		}
	}
	return a
}

// claim returns id if it is free and fit to be one, and else "".
func (a *anchors) claim(id string) string {
	if id == "" || a.taken[id] || strings.HasPrefix(id, "ui-") || strings.ContainsAny(id, " \t\n\r") {
		return ""
	}
	a.taken[id] = true
	return id
}

func (a *anchors) appendClaimed(list []string, id string) []string {
	if a.claim(id) == "" {
		return list
	}
	return append(list, id)
}

// entryLabel returns the bracketed label that opens an entry of a bibliography, or "".
func entryLabel(d *document.Document, b document.Block) string {
	if b.Kind != document.KindDefinition || d.Sections[b.Section].Role != document.RoleReferences {
		return ""
	}
	line := strings.TrimSpace(d.Line(b.First))
	if !strings.HasPrefix(line, "[") {
		return ""
	}
	return line[:strings.IndexByte(line, ']')+1]
}

// Fragment returns "#" and the anchor of a place, as a URL spells it; "" for a whole document.
func Fragment(r ref.Ref) string { return hash(r.Fragment()) }

func hash(id string) string { return (&url.URL{Fragment: id}).String() }

// start writes an element's start tag. Its id and class may be empty.
func (w *writer) start(element literal, id string, class literal) {
	w.raw("<" + element)
	if id != "" && !w.excerpt {
		w.raw(` id="`)
		w.text(id)
		w.raw(`"`)
	}
	if class != "" {
		w.raw(` class="` + class + `"`)
	}
	w.raw(">")
}

// points writes an empty element for each id.
func (w *writer) points(lists ...[]string) {
	for _, list := range lists {
		for _, id := range list {
			if id != "" && !w.excerpt {
				w.start("span", id, "")
				w.raw("</span>")
			}
		}
	}
}
