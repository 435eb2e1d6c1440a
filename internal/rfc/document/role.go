package document

import (
	"math/bits"
	"strings"
	"unicode"
)

// roleNames are the families of titles: one of the nouns, with none but the other words around it.
var roleNames = []struct {
	role          Role
	nouns, others string
}{
	{RoleAbstract, "abstract", ""},
	{RoleContents, "contents figures tables illustrations", "table list index detailed summary"},
	{RoleIndex, "index", "subject keyword alphabetical"},
	{RoleBoilerplate, "memo memorandum", "status this"},
	{RoleBoilerplate, "copyright copyrights ipr intellectual disclaimer",
		"full notice notices statement statements property right rights validity license acknowledgement ietf isoc disclosure"},
	{RoleReferences, "references bibliography citations",
		"normative informative informational non nonnormative other additional cited selected general related notes footnotes end"},
	{RoleReferences, "reference", "normative informative informational list"},
	{RoleAcknowledgements, "acknowledgements acknowledgments acknowledgement acknowledgment acknowlegements acknowlegments " +
		"contributors contributor contributing credits thanks dedication", "authors author s co additional other list special"},
	{RoleAddresses, "authors author editors editor chairs chair contributors contributor",
		"address addresses addreses adresses adress contact contacts information info s co working group wg"},
}

// A wordUse has a bit for each of the roleNames that a word may stand in, and for each that it is a noun of.
type wordUse struct{ allowed, noun uint }

var roleWords = func() map[string]wordUse {
	words := map[string]wordUse{}
	for i, name := range roleNames {
		for word := range strings.FieldsSeq(name.others + " of the and appendix") {
			words[word] = wordUse{words[word].allowed | 1<<i, words[word].noun}
		}
		for word := range strings.FieldsSeq(name.nouns) {
			words[word] = wordUse{words[word].allowed | 1<<i, words[word].noun | 1<<i}
		}
	}
	return words
}()

// RoleOf returns the role that a title announces, and RoleBody for any title
// that says more: "URI References" is body.
func RoleOf(title string) Role {
	all := wordUse{allowed: ^uint(0)}
	for word := range strings.FieldsFuncSeq(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		use := roleWords[strings.ToLower(word)]
		all.allowed &= use.allowed
		all.noun |= use.noun
		if all.allowed == 0 {
			return RoleBody
		}
	}
	if named := all.allowed & all.noun; named != 0 {
		return roleNames[bits.TrailingZeros(named)].role
	}
	return RoleBody
}

// roleUnder returns the role of a section at the given depth. The parts of a
// bibliography or an index are like the whole. Deep in the body, a title such
// as "Index", "Author" or "References" names a field of the protocol.
func roleUnder(parent Role, depth int, title string) Role {
	role := RoleOf(title)
	isPhrase := strings.Contains(strings.TrimSpace(title), " ") // a single word may be a field's name
	mayBeNested := isPhrase && role != RoleIndex && role != RoleContents
	switch {
	case role == RoleBody && (parent == RoleReferences || parent == RoleIndex):
		return parent
	case depth == 1 || !parent.Substantive():
		return role
	case depth == 2 && (mayBeNested || role == RoleAcknowledgements):
		return role
	}
	return RoleBody
}
