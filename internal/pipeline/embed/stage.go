// Package embed is the stage that gives each chunk a vector.
package embed

import (
	"context"
	"sync"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// Version is raised whenever the same segments and model would give another object.
const Version = 1

// Stage returns the stage that adds the vectors and model objects to each line
// that has segments. With a nil model, it takes them away.
func Stage(st *store.Store, model *model2vec.Model) stage.Stage {
	e := &embedder{store: st, model: model}
	if model != nil {
		object := model.Encode()
		e.modelName = objectname.Of(object)
		e.storeModel = sync.OnceValue(func() error {
			if st.Has(e.modelName) { // Get would count a first run's lack as damage
				if _, err := st.Get(e.modelName); err == nil {
					return nil
				}
			}
			_, err := st.Put(object)
			return err
		})
	}
	return stage.Stage{Name: "embed", Version: Version, Options: string(e.modelName), Work: e.work}
}

type embedder struct {
	store      *store.Store
	model      *model2vec.Model
	modelName  objectname.Name
	storeModel func() error
}

func (e *embedder) work(ctx context.Context, rec *record.Record) (stage.Outcome, error) {
	objects := &rec.Objects
	objects.Vectors, objects.Model = "", ""
	if err := segment.Require(rec); err != nil || e.model == nil || objects.Segments == "" {
		return stage.Nothing, err
	}
	if err := e.storeModel(); err != nil {
		return stage.Nothing, err
	}
	key, latest := Keys(rec, e.modelName)
	name, outcome, err := stage.Cached(ctx, e.store, key, func() ([]byte, error) {
		d, err := segment.LoadChunks(e.store, rec)
		if err != nil {
			return nil, err
		}
		return Encode(Chunks(e.model, d, e.earlier(latest)))
	})
	if err == nil && outcome == stage.Done {
		err = e.store.Record(latest, name)
	}
	if err == nil {
		objects.Vectors, objects.Model = name, e.modelName
	}
	return outcome, err
}

// Keys returns the key of the work on a line that has segments, and the one that leads to the document's last vectors.
func Keys(rec *record.Record, model objectname.Name) (work, latest store.Key) {
	return store.NewKey("embed", Version, string(model), string(rec.Objects.Text), string(rec.Objects.Segments)),
		store.NewKey("embed-latest", Version, string(model), rec.Doc)
}

// earlier returns the vectors last made for a document, if the store still has them.
func (e *embedder) earlier(latest store.Key) []Vector {
	name, ok, _ := e.store.Lookup(latest) // a loss only costs the time to embed again
	if !ok {
		return nil
	}
	vectors, _ := Load(e.store, name)
	return vectors
}

// Chunks returns a vector for each chunk of d, taking from earlier, which must
// be of the same model, those whose embedded text has not changed.
func Chunks(model *model2vec.Model, d *document.Document, earlier []Vector) []Vector {
	known := make(map[uint64][]byte, len(earlier))
	for _, v := range earlier {
		known[v.Input] = v.Values
	}
	vectors := make([]Vector, len(d.Chunks))
	for i, chunk := range d.Chunks {
		// The section's title says what a chunk is about. The document's is metadata, and stays out.
		text := d.Sections[chunk.Section].Title + "\n" + d.Text(chunk.Span)
		v := Vector{ID: segment.ChunkID(chunk), Input: xxhash.Sum64String(text)}
		v.Values = known[v.Input]
		if v.Values == nil {
			v.Values, _ = model2vec.Quantize(model.Embed(text))
		}
		vectors[i] = v
	}
	return vectors
}
