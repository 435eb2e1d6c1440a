// Package export writes a collection of documents for reading offline: as a
// folder of HTML, an EPUB, a docset for Dash and Zeal, or a ZIM file for Kiwix.
package export

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/ref"
)

// Formats are the formats that Run writes.
var Formats = []string{"html", "epub", "docset", "zim"}

// Options say what is written, and where.
type Options struct {
	Name        string // of the collection, and so of the files
	Title       string
	Description string
	Formats     []string
	Dir         string
	// Fixed keeps the lines and pages of the text files.
	Fixed bool
	// ExternalLinks links citations of documents outside the collection to the RFC Editor.
	ExternalLinks bool
	Workers       int // 0 for one per processor
}

// ParseFormats reads a list of formats separated by commas, and fails if this machine cannot write one of them.
func ParseFormats(list string) (formats []string, err error) {
	for format := range strings.SplitSeq(list, ",") {
		format = strings.ToLower(strings.TrimSpace(format))
		if !slices.Contains(Formats, format) {
			return nil, fault.Unknown("format", format, Formats)
		}
		if !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	if slices.Contains(formats, "zim") {
		err = findZIMWriter()
	}
	return formats, err
}

var fileName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_. +-]*$`)

// Run exports the documents that have a text, and returns the paths written:
// NAME-html, NAME.epub, NAME.docset with NAME.tgz, and NAME.zim. Each replaces an
// earlier one only when it is whole.
func Run(ctx context.Context, lib *library.Library, docs []string, o Options) (paths []string, err error) {
	o.Formats, err = ParseFormats(strings.Join(o.Formats, ","))
	if err != nil {
		return nil, err
	}
	if !fileName.MatchString(o.Name) {
		return nil, fault.Hint(fault.New(fault.Usage, "%q cannot name a file", o.Name), "name the collection with letters, digits and hyphens")
	}
	c, err := newCollection(ctx, lib, docs, o)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(o.Dir, 0o777); err != nil {
		return nil, fault.Hint(err, "name a folder that you can write to with --out")
	}
	writers := map[string]func(context.Context) ([]string, error){"html": c.writeHTML, "epub": c.writeEPUB, "docset": c.writeDocset, "zim": c.writeZIM}
	for _, format := range o.Formats {
		written, err := writers[format](ctx)
		paths = append(paths, written...)
		if err != nil {
			return paths, fault.Hint(fmt.Errorf("export %s as %s: %w", o.Name, format, err), "%s", fault.HintOf(err))
		}
	}
	return paths, nil
}

// A collection is the documents to export, in order.
type collection struct {
	Options
	lib     *library.Library
	entries []library.Entry
	has     map[string]bool
}

func newCollection(ctx context.Context, lib *library.Library, docs []string, o Options) (*collection, error) {
	c := &collection{Options: o, lib: lib, has: map[string]bool{}}
	var without []string
	for _, doc := range slices.Compact(slices.SortedFunc(slices.Values(docs), ref.CompareDocs)) {
		switch entry, err := lib.Entry(ctx, doc); {
		case err != nil:
			return nil, err
		case entry.Lines == 0:
			without = append(without, doc)
		default:
			c.entries = append(c.entries, entry)
			c.has[doc] = true
		}
	}
	if len(c.entries) == 0 {
		return nil, fault.Hint(fault.New(fault.Failed, "the library has no text for any document of %s", o.Name), "build it with `make CONTENT=all`, or choose another collection")
	}
	if len(without) > 0 {
		progress.From(ctx).Warnf("left out %s without a text, such as %s", progress.Plural(len(without), "document"), without[0])
	}
	c.Title = cmp.Or(o.Title, o.Name)
	c.Description = cmp.Or(o.Description, "Documents of the RFC series")
	return c, nil
}

func (c *collection) path(suffix string) string { return filepath.Join(c.Dir, c.Name+suffix) }

// modified stands for the clock, so that the same library gives the same bytes: it is the month of the newest document.
func (c *collection) modified() time.Time {
	newest := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // a zip file knows no earlier
	for _, e := range c.entries {
		if month, err := time.Parse("2006-01", e.Date[:min(len(e.Date), len("2006-01"))]); err == nil && month.After(newest) {
			newest = month
		}
	}
	return newest
}
