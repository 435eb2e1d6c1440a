package index_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/nighttest"
)

var seeds = flag.Uint64("seeds", 3, "how many series TestRandomNights plays")

// build runs the indexer, and returns what it logged.
func build(t *testing.T, ctx context.Context, st *store.Store, records []record.Record, opt index.Options) string {
	t.Helper()
	var log strings.Builder
	opt.AllowShrink = true
	_, _, err := index.Run(progress.With(ctx, progress.NewLog(&log, "rfc-index")), st, []set.File{{Data: set.Encode(records)}}, opt)
	if err != nil {
		t.Fatal(err)
	}
	return log.String()
}

// storeOfTheNight returns a store with only the objects that an update may read, in which a cold build would fail.
func storeOfTheNight(t *testing.T, from *store.Store, oldRecords, records []record.Record) *store.Store {
	st := libtest.NewHome(t).Store
	for _, name := range libtest.Must(index.Needs(from, oldRecords, records))(t) {
		libtest.Must(st.Put(libtest.Must(from.Get(name))(t)))(t)
	}
	return st
}

func TestRandomNights(t *testing.T) {
	const nights = 12
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := nighttest.New(t, seed)
			cold := filepath.Join(s.Dir, "cold.db")
			records := s.Set(t)
			build(t, t.Context(), s.Store, records, index.Options{Path: s.Library()})
			for night := 1; night <= nights && !t.Failed(); night++ {
				t.Logf("night %d: %s", night, s.Night())
				oldRecords := records
				records = s.Set(t)
				if log := build(t, t.Context(), storeOfTheNight(t, s.Store, oldRecords, records), records, index.Options{Path: s.Library()}); log != "" {
					t.Errorf("the update logged: %s", log)
				}
				build(t, t.Context(), s.Store, records, index.Options{Path: cold, Cold: true})
				nighttest.WantSame(t, s.Library(), cold, s.Calls())
			}
		})
	}
}

func TestManyNightsLeaveFewSegments(t *testing.T) {
	h := libtest.NewHome(t)
	var docs []libtest.Doc
	for n := 40; n > 0; n-- { // each moves all the others
		docs = append(docs, libtest.Doc{ID: fmt.Sprint("RFC", n), Text: fmt.Sprintf("Kettles\n\n1.  Boiling\n\n   The kettle holds %d cups.\n", n)})
		h.Index(t, h.Records(t, docs...))
	}
	var segments int
	if err := h.Open(t).Row(t.Context(), `SELECT count(DISTINCT segid) FROM section_words_idx`).Scan(&segments); err != nil || segments > 32 {
		t.Errorf("FTS5 has %d segments: %v", segments, err)
	}
	nighttest.WantSame(t, h.Library(), libtest.Build(t, docs...).Library(), nil)
}

func TestDamageIsNotCarriedIntoAnUpdate(t *testing.T) {
	s := nighttest.New(t, 1)
	s.Index(t, s.Set(t))
	damaged := []byte(libtest.File(t, s.Library()))
	damaged[len(damaged)-1] ^= 1
	if err := os.WriteFile(s.Library(), damaged, 0o644); err != nil {
		t.Fatal(err)
	}
	records := s.Set(t)[1:]
	if log := build(t, t.Context(), s.Store, records, index.Options{Path: s.Library()}); !strings.Contains(log, "damaged") {
		t.Errorf("the log is %q", log)
	}
	cold := filepath.Join(s.Dir, "cold.db")
	build(t, t.Context(), s.Store, records, index.Options{Path: cold})
	if libtest.File(t, s.Library()) != libtest.File(t, cold) {
		t.Error("the library is not that of a cold build")
	}
}

func TestAFailedUpdateFallsBackOnAColdBuild(t *testing.T) {
	s := nighttest.New(t, 2)
	s.Index(t, s.Set(t))
	libtest.Edit(t, s.Library(), `DELETE FROM search_terms`)
	if err := library.Seal(s.Library(), nil); err != nil {
		t.Fatal(err)
	}
	records := s.Set(t)[1:]
	if log := build(t, t.Context(), s.Store, records, index.Options{Path: s.Library()}); !strings.Contains(log, "building it anew") {
		t.Errorf("the log is %q", log)
	}
	cold := filepath.Join(s.Dir, "cold.db")
	build(t, t.Context(), s.Store, records, index.Options{Path: cold})
	nighttest.WantSame(t, s.Library(), cold, s.Calls())
}
