// Package pack writes and reads packs. A pack is a zip file that holds one collection:
//
//	documents/rfc9110.txt    each text, byte for byte as it was fetched
//	search.sqlite            a library of just these documents
//	pack.json                the Manifest; see schemas/pack.json
package pack

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/versioned"
	"rfcpipe/internal/library"
	"rfcpipe/internal/publish/checksum"
)

const (
	// Format is the version of a pack's layout.
	Format = 1
	// Extension ends the name of a pack.
	Extension = ".rfcpack"

	manifestPath    = "pack.json"
	libraryPath     = "search.sqlite"
	maxManifestSize = 64 << 20
)

// A Manifest says what a pack holds.
type Manifest struct {
	Format      int        `json:"format"`
	Name        string     `json:"name"`
	Title       string     `json:"title"`
	Description string     `json:"description,omitempty"`
	Digest      string     `json:"digest"`          // of search.sqlite's content, as its status gives it
	Model       string     `json:"model,omitempty"` // none if it is keyword-only
	Documents   []Document `json:"documents"`
	Files       []File     `json:"files"` // all but pack.json
}

// A Document is a member of the collection.
type Document struct {
	Doc         string   `json:"doc"`
	Title       string   `json:"title"`
	Date        string   `json:"date,omitempty"`
	Status      string   `json:"status,omitempty"`
	ObsoletedBy []string `json:"obsoleted_by,omitempty"`
	Path        string   `json:"path,omitempty"` // none without a text
}

// A File is a member of the zip file.
type File struct {
	Path string `json:"path"`
	checksum.Sum
}

// A Pack is an open pack, whose list of files agrees with its manifest.
type Pack struct {
	Manifest
	path    string
	zip     *zip.ReadCloser
	members map[string]*zip.File
}

// Is reports whether the file at path is meant to be a pack, by its name or its first bytes.
func Is(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var magic [4]byte
	_, _ = io.ReadFull(f, magic[:]) // a short file has no magic
	return string(magic[:]) == "PK\x03\x04" || strings.HasSuffix(path, Extension)
}

// Open opens the pack at path. Its errors wrap library.ErrDamaged or versioned.ErrNewer where they apply.
func Open(path string) (*Pack, error) {
	p := &Pack{path: path, members: map[string]*zip.File{}}
	var err error
	p.zip, err = zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, p.explain(errors.New("it is cut short, or is not a zip file"))
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // listMembers names that
		return nil, p.explain(err)
	}
	err = p.listMembers()
	if err == nil {
		err = p.readManifest()
	}
	if err == nil {
		err = p.matchMembers()
	}
	if err != nil {
		_ = p.Close()
		return nil, p.explain(err)
	}
	return p, nil
}

// Close releases the file.
func (p *Pack) Close() error { return p.zip.Close() }

// explain blames the pack for all but what the system or the user did.
func (p *Pack) explain(err error) error {
	if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, context.Canceled) || errors.Is(err, versioned.ErrNewer) {
		return fmt.Errorf("the pack %s: %w", p.path, err)
	}
	return fault.Hint(fmt.Errorf("the pack %s is %w: %w", p.path, library.ErrDamaged, err), "download it again, or make it anew with rfc-pack build")
}

func (p *Pack) listMembers() error {
	for _, member := range p.zip.File {
		name := strings.TrimSuffix(member.Name, "/")
		switch {
		case !fs.ValidPath(name) || strings.ContainsAny(name, `\:`):
			return fmt.Errorf("the path %.100q leaves its folder", member.Name)
		case member.Mode().IsDir():
		case !member.Mode().IsRegular():
			return fmt.Errorf("%.100q is not a plain file", name)
		case p.members[name] != nil:
			return fmt.Errorf("it holds %.100q twice", name)
		default:
			p.members[name] = member
		}
	}
	return nil
}

func (p *Pack) readManifest() error {
	member := p.members[manifestPath]
	if member == nil {
		return fmt.Errorf("it has no %s", manifestPath)
	}
	var data []byte
	r, err := member.Open()
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxManifestSize))
	}
	if err == nil {
		err = versioned.Decode(data, Format, &p.Manifest)
	}
	if err == nil && (p.Format < 1 || p.libraryFile() == File{}) {
		err = fmt.Errorf("it states no format, or lists no %s", libraryPath)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", manifestPath, err)
	}
	return nil
}

func (p *Pack) matchMembers() error {
	listed := map[string]bool{manifestPath: true}
	for _, file := range p.Files {
		listed[file.Path] = true
		if p.members[file.Path] == nil {
			return fmt.Errorf("it lacks %.100q, which %s lists", file.Path, manifestPath)
		}
	}
	for _, member := range p.zip.File {
		if !member.Mode().IsDir() && !listed[member.Name] {
			return fmt.Errorf("it holds %.100q, which %s does not list", member.Name, manifestPath)
		}
	}
	return nil
}

func (p *Pack) libraryFile() File {
	if i := slices.IndexFunc(p.Files, func(f File) bool { return f.Path == libraryPath }); i >= 0 {
		return p.Files[i]
	}
	return File{}
}

// extract writes no more of a file than its stated size, and fails unless that has its stated hash.
func (p *Pack) extract(ctx context.Context, file File, w io.Writer) error {
	r, err := p.members[file.Path].Open()
	if err == nil {
		defer r.Close()
		_, err = io.Copy(w, checksum.Checked(ctx, r, file.Sum))
	}
	if err != nil {
		return p.explain(fmt.Errorf("%s: %w", file.Path, err))
	}
	return nil
}
