// Package app writes the offline app: static files that install packs in a
// browser, and read them there with the reader compiled to WebAssembly.
//
//	index.html, app.webmanifest    the page that installs packs; what makes the app installable
//	sw.js                          the service worker, which names the version and its files
//	app/VERSION/                   the files of web/, the icons and the engine
//	static/VERSION/                the reader's styles and scripts
//	app.json                       the Listing
//
// docs/app.md says how the parts work together.
package app

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/render"
	"rfcpipe/internal/serve/reader"
)

//go:embed web
var web embed.FS

// Format is the version of the Listing's layout.
const Format = 1

// The files at the top of the folder.
const (
	IndexName    = "index.html"
	manifestName = "app.webmanifest"
	workerName   = "sw.js"
	listingName  = "app.json"
)

// A Listing says which files of a folder are the app's.
type Listing struct {
	Format  int      `json:"format"`
	Version string   `json:"version"` // a hash of the files
	Files   []string `json:"files"`   // paths with slashes
}

// Write puts the app into dir, in place of an earlier one. It touches no other file.
func Write(dir string, engine Engine) (Listing, error) {
	earlier, err := readListing(dir)
	if err != nil {
		return Listing{}, err
	}
	listing, files, err := assemble(engine)
	if err != nil {
		return Listing{}, err
	}
	if err := checkRoom(dir, earlier, files); err != nil {
		return Listing{}, err
	}
	// Both versions are listed while both have files, so that a run that is cut short leaves none unaccounted for.
	both := Listing{Format, listing.Version, slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Files, listing.Files))))}
	if err := writeFile(dir, listingName, versioned.Encode(both)); err != nil {
		return Listing{}, fault.Hint(err, "give --out a folder that you can write")
	}
	// By name, the page follows the files of app/, and the service worker comes last: a browser sees no half of a version.
	for _, name := range listing.Files {
		if err := writeFile(dir, name, files[name]); err != nil {
			return Listing{}, err
		}
	}
	if err := removeOthers(dir, earlier, files); err != nil {
		return Listing{}, err
	}
	return listing, writeFile(dir, listingName, versioned.Encode(listing))
}

// assemble returns the app's files, by path.
func assemble(engine Engine) (Listing, map[string][]byte, error) {
	own, err := ownFiles(engine)
	if err != nil {
		return Listing{}, nil, err
	}
	files := reader.StaticFiles()
	version := versionOf(own, files)
	folder := "app/" + version + "/"
	for _, name := range []string{IndexName, manifestName} {
		files[name] = bytes.ReplaceAll(own[name], []byte("app/VERSION/"), []byte(folder))
		delete(own, name)
	}
	for name, data := range own {
		files[folder+name] = data
	}
	files[IndexName], err = reader.AppPage("Packs", template.HTML(files[IndexName]))
	if err != nil {
		return Listing{}, nil, err
	}
	cached, err := json.Marshal(slices.Sorted(maps.Keys(files)))
	if err != nil {
		return Listing{}, nil, err
	}
	files[workerName] = fmt.Appendf(nil, "import { serve } from './%sservice.js';\n\nserve('%s', %s);\n", folder, version, cached)
	return Listing{Format, version, slices.Sorted(maps.Keys(files))}, files, nil
}

// ownFiles returns the files of web/, the icons and the engine, by name.
func ownFiles(engine Engine) (map[string][]byte, error) {
	// Few static hosts compress WebAssembly, and some serve a ".gz" as an encoding, which a browser would undo unasked.
	var module bytes.Buffer
	compressor := gzip.NewWriter(&module)
	_, err := compressor.Write(engine.Module)
	if err := errors.Join(err, compressor.Close()); err != nil {
		return nil, err
	}
	files := map[string][]byte{
		"engine.wasm.gzip": module.Bytes(),
		"wasm_exec.js":     engine.Loader,
		"icon-192.png":     render.Icon(192),
		"icon-512.png":     render.Icon(512),
	}
	entries, err := web.ReadDir("web")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".d.ts") {
			continue
		}
		files[entry.Name()], err = web.ReadFile("web/" + entry.Name())
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func versionOf(groups ...map[string][]byte) string {
	hash := xxhash.New()
	for _, files := range groups {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(hash, "%s %d\n", name, len(files[name]))
			_, _ = hash.Write(files[name]) // a hash takes everything
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// readListing returns the listing of the app in dir; the zero Listing if there is none.
func readListing(dir string) (Listing, error) {
	var listing Listing
	file := filepath.Join(dir, listingName)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return listing, nil
	} else if err != nil {
		return listing, err
	}
	if err := versioned.Decode(data, Format, &listing); err != nil {
		return listing, fault.Hint(fmt.Errorf("%s: %w", file, err), "move it, or name another folder")
	}
	leavesFolder := func(name string) bool { return !filepath.IsLocal(name) }
	if listing.Version == "" || slices.ContainsFunc(listing.Files, leavesFolder) {
		return listing, fault.Hint(fmt.Errorf("%s is not one that rfc-pack app wrote", file), "move it, or name another folder")
	}
	return listing, nil
}

// checkRoom refuses to replace a file that is not the earlier app's, such as a site's own index.html.
func checkRoom(dir string, earlier Listing, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := filepath.Join(dir, name)
		if _, err := os.Lstat(file); err == nil && !slices.Contains(earlier.Files, name) {
			return fault.Hint(fmt.Errorf("%s is in the way, and is not part of an earlier app", file), "move it, or name another folder with --out")
		}
	}
	return nil
}

func writeFile(dir, name string, data []byte) error {
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(file, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// removeOthers removes the files of the earlier app that are not among those of this one.
func removeOthers(dir string, earlier Listing, files map[string][]byte) error {
	for _, name := range earlier.Files {
		if _, kept := files[name]; kept {
			continue
		}
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if folder := path.Dir(name); folder != "." {
			_ = os.Remove(filepath.Join(dir, folder)) // fails until the folder's last file is gone
		}
	}
	return nil
}
