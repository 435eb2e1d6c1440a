package plaintext_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var samples = []string{"paged", "centred", "unnumbered", "doublespaced", "note"}

func TestHowATextIsSavedChangesNothing(t *testing.T) {
	for _, name := range samples {
		data := sample(t, name)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		if err != nil {
			t.Fatal(err)
		}
		want := parse(data).Structure
		for form, saved := range map[string][]byte{
			"CRLF":             bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")),
			"a BOM":            append([]byte("\ufeff"), data...),
			"UTF-16":           utf16,
			"no final newline": bytes.TrimSuffix(data, []byte("\n")),
			"trailing spaces":  bytes.ReplaceAll(data, []byte("\n"), []byte("  \n")),
		} {
			if got := parse(saved).Structure; !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %s: got %+v\nwant %+v", name, form, got, want)
			}
		}
	}
}

// mutate damages one line, or moves it.
func mutate(random *rand.Rand, lines []string) []string {
	i, other := random.IntN(len(lines)), lines[random.IntN(len(lines))]
	cut := random.IntN(len(lines[i]) + 1)
	switch random.IntN(7) {
	case 0:
		return slices.Delete(lines, i, i+1)
	case 1:
		return slices.Insert(lines, i, other)
	case 2:
		lines[i] = lines[i][:cut]
	case 3:
		lines[i] = lines[i][cut:]
	case 4:
		lines[i] = strings.TrimSpace(lines[i])
	case 5:
		lines[i] = lines[i][:cut] + other[random.IntN(len(other)+1):]
	default:
		odd := []string{"\f", "\t", "\u00a0", "é", "\xff", "\b", "\n\n", "   ", "1.", "Appendix A"}
		lines[i] = lines[i][:cut] + odd[random.IntN(len(odd))] + lines[i][cut:]
	}
	return lines
}

func TestDamagedTextsKeepTheInvariants(t *testing.T) {
	for _, name := range samples {
		whole := strings.Split(string(sample(t, name)), "\n")
		for seed := range uint64(400) {
			random, lines := rand.New(rand.NewPCG(seed, 0)), slices.Clone(whole)
			for range 1 + random.IntN(len(lines)/2) {
				lines = mutate(random, lines)
			}
			if err := parse([]byte(strings.Join(lines, "\n"))).Check(); err != nil {
				t.Fatalf("%s, seed %d: %v", name, seed, err)
			}
		}
	}
}

// repetitions are texts that would take a parser quadratic time if it looked far ahead or back.
var repetitions = map[string]string{
	"one heading":      "1.  Title\n\n",
	"unnumbered":       "Title\n\n   Some words of prose that run on for the length of a whole line and\n   then end.\n\n",
	"open markers":     "<CODE BEGINS>\n\n",
	"open modules":     "module m {\n\nM DEFINITIONS ::= BEGIN\n\n",
	"contents":         "Contents\n\n   1. Title\n\n",
	"form feeds":       "\f\n",
	"pages":            "text\n\f\n",
	"bullets":          "   o  item\n",
	"sentences":        "   This is one of the sentences:\n",
	"captions":         "+---+\n\nFigure 1\n\n",
	"rules":            "a-b = c\n\n",
	"one endless rule": "a = 1-1-",
	"one endless line": "word. ",
}

func TestRepetitiveTextsKeepTheInvariants(t *testing.T) {
	for name, unit := range repetitions {
		if err := parse([]byte(strings.Repeat(unit, 2000))).Check(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkRepetitions shows linear time as the same speed at both sizes.
func BenchmarkRepetitions(b *testing.B) {
	for name, unit := range repetitions {
		for size, bytes := range map[string]int{"100kB": 1e5, "2MB": 2e6} {
			data := []byte(strings.Repeat(unit, bytes/len(unit)))
			b.Run(name+"/"+size, func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					parse(data)
				}
			})
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range samples {
		f.Add(sample(f, name))
	}
	for _, unit := range repetitions {
		f.Add([]byte(unit + unit))
	}
	f.Add([]byte(""))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := parse(data).Check(); err != nil {
			t.Error(err)
		}
	})
}
