// Package stage runs per-document work over a set: in parallel, skipping what
// is already done, and publishing the new set last.
package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// An Outcome says what a stage did for one document.
type Outcome int

// The outcomes.
const (
	Nothing Outcome = iota // the document has no input for this stage
	Skipped                // the store held the result
	Done
)

// A Stage adds objects to each line of a set.
type Stage struct {
	Name    string // "segment"
	Version int    // raise it whenever the same input would give another object
	Options string // all else that the output depends on
	// Work edits one line. It is called concurrently. An error wrapped by
	// Unreadable costs only that document; any other ends the run.
	Work func(ctx context.Context, rec *record.Record) (Outcome, error)
}

// Options are the settings that every stage takes.
type Options struct {
	Inputs  []string // set files; none is standard input
	Output  string   // "" is standard output
	Workers int      // 0 is one per processor
	Strict  bool     // an unreadable document fails the run
}

// A Summary counts the work of one run.
type Summary struct {
	Documents  int      `json:"documents"`
	Done       int      `json:"done"`
	Skipped    int      `json:"skipped"`
	Unreadable []string `json:"unreadable,omitempty"`
}

func (s Summary) String() string {
	text := fmt.Sprintf("%s: %d done, %d already in the store", progress.Plural(s.Documents, "document"), s.Done, s.Skipped)
	if len(s.Unreadable) > 0 {
		text += ", unreadable: " + progress.Some(s.Unreadable, 20)
	}
	return text
}

type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

// Unreadable marks an error as the fault of one document's own content.
func Unreadable(err error) error { return unreadable{err} }

// Run reads the input set, applies the stage and writes the output set, or
// nothing if it fails. It returns at once when the output file was made from the
// same input, version and options.
func (s Stage) Run(ctx context.Context, st *store.Store, opt Options) error {
	log := progress.From(ctx)
	files, err := set.Load(opt.Inputs...)
	if err != nil {
		return err
	}
	run := store.NewKey(s.Name, s.Version, s.Options, set.Hash(files))
	if !set.IsStdout(opt.Output) && st.Stamped(run, opt.Output) {
		log.Printf("%s is up to date", opt.Output)
		return nil
	}
	records, err := set.Parse(files...)
	if err != nil {
		return err
	}
	summary, err := s.Apply(ctx, records, opt)
	if err != nil {
		return err
	}
	log.Printf("%s", summary)
	data := set.Encode(records)
	if err := Publish(st, opt.Output, files, data, Work{s.Name, summary}); err != nil {
		return err
	}
	if set.IsStdout(opt.Output) || len(summary.Unreadable) > 0 { // those are named again on each run
		return nil
	}
	return st.Stamp(run, data)
}

// Apply does the stage's work on lines, in place. The result does not depend on the number of workers.
func (s Stage) Apply(ctx context.Context, records []record.Record, opt Options) (Summary, error) {
	log := progress.From(ctx)
	meter := log.Count("documents", len(records))
	defer meter.Close()
	var (
		mu      sync.Mutex
		summary = Summary{Documents: len(records)}
		failed  []int
	)
	err := parallel.Each(ctx, len(records), opt.Workers, func(ctx context.Context, i int) error {
		defer meter.Add(1)
		outcome, err := s.Work(ctx, &records[i])
		mu.Lock()
		defer mu.Unlock()
		switch _, ownFault := errors.AsType[unreadable](err); {
		case ownFault && !opt.Strict:
			log.Warnf("%s", fault.Message(err))
			records[i].Problem, failed = err.Error(), append(failed, i)
		case err != nil:
			return fmt.Errorf("%s: %w", records[i].Doc, err)
		case outcome == Done:
			summary.Done++
		case outcome == Skipped:
			summary.Skipped++
		}
		return nil
	})
	slices.Sort(failed)
	for _, i := range failed {
		summary.Unreadable = append(summary.Unreadable, records[i].Doc)
	}
	if err == nil && len(failed) > 0 && summary.Done+summary.Skipped == 0 {
		err = fmt.Errorf("no document could be read: %s", records[failed[0]].Problem)
	}
	return summary, err
}

// Cached returns the object that the work key produced, calling produce and storing its result on a miss.
func Cached(ctx context.Context, st *store.Store, key store.Key, produce func() ([]byte, error)) (objectname.Name, Outcome, error) {
	name, ok, damage := st.Lookup(key)
	if ok {
		return name, Skipped, nil
	}
	if damage != nil {
		progress.From(ctx).Warnf("%v; making it again", damage)
	}
	data, err := produce()
	if err == nil {
		name, err = st.Put(data)
	}
	if err == nil {
		err = st.Record(key, name)
	}
	if err != nil {
		return "", Nothing, err
	}
	return name, Done, nil
}
