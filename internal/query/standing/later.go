package standing

import (
	"context"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// WereCompared reports whether the build had the texts of all the documents.
func WereCompared(ctx context.Context, v *shelf.View, docs []string) bool {
	return !slices.ContainsFunc(docs, func(doc string) bool {
		entry, err := v.Main.Entry(ctx, doc)
		return err != nil || entry.Lines == 0
	})
}

// LaterDocuments returns the document named by to, or else those that stand for old today.
func LaterDocuments(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) (later []*document.Document, err error) {
	docs, err := laterIDs(ctx, v, old, to)
	if err != nil {
		return nil, err
	}
	for _, doc := range docs {
		d, err := v.Document(ctx, doc)
		if err != nil {
			return nil, err
		}
		later = append(later, d)
	}
	return later, nil
}

func laterIDs(ctx context.Context, v *shelf.View, old shelf.Passage, to ref.Ref) ([]string, error) {
	doc := old.Record.Doc
	switch {
	case to.Doc != "":
		to, err := v.Identify(ctx, to)
		if err == nil && to.Doc == doc {
			err = fault.Hint(fault.New(fault.Usage, "both refs are of %s", doc), "name another document, or a section in each ref")
		}
		return []string{to.Doc}, err
	case len(old.Record.ObsoletedBy) > 0:
		if current, err := v.Main.CurrentDocs(ctx, doc); len(current) > 0 || err != nil {
			return current, err
		}
		return slices.DeleteFunc(slices.Clone(old.Record.ObsoletedBy), func(later string) bool { return later == doc }), nil // the catalog has a cycle
	case ref.IsDraft(doc):
		if published, err := v.Main.Published(ctx, doc); published != "" || err != nil {
			return []string{published}, err
		}
	}
	hint := "give a second ref to compare it with"
	if len(old.Record.UpdatedBy) > 0 {
		hint += "; current lists what its updates change"
	}
	return nil, fault.Hint(fault.New(fault.Usage, "%s has no successor, as nothing obsoletes %s", old.Ref, doc), "%s", hint)
}
