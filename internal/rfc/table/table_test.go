package table_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/table"
)

// rowsOf writes the rows as "a,b;c,d", or "" if there are none.
func rowsOf(text string, method document.Method) string {
	d := &document.Document{Lines: strings.Split(strings.Trim(text, "\n"), "\n"), Structure: document.Structure{Method: method}}
	t, ok := table.Of(d, d.All())
	if !ok {
		return ""
	}
	var rows []string
	for _, cells := range t.Strings() {
		rows = append(rows, strings.Join(cells, ","))
	}
	return strings.Join(rows, ";")
}

const bothWrap = `
+=======+========+
| Tea   | Colour |
+=======+========+
| Earl  | très   |
| Grey  | foncé  |
+-------+--------+
| half- | pale_  |
| mint  | green  |
+-------+--------+`

func TestInRFCXMLEachRuleEndsARow(t *testing.T) {
	if got, want := rowsOf(bothWrap, document.MethodXML), "Tea,Colour;Earl Grey,très foncé;half-mint,pale_green"; got != want {
		t.Errorf("rows = %q, want %q", got, want)
	}
}

func TestRowsOfText(t *testing.T) {
	for text, want := range map[string]string{
		`
+------+-----------+
| Code | Meaning   |
+------+-----------+
| 1    | the water |
|      | boils     |
| 2    | empty     |
+------+-----------+`: "Code,Meaning;1,the water boils;2,empty",
		`
+----------+-------+
| Tea      | Time  |
+----------+-------+
| Lady     | three |
| Greyish  | min   |
|          |       |
| Mint     | two   |
+----------+-------+`: "Tea,Time;Lady Greyish,three min;Mint,two",
		`
  Code   Meaning
  ----   -------
  1      the water
         boils
  10-20  unused`: "Code,Meaning;1,the water boils;10-20,unused",
		`
  Code   Meaning
  --------------
  1      boiling
  2      cold`: "Code,Meaning;1,boiling;2,cold",
		`
  Code | Meaning
  -----+--------
  1    | boiling`: "Code,Meaning;1,boiling",

		// The first column may have wrapped, or have two rows.
		`
+-----------+-------+
| Tea       | Time  |
+-----------+-------+
| Earl Grey | three |
| Supreme   | five  |
+-----------+-------+`: "",
		// A cell spans two columns.
		`
+-----+------+
| Tea | Time |
+-----+------+
| any kind   |
+-----+------+`: "",
		// A value runs into the next column.
		`
  Code  Meaning
  ----  -------
  1000-2000 unused`: "",
	} {
		if got := rowsOf(text, document.MethodNumbered); got != want {
			t.Errorf("rows = %q, want %q, of%s", got, want, text)
		}
	}
}
