package fetch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/testkit/mirrortest"
)

func onDay(n int) func() time.Time {
	return func() time.Time { return time.Date(2030, time.March, n, 3, 0, 0, 0, time.UTC) }
}

func textsAskedFor(server *mirrortest.Server) []string {
	return slices.DeleteFunc(server.Requests(), func(path string) bool { return !strings.HasPrefix(path, "rfc/") })
}

func TestEachDayRevalidatesItsShare(t *testing.T) {
	u, m := newUser(t), mirrortest.New(2*shares)
	server := mirrortest.Serve(t, m.Files())
	fetchOn := func(day int) []string {
		u.fetch(Options{Source: server.URL, Now: onDay(day)}, "5000-5999")
		return textsAskedFor(server)
	}
	fetchOn(0)
	m.RFC(5017).Reissue = "It may be copper."
	server.Publish(m.Files())
	asked := map[string]bool{}
	for day := 1; day <= shares; day++ {
		texts := fetchOn(day)
		if len(texts) != 2 {
			t.Errorf("day %d asked for %v", day, texts)
		}
		for _, text := range texts {
			asked[text] = true
		}
	}
	if len(asked) != 2*shares || !asked["rfc/rfc5017.txt"] || !asked["rfc/rfc5018.txt="] {
		t.Errorf("a round asked for %v", asked)
	}
	records := u.fetch(Options{Source: server.URL, Now: onDay(shares)}, "5000-5999")
	u.wantLog("is up to date")
	if find(records, "RFC5017").Objects.Text != objectname.Of(m.RFC(5017).Text()) {
		t.Error("a round missed the reissue")
	}
	if texts := fetchOn(1000); len(texts) != 2*maxSharesInARun {
		t.Errorf("after a long pause: %v", texts)
	}
	if texts := fetchOn(1000); len(texts) != 0 {
		t.Errorf("a rerun after that: %v", texts)
	}
}

func TestASeededMachineTakesTheSharesSinceTheLastChange(t *testing.T) {
	u := newUser(t)
	server := mirrortest.Serve(t, mirrortest.New(shares).Files())
	u.fetch(Options{Source: server.URL, Now: onDay(1)}, "5000-5999")
	must(t, history.Append(home.Library(), history.Night{Time: onDay(1)()}))
	server.Requests()
	for day, want := range map[int]int{1: 0, 2: 1, 4: 3} {
		must(t, os.RemoveAll(filepath.Join(u.st.Dir(), "fetch")))
		u.fetch(Options{Source: server.URL, Now: onDay(day)}, "5000-5999")
		if texts := textsAskedFor(server); len(texts) != want {
			t.Errorf("day %d asked for %v", day, texts)
		}
	}
}
