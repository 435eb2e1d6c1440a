package registries

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

// Rows are the rows of one group, ready to be inserted.
type Rows struct {
	Group
	rows []row
}

type row struct {
	summary string
	data    []byte
	keys    map[Kind]string // JSON arrays
}

// Prepare does the work on a group's object that needs no library.
func Prepare(name string, object []byte) (*Rows, error) {
	g := &Rows{Group: Group{Name: name, Object: objectname.Of(object)}}
	for line := range bytes.Lines(object) {
		var r registry.Registry
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("object %s does not hold registries: %w", g.Object, err)
		}
		g.rows = append(g.rows, rowOf(&r, line))
	}
	g.Registries = len(g.rows)
	if g.Registries > 1<<positionBits {
		return nil, fmt.Errorf("it has more than %d registries", 1<<positionBits)
	}
	return g, nil
}

// keySet gathers keys of one kind.
type keySet map[string]bool

func (s keySet) add(keys ...string) {
	for _, key := range keys {
		if key != "" {
			s[key] = true
		}
	}
}

func (s keySet) addDocs(references []registry.Reference) {
	for _, r := range references {
		if ref.Number(r.Doc) > 0 {
			s.add(r.Doc)
		}
	}
}

func (s keySet) encode() string { return jsonText(append([]string{}, slices.Sorted(maps.Keys(s))...)) }

func rowOf(r *registry.Registry, line []byte) row {
	names, docs := keySet{}, keySet{}
	for i := range r.Entries {
		e := &r.Entries[i]
		names.add(e.Keys()...)
		docs.addDocs(e.References)
		if _, isBlock := registry.ParseBlock(e.Value); isBlock {
			names.add(AnyBlock)
		}
	}
	summary := Summary{Header: r.Header, Protocols: r.Protocols(), Entries: len(r.Entries), Docs: len(docs)}
	docs.addDocs(r.References)
	titles := keySet{}
	titles.add(registry.Fold(r.Title), registry.Fold(r.Path()), registry.Fold(r.Group))
	if len(r.Parents) > 0 {
		titles.add(registry.Fold(r.Parents[0]))
	}
	return row{
		summary: jsonText(summary),
		data:    zstdcodec.Compress(line),
		keys:    map[Kind]string{ByWord: wordsOf(summary).encode(), ByTitle: titles.encode(), ByName: names.encode(), ByDoc: docs.encode()},
	}
}

func wordsOf(s Summary) keySet {
	// Nearly every group is called "... Protocol Parameters", so generic words count only in a registry's own title.
	outer := slices.DeleteFunc(s.OuterWords(), registry.Word.IsGeneric)
	words := keySet{}
	for _, word := range append(outer, registry.TitleWords(s.Title)...) {
		words.add(word...)
		words.add(registry.Unversioned(word[0]))
	}
	words.add(s.Protocols...)
	return words
}

// Insert adds a group that the library does not have.
func (g *Rows) Insert(w *library.Writer) error {
	if err := w.Exec(`INSERT INTO registry_groups VALUES (?, ?, ?)`, g.Name, string(g.Object), g.Registries); err != nil {
		return err
	}
	for position, r := range g.rows {
		id := groupNumber(g.Name)<<positionBits + int64(position)
		if err := w.Exec(`INSERT INTO registries VALUES (?, ?, ?)`, id, r.summary, r.data); err != nil {
			return err
		}
		for _, kind := range slices.Sorted(maps.Keys(r.keys)) {
			if err := w.Exec(`INSERT INTO registry_keys SELECT ?, value, ? FROM json_each(?)`, string(kind), id, r.keys[kind]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Delete removes groups. It reads all keys once, so give it all the groups together.
func Delete(w *library.Writer, groups []string) error {
	if len(groups) == 0 {
		return nil
	}
	numbers := make([]int64, len(groups))
	for i, group := range groups {
		numbers[i] = groupNumber(group)
	}
	if err := w.Exec(`DELETE FROM registry_keys WHERE registry >> ? IN (SELECT value FROM json_each(?))`, positionBits, jsonText(numbers)); err != nil {
		return err
	}
	if err := w.Exec(`DELETE FROM registries WHERE id >> ? IN (SELECT value FROM json_each(?))`, positionBits, jsonText(numbers)); err != nil {
		return err
	}
	return w.Exec(`DELETE FROM registry_groups WHERE name IN (SELECT value FROM json_each(?))`, jsonText(groups))
}
