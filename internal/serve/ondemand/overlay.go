package ondemand

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"rfcpipe/internal/library"
)

// An overlay is a folder of small libraries, its layers. Each addition of a document
// gets a serial number, and the layer FIRST-LAST.db holds the documents of those additions.
//
// An addition writes one new layer, which takes in the last layers for as long as
// they are no larger than itself. So n documents lie in about log n layers, and each is
// indexed about log n times. No file is ever replaced, which Windows forbids while it is open.
type overlay struct{ dir string }

type layer struct {
	path        string
	first, last int
}

func (l layer) additions() int { return l.last - l.first + 1 }

const (
	layerName = "%d-%d.db"
	// smallLayer is the size below which a layer is always taken in, since each one costs every search a little.
	smallLayer = 8
	// keptWhenCovered is how long a layer outlives the one that took it in, for the calls that still read it.
	keptWhenCovered = 10 * time.Minute
)

// layers returns, oldest first, those that are in use and those that another covers.
func (o overlay) layers() (live, covered []layer) {
	var all []layer
	single := o.dir + ".db" // the whole overlay of release 0.1.0
	if _, err := os.Stat(single); err == nil {
		all = append(all, layer{path: single})
	}
	entries, _ := os.ReadDir(o.dir) // most often there is none
	for _, entry := range entries {
		l := layer{path: filepath.Join(o.dir, entry.Name())}
		_, err := fmt.Sscanf(entry.Name(), layerName, &l.first, &l.last)
		if err == nil && entry.Name() == fmt.Sprintf(layerName, l.first, l.last) {
			all = append(all, l)
		}
	}
	slices.SortFunc(all, func(a, b layer) int { return cmp.Or(a.first-b.first, b.last-a.last) })
	for _, l := range all {
		if len(live) > 0 && l.last <= live[len(live)-1].last {
			covered = append(covered, l)
		} else {
			live = append(live, l)
		}
	}
	return live, covered
}

// A plan is the next addition.
type plan struct {
	path string          // of the new layer
	kept map[string]bool // the documents of the layers that stay
	held map[string]bool // those of all sound layers
}

// plan also takes in the first layer that is damaged or of another model, and all after it.
func (o overlay) plan(ctx context.Context, model string) plan {
	live, _ := o.layers()
	next := layer{first: 1, last: 1}
	if len(live) > 0 {
		next.last = live[len(live)-1].last + 1
		next.first = next.last
	}
	var contents [][]library.Entry // of the layers before the first unsound one
	for _, l := range live {
		entries, isSound := l.read(ctx, model)
		if !isSound {
			next.first = l.first
			break
		}
		contents = append(contents, entries)
	}
	p := plan{kept: map[string]bool{}, held: map[string]bool{}}
	stays := false
	for i, entries := range slices.Backward(contents) {
		stays = stays || live[i].additions() >= smallLayer && live[i].additions() > next.additions()
		if !stays {
			next.first = live[i].first
		}
		for _, e := range entries {
			p.held[e.Doc] = true
			p.kept[e.Doc] = stays
		}
	}
	p.path = filepath.Join(o.dir, fmt.Sprintf(layerName, next.first, next.last))
	return p
}

func (l layer) read(ctx context.Context, model string) (entries []library.Entry, isSound bool) {
	lib, err := library.Open(ctx, l.path)
	if err != nil {
		return nil, false
	}
	defer lib.Close()
	entries, err = lib.Entries(ctx)
	return entries, err == nil && lib.Status.Model == model
}

// tidy removes the layers that have been covered for long enough. One that is still open on Windows waits for the next time.
func (o overlay) tidy() {
	live, covered := o.layers()
	all := slices.Concat(live, covered)
	for _, l := range covered {
		longCovered := slices.ContainsFunc(all, func(other layer) bool {
			covers := other != l && other.first <= l.first && other.last >= l.last
			return covers && other.age() > keptWhenCovered
		})
		if longCovered {
			_ = os.Remove(l.path)
			_ = os.Remove(filepath.Join(filepath.Dir(l.path), "."+filepath.Base(l.path)+".lock"))
		}
	}
}

// age is 0 for a layer that is gone.
func (l layer) age() time.Duration {
	info, err := os.Stat(l.path)
	if err != nil {
		return 0
	}
	return time.Since(info.ModTime())
}
