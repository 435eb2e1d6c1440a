package record_test

import (
	"fmt"
	"testing"

	"rfcpipe/internal/rfc/record"
)

func TestChainsOfObsoletion(t *testing.T) {
	catalog := map[string]record.Metadata{
		"RFC1": {ObsoletedBy: []string{"RFC2", "RFC5"}},
		"RFC2": {ObsoletedBy: []string{"RFC99", "RFC3"}},
		"RFC3": {Title: "Access to Historical Kettle Data"},
		"RFC4": {ObsoletedBy: []string{"RFC6"}},
		"RFC5": {Title: "Urns to Historic Status"},
		"RFC6": {ObsoletedBy: []string{"RFC7"}},
		"RFC7": {Title: "Formally Deprecating Some Teapots"},
		"RFC8": {ObsoletedBy: []string{"RFC9"}},
		"RFC9": {ObsoletedBy: []string{"RFC8"}},
	}
	find := record.Lookup(func(doc string) *record.Record { return &record.Record{Doc: doc, Metadata: catalog[doc]} })
	for doc, want := range map[string]string{ // the current documents, and those that retire it
		"RFC1": "[RFC3 RFC99] []",
		"RFC3": "[RFC3] []",
		"RFC4": "[] [RFC7]",
		"RFC8": "[] []",
	} {
		if got := fmt.Sprint(find.CurrentDocs(doc), find.RetiredBy(doc)); got != want {
			t.Errorf("%s: got %s, want %s", doc, got, want)
		}
	}
}
