package module_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/segment"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/module"
)

const pageBreak = "\n\nCook                         Standards Track                    [Page 1]\n\f\nRFC 9001                         Kettles                      March 2020\n\n"

const (
	yang = `module kettle {
  namespace urn:example:kettle;
  prefix k;
  description
    "A brace } in a string, and a module in one:

     module inner { }";
  revision 2019-01-02;
  revision "2020-03-04" { description 'Newer.'; } // }
}
`
	mib = `KETTLE-MIB DEFINITIONS ::= BEGIN

BREW-TYPE MACRO ::=
BEGIN
    TYPE NOTATION ::= "STRENGTH" value(INTEGER)
END

kettleHeat OBJECT-TYPE
    SYNTAX      INTEGER
    DESCRIPTION "How hot the water is."
    ::= { kettle 1 }

END
`
	asn1 = `Kettle-Protocol {1 3 6 1 1 99}
-- This module is part of a made-up memo; see the memo
-- for its notices.
DEFINITIONS
IMPLICIT TAGS
EXTENSIBILITY IMPLIED ::=

BEGIN

Cups ::= INTEGER (0 .. 12)

END
`
	schema = `<?xml version="1.0"?>
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">

  <xs:element name="kettle"/>

</xs:schema>
`
	program = `#include <stdio.h>

/* The water is left to boil for as long as the cook likes.

   That may be a while, and nobody should watch the pot.
 */

int boil(void)
{
    return 100;
}
`
	header = `/* pot.h */

typedef struct {
    int cups;
    int heat;
} POT;

void boil(POT *pot);
`
	python = `def boil(water):
    return water.heat(100)

# The cups are filled one after the other, from the left.

def pour(water, cups):
    # Nothing is spilled.
    return [cup.fill(water) for cup in cups]
`
)

func indented(code string) string {
	var b strings.Builder
	for line := range strings.Lines(code) {
		b.WriteString(strings.TrimRight("   "+line, " \n") + "\n")
	}
	return b.String()
}

func memo(body string) *document.Document {
	return segment.Parse("RFC9001", []byte("1.  Introduction\n\n   Kettles boil water.\n\n2.  Code\n\n   The code is below.\n\n"+body+
		"\n   That is all the code that there is in this memo.\n\n3.  Security Considerations\n\n   Steam scalds.\n"), nil)
}

func marked(marker, code string) string { return indented(marker + "\n" + code + "<CODE ENDS>\n") }

func TestEachModuleIsTheFileThatItsToolExpects(t *testing.T) {
	for _, c := range []struct{ name, body, file, text string }{
		{"YANG", indented(yang), "kettle@2020-03-04.yang", yang},
		{"YANG under a draft's name", marked(`<CODE BEGINS> file "kettle@2018-01-01.yang"`, yang), "kettle@2020-03-04.yang", yang},
		{"a MIB with a macro", indented(mib), "KETTLE-MIB", mib},
		{"a MIB over two pages", strings.Replace(indented(mib), "       SYNTAX", pageBreak+"       SYNTAX", 1), "KETTLE-MIB", mib},
		{"ASN.1 with comments in its header", indented(asn1), "Kettle-Protocol.asn", asn1},
		{"a schema", indented(schema), "rfc9001-2.xsd", schema},
		{"C with prose in a comment", indented(program), "rfc9001-2.c", program},
		{"C under its name", "pot.c\n\n" + indented(program), "pot.c", program},
		{"C named in a line comment", indented("// pot.c\n" + program), "pot.c", "// pot.c\n" + program},
		{"marked C named in a comment", marked("<CODE BEGINS>", "// pot.h\nint pot;\n"), "pot.h", "// pot.h\nint pot;\n"},
		{"a header without directives", indented(header), "pot.h", header},
		{"C with a page break before a body", indented(program+"\nstatic void cool(int pot)\n") + pageBreak + indented("{\n    pot = 0;\n}\n"),
			"rfc9001-2.c", program + "\nstatic void cool(int pot)\n\n{\n    pot = 0;\n}\n"},
		{"JSON", indented("{\n  \"cups\": 2\n}\n"), "rfc9001-2.json", "{\n  \"cups\": 2\n}\n"},
		{"CDDL", indented("kettle = [name: tstr]\n") + "\n   And the lid is described by this rule.\n\n" + indented("lid = bstr\n"),
			"rfc9001.cddl", "kettle = [name: tstr]\n\nlid = bstr\n"},
		{"a name on the next line", marked("<CODE BEGINS>\n\nfile \"pot.h\"", "int pot;\n"), "pot.h", "int pot;\n"},
		{"a name that climbs", marked(`<CODE BEGINS> file "../../.profile"`, "exit\n"), "profile", "exit\n"},
		{"a name with a drive", marked(`<CODE BEGINS> file "C:\tmp\a b.c"`, "int pot;\n"), "a-b.c", "int pot;\n"},
		{"sentinels", marked(`<CODE BEGINS> file "pot.x"`, "/// const POT = 1;\n///\n///   const LID = 2;\n"), "pot.x", "const POT = 1;\n\n  const LID = 2;\n"},
		{"one backslash", indented("== NOTE: '\\' line wrapping per RFC 8792 ==\n\n{\n  \"tea\": \"earl \\\n      grey\"\n}\n"), "rfc9001-2.json", "{\n  \"tea\": \"earl grey\"\n}\n"},
		{"two backslashes", indented("== NOTE: '\\\\' line wrapping per RFC 8792 ==\n\n{\n  \"tea\": \"earl\\\n    \\ grey\"\n}\n"), "rfc9001-2.json", "{\n  \"tea\": \"earl grey\"\n}\n"},
		{"a note for all subsections", "   Note: '\\' line wrapping per [RFC8792].\n\n2.1.  Tea\n\n   The order for the tea is as follows.\n\n" +
			indented("{\n  \"tea\": \"earl \\\n      grey\"\n}\n"), "rfc9001-2.1.json", "{\n  \"tea\": \"earl grey\"\n}\n"},
		{"a backslash without the note", indented("#define POT \\\n    1\nint pot;\n"), "rfc9001-2.c", "#define POT \\\n    1\nint pot;\n"},
	} {
		got := module.Find(memo(c.body))
		if len(got) != 1 || got[0].File != c.file || got[0].Text != c.text {
			t.Errorf("%s: got %+v, want only %s with\n%s", c.name, got, c.file, c.text)
		}
	}
}

