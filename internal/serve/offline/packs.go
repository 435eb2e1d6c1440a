// Package offline lets the reader read several packs as one. It is the part of
// the offline app that needs no browser.
package offline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
)

// Packs is the libraries of the installed packs. Its zero value has none.
// Calls take turns, since a browser gives the engine one thread.
type Packs struct {
	mu     sync.Mutex
	open   map[string]*library.Library // by path
	broken []string
}

// A Pack is an installed pack. The file at its path never changes: a new version has a new path.
type Pack struct {
	Title string `json:"title"`
	Path  string `json:"path"` // of its library
}

// Set makes these the packs. One that cannot be opened is left out, and named by Broken.
func (p *Packs) Set(ctx context.Context, packs []Pack) {
	p.mu.Lock()
	defer p.mu.Unlock()
	earlier := p.open
	p.open = map[string]*library.Library{}
	p.broken = nil
	for _, pack := range packs {
		if lib := earlier[pack.Path]; lib != nil {
			p.open[pack.Path] = lib
			delete(earlier, pack.Path)
			continue
		}
		lib, err := library.Open(ctx, pack.Path)
		if err != nil {
			p.broken = append(p.broken, pack.Title)
			continue
		}
		p.open[pack.Path] = lib
	}
	for _, lib := range earlier {
		_ = lib.Close() // read-only: nothing can be lost
	}
}

// Broken returns the titles of the packs that could not be opened.
func (p *Packs) Broken() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.broken
}

// Use calls use with a view of all the packs. The largest comes first, and so serves
// a document that several hold: it knows the most citations of it, and the most updates.
func (p *Packs) Use(_ context.Context, use func(*shelf.View) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.open) == 0 {
		return fault.New(fault.Unavailable, "no pack that can be read is installed")
	}
	libraries := slices.SortedFunc(maps.Values(p.open), func(a, b *library.Library) int {
		return cmp.Or(cmp.Compare(b.Status.Documents, a.Status.Documents), cmp.Compare(a.Path(), b.Path()))
	})
	return use(&shelf.View{Main: libraries[0], Beside: libraries[1:]})
}
