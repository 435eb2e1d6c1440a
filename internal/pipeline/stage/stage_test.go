package stage_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

func options(t *testing.T) stage.Options {
	dir := t.TempDir()
	opt := stage.Options{Inputs: []string{filepath.Join(dir, "in")}, Output: filepath.Join(dir, "out")}
	if err := set.Write(opt.Inputs[0], set.Encode([]record.Record{{Doc: "RFC1", Format: 1}, {Doc: "RFC2", Format: 1}})); err != nil {
		t.Fatal(err)
	}
	return opt
}

func TestRunReturnsAtOnceOnlyWhenNothingChanged(t *testing.T) {
	st, opt := libtest.NewHome(t).Store, options(t)
	var calls atomic.Int32
	s := stage.Stage{Name: "test", Version: 1, Work: func(context.Context, *record.Record) (stage.Outcome, error) {
		calls.Add(1)
		return stage.Done, nil
	}}
	for _, step := range []struct {
		what   string
		change func()
		calls  int32
	}{
		{"first run", func() {}, 2},
		{"no change", func() {}, 0},
		{"new version", func() { s.Version++ }, 2},
		{"new options", func() { s.Options = "other" }, 2},
		{"output edited", func() { _ = os.WriteFile(opt.Output, []byte("x"), 0o644) }, 2},
		{"input changed", func() { _ = set.Write(opt.Inputs[0], set.Encode([]record.Record{{Doc: "RFC3", Format: 1}})) }, 1},
	} {
		step.change()
		if err := s.Run(t.Context(), st, opt); err != nil {
			t.Fatal(err)
		}
		if got := calls.Swap(0); got != step.calls {
			t.Errorf("%s: worked on %d documents, want %d", step.what, got, step.calls)
		}
	}
}

func TestAnUnreadableDocumentCostsOnlyItselfUnlessStrict(t *testing.T) {
	st, opt := libtest.NewHome(t).Store, options(t)
	s := stage.Stage{Name: "test", Work: func(_ context.Context, rec *record.Record) (stage.Outcome, error) {
		if rec.Doc == "RFC2" {
			return stage.Nothing, stage.Unreadable(errors.New("gibberish"))
		}
		return stage.Done, nil
	}}
	opt.Strict = true
	if err := s.Run(t.Context(), st, opt); err == nil || !strings.Contains(err.Error(), "RFC2: gibberish") {
		t.Errorf("strict run gave %v", err)
	}
	if _, err := os.Stat(opt.Output); err == nil {
		t.Error("a failed run wrote a set")
	}
	opt.Strict = false
	if err := s.Run(t.Context(), st, opt); err != nil {
		t.Fatal(err)
	}
	if records := libtest.Must(set.Read(opt.Output))(t); records[0].Problem != "" || records[1].Problem != "gibberish" {
		t.Errorf("lines = %+v", records)
	}
}

func TestInOrderKeepsTheOrderAndStopsAtAnError(t *testing.T) {
	stop := errors.New("stop")
	for _, workers := range []int{1, 7} {
		var got []int
		err := parallel.InOrder(t.Context(), 5000, workers, func(_ context.Context, i int) (int, error) { return i, nil }, func(i int) error {
			got = append(got, i)
			if i == 2999 {
				return stop
			}
			return nil
		})
		if !errors.Is(err, stop) || len(got) != 3000 || !slices.IsSorted(got) {
			t.Errorf("%d workers: %d results, sorted %v, error %v", workers, len(got), slices.IsSorted(got), err)
		}
	}
}
