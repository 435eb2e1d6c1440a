package library_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
)

func open(t *testing.T, h *libtest.Home) *library.Library {
	lib := libtest.Must(library.Open(t.Context(), h.Library()))(t)
	t.Cleanup(func() { _ = lib.Close() })
	return lib
}

func longText(mark string) string {
	var b strings.Builder
	for i := 1; i <= 3000; i++ {
		fmt.Fprintf(&b, "%d.  Part %d\n\n%s   Caf\xe9 %d is described in Section 1 of RFC 9.\n\n", i, i, mark, i)
	}
	return b.String()
}

func TestATextComesBackAsFetchedAndAsSegmented(t *testing.T) {
	docs := []libtest.Doc{
		{ID: "RFC1", Text: longText("")},
		{ID: "RFC2", Text: strings.TrimSpace(strings.ReplaceAll(longText("\ufeff"), "\n", "\r\n"))},
		{ID: "RFC3", Text: libtest.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.ToValidUTF8(longText(""), "é")))(t)},
	}
	lib := open(t, libtest.Build(t, docs...))
	for _, doc := range docs {
		want := segment.Parse(doc.ID, []byte(doc.Text), nil)
		if file := libtest.Must(lib.File(t.Context(), doc.ID))(t); string(file) != doc.Text {
			t.Errorf("%s: the file changed", doc.ID)
		}
		span := document.Span{First: 9001, Last: 9003}
		if got := libtest.Must(lib.Excerpt(t.Context(), doc.ID, span))(t).Text(span); got == "" || got != want.Text(span) {
			t.Errorf("%s: excerpt = %q, want %q", doc.ID, got, want.Text(span))
		}
		if got := libtest.Must(lib.Document(t.Context(), doc.ID))(t); !slices.Equal(got.Lines, want.Lines) || fmt.Sprint(got.Structure) != fmt.Sprint(want.Structure) {
			t.Errorf("%s: the document changed", doc.ID)
		}
	}
}

func TestALibraryNeverMixesTwoGenerations(t *testing.T) {
	h := libtest.Kettles(t)
	lib := open(t, h)
	h.Index(t, h.Records(t, libtest.Doc{ID: "RFC5200", Text: "Another text.\n"}))
	if entry, err := lib.Entry(t.Context(), "RFC1200"); err != nil || entry.Title == "" {
		t.Errorf("the open connection lost its generation: %v", err)
	}
	err := lib.Each(t.Context(), func(*sql.Rows) error { // holds that connection, so the next query needs a new one
		_, err := lib.Entry(t.Context(), "RFC5200")
		return err
	}, `SELECT 1`)
	if !errors.Is(err, library.ErrReplaced) {
		t.Errorf("a new connection gave %v, want ErrReplaced", err)
	}
}

func TestVerifyFindsAFlippedBitInAText(t *testing.T) {
	h := libtest.Kettles(t)
	if err := open(t, h).Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	file := []byte(libtest.File(t, h.Library()))
	piece := library.PackText([]byte(libtest.KettleDocs(t)[2].Text), nil, 0)[0].Data
	at := bytes.Index(file, piece[:64])
	if at < 0 {
		t.Fatal("the text is not in the file")
	}
	file[at+40] ^= 4
	if err := os.WriteFile(h.Library(), file, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := open(t, h).Verify(t.Context()); !errors.Is(err, library.ErrDamaged) || !strings.Contains(err.Error(), "RFC5200") {
		t.Errorf("Verify = %v, want damage in RFC5200", err)
	}
}

func TestASubjectsNameWinsOverAnotherThatSlugsAlike(t *testing.T) {
	h := libtest.NewHome(t)
	h.Corpus = record.Corpus{Subjects: []record.Subject{{Slug: "brew", Name: "BREW"}, {Slug: "brew-plus", Name: "BREW++"}}}
	h.Index(t, h.Records(t, libtest.KettleDocs(t)...))
	lib := h.Open(t)
	for value, want := range map[string]string{"brew++": "brew-plus", "Brew": "brew"} {
		if got, err := lib.FindSubject(t.Context(), value); got.Slug != want {
			t.Errorf("%s is the subject %q (%v), want %s", value, got.Slug, err, want)
		}
	}
}
