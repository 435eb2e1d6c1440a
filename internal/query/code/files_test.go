package code_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/code"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
)

const memo = `1.  Orders

   The syntax is:

      order = "tea" SP size
      size  = 1*DIGIT

2.  Definitions

   KETTLE-MIB DEFINITIONS ::= BEGIN

   kettleHeat OBJECT-TYPE
       SYNTAX      INTEGER (0..90)
       ::= { kettle 1 }

   END
`

func filesOf(t *testing.T, at string) (files []code.File) {
	erratum := record.Erratum{ID: 7, Status: record.Verified, Section: "2", Original: "SYNTAX      INTEGER (0..90)", Corrected: "SYNTAX      INTEGER (0..100)"}
	home := libtest.Build(t, libtest.Doc{ID: "RFC9001", Text: memo, Errata: []record.Erratum{erratum}})
	libtest.Must(0, home.Shelf(t).Use(t.Context(), func(v *shelf.View) (err error) {
		files, err = code.Files(t.Context(), v, libtest.Must(v.Passage(t.Context(), libtest.Must(ref.Parse(at))(t)))(t))
		return err
	}))(t)
	return files
}

func TestAPartOfAModuleGivesAllOfItWithItsErrata(t *testing.T) {
	files := filesOf(t, "RFC9001:12-13")
	if len(files) != 1 || files[0].Lines != [2]int{10, 16} || !slices.Equal(files[0].Errata, []int{7}) {
		t.Errorf("files = %+v, want lines 10-16 with erratum 7", files)
	}
}

func TestFilesOfOneTypeAreWritten(t *testing.T) {
	all := filesOf(t, "RFC9001")
	for typed, want := range map[string]string{"ABNF": "rfc9001.abnf", "asn1": "KETTLE-MIB", "mib": "KETTLE-MIB"} {
		dir := filepath.Join(t.TempDir(), "new folder")
		libtest.Must(0, code.Write(dir, libtest.Must(code.OfType(all, typed))(t)))(t)
		if written := libtest.Must(os.ReadDir(dir))(t); len(written) != 1 || written[0].Name() != want {
			t.Errorf("type %s wrote %v, want %s", typed, written, want)
		}
	}
	if abnf := all[len(all)-1]; !strings.HasSuffix(abnf.Text, "order = \"tea\" SP size\nsize  = 1*DIGIT\n") || len(abnf.Errata) > 0 {
		t.Errorf("the grammar is %+v", abnf)
	}
	if _, err := code.OfType(all, "yarn"); err == nil || !strings.Contains(err.Error(), "unknown type") {
		t.Errorf("error = %v, want an unknown type", err)
	}
}
