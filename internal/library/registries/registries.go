// Package registries writes and reads the tables of schemas/sql/registries.sql.
package registries

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/registry"
)

// An ID is that of a row of registries. It depends on the registry's own group alone, so that a night replaces only the groups that changed.
type ID = int64

// positionBits is the part of an ID that counts the registries of a group.
const positionBits = 16

// groupNumber returns the part of an ID that all registries of a group share.
func groupNumber(group string) int64 { return int64(xxhash.Sum64String(group) >> (positionBits + 1)) }

// A Kind is a sort of key.
type Kind string

// The kinds.
const (
	ByWord  Kind = "word"  // a term of a registry's titles
	ByTitle Kind = "title" // its folded title or path, or those of its group
	ByName  Kind = "name"  // one of the Keys of an entry, or AnyBlock
	ByDoc   Kind = "doc"   // an RFC that it or an entry cites
)

// AnyBlock is the name that leads to the registries of IP addresses. No folded name has brackets.
const AnyBlock = "(block)"

// A Summary is enough of a registry to tell whether a question is about it.
type Summary struct {
	Row ID `json:"-"`
	registry.Header
	Protocols []string `json:"protocols,omitempty"`
	Entries   int      `json:"entries"`
	Docs      int      `json:"docs"` // how many RFCs its entries cite
}

// Present reports whether a library has registries. If not, it may lack their tables too.
func Present(lib *library.Library) bool { return lib.Status.Registries > 0 }

// Find returns the registries that a key leads to.
func Find(ctx context.Context, lib *library.Library, kind Kind, key string) ([]ID, error) {
	return library.Column[ID](ctx, lib, `SELECT registry FROM registry_keys WHERE kind = ? AND key = ?`, string(kind), key)
}

// Summaries describes registries, in order of id: the order of IANA's file within a group.
func Summaries(ctx context.Context, lib *library.Library, ids []ID) ([]*Summary, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return summaries(ctx, lib, `SELECT id, summary FROM registries WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id`, jsonText(ids))
}

// All describes every registry.
func All(ctx context.Context, lib *library.Library) ([]*Summary, error) {
	return summaries(ctx, lib, `SELECT id, summary FROM registries ORDER BY id`)
}

func summaries(ctx context.Context, lib *library.Library, query string, args ...any) ([]*Summary, error) {
	var all []*Summary
	err := lib.Each(ctx, func(rows *sql.Rows) error {
		s := new(Summary)
		var encoded []byte
		if err := rows.Scan(&s.Row, &encoded); err != nil {
			return err
		}
		if err := json.Unmarshal(encoded, s); err != nil {
			return lib.Damaged(err)
		}
		all = append(all, s)
		return nil
	}, query, args...)
	return all, err
}

// Load returns a registry with its entries.
func Load(ctx context.Context, lib *library.Library, id ID) (*registry.Registry, error) {
	var packed []byte
	if err := lib.Row(ctx, `SELECT data FROM registries WHERE id = ?`, id).Scan(&packed); err != nil {
		return nil, err
	}
	line, err := zstdcodec.Decompress(packed)
	if err != nil {
		return nil, lib.Damaged(err)
	}
	r := new(registry.Registry)
	if err := json.Unmarshal(line, r); err != nil {
		return nil, lib.Damaged(err)
	}
	return r, nil
}

// A Group is a row of registry_groups.
type Group struct {
	Name       string
	Object     objectname.Name
	Registries int
}

// Groups returns a library's groups, by name.
func Groups(ctx context.Context, lib *library.Library) ([]Group, error) {
	if !Present(lib) {
		return nil, nil
	}
	fields := func(g *Group) []any { return []any{&g.Name, &g.Object, &g.Registries} }
	return library.Collect(ctx, lib, fields, `SELECT name, object, registries FROM registry_groups ORDER BY name`)
}

// Object returns the bytes of a group's object, for a store that lacks it.
func Object(ctx context.Context, lib *library.Library, g Group) ([]byte, error) {
	first := groupNumber(g.Name) << positionBits
	lines, err := library.Column[[]byte](ctx, lib, `SELECT data FROM registries WHERE id >= ? AND id < ? ORDER BY id`, first, first+int64(g.Registries))
	if err != nil {
		return nil, err
	}
	object, err := zstdcodec.Decompress(slices.Concat(lines...))
	if err == nil && objectname.Of(object) != g.Object {
		err = fmt.Errorf("the registries of %s do not match their SHA-256", g.Name)
	}
	if err != nil {
		return nil, lib.Damaged(err)
	}
	return object, nil
}

func jsonText(value any) string {
	data, _ := json.Marshal(value) // strings and numbers always encode
	return string(data)
}
