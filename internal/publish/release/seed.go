package release

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// The seed of a store is a tar file laid out as a store is, with no object compressed:
// objects/ab/NAME for all that the set names, then keys/ab/KEY for the work that made them.
const (
	objectsFolder = "objects"
	keysFolder    = "keys"
	maxObjectSize = 1 << 30
)

func memberPath(folder, hash string) string { return path.Join(folder, hash[:2], hash) }

// objectsOf returns the objects that lines name, each once, in the order of the lines.
func objectsOf(records []record.Record) []objectname.Name {
	var names []objectname.Name
	seen := map[objectname.Name]bool{}
	for _, rec := range records {
		for _, name := range rec.Objects.Names() {
			if !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

func holdsAll(st *store.Store, records []record.Record) bool {
	return holdsEach(st, objectsOf(records))
}

func holdsEach(st *store.Store, names []objectname.Name) bool {
	return !slices.ContainsFunc(names, func(name objectname.Name) bool { return !st.Has(name) })
}

// keysOf returns the keys of the work that made the lines' objects. They follow from
// the lines, not from all else that the store has seen. The store only vouches
// that this release of each stage did the work.
func keysOf(st *store.Store, records []record.Record) map[store.Key]objectname.Name {
	keys := map[store.Key]objectname.Name{}
	for i := range records {
		objects := records[i].Objects
		if key := segment.Key(&records[i]); st.Produced(key, objects.Segments) {
			keys[key] = objects.Segments
		}
		if key, latest := embed.Keys(&records[i], objects.Model); st.Produced(key, objects.Vectors) {
			keys[key], keys[latest] = objects.Vectors, objects.Vectors
		}
	}
	return keys
}

func addMember(archive *tar.Writer, name string, data []byte) error {
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data)), Format: tar.FormatUSTAR}); err != nil {
		return err
	}
	_, err := archive.Write(data)
	return err
}

func addObject(ctx context.Context, archive *tar.Writer, st *store.Store, name objectname.Name) error {
	data, err := st.Get(name)
	if err != nil {
		return err
	}
	return errors.Join(addMember(archive, memberPath(objectsFolder, string(name)), data), ctx.Err())
}

func writeSeed(ctx context.Context, w io.Writer, st *store.Store, records []record.Record) error {
	archive := tar.NewWriter(w)
	names := objectsOf(records)
	meter := progress.From(ctx).Count("archiving objects", len(names))
	defer meter.Close()
	for _, name := range names {
		if err := addObject(ctx, archive, st, name); err != nil {
			return err
		}
		meter.Add(1)
	}
	keys := keysOf(st, records)
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if err := addMember(archive, memberPath(keysFolder, string(key)), []byte(keys[key])); err != nil {
			return err
		}
	}
	return archive.Close()
}

// A putter is lent an object, and told whether a stage made it or it was fetched.
type putter func(data []byte, isOutput bool) error

// contents is what has been read of an archive. No path in that is ever used as a path.
type contents struct {
	// isOutput has each object that the set names, and says whether a stage made it.
	isOutput map[objectname.Name]bool
	found    map[objectname.Name]bool
	keys     map[store.Key]objectname.Name
}

// readArchive hands put each object of the archive, checked against its name, and returns the keys.
func readArchive(r io.Reader, records []record.Record, put putter) (map[store.Key]objectname.Name, error) {
	s := contents{map[objectname.Name]bool{}, map[objectname.Name]bool{}, map[store.Key]objectname.Name{}}
	for _, rec := range records {
		o := rec.Objects
		for _, name := range o.Names() {
			s.isOutput[name] = name == o.Segments || name == o.Vectors || name == o.Model
		}
	}
	var data bytes.Buffer
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && len(s.found) < len(s.isOutput):
			return nil, fmt.Errorf("it lacks %s of the set", progress.Plural(len(s.isOutput)-len(s.found), "object"))
		case errors.Is(err, io.EOF):
			return s.keys, nil
		case err != nil:
			return nil, err
		case !isStorePath(header.Name) || header.Typeflag != tar.TypeReg || header.Size > maxObjectSize:
			return nil, fmt.Errorf("%.100q is neither an object nor a key, or its path leaves the store's folder", header.Name)
		}
		data.Reset()
		_, err = data.ReadFrom(archive)
		if err == nil {
			err = s.take(header.Name, data.Bytes(), put)
		}
		if err != nil {
			return nil, err
		}
	}
}

func isStorePath(name string) bool {
	hash := path.Base(name)
	return objectname.Name(hash).Valid() && (name == memberPath(objectsFolder, hash) || name == memberPath(keysFolder, hash))
}

func (s contents) take(member string, data []byte, put putter) error {
	hash := path.Base(member)
	if member == memberPath(keysFolder, hash) {
		s.keys[store.Key(hash)] = objectname.Name(data)
		if !s.isOutput[objectname.Name(data)] {
			return fmt.Errorf("%s leads to no object of the set", member)
		}
		return nil
	}
	name := objectname.Name(hash)
	isOutput, named := s.isOutput[name]
	if !named || objectname.Of(data) != name {
		return fmt.Errorf("%s does not match its name, or is no object of the set", member)
	}
	s.found[name] = true
	return put(data, isOutput)
}

// readSeed checks the release's set and its archive, handing put each object. It returns the set and the keys.
func (p puller) readSeed(ctx context.Context, put putter) (encodedSet []byte, keys map[store.Key]objectname.Name, err error) {
	var data bytes.Buffer
	if err := p.read(ctx, setRole, copyTo(&data)); err != nil {
		return nil, nil, err
	}
	records, err := set.Parse(set.File{Name: p.Files[setRole].Name, Data: data.Bytes()})
	if err != nil {
		return nil, nil, err
	}
	err = p.read(ctx, storeRole, func(r io.Reader) (err error) {
		keys, err = readArchive(r, records, put)
		return err
	})
	return data.Bytes(), keys, err
}
