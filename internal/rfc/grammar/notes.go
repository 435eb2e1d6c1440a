package grammar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/lists"
)

// listNote returns a note that lists the first dozen items, or none without items.
func listNote(lead string, items []string) []string {
	const most = 12
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	if len(items) == 0 {
		return nil
	}
	return []string{lead + ": " + strings.Join(items, ", ")}
}

var dialectNames = []struct {
	dialect dialect
	name    string
}{
	{usesLists, `"#" lists (as a sender must write them; a recipient also accepts empty elements)`},
	{usesColonEquals, `":=" for "="`},
	{usesBars, `"|" for "/"`},
	{usesUnderscores, `"_" in names`},
}

// dialectNotes says which documents have a notation of their own.
func (b *builder) dialectNotes() (notes []string) {
	var scopes []*scope
	used := map[*scope]dialect{}
	for _, r := range b.rules {
		for _, def := range r.definitions {
			used[def.in] |= def.dialect
			scopes = lists.AppendNew(scopes, def.in)
		}
	}
	for _, s := range scopes {
		notes = append(notes, s.dialectNotes(used[s], s == b.root)...)
	}
	return notes
}

func (s *scope) dialectNotes(used dialect, isRoot bool) []string {
	var names []string
	for _, d := range dialectNames {
		if used&d.dialect != 0 {
			names = append(names, d.name)
		}
	}
	notes := listNote("the notation of "+s.d.ID+" is not RFC 5234's; rewritten here", names)
	hasList := func(def *definition) bool { return def.isLikely() && def.dialect&usesLists != 0 }
	if notes == nil && isRoot && slices.ContainsFunc(s.definitions, hasList) {
		notes = append(notes, "the notation of "+s.d.ID+` is not RFC 5234's: it adds "#" lists, which these rules do not use`)
	}
	isOlderNotation := used&(usesBars|usesColonEquals) != 0 || s.byName["linear-white-space"] != nil
	if isOlderNotation {
		notes = append(notes, s.d.ID+" may allow white space or comments between words that its rules do not show")
	}
	if used&usesCase != 0 {
		notes = append(notes, s.d.ID+" uses the %s and %i strings of RFC 7405")
	}
	return notes
}

// guessNotes says which rules were taken from a document on no more than a citation.
func (b *builder) guessNotes() (notes []string) {
	inOrder := func(x, y borrowing) int {
		return cmp.Or(cmp.Compare(x.user, y.user), cmp.Compare(x.definer, y.definer))
	}
	for _, from := range slices.SortedFunc(maps.Keys(b.guesses), inOrder) {
		lead := fmt.Sprintf("assumed to be from %s, since %s names no source that has them", from.definer, from.user)
		notes = append(notes, listNote(lead, b.guesses[from])...)
	}
	return notes
}

// gapNotes says what a parser will not be able to match.
func (b *builder) gapNotes() []string {
	var broken, inWords, core []string
	for _, r := range b.rules {
		if slices.ContainsFunc(r.definitions, func(def *definition) bool { return def.broken }) {
			broken = append(broken, r.name)
			continue
		}
		r.leaves(func(n *node) {
			switch {
			case b.targets[n] != nil:
			case n.kind == prose:
				inWords = lists.AppendNew(inWords, r.name)
			case isCore(n.text):
				core = lists.AppendNew(core, n.text)
			}
		})
	}
	return slices.Concat(listNote("not valid ABNF as printed, so given in <brackets>", broken),
		listNote("defined in <words>, which no parser can match", inWords),
		listNote("core rules left out, since the library has no text of "+coreDocument, core))
}
