package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// Indexer identifies what this release makes of a set: its Version and its tables.
// A library can be updated only by the indexer that wrote it.
func Indexer() string {
	const digits = 12
	return fmt.Sprintf("%d.%s", Version, objectname.Of([]byte(schema()))[:digits])
}

// IndexerOf returns the Indexer that wrote a library.
func IndexerOf(lib *library.Library) string {
	indexer, _, _ := strings.Cut(lib.Input, " ")
	return indexer
}

func inputOf(sets []set.File) string { return Indexer() + " " + set.Hash(sets) }

// CanUpdate reports whether the library of one set can be updated to another. Another model changes every vector.
func CanUpdate(oldRecords, records []record.Record) bool {
	return modelOf(oldRecords) == modelOf(records)
}

// Needs returns the objects that an update reads from the store, some more than once.
// st need not have those of the old set, but then there may be more.
func Needs(st *store.Store, oldRecords, records []record.Record) ([]objectname.Name, error) {
	b := part.NewBuild(st, records, nil, oldRecords)
	reembedded := b.Differ(vectorsKey)
	corrected := b.Differ(errataKey)
	var names []objectname.Name
	for i := range records {
		doc, objects := records[i].Doc, &records[i].Objects
		needed := record.Objects{Corpus: objects.Corpus, Source: objects.Source}
		if b.Reread[doc] && objects.Segments != "" {
			needed.Text = objects.Text
			needed.Segments = objects.Segments
		}
		if reembedded[doc] {
			needed.Vectors = objects.Vectors
		}
		if corrected[doc] {
			needed.Errata = objects.Errata
		}
		names = append(names, needed.Names()...)
	}
	groups, err := newRegistryGroups(st, oldRecords, records)
	return append(names, groups...), err
}

func newRegistryGroups(st *store.Store, oldRecords, records []record.Record) (names []objectname.Name, err error) {
	groupsOf := func(records []record.Record) ([]record.RegistryGroup, error) {
		seen := map[objectname.Name]bool{"": true}
		for i := range records {
			corpus := records[i].Objects.Corpus
			if !seen[corpus] && !st.Has(corpus) { // reading it would count as damage to the store
				return nil, fmt.Errorf("object %s is not in %s", corpus, st.Dir())
			}
			seen[corpus] = true
		}
		return set.RegistryGroups(st, records)
	}
	held, _ := groupsOf(oldRecords) // if gc has taken the old list, all count as new
	wanted, err := groupsOf(records)
	for _, group := range wanted {
		if !slices.Contains(held, group) {
			names = append(names, group.Object)
		}
	}
	return names, err
}

// Update writes, into the empty file at path, the library that a cold build would make of
// records, which have their relations completed. It takes from st only what Needs lists,
// and all else from old, whose records are oldRecords and which this Indexer wrote.
func Update(ctx context.Context, path string, old *library.Library, oldRecords []record.Record, st *store.Store, records []record.Record) error {
	if err := old.CopyTo(ctx, path); err != nil {
		return err
	}
	if err := write(ctx, path, part.NewBuild(st, records, old, oldRecords), inputOf([]set.File{{Data: set.Encode(records)}})); err != nil {
		return err
	}
	return library.Seal(path, nil)
}

// clearStale readies the copy of the old library for the parts: it deletes the rows
// that are out of date and renumbers the others. It returns what must be written.
func clearStale(ctx context.Context, tx *sql.Tx, b *part.Build, all []part.Part) ([]job, error) {
	if err := readyFullText(tx); err != nil {
		return nil, err
	}
	oldFirstSections, err := library.Column[int](ctx, b.Old, `SELECT first_section FROM documents ORDER BY id`)
	if err != nil {
		return nil, err
	}
	if len(oldFirstSections) != len(b.OldRecords) {
		return nil, b.Old.Damaged(errors.New("its documents are not those of its set"))
	}
	oldFirstSections = append(oldFirstSections, b.Old.Status.Sections+1)
	if err := numberSections(ctx, b, oldFirstSections); err != nil {
		return nil, err
	}
	stale := make([]part.Stale, len(all))
	err = parallel.Each(ctx, len(all), b.Workers, func(ctx context.Context, i int) (err error) {
		if updater, ok := all[i].(part.Updater); ok {
			stale[i], err = updater.Stale(ctx)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	r := renumberer{Build: b, tx: tx, oldFirstSections: oldFirstSections}
	if err := r.run(ctx, stale); err != nil {
		return nil, err
	}

	var jobs []job
	for position := range b.Records {
		doc := b.Records[position].Doc
		j := job{position, make([]part.Part, len(all))}
		hasWork := false
		for i, p := range all {
			if b.Reread[doc] || stale[i].Docs[doc] {
				j.parts[i] = p
				hasWork = true
			}
		}
		if hasWork {
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

// numberSections fills in b.FirstSections.
func numberSections(ctx context.Context, b *part.Build, oldFirstSections []int) error {
	counts := make([]int, len(b.Records))
	err := parallel.Each(ctx, len(counts), b.Workers, func(ctx context.Context, i int) error {
		rec := &b.Records[i]
		if !b.Reread[rec.Doc] {
			old, _ := b.OldPosition(rec.Doc)
			counts[i] = oldFirstSections[old+1] - oldFirstSections[old]
			return nil
		}
		d, err := b.Load(ctx, rec)
		if err != nil {
			return fmt.Errorf("%s: %w", rec.Doc, err)
		}
		counts[i] = sectionCount(d)
		return nil
	})
	b.FirstSections = []int{1}
	for i, count := range counts {
		b.FirstSections = append(b.FirstSections, b.FirstSections[i]+count)
	}
	return err
}
