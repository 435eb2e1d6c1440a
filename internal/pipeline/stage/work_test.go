package stage

import (
	"path/filepath"
	"reflect"
	"testing"

	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
)

func TestWorkIsReportedOncePerStage(t *testing.T) {
	st, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	same := []set.File{{Data: []byte("a set that no stage changes")}}
	steps := []Work{{"segment", Summary{Done: 2}}, {"embed", Summary{Done: 2}}, {"embed", Summary{Skipped: 2}}}
	for _, work := range steps {
		if err := Publish(st, filepath.Join(t.TempDir(), "set"), same, same[0].Data, work); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := TakeWork(st, same), []Work{steps[0], steps[2]}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if again := TakeWork(st, same); again != nil {
		t.Errorf("a second report gets %v", again)
	}
}
