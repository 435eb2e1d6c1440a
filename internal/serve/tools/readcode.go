package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/ref"
)

// A Block is code, artwork or a table, verbatim and without page furniture.
type Block struct {
	Ref      ref.Ref       `json:"ref"`
	Kind     document.Kind `json:"kind"`
	Language string        `json:"language,omitempty"`
	Label    string        `json:"label,omitempty"` // "figure-5"
	Lines    [2]int        `json:"lines"`
	Text     string        `json:"text"`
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
	if slices.Sort(others); len(units) == 0 {
		r.warnings = append(r.warnings, joinSome("; ", "there is no "+cmp.Or(in.Type, "code, artwork or table")+" here", field("the types here are", slices.Compact(others)...)))
	}
	for _, u := range r.fill(p, units, all, in.Size) {
		i := d.BlockAt(u.First)
		b := d.Blocks[i]
		r.Blocks = append(r.Blocks, Block{d.BlockRef(i), b.Kind, b.Language, b.Label, u.Pair(), d.Text(u.Span)})
	}
}

func typeOf(b document.Block) string { return cmp.Or(b.Language, string(b.Kind)) }

func isType(b document.Block, typed string) bool {
	plain := func(s string) string { return strings.ReplaceAll(ref.Slug(s), "-", "") }
	return typed == "" || plain(typed) == plain(b.Language) || plain(typed) == string(b.Kind)
}

// continues reports whether b goes on from the block before it, as the rules of one grammar do.
func continues(before, b document.Block) bool {
	return before.Section == b.Section && typeOf(before) == typeOf(b) && before.Label == b.Label
}
