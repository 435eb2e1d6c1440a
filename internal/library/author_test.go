package library

import (
	"strings"
	"testing"
)

func TestAuthorsAsPeopleTypeThem(t *testing.T) {
	known := newAuthors([]string{"J. Kettle", "M. Kettle", "J. Spout", "S. K. Lid", "M. Kühl", "M. Kuehl", "H. Sørbø", "K. Schoen"})
	for list, want := range map[string]string{
		"Kettle":                     "J. Kettle, M. Kettle",
		"Kettle, J.":                 "J. Kettle",
		"Spout K":                    "",
		"Kettle J":                   "J. Kettle",
		"Kettle, Jo":                 "J. Kettle",
		"Jo B. Kettle":               "J. Kettle",
		"Kettle, M., Ed., Spout, J.": "M. Kettle, J. Spout",
		"Spout, Kettle":              "J. Spout, J. Kettle, M. Kettle",
		"Kettle, J.; Schön":          "J. Kettle, K. Schoen",
		"Kühl":                       "M. Kühl, M. Kuehl",
		"Kuehl":                      "M. Kühl, M. Kuehl",
		"kuhl":                       "M. Kühl, M. Kuehl",
		"Sorbo":                      "H. Sørbø",
		"Spout, M.":                  "",
	} {
		var got []string
		for _, typed := range known.split(list) {
			got = append(got, known.matching(typed)...)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q finds %q, want %s", list, got, want)
		}
	}
}
