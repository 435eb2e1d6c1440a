package collection

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/rfc/ref"
)

//go:embed builtin/*.json
var builtin embed.FS

const extension = ".json"

// Dir returns the folder of the user's own collections. One there hides a built-in one of its name.
func Dir() string { return filepath.Join(home.Dir(), "collections") }

// Names returns the names by which Find knows a collection, in order.
func Names() []string {
	own, _ := os.ReadDir(Dir()) // most users have none
	given, _ := builtin.ReadDir("builtin")
	var names []string
	for _, entry := range slices.Concat(own, given) {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Find returns the collection that a command line means: one name, one file, or any number of ids.
func Find(args ...string) (*Collection, error) {
	names := Names()
	if len(args) == 1 {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, args[0]) }); i >= 0 {
			return readNamed(names[i])
		}
		if meansFile(args[0]) {
			return readFile(args[0], os.ReadFile)
		}
	}
	wrong := slices.IndexFunc(args, func(arg string) bool { return !isID(arg) })
	switch {
	case wrong < 0:
		return ofIDs(args), nil
	case len(args) > 1:
		return nil, fault.Hint(fault.New(fault.Usage, "%q is not a document's id", args[wrong]), "name one collection, or any number of documents")
	}
	err := fault.Unknown("collection", args[0], names)
	return nil, fault.Hint(err, "%s; or name a collection file, or documents such as 9110 and BCP14", fault.HintOf(err))
}

// meansFile reports whether an argument is a file, or is written like one and so should be reported as missing.
func meansFile(arg string) bool {
	info, err := os.Stat(arg)
	exists := err == nil && !info.IsDir()
	hasFolder := filepath.Base(arg) != arg
	return exists || hasFolder || strings.HasSuffix(arg, extension)
}

func readNamed(name string) (*Collection, error) {
	path := filepath.Join(Dir(), name+extension)
	if _, err := os.Stat(path); err == nil {
		return readFile(path, os.ReadFile)
	}
	return readFile("builtin/"+name+extension, func(path string) ([]byte, error) { return fs.ReadFile(builtin, path) })
}

func readFile(path string, read func(string) ([]byte, error)) (*Collection, error) {
	data, err := read(path)
	if err != nil {
		return nil, fault.Hint(fmt.Errorf("read the collection: %w", err), "rfc-pack list shows the collections that need no file")
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if !ValidName(name) {
		name = ref.Slug(name)
	}
	c, err := Parse(name, data)
	if err != nil {
		return nil, fault.Hint(fault.New(fault.Failed, "collection %s: %w", path, err), "%s",
			cmp.Or(fault.HintOf(err), `a collection looks like {"ids": ["RFC9110", "BCP14"], "selectors": [{"status": "bcp", "years": "2020-"}]}`))
	}
	return c, nil
}

// ofIDs names a collection after its first few ids.
func ofIDs(ids []string) *Collection {
	const most = 3
	var named []string
	for _, id := range ids[:min(len(ids), most)] {
		if doc, ok := ref.ParseDoc(id); ok {
			id = doc
		} else if first, last, ok := parseRange(id); ok {
			id = fmt.Sprintf("%s-%d", ref.RFC(first), last)
		}
		named = append(named, id)
	}
	title := strings.Join(named, ", ")
	if len(ids) > most {
		title += fmt.Sprintf(" and %d more", len(ids)-most)
	}
	return &Collection{Name: ref.Slug(title), Title: title, IDs: ids}
}
