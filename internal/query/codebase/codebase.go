// Package codebase finds the RFC citations in a tree of source and text files,
// with the words that they quote. It knows no library, and judges nothing.
//
// The lines of each comment or paragraph are joined into a passage, which
// package cite's grammar then reads. The annotations of awslabs/duvet have a
// grammar of their own.
package codebase

import (
	"context"
	"fmt"
	"unicode/utf8"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A Position is a character of a file. Both numbers count from 1.
type Position struct{ Line, Column int }

// A Setting is the kind of text in which a citation stands.
type Setting int

// The settings.
const (
	InProse Setting = iota
	InComment
	InCode // a string, mostly
)

// An Obscurity says how much of a citation shows only once markup is undone.
type Obscurity int

// The obscurities.
const (
	Clear           Obscurity = iota
	SectionObscured           // "RFC 822, Section&nbsp;3", or "rfc9000#name-overview"
	WhollyObscured            // "RFC&nbsp;822"
)

// A Citation is where a file names an RFC or a draft, or a section of one.
type Citation struct {
	File       string
	Start, End Position // End is exclusive
	// Bytes and Passage are offsets in the file's UTF-8 text: of the citation, and of its comment or paragraph.
	Bytes, Passage document.Range
	Setting        Setting

	Ref ref.Ref
	// Finer is the lines, page, paragraph, table, figure or heading that it goes on to name, if any.
	Finer ref.Ref
	// Anchor is a fragment of its URL that only the document can explain, such as "name-overview"; see PlaceAnchors.
	Anchor string
	// Label and Target are what the label and the URL of a link cite, where the two disagree.
	Label, Target ref.Ref
	Quote         *Quote
	Annotation    *Annotation

	// Name is a capitalised word just before "RFC", which may be a project that numbers its own.
	Name string
	// Doubt says why the RFC may not be the IETF's; "" if nothing suggests that.
	Doubt     string
	Obscurity Obscurity

	// Repeat says that its line has the same citation before, or a section of the same document.
	Repeat bool
	// Ignored and Accepted are the author's directives; see OptOut and Accept.
	Ignored  bool
	Accepted []Acceptance

	labels []string // of its link
}

// Skipped is a file or folder that was not read.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// A Survey says what became of each file under some paths.
type Survey struct {
	Files      int       `json:"files"`                 // of text, that were read
	Skipped    []Skipped `json:"skipped"`               // could not be read
	PassedOver []Skipped `json:"passed_over,omitempty"` // on purpose
	Warnings   []string  `json:"warnings,omitempty"`
}

// Options says which files to read.
type Options struct {
	Paths []string
	// Exclude is patterns as in a .gitignore of the working folder. Unlike those, they also hold for a path that is named.
	Exclude []string
}

// Read returns the citations of the files, in order of file and then of position.
func Read(ctx context.Context, o Options) ([]Citation, Survey, error) {
	var citations []Citation
	var warnings []string
	survey, err := walk(ctx, o, func(file string, text []byte) {
		if !utf8.Valid(text) {
			warnings = append(warnings, file+" is not UTF-8, so only its ASCII citations are checked")
		}
		found, err := find(file, text)
		if err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %v", file, err))
		}
		citations = append(citations, found...)
	})
	survey.Warnings = append(survey.Warnings, warnings...)
	return citations, survey, err
}

// Find returns the citations in the UTF-8 text of one file, in order.
func Find(file string, text []byte) []Citation {
	citations, _ := find(file, text) // Read tells of annotations that it could not read
	return citations
}
