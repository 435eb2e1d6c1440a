package grammar

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
			if used[def.in] |= def.dialect; !slices.Contains(scopes, def.in) {
				scopes = append(scopes, def.in)
			}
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
	if notes == nil && isRoot && slices.ContainsFunc(s.definitions, func(def *definition) bool { return def.likelihood >= likely && def.dialect&usesLists != 0 }) {
		notes = append(notes, "the notation of "+s.d.ID+` is not RFC 5234's: it adds "#" lists, which these rules do not use`)
	}
	if used&(usesBars|usesColonEquals) != 0 || s.byName["linear-white-space"] != nil {
		notes = append(notes, s.d.ID+" may allow white space or comments between words that its rules do not show")
	}
	if used&usesCase != 0 {
		notes = append(notes, s.d.ID+" uses the %s and %i strings of RFC 7405")
	}
	return notes
}

// guessNotes says which rules were taken from a document on no more than a citation.
func (b *builder) guessNotes() (notes []string) {
	for _, pair := range slices.SortedFunc(maps.Keys(b.guesses), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		notes = append(notes, listNote(fmt.Sprintf("assumed to be from %s, since %s names no source that has them", pair[1], pair[0]), b.guesses[pair])...)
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
			if b.targets[n] == nil && n.kind == prose {
				inWords = appendNew(inWords, r.name)
			} else if b.targets[n] == nil && isCore(n.text) {
				core = appendNew(core, n.text)
			}
		})
	}
	return slices.Concat(listNote("not valid ABNF as printed, so given in <brackets>", broken),
		listNote("defined in <words>, which no parser can match", inWords),
		listNote("core rules left out, since the library has no text of "+coreDocument, core))
}
