package library

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"rfcpipe/internal/rfc/document"
)

// cacheSize bounds the bytes of documents that a library keeps unpacked.
const cacheSize = 40 << 20

// A cache holds the documents read last, some with their structure alone.
type cache struct {
	mu    sync.Mutex
	items *simplelru.LRU[string, *document.Document]
	size  int
}

func newCache() *cache {
	c := &cache{}
	c.items, _ = simplelru.NewLRU(math.MaxInt32, func(_ string, d *document.Document) { c.size -= sizeOf(d) }) // fails only for a count below 1
	return c
}

// sizeOf estimates the bytes of heap that d holds.
func sizeOf(d *document.Document) int {
	return 64*len(d.Lines) + 160*len(d.Sections) + 112*len(d.Blocks) + 96*len(d.Citations) + 32*len(d.Chunks)
}

func (c *cache) get(doc string) (d *document.Document, whole bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d, _ = c.items.Get(doc)
	return d, d != nil && d.Lines != nil
}

func (c *cache) add(d *document.Document) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.items.Remove(d.ID)
	c.items.Add(d.ID, d)
	for c.size += sizeOf(d); c.size > cacheSize && c.items.Len() > 1; {
		c.items.RemoveOldest()
	}
}
