package fetch

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// draftListFile lies among the drafts in the IETF's rsync module.
const draftListFile = "all_id2.txt"

// A draftRun is the part of a run that reads Options.Drafts. It has a source
// and a journal of its own. A nil one has no drafts.
type draftRun struct {
	*run
	folder *folder
}

func (r *run) openDrafts(ctx context.Context) (*draftRun, error) {
	if r.Drafts == "" {
		return nil, nil
	}
	f, err := r.openDraftFolder(ctx)
	if err != nil {
		return nil, err
	}
	f.source.Kind = record.DraftsKind
	d := &run{Options: r.Options, st: r.st, log: r.log, source: f, previous: r.previous, files: r.files, tally: r.tally}
	d.Content = All // only its text describes a draft
	d.journal = openDraftJournal(r.st, f.source)
	return &draftRun{d, f}, nil
}

// openDraftJournal is apart from the journal of the RFCs, which may come from the same folder.
func openDraftJournal(st *store.Store, from record.Source) *journal {
	return openJournal(st, record.Source{Location: "drafts in " + from.Location})
}

func (r *run) openDraftFolder(ctx context.Context) (*folder, error) {
	const hint = "give --drafts a folder, or rsync://rsync.ietf.org/internet-drafts"
	if isRsync(r.Drafts) {
		m, err := r.openModule(ctx, r.Drafts)
		if err != nil {
			return nil, err
		}
		f, err := m.sync(ctx, []string{"draft-*.txt", draftListFile})
		if err != nil {
			m.release()
		}
		return f, err
	}
	if scheme := schemeOf(r.Drafts); scheme != "" && scheme != "file" {
		return nil, fault.Hint(fault.New(fault.Usage, "cannot list drafts by %s", scheme), hint)
	}
	f, err := r.openFolder(r.Drafts)
	return f, fault.Hint(err, hint)
}

func (d *draftRun) close() {
	if d != nil {
		d.journal.close()
		d.source.close()
	}
}

// fingerprint changes with any draft, and with the list of them.
func (d *draftRun) fingerprint() string {
	if d == nil {
		return ""
	}
	return d.folder.source.Location + " " + d.folder.fingerprint()
}

// addTo returns records with the latest revision of each active draft added.
func (d *draftRun) addTo(ctx context.Context, records []record.Record) ([]record.Record, error) {
	if d == nil {
		return records, nil
	}
	drafts, err := d.describeAll(ctx)
	if err != nil {
		return nil, err
	}
	if len(drafts) == 0 {
		d.log.Warnf("%s holds no active draft; its files must be named like draft-name-00.txt", d.folder.source.Location)
	}
	chosen := map[string]bool{}
	for i := range records {
		chosen[records[i].Doc] = true
	}
	drafts = slices.DeleteFunc(drafts, func(draft record.Record) bool { return chosen[draft.Doc] })
	source, err := set.PutJSON(d.st, d.source.describe())
	if err != nil {
		return nil, err
	}
	for i := range drafts {
		drafts[i].Objects.Source = source
		if len(records) > 0 {
			drafts[i].Objects.Corpus = records[0].Objects.Corpus
		}
	}
	if err := d.fetchBodies(ctx, drafts); err != nil {
		return nil, err
	}
	return append(records, drafts...), nil
}

func (d *draftRun) describeAll(ctx context.Context) ([]record.Record, error) {
	list := d.readList(ctx)
	revisions := map[string][]string{} // by name
	for file := range d.folder.paths {
		if doc := docOf(file); ref.IsDraft(doc) {
			name, _ := ref.SplitDraft(doc)
			revisions[name] = append(revisions[name], doc)
		}
	}
	names := slices.Sorted(maps.Keys(revisions))
	drafts := make([]record.Record, len(names))
	err := parallel.Each(ctx, len(names), 0, func(_ context.Context, i int) error {
		drafts[i] = d.describeLatest(revisions[names[i]], list)
		return nil
	})
	return slices.DeleteFunc(drafts, func(draft record.Record) bool { return draft.Doc == "" }), err
}

// describeLatest returns the record of the newest revision that can be read, or none if the draft has ended.
func (d *draftRun) describeLatest(revisions []string, list catalog.DraftList) record.Record {
	slices.SortFunc(revisions, func(a, b string) int { return strings.Compare(b, a) })
	for _, doc := range revisions {
		if list.Ended(doc) {
			break
		}
		m, problem := d.titlePage(d.folder, doc)
		if m.Title != "" {
			return newRecord(doc, list.Amend(doc, m))
		}
		d.tally.unreadable(doc, problem, "leaving it out")
	}
	return record.Record{}
}

// readList returns nil if the folder has no list of drafts.
func (d *draftRun) readList(ctx context.Context) catalog.DraftList {
	f := &feed[catalog.DraftList]{file: draftListFile, from: d.source, journal: d.journal, parse: catalog.ParseDraftList}
	f.poll(ctx)
	if errors.Is(f.err, upstream.ErrNotFound) {
		return nil
	}
	d.warnOfFeed("list of drafts", f.err, f.hadCopy())
	list, _ := f.value(ctx)
	return list
}
