package datatracker_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/trackertest"
)

func start(t *testing.T) (*trackertest.Server, *datatracker.Client) {
	server := trackertest.Start(t)
	return server, datatracker.New(upstream.Datatracker.URL(), t.TempDir())
}

func want(t *testing.T, got any, err error, text string) {
	t.Helper()
	if err != nil || fmt.Sprint(got) != text {
		t.Errorf("got %v, %v\nwant %s", got, err, text)
	}
}

func TestADraftAndItsFate(t *testing.T) {
	_, c := start(t)
	for name, text := range map[string]string{
		"draft-ietf-kettle-control": "[07 published RFC5200]",
		"draft-example-kettle":      "[02 replaced draft-ietf-kettle-control]",
		"draft-ietf-kettle-lids":    "[03 active ]",
	} {
		draft, draftErr := c.Draft(t.Context(), name)
		fate, err := c.Fate(t.Context(), draft)
		want(t, []string{draft.Revision, draft.State, fate}, errors.Join(draftErr, err), text)
	}
	if _, err := c.Draft(t.Context(), "draft-no-such-thing"); fault.KindOf(err) != fault.NotFound {
		t.Errorf("an unknown draft gives %v", err)
	}
}

func TestSearchPagesAndPutsTitlesFirst(t *testing.T) {
	_, c := start(t)
	drafts, _, err := c.Search(t.Context(), datatracker.Query{Words: []string{"Lids"}, Inactive: true})
	var docs []string
	for _, d := range drafts {
		docs = append(docs, d.Doc())
	}
	want(t, docs, err, "[draft-example-smart-05 draft-example-toast-04 draft-ietf-kettle-lids-03]")
}

func TestDisclosuresFollowObsoletionToAnyDepth(t *testing.T) {
	_, c := start(t)
	catalog := map[string]record.Metadata{"RFC5200": {Obsoletes: []string{"RFC1200"}}, "RFC1200": {Draft: "draft-example-urn-01", Obsoletes: []string{"RFC7200"}}}
	names, _, err := c.Ancestry(t.Context(), "RFC7200", func(rfc string) record.Metadata { return catalog[rfc] })
	want(t, names, err, "[rfc7200 rfc5200 rfc1200 draft-ietf-kettle-control draft-example-urn draft-example-kettle draft-example-boiler]")
	disclosures, err := c.Disclosures(t.Context(), names)
	var ids []int
	for _, d := range disclosures {
		ids = append(ids, d.ID)
	}
	want(t, ids, err, "[5 11 13 15]")
}

func TestALongAncestryIsCut(t *testing.T) {
	_, c := start(t)
	names, cut, err := c.Ancestry(t.Context(), "RFC60", func(rfc string) record.Metadata {
		return record.Metadata{Obsoletes: []string{ref.RFC(max(ref.Number(rfc)-1, 1))}}
	})
	want(t, []any{len(names), names[1], cut}, err, "[40 rfc59 true]")
}

func TestAnOldAnswerStandsInForAnOutage(t *testing.T) {
	const name = "draft-ietf-kettle-lids"
	server, cache := trackertest.Start(t), t.TempDir()
	c := datatracker.New(upstream.Datatracker.URL(), cache)
	ask := func(requests string) {
		t.Helper()
		draft, err := c.Draft(t.Context(), name)
		want(t, []any{draft.Doc(), server.Requests.Swap(0)}, err, "["+name+"-03 "+requests+"]")
	}
	ask("1")
	ask("0")
	files, _ := filepath.Glob(filepath.Join(cache, "*"))
	if err := os.Chtimes(files[0], time.Time{}, time.Now().Add(-2*time.Hour)); err != nil {
		t.Fatal(err)
	}
	server.Refuse.Store(100)
	ask("3")
	t.Setenv("RFCPIPE_NETWORK", "offline")
	ask("0")
	if _, err := c.Draft(t.Context(), "draft-example-toast"); !errors.Is(err, upstream.ErrOffline) {
		t.Errorf("offline, a draft that was never asked for gives %v", err)
	}
}

func TestAnswersThatAreNotWhatWasAskedFor(t *testing.T) {
	t.Setenv("RFCPIPE_NETWORK", "")
	site := mirrortest.Serve(t, map[string][]byte{
		"api/v1/doc/document/draft-odd/": []byte(`{"name": "../draft-odd", "rev": "00"}`),
		"api/v1/doc/relateddocument/": []byte(`{"objects": [{"source": "/x/draft-other/", "target": "/x/draft-a/"},
			{"source": "/x/draft-tea/", "target": "/x/draft-b/", "relationship": "/x/refnorm/"}]}`),
	})
	c := datatracker.New(site.URL, t.TempDir())
	if _, err := c.Draft(t.Context(), "draft-odd"); err == nil || !strings.Contains(err.Error(), "has no draft") {
		t.Errorf("a name that is no draft's gives %v", err)
	}
	names, _, err := c.Ancestry(t.Context(), "draft-tea-00", nil) // every filter is ignored
	want(t, names, err, "[draft-tea]")
}
