package release

import (
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/history"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/rfc/ref"
)

// FeedName is the site's Atom feed (RFC 4287): an entry for each night that changed something.
const FeedName = "feed.atom"

// A reader fetches the whole feed each time, so it is bounded. The history has all.
const (
	maxFeedEntries    = 60
	maxChangesInEntry = 200
	maxDocsInTitle    = 5
)

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Author  string      `xml:"author>name"`
	Updated time.Time   `xml:"updated"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID         string         `xml:"id"`
	Title      string         `xml:"title"`
	Updated    time.Time      `xml:"updated"`
	Categories []atomCategory `xml:"category"` // the documents, for readers that filter
	Content    atomContent    `xml:"content"`
}

type atomCategory struct {
	Term string `xml:"term,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	Text string `xml:",chardata"`
}

// writeFeed replaces the folder's feed, unless there is no history or the feed holds just that.
func writeFeed(dir string, nights []history.Night) error {
	if len(nights) == 0 {
		return nil
	}
	feed := atomFeed{
		ID:      atomID("feed from " + nights[0].ID()),
		Title:   "Changes to the RFC library",
		Author:  "rfcpipe",
		Updated: nights[len(nights)-1].Time,
	}
	for _, night := range slices.Backward(nights) {
		if len(night.Changes) > 0 && len(feed.Entries) < maxFeedEntries {
			feed.Entries = append(feed.Entries, entryOf(night))
		}
	}
	data, err := xml.MarshalIndent(feed, "", "  ")
	if err != nil {
		return err
	}
	return set.Write(filepath.Join(dir, FeedName), fmt.Appendf(nil, "%s%s\n", xml.Header, data))
}

// atomID returns an id that does not depend on where the site is served.
func atomID(name string) string { return uuid.NewSHA1(uuid.NameSpaceURL, []byte(name)).URN() }

func entryOf(night history.Night) atomEntry {
	entry := atomEntry{ID: atomID(night.ID()), Updated: night.Time}
	shown := night.Changes[:min(len(night.Changes), maxChangesInEntry)]
	var list strings.Builder
	for _, c := range shown {
		fmt.Fprintf(&list, `<li><a href="%s">%s</a>%s</li>`,
			html.EscapeString(ref.Ref{Doc: c.Doc}.URL()), html.EscapeString(c.Doc), html.EscapeString(strings.TrimPrefix(c.Text, c.Doc)))
		if category := (atomCategory{c.Doc}); !slices.Contains(entry.Categories, category) {
			entry.Categories = append(entry.Categories, category)
		}
	}
	if more := len(night.Changes) - len(shown); more > 0 {
		fmt.Fprintf(&list, "<li>and %d more, which <code>rfc-serve changes</code> lists</li>", more)
	}
	entry.Content = atomContent{"html", "<ul>" + list.String() + "</ul>"}
	entry.Title = fmt.Sprintf("%s: %s, to %s", night.Time.Format(time.DateOnly), progress.Plural(len(night.Changes), "change"), progress.Some(docsOf(night), maxDocsInTitle))
	return entry
}

func docsOf(night history.Night) []string {
	var docs []string
	seen := map[string]bool{}
	for _, c := range night.Changes {
		if !seen[c.Doc] {
			seen[c.Doc] = true
			docs = append(docs, c.Doc)
		}
	}
	return docs
}

func (s server) feed(w http.ResponseWriter, r *http.Request, _ *Catalog) {
	w.Header().Set("Content-Type", "application/atom+xml")
	http.ServeFile(w, r, filepath.Join(s.dir, FeedName))
}
