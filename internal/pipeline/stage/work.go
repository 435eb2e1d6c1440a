package stage

import (
	"encoding/json"
	"slices"

	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
)

// Work is what one stage did toward a set.
type Work struct {
	Stage string `json:"stage"`
	Summary
}

// Publish writes a stage's output set, made from inputs. For a file it also notes
// the work, after that of the stages before, until TakeWork collects it for the report.
func Publish(st *store.Store, path string, inputs []set.File, output []byte, work Work) error {
	if !set.IsStdout(path) {
		// A stage that passes its input on unchanged finds there the note of its own earlier try.
		earlier := slices.DeleteFunc(TakeWork(st, inputs), func(w Work) bool { return w.Stage == work.Stage })
		note, _ := json.Marshal(append(earlier, work)) // strings and numbers always encode
		if err := st.PutNote(workKey([]set.File{{Data: output}}), note); err != nil {
			return err
		}
	}
	return set.Write(path, output)
}

// TakeWork returns, once, the work of the stages that ran to make the sets.
func TakeWork(st *store.Store, sets []set.File) []Work {
	var work []Work
	_ = json.Unmarshal(st.TakeNote(workKey(sets)), &work) // no note is no work
	return work
}

func workKey(sets []set.File) store.Key { return store.NewKey("work", 1, set.Hash(sets)) }
