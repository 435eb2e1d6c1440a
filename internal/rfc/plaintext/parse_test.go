package plaintext_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/plaintext"
)

func parse(data []byte) *document.Document {
	lines, formFeeds := document.DecodePages(data)
	return &document.Document{ID: "RFC1", Lines: lines, Structure: plaintext.Parse(lines, formFeeds)}
}

// sample returns a document of testdata, which spells a form feed "^L".
func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return []byte(strings.NewReplacer("^L", "\f", "\r", "").Replace(string(data)))
}

// outline gives each section as its key, indented by depth, with its title and any role but body.
func outline(d *document.Document) (lines []string) {
	for _, s := range d.Sections {
		line := strings.TrimRight(strings.Repeat("  ", s.Depth-1)+s.Key+" "+s.Title, " ")
		if s.Role != document.RoleBody {
			line += " (" + string(s.Role) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// furniture gives the words of each line of furniture.
func furniture(d *document.Document) (lines []string) {
	for i, line := range d.Lines {
		if d.IsFurniture(i+1) && !document.IsBlank(line) {
			lines = append(lines, document.Squeeze(line))
		}
	}
	return lines
}

// blocks gives each block of a section as its paragraph, type, first word and last word.
func blocks(d *document.Document, key string) (lines []string) {
	for _, b := range d.Blocks {
		if d.Sections[b.Section].Key == key {
			words := strings.Fields(d.Text(b.Span))
			lines = append(lines, document.Squeeze(fmt.Sprintln(b.Paragraph, b.Kind, b.Language, b.Label, words[0], "..", words[len(words)-1])))
		}
	}
	return lines
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n%s\nwant:\n%s", what, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestPagedRFC(t *testing.T) {
	d := parse(sample(t, "paged"))
	expect(t, "outline", outline(d),
		"front (front)",
		"status-of-this-memo Status of This Memo (boilerplate)",
		"abstract Abstract (abstract)",
		"table-of-contents Table of Contents (contents)",
		"1 Introduction",
		"2 Lantern Frames",
		"  2.1 URI References",
		"  2.2 Frames That Arrive after the Keeper Has Already Put Out the Last Lantern",
		"  2.2~2 Module",
		"3 References (references)",
		"  3.1 Normative References (references)",
		"A Sample Code",
		"authors-address Author's Address (addresses)")
	expect(t, "furniture", furniture(d),
		"Editor Standards Track [Page 1]", "RFC 9990 Lantern Protocol March 2008",
		"Editor Standards Track [Page 2]", "RFC 9990 Lantern Protocol March 2008",
		"Editor Standards Track [Page 3]", "RFC 9990 Lantern Protocol March 2008",
		"Editor Standards Track [Page 4]")
	expect(t, "a sentence cut by a page, and a list", blocks(d, "1"),
		"1 prose A .. steps:",
		"2.1 list 1. .. Wick", "2.2 list 2. .. it.", "2.2.2 prose A .. first.", "2.2.3.1 list * .. glass", "2.2.3.2 list * .. door",
		"3 prose Section .. frames.")
	expect(t, "figures", blocks(d, "2"),
		"1 artwork figure-1 0 .. +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+", "1 caption figure-1 Figure .. Frame",
		"2 prose Figure .. fields.",
		"3.1 definition Colour: .. set.", "3.2 definition Glow .. dark.",
		"4 table table-1 +-------+-------+ .. +-------+-------+", "4 caption table-1 Table .. Colours")
	expect(t, "grammar", blocks(d, "2.1"), "1 prose A .. follows:", "2 code abnf lantern-uri .. DIGIT", "3 prose size .. octets.")
	expect(t, "module", blocks(d, "2.2~2"), "1 code asn.1 LANTERN-MIB .. END")
	expect(t, "bibliography", blocks(d, "3.1"), "1 definition [WICK] .. 2001.", "2 definition [OIL] .. 2002.")
	expect(t, "markers", blocks(d, "A"), "1 code yang <CODE .. ENDS>", "2 code json { .. }", "3 code c int .. }")
	expect(t, "address", blocks(d, "authors-address"), "1 artwork Example .. editor@example.com")
	if d.Method != document.MethodNumbered || d.Confidence < 90 {
		t.Errorf("method %s with confidence %d, want numbered and at least 90", d.Method, d.Confidence)
	}
}

func TestCentredAndIndentedHeadings(t *testing.T) {
	d := parse(sample(t, "centred"))
	expect(t, "outline", outline(d),
		"front (front)",
		"1 INTRODUCTION",
		"  1.1 Purpose",
		"    1.1.1 Keepers",
		"    1.1.2 The keeper of a lantern must answer each...",
		"2 OPERATION",
		"  2.1 lamp_open and the calls that are like it in other languages",
		"A X.25 Transport")
	expect(t, "furniture", furniture(d),
		"[Page 1]", "28 Aug 1981", "Lantern Protocol", "Introduction",
		"[Page 2]", "28 Aug 1981", "Lantern Protocol", "Operation",
		"[Page 3]")
	expect(t, "a heading that runs into its paragraph", blocks(d, "1.1.2"), "1 prose 1.1.2. .. night.")
}

func TestUnnumberedHeadings(t *testing.T) {
	d := parse(sample(t, "unnumbered"))
	expect(t, "outline", outline(d),
		"front (front)", "body", "introduction INTRODUCTION", "glow-message Glow Message", "references References (references)")
	if d.Method != document.MethodUnnumbered {
		t.Errorf("method = %s", d.Method)
	}
}

func TestDoubleSpacedMemo(t *testing.T) {
	d := parse(sample(t, "doublespaced"))
	expect(t, "outline", outline(d), "front (front)", "I Background", "  A Oil", "  B Gas", "II Proposal", "  A~2 Wicks", "  B~2 Glass")
	expect(t, "paragraphs", blocks(d, "I"), "1 prose The .. morning.", "2 prose We .. them.")
	expect(t, "page numbers without form feeds", furniture(d), "[Page 1]", "[Page 2]")
}

func TestNoteWithoutHeadings(t *testing.T) {
	d := parse(sample(t, "note"))
	expect(t, "outline", outline(d), "front (front)", "body")
	expect(t, "blocks", blocks(d, "body"),
		"1 prose The .. host:", "2.1 list 1. .. arrives.", "2.2 list 2. .. again.", "2.2.2 artwork Host .. down", "3 prose Please .. month.")
	if d.Method != document.MethodParagraphs {
		t.Errorf("method = %s", d.Method)
	}
}

func TestAnyWordsAreBodyText(t *testing.T) {
	expect(t, "outline", outline(parse([]byte("\nSee the PostScript file.\n"))), "body")
}
