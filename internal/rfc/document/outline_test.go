package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
)

func TestRoleOf(t *testing.T) {
	for title, want := range map[string]document.Role{
		"Abstract":                 document.RoleAbstract,
		"Status of This Memo":      document.RoleBoilerplate,
		"Full Copyright Statement": document.RoleBoilerplate,
		"TABLE OF CONTENTS":        document.RoleContents,
		"Non-Normative References": document.RoleReferences,
		"Authors’ Addresses":       document.RoleAddresses,
		"Contributor's Address":    document.RoleAddresses,
		"Contributors":             document.RoleAcknowledgements,
		"Index":                    document.RoleIndex,
		"URI References":           document.RoleBody,
		"Reference Model":          document.RoleBody,
		"Delayed Acknowledgements": document.RoleBody,
		"Addresses":                document.RoleBody,
		"":                         document.RoleBody,
	} {
		if got := document.RoleOf(title); got != want {
			t.Errorf("RoleOf(%q) = %s, want %s", title, got, want)
		}
	}
}

func TestCompleteSections(t *testing.T) {
	var headings []document.Section
	add := func(depth int, number, title string) {
		line := 2 + len(headings)
		headings = append(headings, document.Section{Span: document.Span{First: line}, Body: line + 1, Depth: depth, Number: number, Title: title})
	}
	add(1, "1", "Fields")
	add(3, "1.1.1", "References")
	add(3, "1.1.1", "Author")
	add(1, "2", "References")
	add(2, "2.1", "Books")
	add(1, "", "A")
	add(1, "A", "Examples")
	add(1, "", "?")
	var got []string
	for _, s := range document.CompleteSections(headings, 20) {
		got = append(got, fmt.Sprint(s.Key, " ", s.Depth, " ", s.Role, " ", s.Pair()))
	}
	want := []string{
		"front 1 front [1 1]", "1 1 body [2 4]", "1.1.1 2 body [3 3]", "1.1.1~2 2 body [4 4]",
		"2 1 references [5 6]", "2.1 2 references [6 6]", "A~2 1 body [7 7]", "A 1 body [8 8]", "untitled 1 body [9 20]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestCheckNamesEachBreach(t *testing.T) {
	whole := func() *document.Document {
		d := &document.Document{Lines: []string{"Title", "1. One", "", "Text.", "[Page 1]"}}
		d.Method = document.MethodNumbered
		d.Furniture = []document.Span{{First: 5, Last: 5}}
		d.Sections = document.CompleteSections([]document.Section{{Span: document.Span{First: 2}, Body: 3, Depth: 1, Number: "1"}}, len(d.Lines))
		d.Blocks = []document.Block{
			{Span: document.Span{First: 1, Last: 1}, Kind: document.KindArtwork, Paragraph: "1"},
			{Span: document.Span{First: 4, Last: 4}, Section: 1, Kind: document.KindProse, Paragraph: "1"},
		}
		return d
	}
	if err := whole().Check(); err != nil {
		t.Fatal(err)
	}
	for want, damage := range map[string]func(*document.Document){
		"line 5 is in no block": func(d *document.Document) { d.Furniture = nil },
		"furniture":             func(d *document.Document) { d.Furniture[0].Last = 6 },
		"ends at line 4":        func(d *document.Document) { d.Sections[1].Last = 4 },
		"used twice":            func(d *document.Document) { d.Sections[0].Key = "1" },
		"does not read back":    func(d *document.Document) { d.Sections[0].Key = "Two Words" },
		"start and end on text": func(d *document.Document) { d.Blocks[1].First = 3 },
		"not in the body":       func(d *document.Document) { d.Blocks[1].First = 2 },
		"chunk":                 func(d *document.Document) { d.Chunks = []document.Chunk{{Span: document.Span{First: 1, Last: 4}}} },
		"citation":              func(d *document.Document) { d.Citations = []document.Citation{{Block: 2}} },
	} {
		d := whole()
		damage(d)
		if err := d.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check() = %v, want an error with %q", err, want)
		}
	}
}
