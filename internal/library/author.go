package library

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rfcpipe/internal/rfc/ref"
)

// byAuthors passes the documents of any author in a list, where a comma may also turn a name round: "Postel, J.".
func (l *Library) byAuthors(ctx context.Context, list string) (predicate, error) {
	known, err := Memo(l, "authors", func() (authors, error) {
		names, err := Column[string](ctx, l, `SELECT DISTINCT value FROM labels WHERE field = 'author'`)
		return newAuthors(names), err
	})
	if err != nil {
		return nil, err
	}
	var ids []int
	for _, typed := range known.split(list) {
		names := known.matching(typed)
		if len(names) == 0 {
			return nil, unknown("author", typed, known.names)
		}
		for _, name := range names {
			more, err := Column[int](ctx, l, `SELECT document FROM labels WHERE field = 'author' AND value = ?`, name)
			if err != nil {
				return nil, err
			}
			ids = append(ids, more...)
		}
	}
	slices.Sort(ids)
	return among(ids), nil
}

// authors are the names in the catalog, which spells one person "Kühlewind" here and "Kuehlewind" there.
type authors struct {
	names []string
	words [][]string // of each name, without accents
	// variants joins the two ways to write an accented word of any name in ASCII, in both directions.
	variants map[string]string
}

func newAuthors(names []string) authors {
	a := authors{names: names, variants: map[string]string{}}
	for _, name := range names {
		plain, spelled := plainWords(name), spelledWords(name)
		a.words = append(a.words, plain)
		for i := range min(len(plain), len(spelled)) {
			if plain[i] != spelled[i] {
				a.variants[plain[i]] = spelled[i]
				a.variants[spelled[i]] = plain[i]
			}
		}
	}
	return a
}

// split returns the names in a list. What follows a comma belongs to the
// surname before it if it is initials, or else is nobody's surname.
func (a authors) split(list string) (names []string) {
	for group := range strings.SplitSeq(list, ";") {
		awaitsGiven := false
		for part := range strings.SplitSeq(group, ",") {
			part = strings.TrimSpace(part)
			if part == "" || isNameSuffix(part) {
				continue
			}
			last := len(names) - 1
			if awaitsGiven && a.isGivenName(part, names[last]) {
				names[last] = part + " " + names[last]
				awaitsGiven = false
				continue
			}
			names = append(names, part)
			awaitsGiven = true
		}
	}
	return names
}

func (a authors) isGivenName(part, surname string) bool {
	areInitials := !slices.ContainsFunc(plainWords(part), func(word string) bool { return !isInitial(word) })
	return areInitials || len(a.matching(part)) == 0 && len(a.matching(part+" "+surname)) > 0
}

func isInitial(word string) bool { return utf8.RuneCountInString(word) == 1 }

func isNameSuffix(part string) bool {
	return slices.Contains([]string{"ed", "eds", "editor", "jr", "sr", "iii", "3rd"}, ref.Slug(part))
}

// matching returns the names that have each typed word. The catalog's "J. Postel"
// stands for "Jon Postel" too, and for "Jon B. Postel", as it omits most middle initials.
func (a authors) matching(typed string) (names []string) {
	plain, spelled := plainWords(typed), spelledWords(typed)
	endsWithSurname := !isInitial(plain[len(plain)-1]) // unlike "Postel J"
	has := func(name []string, i int) bool {
		word := plain[i]
		isGiven := i < len(plain)-1 && word != "" && endsWithSurname
		isMiddleInitial := isGiven && i > 0 && isInitial(word)
		isSpelling := func(own string) bool {
			return own == word || own == a.variants[word] || i < len(spelled) && own == spelled[i]
		}
		return isMiddleInitial || slices.ContainsFunc(name, isSpelling) || isGiven && slices.Contains(name, word[:1])
	}
	for n, name := range a.words {
		i := 0
		for i < len(plain) && has(name, i) {
			i++
		}
		if i == len(plain) {
			names = append(names, a.names[n])
		}
	}
	return names
}

// plainWords returns the words of a name in lower case, without accents: "kuhlewind".
func plainWords(name string) []string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(name)))
	return strings.Split(ref.Slug(strokes.Replace(name)), "-")
}

// spelledWords is plainWords with accents spelled out as German and the Nordic languages do: "kuehlewind".
func spelledWords(name string) []string {
	return plainWords(digraphs.Replace(norm.NFC.String(strings.ToLower(name))))
}

var (
	// strokes are the letters that Unicode does not take apart into a letter and an accent.
	strokes  = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ı", "i", "ß", "ss", "æ", "ae")
	digraphs = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")
)
