package registry

import (
	"iter"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/terms"
)

// A Word is a word of a title or of a question, as the terms that may stand for it. The first is its own.
type Word []string

// Meets reports whether two words share a term.
func (w Word) Meets(other Word) bool {
	return slices.ContainsFunc(w, func(term string) bool { return slices.Contains(other, term) })
}

// IsGeneric reports whether people put this word and others like it for each
// other, or leave it out: "option kind 8", "option code 8", "option 8".
func (w Word) IsGeneric() bool {
	switch w[0] {
	case "type", "code", "number", "valu", "kind", "id", "ids", "identifi", "name", "paramet", "registri", "field",
		"codepoint", "point", "protocol", "assign", "namespac", "space":
		return true
	}
	return false
}

// joinedNames are names with punctuation inside, which would otherwise fall apart.
var joinedNames = strings.NewReplacer("HTTP/2", "HTTP2", "HTTP/3", "HTTP3", "http/2", "http2", "http/3", "http3", "http 2 ", "http2 ", "http 3 ", "http3 ",
	"IS-IS", "ISIS", "is-is", "isis")

// Split cuts a title or a question into words, as written. It leaves out those that only join others.
func Split(text string) []string {
	var words []string
	text = joinedNames.Replace(text)
	for start, end := range wordSpans(text) {
		switch word := text[start:end]; word {
		case "a", "an", "and", "for", "in", "of", "on", "or", "the", "The", "to", "with":
		default:
			words = append(words, word)
		}
	}
	return words
}

// wordSpans yields the start and end of each run of letters and digits. A dot between digits is part of it.
func wordSpans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := 0
		for i := 0; i <= len(text); i++ {
			if i < len(text) && (ascii.IsAlnum(text[i]) || isDecimalPoint(text, i)) {
				continue
			}
			if i > start && !yield(start, i) {
				return
			}
			start = i + 1
		}
	}
}

// Term returns the term of one word. The stemmer does not know that "TLVs" is a plural.
func Term(word string) string {
	const shortestPlural = len("IDs")
	last := len(word) - 1
	if len(word) >= shortestPlural && word[last] == 's' && ascii.IsUpper(word[last-1]) {
		word = word[:last]
	}
	return terms.Stem(strings.ToLower(word))
}

// minPart is the least length of each part of a word such as "ExtensionType". It keeps "CoAP" and "OpCode" whole.
const minPart = 3

// parts cuts a word where a capital follows a small letter.
func parts(word string) []string {
	var all []string
	start := 0
	for i := minPart; i <= len(word)-minPart; i++ {
		if i-start >= minPart && ascii.IsLower(word[i-1]) && ascii.IsUpper(word[i]) {
			all = append(all, word[start:i])
			start = i
		}
	}
	return append(all, word[start:])
}

// versioned matches a protocol's name with its version, which people leave out: "ospfv2", "edns0".
var versioned = lazy.Regexp(`^([a-z]{2,}?)v?\d$`)

// TitleWords returns the words of a title. Each also has the terms that it makes
// with a neighbour, so that "ciphersuite" finds "Cipher Suites".
func TitleWords(title string) []Word {
	var written []string
	for _, word := range Split(title) {
		written = append(written, parts(word)...)
	}
	words := make([]Word, len(written))
	for i, text := range written {
		words[i] = Word{Term(text)}
		if i == 0 {
			continue
		}
		joined := Term(written[i-1] + text)
		if joined == "internetprotocol" {
			joined = "ip"
		}
		words[i-1] = append(words[i-1], joined)
		words[i] = append(words[i], joined)
	}
	return words
}

// Unversioned returns a term without its version, or "" if it has none.
func Unversioned(term string) string {
	if !ascii.IsDigit(term[len(term)-1]) {
		return ""
	}
	m := versioned().FindStringSubmatch(term)
	if m == nil {
		return ""
	}
	return terms.Stem(m[1])
}

// Abbreviations returns the words of a title that start with two capitals, without the "s" of a plural.
func Abbreviations(title string) []string {
	var found []string
	for _, word := range Split(title) {
		if len(word) > 1 && ascii.IsUpper(word[0]) && ascii.IsUpper(word[1]) && !(Word{Term(word)}).IsGeneric() {
			found = append(found, strings.TrimSuffix(word, "s"))
		}
	}
	return found
}

// Protocol returns the last abbreviation in a registry's title, or failing that in the titles above, or "".
func (h Header) Protocol() string {
	for _, title := range slices.Backward(append(slices.Clip(h.Parents), WithoutBrackets(h.Title))) {
		if found := Abbreviations(title); len(found) > 0 {
			return found[len(found)-1]
		}
	}
	return ""
}

// OuterWords returns the words that say which protocol a registry belongs to.
func (h Header) OuterWords() []Word {
	var words []Word
	for _, title := range slices.Concat(h.Parents, []string{h.Category, h.Group}) {
		words = append(words, TitleWords(title)...)
	}
	return words
}

// Protocols returns the terms of a column that tells entries of one value apart, as "tcp" and "udp" do ports.
func (r *Registry) Protocols() []string {
	var all []string
	for i := range r.Entries {
		for _, word := range Split(r.Entries[i].Fields[FieldProtocol]) {
			all = lists.AppendNew(all, Term(word))
		}
	}
	return all
}
