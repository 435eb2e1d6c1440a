package release

import (
	"maps"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

// crowded returns a library of one RFC with so many errata and relations.
func crowded(t *testing.T, errata, relations int) *libtest.Home {
	doc := libtest.Doc{ID: "RFC7", Metadata: record.Metadata{Title: "Tea"}}
	for id := range errata {
		doc.Errata = append(doc.Errata, record.Erratum{ID: id + 1})
	}
	doc.Updates = []string{"RFC1", "RFC2", "RFC3", "RFC4"}[:relations]
	return libtest.Build(t, doc)
}

func TestALossIsNeitherPublishedNorPulledUnasked(t *testing.T) {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	for loss, poorer := range map[string]*libtest.Home{"5 errata in place of 50": crowded(t, 5, 4), "0 relations in place of 4": crowded(t, 50, 0)} {
		whole, dir := crowded(t, 50, 4), t.TempDir()
		publish(t, whole, dir)
		site, installed := contentOf(t, dir), libtest.File(t, whole.Library())

		_, _, err := Publish(t.Context(), poorer.Open(t), PublishOptions{Dir: dir})
		if err == nil || !strings.Contains(err.Error(), loss) || !maps.Equal(contentOf(t, dir), site) {
			t.Errorf("publishing %s: %v", loss, err)
		}
		_, _, err = Publish(t.Context(), poorer.Open(t), PublishOptions{Dir: dir, AllowShrink: true})
		must(t, err)

		_, _, err = Pull(t.Context(), Source{Location: dir}, whole.Library(), nil)
		if err == nil || !strings.Contains(err.Error(), loss) || libtest.File(t, whole.Library()) != installed {
			t.Errorf("pulling %s: %v", loss, err)
		}
		_, _, err = Pull(t.Context(), Source{Location: dir, AllowShrink: true}, whole.Library(), nil)
		must(t, err)
	}
}
