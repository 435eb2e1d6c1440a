package document

import (
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/ref"
)

func anchored() *Document {
	d := &Document{ID: "RFC9990", Lines: strings.Split(
		"1. Lid\nOn.\n[Page i]\n1.1. Lid\nFigure 1: Lid\nTea  - 2 -  May\n2. Pouring from a Height into Small Cups\nSo.", "\n")}
	d.Furniture = []Span{{3, 3}, {6, 6}}
	d.Sections = CompleteSections([]Section{
		{Span: Span{First: 1}, Body: 2, Depth: 1, Number: "1", Title: "Lid"},
		{Span: Span{First: 4}, Body: 5, Depth: 2, Number: "1.1", Title: "Lid", Anchor: "lid"},
		{Span: Span{First: 7}, Body: 8, Depth: 1, Number: "2", Title: "Pouring from a Height into Small Cups", Anchor: "sec-1"},
	}, len(d.Lines))
	d.Blocks = []Block{{Span: Span{5, 5}, Section: 1, Kind: KindCaption, Paragraph: "1", Label: "figure-1"}}
	d.Names = []Name{{"name-lid", 1}, {"name-lid-2", 4}, {"name-lid-3", 5}, {"name-pouring-from-a-height-into-", 7}}
	return d
}

func TestResolveAnchors(t *testing.T) {
	d := anchored()
	for anchor, want := range map[string]string{
		"name-lid": "§1", "name-lid-2": "§1.1", "name-lid-3": "#figure-1", "name-pouring-from-a-height-into-": "§2",
		"lid": "§1.1", "sec-1": "§2", "sec-1.1": "§1.1", "page-i": ":1-3", "page-2": ":4-6",
	} {
		if p, err := d.Resolve(ref.Ref{Anchor: anchor}); err != nil || p.Ref.String() != d.ID+want {
			t.Errorf("#%s is %s, %v; want %s", anchor, p.Ref, err, want)
		}
	}
	d.Names = nil
	if p, err := d.Resolve(ref.Ref{Anchor: "name-pouring-from-a-height-into-"}); err != nil || p.Ref.Section != "2" {
		t.Errorf("without names, an anchor that was cut short is %s, %v", p.Ref, err)
	}
}

func TestMissingAnchorOffersTheNearest(t *testing.T) {
	for anchor, want := range map[string]string{
		"name-lid-4": "§1 Lid; §1.1 Lid", "name-pouring": "§2 Pouring", "sec-1.2": "§1.1 Lid", "walrus": "§1 Lid; §2 Pouring",
		"figure-2": "#figure-1", "page-3": "from i to 2",
	} {
		_, err := anchored().Resolve(ref.Ref{Anchor: anchor})
		if fault.KindOf(err) != fault.NotFound || !strings.Contains(fault.HintOf(err), want) {
			t.Errorf("#%s gives %v, with the hint %q; want %q in it", anchor, err, fault.HintOf(err), want)
		}
	}
}
