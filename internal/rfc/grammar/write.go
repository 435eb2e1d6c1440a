package grammar

import (
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/ref"
)

// export returns r as callers see it, and the first other definition that its document gives, if there is one.
func (b *builder) export(r *rule) (out Rule, rival *definition) {
	var lines []string
	for i, def := range r.definitions {
		out.Places = append(out.Places, def.place())
		lines = append(lines, b.write(r, def, i > 0)...)
	}
	out.Name = r.name
	out.ABNF = ASCII(strings.Join(lines, "\n"))
	out.ChangedBy = b.changes(r)
	if r.doc() == coreDocument { // its other definitions are examples
		return out, nil
	}
	base := r.definitions[0]
	for _, other := range base.in.byName[key(base.name)] {
		definesAgain := other != base && other.name == base.name && !other.incremental && other.isLikely()
		switch {
		case !definesAgain:
		case other.restates(base):
			out.Copies = append(out.Copies, other.place())
		case rival == nil:
			rival = other
		}
	}
	return out, rival
}

var oneByte = lazy.Regexp(`%x[0-9A-Fa-f]{2} `)

// restates reports whether def is base again, as a collected grammar has it: with other brackets, its lists
// written out, and numbers for strings or strings for numbers.
func (def *definition) restates(base *definition) bool {
	isBeyondComparing := base.dialect&(usesLists|usesCase) != 0 // these can be written out in many ways
	return isBeyondComparing || strings.EqualFold(def.essence(), base.essence())
}

// essence returns def without round brackets, and with each run of strings and single bytes as one string.
func (def *definition) essence() string {
	text := strings.Join(def.plain(), " ") + " "
	text = oneByte().ReplaceAllStringFunc(text, func(number string) string {
		c, _ := strconv.ParseUint(number[2:4], 16, 8) // the pattern has checked it
		return `"` + string(rune(c)) + `" `
	})
	text = strings.NewReplacer("( ", "", " )", "").Replace(text)
	return strings.ReplaceAll(text, `" "`, "")
}

// changes returns where the RFCs that update r's document define it otherwise.
func (b *builder) changes(r *rule) (changes []ref.Ref) {
	base := r.definitions[0]
	if isCore(base.name) {
		return nil
	}
	isChange := func(def *definition) bool {
		differs := def.isLikely() && !def.isLike(base)
		return differs && !slices.Contains(r.definitions, def) && b.aliased(def) == nil
	}
	for _, doc := range b.source.UpdatedBy(r.doc()) {
		s := b.scope(doc)
		if s == nil {
			continue
		}
		all := s.byName[key(base.name)]
		if i := slices.IndexFunc(all, isChange); i >= 0 {
			changes = append(changes, all[i].place().Ref)
		}
	}
	return changes
}

// write returns the lines of one of r's definitions: as printed if that will do, else written anew.
func (b *builder) write(r *rule, def *definition, adds bool) []string {
	isStandard := def.dialect&^usesCase == 0
	asPrinted := isStandard && !def.incremental && r.name == def.name
	words := def.body.words(func(n *node) string {
		switch target := b.targets[n]; {
		case target != nil:
			keepsName := n.kind == name && key(target.name) == key(n.text)
			asPrinted = asPrinted && keepsName
			return target.name
		case n.kind == list:
			return `*( %x20 / %x09 )`
		case n.kind == prose:
			return "<" + n.text + ">"
		}
		return hyphenated(n.text)
	})
	if asPrinted {
		return def.lines
	}
	const width, margin = 72, "    "
	lines := []string{r.name + " ="}
	if adds {
		lines = []string{margin + "/"}
	}
	for i, word := range words {
		if last := len(lines) - 1; i == 0 || len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, margin+word)
		}
	}
	for _, comment := range def.comments {
		lines = append(lines, margin+comment)
	}
	return lines
}

var signs = strings.NewReplacer("§", " Section ", "¶", " para ", "…", "...", "\u2011", "-", "\u2060", "", "\u200b", "")

// ASCII returns text with only the characters that ABNF allows in a comment. Refs stay readable as refs.
func ASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > '~' || r < ' ' && r != '\n' {
			return '?'
		}
		return r
	}, signs.Replace(text))
}
