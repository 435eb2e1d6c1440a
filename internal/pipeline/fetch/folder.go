package fetch

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A folder holds files at any depth, plain or gzipped, or links to them.
type folder struct {
	dir     string
	source  record.Source
	baseURL string
	paths   map[string]string // by plain name, as "rfc20.txt"; relative, with slashes
	release func()            // lets others update a mirror
}

var (
	rfcFileForm  = lazy.Regexp(`^rfc[ _-]?0*([1-9]\d{0,8}\.(?:txt|xml|json))$`)
	catalogFiles = []string{indexFile, listingFile, errataFile, taxonomyFile, tagsFile}
	neverAFolder = []string{".gz", ".html", ".pdf", ".ps"}
)

// plainName returns "rfc20.txt" for "RFC0020.TXT.gz", and "" for a file of no use.
func plainName(name string) string {
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	switch extension := path.Ext(name); {
	case slices.Contains(catalogFiles, name) || name == draftListFile:
		return name
	case slices.Contains(neverAFolder, extension):
		return ""
	case ref.IsDraft(name) && extension == ".txt":
		if doc, ok := ref.ParseDoc(name); ok {
			return fileOf(doc, "txt")
		}
	}
	if m := rfcFileForm().FindStringSubmatch(name); m != nil {
		return "rfc" + m[1]
	}
	return ""
}

// docOf returns the document that a plain name belongs to, or "".
func docOf(file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	if ref.IsDraft(stem) {
		return stem
	}
	if doc := strings.ToUpper(stem); ref.Number(doc) > 0 {
		return doc
	}
	return ""
}

// scanFolder finds the files below dir. Of two with one name it takes the
// shallower, then a file before a link, then the first in order of path.
func scanFolder(log *progress.Log, dir string, source record.Source, baseURL string) (*folder, error) {
	f := &folder{dir: dir, source: source, baseURL: baseURL, paths: map[string]string{}, release: func() {}}
	seen := map[string]bool{}
	for level := []string{"."}; len(level) > 0; {
		var below, links []string
		for _, sub := range level {
			entries, err := f.readOnce(sub, seen)
			if err != nil && sub == "." {
				return nil, fault.Hint(fmt.Errorf("open the source: %w", err), "check its permissions")
			} else if err != nil {
				log.Warnf("%v; leaving it out", err)
			}
			for _, entry := range entries {
				switch relative := path.Join(sub, entry.Name()); {
				case strings.HasPrefix(entry.Name(), "."):
				case entry.IsDir():
					below = append(below, relative)
				case entry.Type().IsRegular():
					f.add(relative)
				case entry.Type()&fs.ModeSymlink != 0:
					links = append(links, relative)
				}
			}
		}
		level = append(below, f.follow(links)...)
	}
	return f, nil
}

// readOnce lists a subfolder, unless a link has led there before.
func (f *folder) readOnce(sub string, seen map[string]bool) ([]fs.DirEntry, error) {
	target, err := filepath.EvalSymlinks(f.local(sub))
	if err != nil || seen[target] {
		return nil, err
	}
	seen[target] = true
	return os.ReadDir(target)
}

func (f *folder) add(relative string) {
	if file := plainName(path.Base(relative)); file != "" && !f.has(file) {
		f.paths[file] = relative
	}
}

// follow adds the links that lead to files, and returns those that lead to folders.
func (f *folder) follow(links []string) (folders []string) {
	for _, relative := range links {
		file := plainName(path.Base(relative))
		isOfNoUse := file == "" && slices.Contains(neverAFolder, path.Ext(relative))
		if f.has(file) || isOfNoUse { // saves a look at each of thousands of links
			continue
		}
		if info, err := os.Stat(f.local(relative)); err == nil && info.IsDir() {
			folders = append(folders, relative)
		} else if err == nil && info.Mode().IsRegular() {
			f.add(relative)
		}
	}
	return folders
}

func (f *folder) local(relative string) string {
	return filepath.Join(f.dir, filepath.FromSlash(relative))
}

func (f *folder) has(file string) bool { return f.paths[file] != "" }

func (f *folder) read(_ context.Context, req request) (reply, error) {
	if !f.has(req.file) {
		return reply{}, fault.New(fault.NotFound, "%s is %w in %s", req.file, upstream.ErrNotFound, f.source.Location)
	}
	local := f.local(f.paths[req.file])
	validator, err := statValidator(local) // before the read, so that a change during it shows next time
	if err != nil || validator == req.validator {
		return reply{validator: validator, unchanged: true}, err
	}
	data, err := readWhole(local, req.limit, req.check)
	return reply{data: data, validator: validator}, err
}

// readWhole returns a local file, unzipped, if it is within the limit and passes the check.
func readWhole(local string, limit int64, check func([]byte) error) ([]byte, error) {
	data, err := readStart(local, limit+1)
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		err = fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	} else {
		err = check(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", local, err)
	}
	return data, nil
}

// readStart returns up to n bytes of a local file, unzipped.
func readStart(local string, n int64) ([]byte, error) {
	file, err := os.Open(local)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	buffered := bufio.NewReader(file)
	var r io.Reader = buffered
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		r, err = gzip.NewReader(buffered)
		size *= 5 // about what gzip makes of an RFC
	}
	data := bytes.NewBuffer(make([]byte, 0, min(size, n)+bytes.MinRead))
	if err == nil {
		_, err = data.ReadFrom(io.LimitReader(r, n))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", local, err)
	}
	return data.Bytes(), nil
}

func (f *folder) describe() record.Source { return f.source }
func (*folder) costly() bool              { return false }
func (f *folder) close()                  { f.release() }

func (f *folder) address(file string) string {
	return strings.TrimSuffix(f.baseURL, "/") + (&url.URL{Path: "/" + f.paths[file]}).EscapedPath()
}

func (f *folder) fingerprint() string {
	hash := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(f.paths)) {
		isRecord := path.Ext(file) == ".json" && !slices.Contains(catalogFiles, file)
		if isRecord && f.has(indexFile) {
			continue // the index is read instead
		}
		validator, _ := statValidator(f.local(f.paths[file])) // a file that is gone has none
		fmt.Fprintln(hash, f.paths[file], validator)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// unlisted returns the document if the folder has its text, and for a draft with no revision the latest.
func (f *folder) unlisted(_ context.Context, name string) (string, error) {
	if f.has(fileOf(name, "txt")) {
		return name, nil
	}
	latest := ""
	for file := range f.paths {
		if draft, _ := ref.SplitDraft(docOf(file)); draft == name && ref.IsDraft(name) {
			latest = max(latest, docOf(file))
		}
	}
	return latest, nil
}
