//go:build corpus

package plaintext_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
)

func TestHardHeadings(t *testing.T) {
	for _, c := range []struct {
		rfc       int
		key       string
		line      int // 0 if there is no such section
		titleEnds string
		role      document.Role
	}{
		{2744, "5.10", 2471, "gss_display_name", document.RoleBody},
		{1122, "4.2.2.1", 4801, "Section 2.7", document.RoleBody},
		{1122, "3.3.5", 3785, "Source Route Forwarding", document.RoleBody},
		{4291, "A", 1071, "Interface Identifiers", document.RoleBody},
		{7282, "6", 766, "rough consensus", document.RoleBody},
		{5906, "13", 2303, "IANA Consideration", document.RoleBody},
		{1035, "table-of-contents", 31, "Table of Contents", document.RoleContents},
		{1038, "9.3.13.1", 27, "Internet Options Defined", document.RoleBody},
		{2119, "3", 43, "SHOULD", document.RoleBody},
		{792, "destination-unreachable-message", 181, "Message", document.RoleBody},
		{854, "the-network-virtual-terminal", 204, "TERMINAL", document.RoleBody},
		{rfc: 1035, key: "Z"},
		{rfc: 1035, key: "25"},
		{rfc: 768, key: "28"},
	} {
		d := rfc(t, c.rfc)
		var got document.Section
		if i := d.FindSection(c.key); i >= 0 {
			got = d.Sections[i]
		}
		if got.First != c.line || !strings.HasSuffix(got.Title, c.titleEnds) || got.Role != c.role {
			t.Errorf("RFC %d section %s = %+v, want line %d, a title ending in %q and role %q", c.rfc, c.key, got, c.line, c.titleEnds, c.role)
		}
	}
}

func TestHardOutlines(t *testing.T) {
	if got := len(numbered(rfc(t, 1122))); got != 127 {
		t.Errorf("RFC 1122 has %d numbered sections, want 127", got)
	}
	if got := numbered(rfc(t, 1038))[0].Number; got != "9.3.13.1" {
		t.Errorf("RFC 1038 starts with section %s, want 9.3.13.1", got)
	}
	if d := rfc(t, 5755); d.FindSection("10.2") < 0 || d.FindSection("10.2~2") < 0 {
		t.Error("RFC 5755 lacks one of its two sections 10.2")
	}
	if d := rfc(t, 9110); d.Sections[d.FindSection("4.1")].Role != document.RoleBody {
		t.Error(`"URI References" of RFC 9110 is not body text`)
	}
	if d := rfc(t, 1035); d.Sections[d.SectionAt(100)].Role != document.RoleContents {
		t.Error("the second page of RFC 1035's contents is not marked as such")
	}
}

func TestHardFurniture(t *testing.T) {
	if rfc(t, 849).IsFurniture(57) {
		t.Error("line 57 of RFC 849 is body text, yet was removed")
	}
	if !rfc(t, 2244).IsFurniture(227) {
		t.Error("line 227 of RFC 2244 is a header, yet was kept")
	}
}

func TestHardBlocks(t *testing.T) {
	for _, c := range []struct {
		rfc, first, last int // lines that one block holds
		section          string
		kind             document.Kind
		detail           string // language or label
	}{
		{2131, 1954, 1954, "4.4", document.KindCaption, "figure-5"},
		{2131, 553, 553, "2", document.KindCaption, "table-1"},
		{2131, 520, 540, "2", document.KindTable, "table-1"},
		{8470, 444, 456, "6.1", document.KindProse, ""},
		{8299, 6969, 10233, "9", document.KindCode, "yang"},
		{2822, 537, 537, "3.2.1", document.KindProse, ""},
		{4627, 138, 139, "2.2", document.KindCode, "abnf"},
	} {
		d := rfc(t, c.rfc)
		i := d.BlockAt(c.first)
		if i < 0 {
			t.Errorf("RFC %d line %d is in no block", c.rfc, c.first)
			continue
		}
		if b := d.Blocks[i]; b.Last < c.last || b.Kind != c.kind || b.Language+b.Label != c.detail || d.Sections[b.Section].Key != c.section {
			t.Errorf("RFC %d line %d is in block %+v of section %s, want %+v", c.rfc, c.first, b, d.Sections[b.Section].Key, c)
		}
	}
}
