package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/module"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/table"
)

// A Block is code, artwork or a table, verbatim and without page furniture.
type Block struct {
	Ref      ref.Ref       `json:"ref"`
	Kind     document.Kind `json:"kind"`
	Language string        `json:"language,omitempty"`
	Label    string        `json:"label,omitempty"` // "figure-5"
	Lines    [2]int        `json:"lines"`
	Text     string        `json:"text"`
	// Unfolded is the text with the line folding of RFC 8792 undone; "" if it is not folded.
	Unfolded string `json:"unfolded,omitempty"`
	// Rows is a table's cells, headings first; nil where they cannot be told apart.
	Rows [][]string `json:"rows,omitempty"`
}

// fillCode makes r the first page of the passage's verbatim blocks.
func (r *ReadResult) fillCode(p shelf.Passage, all []errata.Placed, in ReadInput) {
	d := p.Document
	var (
		units  []unit
		others []string
	)
	first, end := d.BlocksIn(p.Span)
	for i := first; i < end; i++ {
		b := d.Blocks[i]
		if b.Kind.Flows() || !d.Sections[b.Section].Role.Substantive() {
			continue
		}
		if !isType(b, in.Type) {
			others = append(others, typeOf(b))
			continue
		}
		span := document.Span{First: max(b.First, p.First), Last: min(b.Last, p.Last)}
		if n := len(units) - 1; n >= 0 && i > first && d.Blocks[i-1].Last == units[n].Last && continues(d.Blocks[i-1], b) {
			units[n].Last = span.Last
			continue
		}
		units = append(units, unit{Span: span, label: fmt.Sprintf("[%s]", joinSome(" ", typeOf(b), d.BlockRef(i).String(), b.Label))})
	}
	slices.Sort(others)
	if len(units) == 0 {
		r.warnings = append(r.warnings, joinSome("; ", "there is no "+cmp.Or(in.Type, "code, artwork or table")+" here", field("the types here are", slices.Compact(others)...)))
	}
	for _, u := range r.fill(p, units, all, in.Size) {
		r.Blocks = append(r.Blocks, blockOf(d, u.Span))
	}
}

// blockOf returns the block of a span, which a page may have cut short.
func blockOf(d *document.Document, span document.Span) Block {
	i := d.BlockAt(span.First)
	b := d.Blocks[i]
	block := Block{Ref: d.BlockRef(i), Kind: b.Kind, Language: b.Language, Label: b.Label, Lines: span.Pair(), Text: d.Text(span)}
	if unfolded, ok := module.Unfold(d, span); ok {
		block.Unfolded = unfolded
	}
	if b.Kind == document.KindTable {
		if t, ok := table.Of(d, b.Span); ok {
			block.Rows = t.Within(span).Strings()
		}
	}
	return block
}

func typeOf(b document.Block) string { return cmp.Or(b.Language, string(b.Kind)) }

func isType(b document.Block, typed string) bool {
	plain := func(s string) string { return strings.ReplaceAll(ref.Slug(s), "-", "") }
	return typed == "" || plain(typed) == plain(b.Language) || plain(typed) == string(b.Kind)
}

// continues reports whether b goes on from the block before it, as the rules of one grammar do.
func continues(before, b document.Block) bool {
	return b.Kind != document.KindTable && before.Section == b.Section && typeOf(before) == typeOf(b) && before.Label == b.Label
}
