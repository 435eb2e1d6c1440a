// Package code gives what implementers copy out of a document: its grammars, and its modules as files.
package code

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/module"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A File is a module, with what its user must know of it.
type File struct {
	Name     string  `json:"name"`
	Type     string  `json:"type"` // "yang", "mib"; "" if unknown
	Ref      ref.Ref `json:"ref"`  // where it starts
	Lines    [2]int  `json:"lines"`
	Errata   []int   `json:"errata"` // the verified ones within it, which are not applied
	Unfolded bool    `json:"unfolded"`
	Text     string  `json:"-"`
}

// Files returns the modules of which a passage has any part, each of them whole.
func Files(ctx context.Context, v *shelf.View, p shelf.Passage) ([]File, error) {
	modules := slices.DeleteFunc(module.Find(p.Document), func(m module.Module) bool { return !m.Overlaps(p.Span) })
	hasABNF := slices.ContainsFunc(modules, func(m module.Module) bool { return m.Language == module.ABNF })
	if !hasABNF {
		abnf, err := abnfModules(ctx, v, p)
		if err != nil {
			return nil, err
		}
		modules = append(modules, abnf...)
	}
	placed, err := v.Errata(ctx, p.Document.ID)
	if err != nil {
		return nil, err
	}
	files := []File{}
	for _, m := range modules {
		first, last := m.Spans[0].First, m.Spans[len(m.Spans)-1].Last
		files = append(files, File{Name: m.File, Type: m.Language, Ref: p.Document.RefAt(first), Lines: [2]int{first, last},
			Errata: verifiedIn(m, placed), Unfolded: m.Unfolded, Text: m.Text})
	}
	return files, nil
}

func verifiedIn(m module.Module, placed []errata.Placed) []int {
	ids := []int{}
	for _, e := range placed {
		isInside := slices.ContainsFunc(e.Places, func(place errata.Place) bool { return m.Overlaps(place.Span()) })
		if isInside && e.Status == record.Verified {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// abnfModules returns the passage's rules, and all that they need from other documents, as one
// file; or none. It leaves out the core rules, which ABNF tools have built in.
func abnfModules(ctx context.Context, v *shelf.View, p shelf.Passage) ([]module.Module, error) {
	first, end := p.Document.BlocksIn(p.Span)
	hasRules := slices.ContainsFunc(p.Document.Blocks[first:end], func(b document.Block) bool { return b.Language == module.ABNF })
	if !hasRules {
		return nil, nil
	}
	g, _, err := Grammar(ctx, v, p, "")
	if fault.KindOf(err) == fault.NotFound {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	m := module.Module{File: strings.ToLower(p.Document.ID) + ".abnf", Language: module.ABNF}
	var text strings.Builder
	source := ""
	for _, rule := range g.Rules {
		at := rule.Places[0]
		if at.Ref.Doc == p.Document.ID {
			m.Spans = append(m.Spans, at.Span)
		} else if rule.IsCore() {
			continue
		}
		if at.Ref.Doc != source {
			source = at.Ref.Doc
			fmt.Fprintf(&text, "; From %s\n", source)
		}
		text.WriteString(rule.ABNF + "\n")
	}
	if len(g.Missing) > 0 {
		fmt.Fprintf(&text, "; No definition was found for: %s\n", strings.Join(g.Missing, ", "))
	}
	if m.Spans == nil { // the passage only points to rules of other documents
		return nil, nil
	}
	m.Text = text.String()
	return []module.Module{m}, nil
}

// OfType returns the files of one type, in any spelling: "ASN1" is "asn.1". MIB modules are ASN.1 too.
func OfType(files []File, typed string) ([]File, error) {
	plain := func(s string) string { return strings.ReplaceAll(ref.Slug(s), "-", "") }
	wanted := cmp.Or(typeSynonyms[plain(typed)], plain(typed))
	known := append(module.Languages(), "xml")
	for _, f := range files {
		known = lists.AppendNew(known, cmp.Or(f.Type, known[0]))
	}
	if !slices.ContainsFunc(known, func(language string) bool { return plain(language) == wanted }) {
		return nil, fault.Unknown("type", typed, known)
	}
	return slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		isKindOf := wanted == plain(module.ASN1) && f.Type == module.MIB || wanted == "xml" && f.Type == module.Schema
		return plain(f.Type) != wanted && !isKindOf
	}), nil
}

var typeSynonyms = map[string]string{"smi": module.MIB, "smiv2": module.MIB, "xmlschema": module.Schema, "schema": module.Schema, "asn": "asn1"}

// Write puts the files in dir, which it creates. Each replaces a file of its name, atomically.
func Write(dir string, files []File) error {
	for _, f := range files {
		if !filepath.IsLocal(f.Name) { // such as "nul" on Windows
			return fault.Hint(fmt.Errorf("%q cannot name a file here", f.Name), "extract the other sections, and read %s with --view code", f.Ref)
		}
		if err := atomicfile.WriteBytes(filepath.Join(dir, f.Name), []byte(f.Text)); err != nil {
			return fault.Hint(err, "give --out a folder that you can write")
		}
	}
	return nil
}
