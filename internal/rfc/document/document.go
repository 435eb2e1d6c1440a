// Package document is the model of a segmented text that every stage and tool shares.
//
// The text file is the one text of record. All else is a position in it:
// lines count from 1 and are split at "\n", columns count bytes of the decoded
// line from 0, and a line range includes both ends.
package document

// A Document is a decoded text with its structure.
type Document struct {
	ID    string   // "RFC9000", "draft-ietf-quic-transport-34"
	Lines []string // Lines[0] is line 1; see Decode
	Structure
}

// Structure is what rfc-segment finds in one text. It depends on that text and
// its RFCXML alone, never on metadata or on other documents.
type Structure struct {
	Method     Method
	Confidence int      // in the outline, from 0 to 100
	Warnings   []string // such as RFCXML that could not be used
	// Furniture is the page footers and running headers, with the blank lines that
	// pad them, in order and disjoint.
	Furniture []Span
	// Sections are in order. Their own texts tile the document from line 1 to the end.
	Sections []Section
	// Blocks are in order and disjoint. They cover each line that is not blank, furniture or a heading.
	Blocks    []Block
	Citations []Citation // in order
	Chunks    []Chunk    // in order
	Names     []Name     // in order; only RFCXML gives them
}

// A Name is the anchor that the RFC Editor's HTML has for a heading or caption.
// It is made from the title, but cut short, and numbered where it would repeat.
type Name struct {
	Anchor string // "name-no-cache-2"
	Line   int    // the first of the heading or caption
}

// A Span is a range of lines.
type Span struct{ First, Last int }

// Contains reports whether the line lies in s.
func (s Span) Contains(line int) bool { return s.First <= line && line <= s.Last }

// Overlaps reports whether s and t share a line.
func (s Span) Overlaps(t Span) bool { return s.First <= t.Last && t.First <= s.Last }

// Pair returns the first and last line, as results give them.
func (s Span) Pair() [2]int { return [2]int{s.First, s.Last} }

// A Method says how the sections were found.
type Method string

// The methods, from the surest down.
const (
	MethodXML        Method = "xml"        // from RFCXML
	MethodNumbered   Method = "numbered"   // from numbered headings in the text
	MethodUnnumbered Method = "unnumbered" // from headings without numbers
	MethodParagraphs Method = "paragraphs" // no headings: one section holds the body
)

// A Section is the text under one heading. What precedes the first heading is
// a section too, without a heading.
type Section struct {
	// Span runs from the heading's first line to the end of the last subsection.
	Span
	// Key follows "§" in a ref and is unique in the document: the number in upper
	// case, else the title's slug, with "~2" on its second use.
	Key    string
	Number string // as printed, without "Appendix" or a final dot; "" if none
	Title  string
	Anchor string // the RFCXML anchor, if any
	Depth  int    // 1 at the top level
	Role   Role
	Body   int // the first line after the heading; First if there is no heading
}

// A Role says what a section is for. A subsection has its own.
type Role string

// The roles.
const (
	RoleBody             Role = "body"
	RoleAbstract         Role = "abstract"
	RoleFront            Role = "front"       // title page
	RoleBoilerplate      Role = "boilerplate" // status of the memo, copyright and IPR notices
	RoleContents         Role = "contents"
	RoleReferences       Role = "references"
	RoleIndex            Role = "index"
	RoleAcknowledgements Role = "acknowledgements"
	RoleAddresses        Role = "addresses"
)

// Substantive reports whether sections of this role say something of their
// own, and so are chunked and ranked.
func (r Role) Substantive() bool { return r == RoleBody || r == RoleAbstract }

// A Block is a paragraph, list item, diagram, table or piece of code. It
// starts and ends on a line of text, and may have furniture inside.
type Block struct {
	Span
	Section int // index in Sections
	Kind    Kind
	// Paragraph follows "¶" in a ref. "¶2" covers the blocks numbered 2, 2.1, 2.1.3 and so on.
	Paragraph string
	Language  string // of code, in lower case: "abnf", "yang", "asn.1"; "" if unknown
	Label     string // "figure-5", "table-2": on the caption and on the blocks it captions
	Anchor    string // the RFCXML anchor, if any
}

// A Kind is the type of a block.
type Kind string

// The kinds.
const (
	KindProse      Kind = "prose"
	KindList       Kind = "list"       // one item, with its bullet or number
	KindDefinition Kind = "definition" // a term with its description; also an entry of a bibliography
	KindArtwork    Kind = "artwork"
	KindTable      Kind = "table"
	KindCode       Kind = "code"
	KindCaption    Kind = "caption"
)

// Flows reports whether the line breaks of this kind mean nothing, so that it may be wrapped anew.
func (k Kind) Flows() bool { return k != KindArtwork && k != KindTable && k != KindCode }

// A Position is a place between two bytes of a line.
type Position struct{ Line, Column int }

// A Citation is a place where the text points to a document or section.
type Citation struct {
	Block      int      // index in Blocks; for a citation in a heading, of the first block under it
	Start, End Position // of the words that cite; End is exclusive
	// Doc is the id cited: an RFC, series or draft, or "" for this document itself.
	Doc     string
	Section string // the key as cited, which may not exist; "" for the whole of Doc
	Kind    CitationKind
}

// A CitationKind says how a document depends on what it cites.
type CitationKind string

// The kinds of citation.
const (
	Normative   CitationKind = "normative"   // listed among the normative references
	Informative CitationKind = "informative" // listed among the other references
	Mention     CitationKind = "mention"     // not listed, or within the document
)

// A Chunk is a span of one section's own text, short enough to embed.
type Chunk struct {
	Span
	Section int    // index in Sections
	ID      uint64 // xxhash of the span's Text; not unique, since boilerplate repeats
}
