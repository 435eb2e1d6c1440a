package registry

import (
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
)

// Fold returns the form in which names are compared, so that "key_share",
// "Key Share" and "KeyShare" are one: letters and digits in lower case, and dots between digits.
func Fold(name string) string {
	folded := make([]byte, 0, len(name))
	for i := range len(name) {
		switch c := name[i]; {
		case ascii.IsUpper(c):
			folded = append(folded, c-'A'+'a')
		case ascii.IsAlnum(c) || c >= utf8.RuneSelf || isDecimalPoint(name, i):
			folded = append(folded, c)
		}
	}
	return string(folded)
}

func isDecimalPoint(text string, i int) bool {
	inside := i > 0 && i+1 < len(text)
	return inside && text[i] == '.' && ascii.IsDigit(text[i-1]) && ascii.IsDigit(text[i+1])
}

// MaxNameWords bounds a name. Longer ones are sentences, which nobody types.
const MaxNameWords = 8

var (
	parenthesis = lazy.Regexp(`\s*\(([^()]*)\)`)
	// asn1Prefix is what ASN.1 modules put before the name that people use, as in "id-kp-serverAuth".
	asn1Prefix = lazy.Regexp(`^id-(?:[a-z]{2,4}-)?`)
	// remark is a word in brackets that is no name.
	remark = lazy.Regexp(`(?i)^(?:deprecated|obsoleted?|historic(?:al)?|temporary|experimental|reserved|optional|default|value)\b`)
)

// Names returns what an entry may be called: its name, that name without what is
// in brackets, an abbreviation in those, and its aliases.
func (e *Entry) Names() []string {
	var names []string
	for _, name := range append([]string{e.Name}, e.Aliases...) {
		names = lists.AppendNew(names, spellings(name)...)
	}
	return names
}

func spellings(name string) []string {
	switch {
	case name == "":
		return nil
	case strings.HasPrefix(name, "id-"):
		return []string{name, asn1Prefix().ReplaceAllString(name, "")}
	case !strings.Contains(name, "("):
		if before, after, ok := strings.Cut(name, " - "); ok { // as in "RR - Record Route"
			return []string{before, after}
		}
		return []string{name}
	}
	var all []string
	if bare := WithoutBrackets(name); bare != "" {
		all = append(all, bare)
	}
	for _, m := range parenthesis().FindAllStringSubmatch(name, -1) {
		isAbbreviation := len(m[1]) > 1 && !strings.Contains(m[1], " ") && m[1] != strings.ToLower(m[1])
		if isAbbreviation && !remark().MatchString(m[1]) {
			all = append(all, m[1])
		}
	}
	return all
}

// Keys returns the folded names and identifiers by which an entry is found. A number is none of them.
func (e *Entry) Keys() []string {
	var keys []string
	add := func(text string) {
		if key := Fold(text); key != "" && strings.Count(text, " ") < MaxNameWords {
			keys = lists.AppendNew(keys, key)
		}
	}
	if Ranges(e.Value) == nil {
		add(e.Value)
	}
	add(e.Fields[FieldOID])
	if e.isPlaceholder() {
		return keys
	}
	add(e.Name)
	for _, name := range e.Names() {
		add(name)
	}
	for _, text := range []string{e.Name, e.Description} {
		add(spelledOut(text))
	}
	return keys
}

// spelledOut returns the identifier that follows its bytes, as in `0x68 0x32 ("h2")`, or "".
func spelledOut(text string) string {
	_, identifier, _ := strings.Cut(text, `("`)
	if !strings.HasPrefix(text, "0x") {
		return ""
	}
	return strings.TrimSuffix(identifier, `")`)
}

// isPlaceholder reports whether the name says only that nothing is assigned, as "Reserved for Private Use" does.
func (e *Entry) isPlaceholder() bool {
	return e.Status.Vacant() && !strings.Contains(e.Name, "_")
}

// WithoutBrackets returns a name or a title without what it has in round brackets.
func WithoutBrackets(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	return strings.TrimSpace(parenthesis().ReplaceAllString(text, ""))
}
