package ondemand_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/serve/ondemand"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
)

// A server has the catalog of a site with RFCs from 5000 on, and fetches their texts.
type server struct {
	*testing.T
	*shelf.Shelf
	home     *libtest.Home
	mirror   *mirrortest.Mirror
	site     *mirrortest.Server
	supplier *ondemand.Supplier
}

func newServer(t *testing.T, rfcs int) server {
	s := server{T: t, home: libtest.NewHome(t), mirror: mirrortest.New(rfcs)}
	s.site = mirrortest.Serve(t, s.mirror.Files())
	t.Setenv("RFCPIPE_HOME", s.home.Dir)
	t.Setenv("RFCPIPE_NETWORK", "")
	t.Setenv(upstream.RFCEditor.Variable, s.site.URL)
	t.Setenv(upstream.Taxonomy.Variable, "")
	t.Setenv(upstream.Tags.Variable, "")
	s.supplier = ondemand.New(s.home.Library())
	s.supplier.BuildCatalog(t.Context())()
	s.Shelf = shelf.NewSupplied(s.home.Library(), s.supplier)
	t.Cleanup(s.Close)
	s.site.Requests()
	return s
}

func (s server) read(ctx context.Context, number int) error {
	return s.Use(ctx, func(v *shelf.View) error {
		_, err := v.Document(ctx, ref.RFC(number))
		return err
	})
}

func (s server) mustRead(numbers ...int) {
	s.Helper()
	for _, number := range numbers {
		libtest.Must(0, s.read(s.Context(), number))(s)
	}
}

// layers returns how many documents each library of the overlay holds.
func (s server) layers() (sizes []int) {
	libtest.Must(0, s.Use(s.Context(), func(v *shelf.View) error {
		for _, lib := range v.Overlay {
			sizes = append(sizes, lib.Status.Documents)
		}
		return nil
	}))(s)
	return sizes
}

func TestTheOverlayGrowsInLayersAndReplacesNoFile(t *testing.T) {
	const count = 26
	s := newServer(t, count)
	written := map[string]os.FileInfo{}
	indexed := 0
	for i := range count {
		s.mustRead(5000 + i)
		for _, path := range s.supplier.Overlay() {
			info := libtest.Must(os.Stat(path))(t)
			if written[path] == nil {
				lib := libtest.Must(library.Open(t.Context(), path))(t)
				indexed += lib.Status.Documents
				libtest.Must(0, lib.Close())(t)
				written[path] = info
			} else if !os.SameFile(written[path], info) {
				t.Errorf("%s was replaced", path)
			}
		}
	}
	if got := fmt.Sprint(s.layers()); got != "[16 8 2]" || indexed > 5*count {
		t.Errorf("the layers hold %s documents, after %d were indexed", got, indexed)
	}
	s.mustRead(5000, 5016, 5025)
	if requests := s.site.Requests(); len(requests) != count {
		t.Errorf("asked for %v", requests)
	}

	for path := range written {
		libtest.Must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))(t)
	}
	s.mustRead(20)
	if left := libtest.Must(filepath.Glob(filepath.Join(s.home.Dir, "overlay", "*.db")))(t); len(left) != 4 {
		t.Errorf("want the three layers and the one just covered, not %v", left)
	}
}

func TestTheOneFileOfAnEarlierReleaseIsTakenIn(t *testing.T) {
	s := newServer(t, 2)
	earlier := libtest.NewHome(t)
	earlier.Store = s.home.Store
	records := earlier.Records(t, libtest.Doc{ID: "RFC5000", Metadata: record.Metadata{Title: "Kettle"}, Text: string(s.mirror.RFC(5000).Text())})
	earlier.Index(t, records)
	libtest.Must(0, os.Rename(earlier.Library(), filepath.Join(s.home.Dir, "overlay.db")))(t)
	libtest.Must(0, set.Write(filepath.Join(s.home.Dir, "sets", "on-demand.jsonl"), set.Encode(records)))(t)
	s.mustRead(5000, 5001, 5000)
	if requests, layers := s.site.Requests(), s.layers(); fmt.Sprint(requests, layers) != "[rfc/rfc5001.txt] [2]" {
		t.Errorf("asked for %v, and the layers hold %v", requests, layers)
	}
}

func TestASlowSourceHoldsUpNoOtherCall(t *testing.T) {
	s := newServer(t, 2)
	s.mustRead(5000)
	answer := make(chan struct{})
	s.site.Break("rfc/rfc20.txt", func(w http.ResponseWriter, r *http.Request, file []byte) {
		select {
		case <-answer:
			_, _ = w.Write(file)
		case <-r.Context().Done():
		}
	})
	callers := 9 * runtime.GOMAXPROCS(0) // more than have a turn
	var slow sync.WaitGroup
	for range callers {
		slow.Go(func() {
			if err := s.read(t.Context(), 20); err != nil {
				t.Error(err)
			}
		})
	}
	for s.Load().Away < callers && !t.Failed() {
		time.Sleep(time.Millisecond)
	}
	s.mustRead(5000, 5001) // one that is here, and one that is fetched meanwhile
	close(answer)
	slow.Wait()
	if asked := strings.Count(fmt.Sprint(s.site.Requests()), "rfc20.txt"); asked != 1 || s.Load() != (shelf.Load{}) {
		t.Errorf("the text was asked for %d times, and the load is %+v", asked, s.Load())
	}
}

func TestHalfATextIsNotKept(t *testing.T) {
	s := newServer(t, 0)
	s.site.Break("rfc/", mirrortest.Cut)
	if err := s.read(t.Context(), 20); fault.KindOf(err) != fault.Unavailable || !strings.Contains(err.Error(), "cut short") || s.layers() != nil {
		t.Errorf("got %v, and the layers hold %v", err, s.layers())
	}
	s.site.Publish(s.mirror.Files())
	s.mustRead(20)
}
