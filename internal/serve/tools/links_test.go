package tools_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

func TestTooManyLinksAreRefusedOrPaged(t *testing.T) {
	text := "1.  Cups\n\n" + strings.Repeat("   See RFC 900 and RFC 901.\n\n", 5001) + "2.  Mugs\n\n   None.\n\n3.  Jugs\n\n   None.\n"
	a := asker{t, libtest.Build(t, libtest.Doc{ID: "RFC9900", Text: text}).Shelf(t)}
	if _, err := a.try("links", "ref=RFC9900§1"); fault.KindOf(err) != fault.Usage || !strings.Contains(err.Error(), "at most 10000") {
		t.Errorf("got %v", err)
	}
	if r := a.result("links", "ref=RFC9900§1", "max_chars=500").(*tools.LinksResult); r.Total != 10002 || r.NextOffset == 0 {
		t.Errorf("got the page %+v", r.Page)
	}
}

func TestAnErratumIsARef(t *testing.T) {
	a := askTeapots(t)
	const url = "ref=https://www.rfc-editor.org/errata/eid1"
	if r := a.result("errata", url).(*tools.ErrataResult); len(r.Errata) != 1 || r.Errata[0].ID != 1 {
		t.Errorf("errata lists %+v", r.Errata)
	}
	a.holds(a.result("read", url).Text(), "RFC9900§1¶2", "steep for 3 minutes")
	a.holds(a.result("info", url).Text(), "Teapots Again")
	if _, err := a.try("read", "ref=erratum 3"); fault.KindOf(err) != fault.NotFound {
		t.Errorf("an unknown erratum gives %v", err)
	}
}

func TestDraftsComeLastOrOnRequest(t *testing.T) {
	const citing = "1.  Cups\n\n   See RFC 900.\n"
	a := asker{t, libtest.Build(t,
		libtest.Doc{ID: "RFC900", Text: cups, Metadata: record.Metadata{Draft: "draft-example-cups-03"}},
		libtest.Doc{ID: "RFC9900", Text: citing},
		libtest.Doc{ID: "draft-example-mugs-00", Text: citing, Metadata: record.Metadata{Status: record.DraftStatus}},
	).Shelf(t)}
	if r := a.result("links", "ref=900", "direction=in").(*tools.LinksResult); len(r.Links) != 2 || r.Links[0].From.Doc != "RFC9900" {
		t.Errorf("links are %+v", r.Links)
	}
	a.holds(a.result("browse").Text(), "2 documents")
	a.holds(a.result("browse", "status=internet draft").Text(), "1 document", "draft-example-mugs-00")
	if _, err := a.try("read", "ref=draft-example-cups-02"); !strings.Contains(fault.HintOf(err), "published as RFC900") {
		t.Errorf("a published draft gives %v, with the hint %q", err, fault.HintOf(err))
	}
}
