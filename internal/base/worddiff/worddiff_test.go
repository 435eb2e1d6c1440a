package worddiff

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"", "", ""},
		{"a cache\n   stores it", "a  cache stores\nit", "a cache stores it"},
		{"a cache SHOULD NOT store it", "a cache MUST NOT store it", "a cache [-SHOULD-] {+MUST+} NOT store it"},
		{"", "new words", "{+new words+}"},
		{"old words", "", "[-old words-]"},
		{"one two the three four end", "five six the seven eight end", "[-one two the three four-] {+five six the seven eight+} end"},
		{"x a y", "z a w", "[-x-] {+z+} a [-y-] {+w+}"},
	} {
		if got := Text(Diff(c.old, c.new)); got != c.want {
			t.Errorf("Diff(%q, %q) = %q, want %q", c.old, c.new, got, c.want)
		}
	}
}

func TestKeyDecidesWhatIsTheSame(t *testing.T) {
	runs := Words([]string{"The", "end"}, []string{"the", "END"}, strings.ToLower)
	if Changed(runs) || Text(runs) != "the END" {
		t.Errorf("got %v, want the new words, kept", runs)
	}
}

func TestElide(t *testing.T) {
	got := Text(Elide(Diff("a b c d e X f g h i j k l m Y n o", "a b c d e f g h i j k l m n o"), 2))
	if want := "… d e [-X-] f g … l m [-Y-] n o"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMoreWordsThanRunesBelowTheSurrogates(t *testing.T) {
	old := make([]string, 70000)
	for i := range old {
		old[i] = strconv.Itoa(i)
	}
	new := slices.Clone(old)
	new[0] = "x"
	new[56000] = "y"
	new[69999] = "z"
	want := []Edit{{0, 1, 0, 1}, {56000, 56001, 56000, 56001}, {69999, 70000, 69999, 70000}}
	if got := Edits(old, new); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRunsGiveBothTextsBack(f *testing.F) {
	f.Add("a b c a b", "b a c c b a")
	f.Add("the one and the other", "\xff and the")
	f.Fuzz(func(t *testing.T, old, new string) {
		var gotOld, gotNew []string
		for _, run := range Diff(old, new) {
			if run.Op != Added {
				gotOld = append(gotOld, strings.Fields(run.Text)...)
			}
			if run.Op != Removed {
				gotNew = append(gotNew, strings.Fields(run.Text)...)
			}
		}
		if !slices.Equal(gotOld, strings.Fields(old)) || !slices.Equal(gotNew, strings.Fields(new)) {
			t.Errorf("the runs spell %q and %q", gotOld, gotNew)
		}
	})
}