func TestAFragmentIsNoModule(t *testing.T) {
	for _, code := range []string{
		strings.Replace(yang, "  prefix k;", "  ...", 1),
		strings.TrimSuffix(asn1, "END\n"),
		"module Kitchen {\n  interface Kettle { void boil(); };\n}\n",
		"{\n  \"cups\": 2,\n  ...\n}\n",
	} {
		if got := module.Find(memo(indented(code))); got != nil {
			t.Errorf("got %+v from\n%s", got, code)
		}
	}
}

func TestTheWholeModuleGetsTheNameBeforeItsOutline(t *testing.T) {
	outline := "Kettle-Protocol DEFINITIONS ::= BEGIN\n\n-- the rest is below\n\nEND\n"
	got := module.Find(memo(indented(outline) + "\n   The whole of it is as follows.\n\n" + indented(asn1)))
	if len(got) != 2 || got[0].File != "Kettle-Protocol_2.asn" || got[1].File != "Kettle-Protocol.asn" {
		t.Errorf("got %+v, want the second module under the plain name", got)
	}
}

func TestNoTwoFilesShareAName(t *testing.T) {
	var body string
	for _, name := range []string{"pot.c", "POT.c", "pot_2.c", "pot.c"} {
		body += marked(`<CODE BEGINS> file "`+name+`"`, "int pot;\n") + "\n"
	}
	var names []string
	for _, m := range module.Find(memo(body)) {
		names = append(names, m.File)
	}
	if want := []string{"pot.c", "POT_2.c", "pot_2_2.c", "pot_3.c"}; !slices.Equal(names, want) {
		t.Errorf("names = %q, want %q", names, want)
	}
}

func TestTheSegmenterKeepsCodeWhole(t *testing.T) {
	for code, language := range map[string]string{mib: "asn.1", asn1: "asn.1", python: "python",
		"   opaque lid<3..4>;\n         /* the lid is never empty */\n   Cup cups[2];\n": "", "   T T'<floor..ceiling>;\n": ""} {
		d := memo(indented(code))
		i := slices.IndexFunc(d.Blocks, func(b document.Block) bool { return b.Kind == document.KindCode })
		if i < 0 || d.Blocks[i].Language != language || d.Text(d.Blocks[i].Span)+"\n" != indented(code) {
			t.Errorf("blocks = %+v, want one of %s for\n%s", d.Blocks, language, code)
		}
	}
}

func TestHeaderFieldsKeepTheirLines(t *testing.T) {
	d := memo("      Subject: A storm is brewing in the pot!\n      Priority: emergency\n")
	if b := d.Blocks[d.BlockAt(9)]; b.Kind.Flows() {
		t.Errorf("the fields are %s", b.Kind)
	}
}
