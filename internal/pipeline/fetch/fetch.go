// Package fetch is the first stage: it reads a source's catalog, stores the files
// of the chosen documents, and describes each in a line of a set.
//
// The same corpus gives the same logical records from every kind of source. What a
// run remembers (see journal) only saves work, or stands in for a file that has
// become unreadable.
package fetch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Version rises whenever the same source would give another set.
const Version = 2

// A run is the state of one Run.
type run struct {
	Options
	st       *store.Store
	log      *progress.Log
	source   source
	journal  *journal
	previous func() map[string]record.Record
	files    map[string]record.Record // the local files, by document
	demanded []string                 // see readDemanded
	sources  sync.Map                 // what published has found, by name
	single   bool                     // one document is wanted, and no catalog
	share    share                    // the RFCs that a site is asked about again
	tally    *tally

	registries []record.RegistryGroup // see fetchRegistries
}

// Run writes the set of the chosen documents, or nothing if it fails. It returns
// at once when the output file was made from the same files and options.
func Run(ctx context.Context, st *store.Store, opt Options) error {
	r := newRun(ctx, st, opt)
	if err := r.repairStore(ctx); err != nil {
		return err
	}
	if err := r.readFiles(); err != nil {
		return err
	}
	drafts, err := r.openDrafts(ctx)
	if err != nil {
		return err
	}
	defer drafts.close()
	if err := r.fetchRegistries(ctx); err != nil {
		return err
	}
	if opt.filesOnly() {
		records, err := drafts.addTo(ctx, nil)
		if err != nil {
			return err
		}
		return r.finish(ctx, records, nil)
	}
	if r.Content != All {
		r.demanded = readDemanded()
	}
	feeds, err := r.connect(ctx)
	if err != nil {
		return err
	}
	defer r.source.close()
	defer r.journal.close()
	r.share = r.dueShare()
	key := r.keyOf(drafts.fingerprint(), fmt.Sprint(r.registries))
	if r.isUpToDate(key) {
		r.share.finish()
		r.log.Printf("%s is up to date", opt.Output)
		return nil
	}
	records, err := r.describe(ctx, feeds)
	if err != nil {
		return err
	}
	if err := r.fetchBodies(ctx, records); err != nil {
		return err
	}
	r.share.finish()
	records, err = drafts.addTo(ctx, records)
	if err != nil {
		return err
	}
	return r.finish(ctx, records, key)
}

// keyOf returns what names this run as far as it has got, or nil if its set cannot
// be reused. others identify what is read besides the source.
func (r *run) keyOf(others ...string) func() store.Key {
	if set.IsStdout(r.Output) || r.movesUnseen() {
		return nil
	}
	inputs := fmt.Sprint(r.source.describe(), r.Docs, r.From, r.To, r.Content, r.demanded, r.source.fingerprint(), others)
	return func() store.Key { return store.NewKey("fetch", Version, inputs, r.journal.hash()) }
}

func (r *run) isUpToDate(key func() store.Key) bool {
	hasOtherWork := r.Revalidate || !r.share.isEmpty() || r.PlainDir != ""
	return key != nil && !hasOtherWork && r.st.Stamped(key(), r.Output)
}

func newRun(ctx context.Context, st *store.Store, opt Options) *run {
	r := &run{Options: opt.withDefaults(), st: st, log: progress.From(ctx)}
	r.tally = &tally{log: r.log}
	r.previous = sync.OnceValue(r.readPrevious)
	return r
}

// repairStore looks at every object once a stage has met a damaged one, so that one more pass mends all.
func (r *run) repairStore(ctx context.Context) error {
	if !r.st.Suspect() {
		return nil
	}
	r.log.Printf("an object was missing or damaged; checking the whole store")
	return r.st.Scrub(ctx, func(name objectname.Name) { r.log.Warnf("object %s is damaged; making it again", name) })
}

// finish adds the local files and publishes the set. If key is not nil, it names this run.
func (r *run) finish(ctx context.Context, records []record.Record, key func() store.Key) error {
	isUnknown := func(rec record.Record) bool { return rec.Title == "" && rec.Date == "" }
	records = slices.DeleteFunc(r.addFiles(records), isUnknown)
	if r.source == nil { // local files have no catalog, and so no Corpus yet
		if err := r.addCorpus(records, record.Corpus{}); err != nil {
			return err
		}
	}
	summary := r.tally.summary(len(records))
	if err := r.judge(records, summary); err != nil {
		return err
	}
	if err := r.writePlainFiles(ctx, records); err != nil {
		return err
	}
	r.log.Printf("%s", summary)
	data := set.Encode(records)
	if err := stage.Publish(r.st, r.Output, nil, data, stage.Work{Stage: "fetch", Summary: summary}); err != nil {
		return err
	}
	if key == nil || len(summary.Unreadable) > 0 { // those are tried again by each run
		return nil
	}
	return r.st.Stamp(key(), data)
}

// judge returns the error that the unreadable documents amount to, if any.
func (r *run) judge(records []record.Record, summary stage.Summary) error {
	if len(summary.Unreadable) == 0 {
		return nil
	}
	first := r.tally.problems[summary.Unreadable[0]]
	hasText := slices.ContainsFunc(records, func(rec record.Record) bool { return rec.Objects.Text != "" })
	switch {
	case len(records) == 0 || !hasText && r.Content != None:
		return fault.Hint(fmt.Errorf("no document could be read: %w", first), "%s", cmp.Or(fault.HintOf(first), "mend that file, or name another source"))
	case r.Strict:
		return fault.Hint(fmt.Errorf("%s could not be read, starting with %s: %w", progress.Plural(len(summary.Unreadable), "document"), summary.Unreadable[0], first),
			"without --strict the rest is built")
	}
	return nil
}

// maxWarnings is how many unreadable documents get a warning each. The summary counts all.
const maxWarnings = 10

// A tally counts a run's work. It is safe for concurrent use.
type tally struct {
	mu            sync.Mutex
	log           *progress.Log
	done, skipped int
	problems      map[string]error // by document
}

func (t *tally) count(outcome stage.Outcome) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch outcome {
	case stage.Done:
		t.done++
	case stage.Skipped:
		t.skipped++
	}
}

// unreadable notes a fault that costs only one document, and what was done about it.
func (t *tally) unreadable(doc string, err error, remedy string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.problems == nil {
		t.problems = map[string]error{}
	}
	if t.problems[doc] == nil {
		t.problems[doc] = err
	}
	if len(t.problems) <= maxWarnings {
		t.log.Warnf("%s: %v; %s", doc, err, remedy)
	}
}

func (t *tally) summary(documents int) stage.Summary {
	return stage.Summary{Documents: documents, Done: t.done, Skipped: t.skipped, Unreadable: slices.SortedFunc(maps.Keys(t.problems), ref.CompareDocs)}
}
