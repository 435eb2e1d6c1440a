//go:build !js

package pack

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/vectors"
	"rfcpipe/internal/model/model2vec"
	"rfcpipe/internal/pipeline/embed"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// subset builds in dir a library of some of lib's lines. It makes their objects
// again from lib, since one who pulled a library has no store.
func subset(ctx context.Context, lib *library.Library, records []record.Record, dir string, opt Options) (*library.Library, error) {
	st, err := store.Open(ctx, filepath.Join(dir, "store"))
	if err != nil {
		return nil, err
	}
	defer st.Close()
	records = slices.Clone(records)
	if err := restoreShared(ctx, lib, st, records); err != nil {
		return nil, err
	}
	err = parallel.Each(ctx, len(records), opt.Workers, func(ctx context.Context, i int) error { return restore(ctx, lib, st, &records[i]) })
	if err != nil {
		return nil, err
	}
	var model *model2vec.Model
	if !opt.KeywordOnly {
		model, err = vectors.Model(ctx, lib)
		if err != nil {
			return nil, err
		}
	}
	if _, err := embed.Stage(st, model).Apply(ctx, records, stage.Options{Workers: opt.Workers, Strict: true}); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, libraryPath)
	if _, _, err := index.Run(ctx, st, []set.File{{Name: "the collection", Data: set.Encode(records)}}, index.Options{Path: path, Workers: opt.Workers}); err != nil {
		return nil, err
	}
	return library.Open(ctx, path)
}

// restoreShared stores what belongs to the whole corpus.
func restoreShared(ctx context.Context, lib *library.Library, st *store.Store, records []record.Record) (err error) {
	for _, source := range lib.Status.Sources {
		if _, err := set.PutJSON(st, source); err != nil {
			return err
		}
	}
	var corpus record.Corpus
	corpus.Subjects, err = lib.Subjects(ctx)
	if err != nil {
		return err
	}
	corpus.NotIssued, err = library.Column[int](ctx, lib, `SELECT number FROM not_issued ORDER BY number`)
	if err != nil {
		return err
	}
	corpus.Members, err = membersLeftOut(ctx, lib, records)
	if err != nil {
		return err
	}
	name, err := set.PutJSON(st, corpus)
	for i := range records {
		if records[i].Objects.Corpus != "" {
			records[i].Objects.Corpus = name
		}
	}
	return err
}

// membersLeftOut returns the RFCs of each BCP, STD and FYI that are not among the records.
func membersLeftOut(ctx context.Context, lib *library.Library, records []record.Record) ([]record.Member, error) {
	packed := map[string]bool{}
	for _, rec := range records {
		packed[rec.Doc] = true
	}
	all, err := lib.AllMembers(ctx)
	return slices.DeleteFunc(slices.Clone(all), func(m record.Member) bool { return packed[m.Doc] }), err
}

// restore stores one document's errata, text and segments.
func restore(ctx context.Context, lib *library.Library, st *store.Store, rec *record.Record) error {
	if err := restoreErrata(ctx, lib, st, rec); err != nil || rec.Objects.Segments == "" {
		return err
	}
	text, err := unaltered(ctx, lib, rec)
	if err != nil {
		return err
	}
	if _, err := st.PutCompressed(text); err != nil {
		return err
	}
	d, err := lib.Document(ctx, rec.Doc)
	if err != nil {
		return err
	}
	segments, err := segment.Encode(&d.Structure)
	if err != nil {
		return fmt.Errorf("%s: %w", rec.Doc, err)
	}
	rec.Objects.Segments, err = st.Put(segments)
	return err
}

func restoreErrata(ctx context.Context, lib *library.Library, st *store.Store, rec *record.Record) error {
	placed, err := lib.Errata(ctx, rec.Doc)
	rec.Objects.Errata = ""
	if err != nil || len(placed) == 0 {
		return err
	}
	errata := make([]record.Erratum, len(placed))
	for i, e := range placed {
		errata[i] = e.Erratum
	}
	rec.Objects.Errata, err = set.PutJSON(st, errata)
	return err
}
