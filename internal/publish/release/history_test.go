package release

import (
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/library/history"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/schematest"
)

func nightOf(day int, previous, digest, text string) history.Night {
	return history.Night{Time: time.Date(2030, time.March, day, 3, 0, 0, 0, time.UTC), PreviousDigest: previous, Digest: digest,
		Changes: []history.Change{{Kind: history.New, Doc: "RFC5200", Text: text}}}
}

func TestTheHistoryTravelsAndMakesAFeed(t *testing.T) {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	older, newer := firstOf(t, 2), firstOf(t, 3)
	dir := t.TempDir()
	nights := []history.Night{
		nightOf(1, "first", older.Open(t).Status.Digest, `RFC5200 is new: "Tea & <b>Cake</b>"`),
		nightOf(2, older.Open(t).Status.Digest, newer.Open(t).Status.Digest, "RFC5200 was reissued"),
	}
	must(t, history.Merge(older.Library(), nights)) // the second is of a build that is under way
	publish(t, older, dir)
	if feed := libtest.File(t, filepath.Join(dir, FeedName)); strings.Contains(feed, "reissued") {
		t.Errorf("the feed is ahead of its library:\n%s", feed)
	}
	must(t, history.Append(newer.Library(), nights[1])) // a builder that lacks the first night
	publish(t, newer, dir)
	if _, written := publish(t, newer, dir); written {
		t.Error("a site that was up to date was written again")
	}
	must(t, schematest.Validate(t, "catalog.json", []byte(contentOf(t, dir)[CatalogName])))

	pulled := filepath.Join(t.TempDir(), "library.db")
	_, _, err := Pull(t.Context(), Source{Location: dir}, pulled, nil)
	must(t, err)
	if got, err := history.Read(pulled); err != nil || !reflect.DeepEqual(got, nights) {
		t.Errorf("the subscriber has %+v, %v", got, err)
	}

	answer := httptest.NewRecorder()
	libtest.Must(Handler(t.Context(), dir))(t).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/"+FeedName, nil))
	var feed atomFeed
	must(t, xml.Unmarshal(answer.Body.Bytes(), &feed))
	if len(feed.Entries) != 2 || feed.Entries[0].ID == feed.Entries[1].ID || !feed.Updated.Equal(nights[1].Time) {
		t.Fatalf("the feed is %+v", feed)
	}
	first := feed.Entries[1]
	if first.Title != "2030-03-01: 1 change, to RFC5200" || !strings.Contains(first.Content.Text, "Tea &amp; &lt;b&gt;Cake") {
		t.Errorf("the first night is %+v", first)
	}
}
