// Package rfcxml maps the structure that an RFC's XML states onto the lines of its text.
//
// The XML is read into parts (sections) and units (what prints as one block).
// Headings are found in the text first, and then the units of each section in
// order, by their letters and digits, which survive wrapping, bullets, margin
// bars and emphasis. The XML must be prepared, as the RFC Editor publishes it:
// only then does it hold section and paragraph numbers.
package rfcxml

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// Parse returns the structure of d, citations included, as its RFCXML gives it.
// The structure that d has from its text supplies the furniture, and the kind of
// what the XML leaves untyped; d is not changed. The error says why the XML cannot be used.
func Parse(xml []byte, d *document.Document) (document.Structure, error) {
	m, err := mapXML(xml, d)
	if err != nil {
		return document.Structure{}, fmt.Errorf("RFCXML not used: %w", err)
	}
	m.Citations = merge(cite.Find(&m.Document), m.stated)
	return m.Structure, nil
}

// A mapping is a document as the XML structures it.
type mapping struct {
	document.Document
	plain  *document.Document
	page   *page
	stated [][]document.Citation
	units  int
	missed []unit
}

func mapXML(xml []byte, plain *document.Document) (*mapping, error) {
	root, err := readTree(xml)
	if err != nil {
		return nil, err
	}
	if err := checkRoot(root, plain.ID); err != nil {
		return nil, err
	}
	source := readSource(root)
	m := &mapping{Document: document.Document{ID: plain.ID, Lines: plain.Lines}, plain: plain, page: readPage(plain)}
	m.Method = document.MethodXML
	m.Confidence = 100
	m.Furniture = plain.Furniture
	parts, err := placeHeadings(m.page, source.parts)
	if err != nil {
		return nil, err
	}
	links, keys := m.fill(parts)
	if len(m.missed)*10 > m.units {
		return nil, fmt.Errorf("the text lacks %d of its %d paragraphs", len(m.missed), m.units)
	}
	m.stated = citationsOf(&m.Document, links, source.targets, keys)
	return m, nil
}

func checkRoot(root *node, doc string) error {
	if stated, ok := ref.ParseDoc(root.attr("number")); ok && ref.Number(doc) > 0 && stated != doc {
		return fmt.Errorf("it is that of %s", stated)
	}
	if root.child("middle").child("section").attr("pn") == "" {
		return errors.New("it is not prepared for publication, so its sections have no numbers")
	}
	return nil
}

// fill sets the sections and blocks. It returns the links that were found, and the key of each part.
func (m *mapping) fill(parts []placedPart) (links []locatedLink, keys map[*part]string) {
	headings := make([]document.Section, len(parts))
	for i, p := range parts {
		headings[i] = p.section(m.plain, m.page)
	}
	m.Sections = document.CompleteSections(headings, len(m.Lines))
	front := len(m.Sections) - len(parts)
	m.addPlainBlocks(0, m.page.rows[:parts[0].first])
	keys = make(map[*part]string, len(parts))
	for i, p := range parts {
		a := aligner{page: m.page, end: len(m.page.rows)}
		if i+1 < len(parts) {
			a.end = parts[i+1].first
		}
		a.passRow(p.body - 1)
		for _, u := range p.units {
			a.align(u)
		}
		m.addBlocks(front+i, a.starts, p.body, a.end)
		m.addNames(front+i, p.part)
		m.units, m.missed = m.units+len(p.units), append(m.missed, a.missed...)
		links, keys[p.part] = append(links, a.links...), m.Sections[front+i].Key
	}
	return links, keys
}

// addNames adds the official anchors of a section whose blocks are in place.
func (m *mapping) addNames(section int, p *part) {
	if p.name != "" {
		m.Names = append(m.Names, document.Name{Anchor: p.name, Line: m.Sections[section].First})
	}
	first, end := m.BlocksIn(m.Own(section))
	for _, b := range m.Blocks[first:end] {
		name := p.captionNames[b.Label]
		if name != "" && b.Kind == document.KindCaption {
			m.Names = append(m.Names, document.Name{Anchor: name, Line: b.First})
		}
	}
}

// addBlocks adds the blocks of a section whose body is the rows from body up to end.
// Each runs to the next, so what the XML does not account for stays with its neighbour.
func (m *mapping) addBlocks(section int, starts []start, body, end int) {
	rows := m.page.rows
	if len(starts) == 0 {
		m.addPlainBlocks(section, rows[body:end])
		return
	}
	starts[0].row = body
	for i, s := range starts {
		next := end
		if i+1 < len(starts) {
			next = starts[i+1].row
		}
		b := s.Block
		b.Section, b.Span = section, document.Span{First: rows[s.row].line, Last: rows[next-1].line}
		if s.form == formVerbatim && b.Language == "" {
			m.typeAsPlain(&b)
		}
		m.Blocks = append(m.Blocks, b)
	}
}

// typeAsPlain gives untyped code or artwork the language that its text shows, if any.
func (m *mapping) typeAsPlain(b *document.Block) {
	first, end := m.plain.BlocksIn(b.Span)
	blocks := m.plain.Blocks[first:end]
	i := slices.IndexFunc(blocks, func(p document.Block) bool { return p.Language != "" })
	if i < 0 {
		return
	}
	lines := 0
	for _, p := range blocks {
		if p.Language == blocks[i].Language {
			lines += min(p.Last, b.Last) - max(p.First, b.First) + 1
		}
	}
	if 2*lines > b.Last-b.First {
		b.Kind, b.Language = document.KindCode, blocks[i].Language
	}
}

// addPlainBlocks adds rows that the XML has no units for, such as the title page, as the text alone divides them.
func (m *mapping) addPlainBlocks(section int, rows []row) {
	count, previous := 0, -1
	for _, r := range rows {
		plain := m.plain.BlockAt(r.line)
		goesOn := plain == previous && (plain >= 0 || !r.apart)
		if count > 0 && goesOn {
			m.Blocks[len(m.Blocks)-1].Last = r.line
			continue
		}
		count, previous = count+1, plain
		b := document.Block{Span: document.Span{First: r.line, Last: r.line}, Section: section, Kind: document.KindProse, Paragraph: strconv.Itoa(count)}
		if plain >= 0 {
			b.Kind = m.plain.Blocks[plain].Kind
		}
		m.Blocks = append(m.Blocks, b)
	}
}
