package index

import (
	"context"
	"encoding/json"
	"errors"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/record"
)

// distinct reads the objects that the lines name in one field: several, where sets of different fetches were merged.
func distinct[T record.Corpus | record.Source](b *part.Build, field func(record.Objects) objectname.Name) ([]T, error) {
	values := []T{}
	seen := map[objectname.Name]bool{"": true}
	for i := range b.Records {
		name := field(b.Records[i].Objects)
		if seen[name] {
			continue
		}
		value, err := set.GetJSON[T](b.Store, name)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
		seen[name] = true
	}
	return values, nil
}

// prepareCorpus writes subjects, not_issued and the members of the series, which are small, whole in every build.
func prepareCorpus(_ context.Context, b *part.Build) (part.Write, error) {
	sources, err := distinct[record.Source](b, func(o record.Objects) objectname.Name { return o.Source })
	if err != nil {
		return nil, err
	}
	corpora, err := distinct[record.Corpus](b, func(o record.Objects) objectname.Name { return o.Corpus })
	return func(w *part.Writer) error {
		if err := errors.Join(w.Exec(`DELETE FROM not_issued`), w.Exec(`DELETE FROM subjects`)); err != nil {
			return err
		}
		for _, corpus := range corpora {
			if err := writeCorpus(w, corpus); err != nil {
				return err
			}
		}
		if err := writeMembers(w, corpora); err != nil {
			return err
		}
		b.Status.Sources = sources
		return w.Scan(`SELECT count(*) FROM subjects`, &b.Status.Subjects)
	}, err
}

func writeCorpus(w *part.Writer, corpus record.Corpus) error {
	for _, number := range corpus.NotIssued {
		if err := w.Exec(`INSERT OR IGNORE INTO not_issued VALUES (?)`, number); err != nil {
			return err
		}
	}
	for _, s := range corpus.Subjects {
		if err := w.Exec(`INSERT OR REPLACE INTO subjects VALUES (?, ?, ?, ?, ?)`, s.Slug, s.Name, s.Parent, s.Kind, s.Description); err != nil {
			return err
		}
	}
	return nil
}

func writeMembers(w *part.Writer, corpora []record.Corpus) error {
	var members []record.Member
	for _, corpus := range corpora {
		members = append(members, corpus.Members...)
	}
	if len(members) == 0 {
		return w.Exec(`DELETE FROM meta WHERE key = 'members'`)
	}
	data, err := json.Marshal(members)
	if err != nil {
		return err
	}
	return w.Exec(`INSERT OR REPLACE INTO meta VALUES ('members', ?)`, string(data))
}
