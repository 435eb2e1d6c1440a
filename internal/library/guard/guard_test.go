package guard

import (
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
)

func TestCheck(t *testing.T) {
	whole := Counts{RFCs: 9000, Texts: 8990, Embedded: 8990, Statuses: 9000, Relations: 4000, Errata: 7777, Drafts: 2000}
	small := Counts{RFCs: 4, Texts: 4, Statuses: 4, Relations: 1, Errata: 3, Drafts: 2}
	for _, c := range []struct {
		name    string
		old     Counts
		change  func(*Counts)
		refusal string
	}{
		{"a quiet night", whole, func(*Counts) {}, ""},
		{"a first library", Counts{}, func(c *Counts) { *c = whole }, ""},
		{"some errata withdrawn", whole, func(c *Counts) { c.Errata -= 77 }, ""},
		{"many drafts expired", whole, func(c *Counts) { c.Drafts -= 400 }, ""},
		{"corrections in a small library", small, func(c *Counts) { c.Errata--; c.Relations--; c.Drafts = 0 }, ""},
		{"a cut errata file", whole, func(c *Counts) { c.Errata = 5 }, "5 errata in place of 7777"},
		{"just over 1% of errata", whole, func(c *Counts) { c.Errata -= 78 }, "7699 errata in place of 7777"},
		{"all errata of a small library", small, func(c *Counts) { c.Errata = 0 }, "0 errata in place of 3"},
		{"a renamed relation", whole, func(c *Counts) { c.Relations = 2500 }, "2500 relations in place of 4000"},
		{"a renamed status", whole, func(c *Counts) { c.Statuses = 0 }, "0 RFCs with a status in place of 9000"},
		{"no model", whole, func(c *Counts) { c.Embedded = 0 }, "0 texts with vectors in place of 8990"},
		{"no drafts", whole, func(c *Counts) { c.Drafts = 0 }, "0 drafts in place of 2000"},
		{"new drafts in place of texts", whole, func(c *Counts) { c.Texts -= 500; c.Drafts += 500 }, "8490 texts in place of 8990"},
		{"a filtered set", whole, func(c *Counts) { *c = small }, "4 documents in place of 9000, 4 texts in place of 8990"},
	} {
		next := c.old
		c.change(&next)
		refusal := ""
		if err := Check("x.db", c.old, next); err != nil {
			refusal = strings.TrimPrefix(err.Error(), "not replacing x.db, which would have ")
		}
		if refusal != c.refusal {
			t.Errorf("%s: got %q, want %q", c.name, refusal, c.refusal)
		}
	}
}

func TestARelationCountsOnceAndADraftApart(t *testing.T) {
	text := record.Objects{Text: "a text"}
	got := OfRecords([]record.Record{
		{Doc: "RFC1", Metadata: record.Metadata{Status: "HISTORIC", ObsoletedBy: []string{"RFC2"}, UpdatedBy: []string{"RFC3"}}},
		{Doc: "RFC2", Metadata: record.Metadata{Obsoletes: []string{"RFC1"}, Series: []string{"STD1"}}, Objects: text},
		{Doc: "draft-tea-00", Metadata: record.Metadata{Status: "INTERNET-DRAFT"}, Objects: text},
	}, 7)
	if want := (Counts{RFCs: 2, Texts: 1, Statuses: 1, Relations: 3, Errata: 7, Drafts: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
