package gc_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/pipeline/gc"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

// newHome returns a home whose store has the objects of RFC8, RFC1200, RFC5200 and RFC10200, and is still in use.
func newHome(t *testing.T) (*libtest.Home, []record.Record, gc.Options) {
	h := libtest.NewHome(t)
	return h, h.Records(t, libtest.KettleDocs(t)...), gc.Options{Store: h.Store.Dir(), Sets: filepath.Join(h.Dir, "sets")}
}

func files(t *testing.T, dir string) (paths []string) {
	libtest.Must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))(t)
	return paths
}

func TestRemovesWhatNoSetNames(t *testing.T) {
	h, records, opt := newHome(t)
	kept := set.Encode(records[:2])
	mirrortest.Write(t, h.Dir, map[string][]byte{
		"sets/vectors.jsonl": kept, "sets/.chunks.jsonl.tmp-1": nil, "store/objects/00/.abc.tmp-2": nil, "store/fetch/site/journal.jsonl": nil,
	})
	run := store.NewKey("test", 1)
	libtest.Must(0, errors.Join(h.Store.Stamp(run, kept), h.Store.Close()))(t)
	opt.Keep = []set.File{{Name: "given", Data: set.Encode(records[3:])}}

	before := files(t, h.Dir)
	opt.DryRun = true
	foreseen := libtest.Must(gc.Run(t.Context(), opt))(t)
	if !slices.Equal(files(t, h.Dir), before) {
		t.Error("a dry run removed files")
	}
	opt.DryRun = false
	report := libtest.Must(gc.Run(t.Context(), opt))(t)
	if want := (gc.Report{Objects: 3, Keys: 1, Unfinished: 2, Bytes: foreseen.Bytes, Kept: 6}); report != want || foreseen != want || want.Bytes == 0 {
		t.Errorf("the report is %+v, and the dry run's %+v; want %+v", report, foreseen, want)
	}
	for _, rec := range records[1:] {
		_, cached, _ := h.Store.Lookup(segment.Key(&rec))
		if want := rec.Doc != "RFC5200"; h.Store.Has(rec.Objects.Text) != want || cached != want {
			t.Errorf("%s: text kept: %t, work kept: %t", rec.Doc, h.Store.Has(rec.Objects.Text), cached)
		}
	}
	if h.Store.Stamped(run, filepath.Join(opt.Sets, "vectors.jsonl")) || !slices.Contains(files(t, h.Dir), "store/fetch/site/journal.jsonl") {
		t.Error("stamps must go, and the journal of rfc-fetch must stay")
	}
	if again := libtest.Must(gc.Run(t.Context(), opt))(t); again != (gc.Report{Kept: 6}) {
		t.Errorf("a second run reports %+v", again)
	}
}

func TestRefusesWithoutSoundRoots(t *testing.T) {
	for name, want := range map[string]string{"notes.txt": "no set of a build", "on-demand.jsonl": "no set of a build", "cut.jsonl": "nothing was removed"} {
		h, records, opt := newHome(t)
		data := set.Encode(records[:1])
		if name == "cut.jsonl" {
			data = data[:len(data)/2]
		}
		mirrortest.Write(t, opt.Sets, map[string][]byte{name: data})
		libtest.Must(0, h.Store.Close())(t)
		before := files(t, h.Dir)
		if _, err := gc.Run(t.Context(), opt); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(files(t, h.Dir), before) {
			t.Errorf("with only %s: %v; want %q and no file removed", name, err, want)
		}
	}
}

func TestWaitsForABuildAndKeepsItsSet(t *testing.T) {
	h, records, opt := newHome(t)
	mirrortest.Write(t, opt.Sets, map[string][]byte{"chunks.jsonl": set.Encode(records[:1])})
	done := make(chan gc.Report)
	go func() {
		report, _ := gc.Run(t.Context(), opt)
		done <- report
	}()
	impatient, cancel := context.WithTimeout(t.Context(), 150*time.Millisecond)
	defer cancel()
	if _, err := gc.Run(impatient, opt); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("beside a build: %v", err)
	}
	mirrortest.Write(t, opt.Sets, map[string][]byte{"chunks.jsonl": set.Encode(records)})
	libtest.Must(0, h.Store.Close())(t)
	if report := <-done; report != (gc.Report{Kept: 9}) {
		t.Errorf("after the build: %+v", report)
	}
}
