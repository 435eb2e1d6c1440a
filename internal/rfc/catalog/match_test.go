package catalog

import (
	"fmt"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/record"
)

var kettle = record.Metadata{Title: "The Kettle Protocol", Authors: []string{"E. Example, Ed."}, Date: "2020-06", Pages: 6}

const kettleHeader = "Network Working Group        E. Example\nRequest for Comments: 20\n\n      The Kettle Protocol\n\n"

func paginated(contents string, pages int) string {
	text := kettleHeader + contents
	for page := range pages {
		text += strings.Repeat("   Water boils.\n", 50) + fmt.Sprintf("Example      [Page %d]\n\f\n", page+1)
	}
	return text
}

func TestCheckWhole(t *testing.T) {
	const contents = "   3.  Lids . . . . . . 6\n"
	paged := paginated("", 6)
	shorter := paginated("", 3) + "Author's Address\n\n   E. Example      [Page 4]\n\f\n"
	flowing := kettleHeader + "Table of Contents\n\n   Author's Address\n\n" + strings.Repeat("   Water boils.\n", 300) + "Author's Address\n\n   E. Example\n"
	toLineEnd := func(text string) string { return text[:strings.LastIndex(text, "\n")+1] }
	for name, c := range map[string]struct {
		text  string
		whole bool
	}{
		"in pages":                     {paged, true},
		"without pages":                {flowing, true},
		"with CRLF":                    {strings.ReplaceAll(flowing, "\n", "\r\n"), true},
		"a wrong page count":           {shorter, true},
		"a note after the last page":   {shorter + "\n   Scanned in 1997.\n", true},
		"a stub":                       {kettleHeader + "See the PostScript.\n", true},
		"cut in a line":                {paged[:len(paged)-100], false},
		"cut in a page":                {toLineEnd(paged[:len(paged)*3/5]), false},
		"cut before a listed page":     {paginated(contents, 2), false},
		"cut before its closing":       {paginated("", 3), false},
		"cut in the first page":        {paged[:200], false},
		"without pages, cut at a line": {toLineEnd(flowing[:len(flowing)*9/10]), false},
	} {
		if err := CheckWhole(kettle, []byte(c.text)); (err == nil) != c.whole {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCheckIdentity(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		same bool
	}{
		"by its header":        {kettleHeader, true},
		"an early layout":      {"NWG/RFC #20\nKettle protocol\n", true},
		"a misprinted number":  {strings.Replace(kettleHeader, "20", "29", 1), true},
		"its successor":        {strings.Replace(kettleHeader, "20", "9000\nObsoletes: 20", 1), false},
		"another RFC":          {"Request for Comments: 21\n\n   Toasters\n", false},
		"a notice of its move": {"RFC 20 has moved.\nPlease change your bookmarks.\n", false},
		"a long other page":    {strings.Repeat("Terms of the use of this site.\n", 400), false},
	} {
		if err := CheckIdentity(20, kettle, []byte(c.text)); (err == nil) != c.same {
			t.Errorf("%s: %v", name, err)
		}
	}
}
