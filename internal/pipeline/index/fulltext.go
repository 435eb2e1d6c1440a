package index

import (
	"context"
	"strings"

	"rfcpipe/internal/pipeline/index/part"
	"rfcpipe/internal/rfc/document"
)

// FTS5 gathers 64 MB of postings between writes, and merges none: the corpus
// makes a few segments, and a merge would leave the file half free pages.
const fullTextSettings = `
INSERT INTO section_text (section_text, rank) VALUES ('hashsize', 67108864), ('automerge', 0), ('crisismerge', 64), ('pgsz', 8100);`

// fullTextPart writes section_text.
type fullTextPart struct{}

func (fullTextPart) Prepare(_ context.Context, item *part.Item) (part.Write, error) {
	d := item.Document
	if d == nil {
		return nil, nil
	}
	contents := make([]string, len(d.Sections))
	for i, s := range d.Sections {
		if s.Role.Substantive() {
			contents[i] = words(d, document.Span{First: s.Body, Last: d.Own(i).Last})
		}
	}
	return func(w *part.Writer) error {
		for i, s := range d.Sections {
			if !s.Role.Substantive() {
				continue
			}
			if err := w.Exec(`INSERT INTO section_text (rowid, title, content) VALUES (?, ?, ?)`, item.FirstSection+i, s.Title, contents[i]); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// words returns a span with each run of ASCII spaces and punctuation as one
// space. FTS5 finds the same tokens in it, with less work on the one goroutine that writes.
func words(d *document.Document, span document.Span) string {
	size := 0
	for _, line := range d.Content(span) {
		size += len(line) + 1
	}
	b, n, previous := make([]byte, size+1), 0, byte(' ')
	for _, line := range d.Content(span) {
		for _, c := range []byte(strings.TrimLeft(line, " ")) { // no branch, since none could be predicted
			c = spaced[c]
			b[n] = c
			n, previous = n+int(min(c^' '|(previous^' '), 1)), c
		}
		b[n] = ' '
		n, previous = n+int(min(previous^' ', 1)), ' '
	}
	return string(b[:n])
}

// spaced gives a space for each byte that parts tokens, and any other as it is.
var spaced = func() (table [256]byte) {
	for c := range table {
		if table[c] = ' '; c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			table[c] = byte(c)
		}
	}
	return table
}()

// Finish writes the last segment now, while other parts compute, and not at the commit.
func (fullTextPart) Finish(context.Context) (part.Write, error) {
	return func(w *part.Writer) error { return w.Exec(`INSERT INTO section_text (section_text) VALUES ('flush')`) }, nil
}
