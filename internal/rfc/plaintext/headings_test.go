package plaintext_test

import (
	"fmt"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
)

const (
	titlePage = `Example Working Group                                     Example Editor
Request for Comments: 9990                                    March 2008

                            Lantern Protocol

`
	paragraph = `   The keeper of a lantern must answer each frame that arrives before the
   night is over, and should keep a record of the frames that it has
   answered so that none of them is answered twice.`
)

// memo parses a title page and the given paragraphs, in which "..." stands for some prose.
func memo(t *testing.T, paragraphs ...string) *document.Document {
	t.Helper()
	for i, p := range paragraphs {
		if p == "..." {
			paragraphs[i] = paragraph
		}
	}
	d := parse([]byte(titlePage + strings.Join(paragraphs, "\n\n") + "\n"))
	if err := d.Check(); err != nil {
		t.Error(err)
	}
	return d
}

func TestHeadings(t *testing.T) {
	for _, c := range []struct {
		name       string
		paragraphs []string
		want       []string
	}{
		{"a letter after the number",
			[]string{"1.  Wicks", "...", "1a.  Cotton Wicks", "...", "1b.  Hemp Wicks", "...", "2.  Oil", "..."},
			[]string{"1 Wicks", "  1A Cotton Wicks", "  1B Hemp Wicks", "2 Oil"}},
		{"a label and the same label with a title",
			[]string{"1.  Wicks", "...", "2.  Oil", "...", "APPENDIX A", "A.  Spare Parts", "..."},
			[]string{"1 Wicks", "2 Oil", "A Spare Parts"}},
		{"appendices after a lettered body",
			[]string{"A.  Wicks", "...", "B.  Oil", "...", "C.  Glass", "...", "                              Appendix A", "                              Spare Parts", "..."},
			[]string{"A Wicks", "B Oil", "C Glass", "A~2 Spare Parts"}},
		{"an appendix without a number",
			[]string{"1.  Wicks", "...", "2.  Author's Address", "   editor@example.com", "   Appendix: Rules for the Wicks & Oil of Lanterns", "..."},
			[]string{"1 Wicks", "2 Author's Address (addresses)", "appendix-rules-for-the-wicks-oil-of-lanterns Appendix: Rules for the Wicks & Oil of Lanterns"}},
		{"one misprinted number",
			[]string{"I.  Wicks", "...", "II.  Oil", "...", "III.  Glass", "...", "II.  Lamp Posts", "...", "V.  Keepers", "..."},
			[]string{"I Wicks", "II Oil", "III Glass", "II~2 Lamp Posts", "V Keepers"}},
		{"lettered remarks after the last section",
			[]string{"1.  Wicks", "...", "2.  Remarks", "A. " + paragraph[3:], "B. " + paragraph[3:], "C. " + paragraph[3:]},
			[]string{"1 Wicks", "2 Remarks"}},
		{"a bibliography at the left edge",
			[]string{"1.  Wicks", "...", "2.  References", "1.  Wicks of the World,\n    Example Press, 1981.", "2.  Oil of the World,\n    Example Press, 1982.",
				"3.  Glass and Lamps and Their Keepers in All the World, Volume One,\n    Example Press, May 1983.", "4.  Lamp Posts and Their Keepers in All the World, Volume Two,\n    Example Press, June 1984."},
			[]string{"1 Wicks", "2 References (references)"}},
		{"a title before a sentence that leads into a figure",
			[]string{"1.  Wicks", "...", "1.1  Wick Syntax  The syntax for the wick of a lantern that burns oil\n   is", "      wick = cotton", "2.  Oil", "..."},
			[]string{"1 Wicks", "  1.1 Wick Syntax", "2 Oil"}},
		{"dates",
			[]string{"17 July 1973\n------------", "...", "18 July 1973\n------------", "..."},
			[]string{"body"}},
		{"a title that starts with a number",
			[]string{"1.  Wicks", "...", "2. 3 Wicks in One Lamp", "...", "3. 6Glow Frames", "..."},
			[]string{"1 Wicks", "2 3 Wicks in One Lamp", "3 6Glow Frames"}},
		{"the terms of a glossary",
			[]string{"1.  Wicks", "...", "2.  Oil", "...", "                                GLOSSARY", "Lamp Post\n" + paragraph, "Wick\n" + paragraph},
			[]string{"1 Wicks", "2 Oil", "glossary GLOSSARY"}},
		{"capitals at the margin",
			[]string{"INTRODUCTION", "...", "THE LAMP", "...", "   TRIMMING THE WICK", strings.ReplaceAll(paragraph, "   ", "      ")},
			[]string{"introduction INTRODUCTION", "the-lamp THE LAMP", "  trimming-the-wick TRIMMING THE WICK"}},
		{"a title that only sounds like an address",
			[]string{"1.  Roles", "...", "1.1.  WG Chair", "...", "2.  Oil", "..."},
			[]string{"1 Roles", "  1.1 WG Chair", "2 Oil"}},
		{"a body that starts with a list",
			[]string{"   1. " + paragraph[3:], "   2. " + paragraph[3:]},
			[]string{"body"}},
		{"numbers that only the contents list has",
			[]string{"Table of Contents", "   1. Wicks ........ 1\n   1.1. Cotton ..... 1\n   1.2. Hemp ....... 2\n   2. Lamp Oil ..... 2\n   3. Glass ........ 3",
				"Wicks", "...", "Cotton", "...", "Hemp", "...", "Lamp Oil", "...", "Glass", "..."},
			[]string{"table-of-contents Table of Contents (contents)", "1 Wicks", "  1.1 Cotton", "  1.2 Hemp", "2 Lamp Oil", "3 Glass"}},
	} {
		expect(t, c.name, outline(memo(t, c.paragraphs...))[1:], c.want...)
	}
}

func TestRareFurniture(t *testing.T) {
	for _, c := range []struct {
		name, pageBreak string
		want            []string
	}{
		{"dashed numbers without form feeds", "                     - 1 -", []string{"- 1 -"}},
		{"tabs between the columns", "Editor\t\t\t[Page 1]\n\f\nRFC 9990\t\tWicks\t\tMarch 2008", []string{"Editor [Page 1]", "RFC 9990 Wicks March 2008"}},
		{"the title in a header that comes once", "Editor        [Page 1]\n\f\nRFC 9990        March 2008\nLantern Protocol",
			[]string{"Editor [Page 1]", "RFC 9990 March 2008", "Lantern Protocol"}},
	} {
		expect(t, c.name, furniture(memo(t, "...", c.pageBreak, "   The end.")), c.want...)
	}
}

func TestNumbersRunPastAHundred(t *testing.T) {
	var paragraphs, want []string
	for _, form := range []string{"%d", "300.%d"} {
		for n := 1; n <= 300; n++ {
			number := fmt.Sprintf(form, n)
			paragraphs, want = append(paragraphs, number+".  Title", "   Some text here."), append(want, number)
		}
	}
	var got []string
	for _, s := range memo(t, paragraphs...).Sections[1:] {
		got = append(got, s.Key)
	}
	expect(t, "keys", got, want...)
}
