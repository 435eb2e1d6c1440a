package codepoint

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

const (
	// Longer queries ask more than what a value is, even if they name one.
	mostAskedFields = 10
	mostAskedWords  = 6 // without those that only make it a question
	// leastStatus is the least number that is taken for a status without a word that says so, as in "SIP 607".
	// Smaller ones are versions.
	leastStatus = 100
	// leastLead is how far the best entry must be ahead of one that would be another answer.
	leastLead = 0.2
)

// Asked returns the entry that a search query asks for. It reports false unless the
// query is just such a question and has one answer. Most queries are turned
// away by their form, before the library is read.
func Asked(ctx context.Context, lib *library.Library, query string) (Match, bool, error) {
	if !registries.Present(lib) || strings.Count(query, " ") >= mostAskedFields {
		return Match{}, false, nil
	}
	fields := fieldsOf(query)
	if !slices.ContainsFunc(fields, mayAsk) || len(wordsOf(fields)) > mostAskedWords || namesDocument(fields) {
		return Match{}, false, nil
	}
	readings := slices.DeleteFunc(readingsOf(fields), func(r reading) bool { return !r.isAsked(fields) })
	s := newSearch(ctx, lib)
	s.isStrict = true
	candidates, err := s.rank(readings)
	if err != nil || len(candidates) == 0 || !candidates[0].isCertain() {
		return Match{}, false, err
	}
	best := candidates[0]
	for _, other := range candidates[1:] {
		if best.isRivalledBy(other) {
			return Match{}, false, nil
		}
	}
	return Match{best.Summary, best.entry}, true, nil
}

// isRivalledBy reports whether another protocol has as good an answer, as SIP has to "error 404".
func (c candidate) isRivalledBy(other candidate) bool {
	if other.entry == nil || other.Group == c.Group || other.score <= c.score-leastLead || isIdentifier(c.typed) {
		return false
	}
	// Two versions of one protocol agree on most of their values.
	isOtherVersion := other.Protocol() == c.Protocol() && other.entry.Name == c.entry.Name
	return !isOtherVersion
}

// mayAsk reports whether a field is a value, or asks for one.
func mayAsk(field string) bool {
	_, isNumber := parseNumber(field)
	return isNumber || isIdentifier(field) || asksForNumber(field)
}

func asksForNumber(field string) bool {
	switch strings.ToLower(field) {
	case "number", "port", "codepoint", "code", "value", "type":
		return true
	}
	return false
}

// isIdentifier reports whether a field has the form of a code, an object identifier or a media type.
func isIdentifier(field string) bool {
	top, subtype, hasSlash := strings.Cut(field, "/")
	isMediaType := hasSlash && len(top) >= len("text") && subtype != "" && ascii.IsLetter(subtype[0]) && ascii.IsLower(top[1])
	return isMediaType || isCode(field)
}

// namesDocument reports whether a number in the query is that of an RFC or a series.
func namesDocument(fields []string) bool {
	for i := 1; i < len(fields); i++ {
		if _, ok := ref.ParseDoc(fields[i-1] + " " + fields[i]); ok {
			return true
		}
	}
	return false
}

// isAsked reports whether a reading has the form of a question about a code point.
func (r *reading) isAsked(fields []string) bool {
	isVersion := slices.ContainsFunc(r.context, func(w registry.Word) bool { return w[0] == "version" })
	switch {
	case r.form == number: // a small number before a word is a count or a version: "4 byte AS number", "OAuth 2 error"
		return len(r.context) > 0 && !isVersion && (r.isLast || r.number >= leastStatus || strings.HasPrefix(r.typed, "0x"))
	case r.form == block:
		return false
	case r.fields == 1 && isIdentifier(r.typed):
		return true
	}
	return len(r.context) > 0 && slices.ContainsFunc(fields, asksForNumber) && !slices.ContainsFunc(strings.Fields(r.typed), asksForNumber)
}

// isCertain reports whether a candidate accounts for all of the query, and the query says what it is asking for.
func (c candidate) isCertain() bool {
	// leastArcs tells an object identifier from a version or a section's number.
	const leastArcs = 5
	switch {
	case c.entry == nil || len(c.unexplained) > 0:
		return false
	case c.entry.Status.Vacant() && c.unasked >= 1: // most numbers are unassigned in most registries
		return false
	case c.form == number && len(c.context) == 1:
		return c.endsTitle(c.context[0]) || c.isStatus()
	case c.form == number:
		return c.specific > 0 && (c.namesKind || c.isStatus())
	case isCode(c.typed):
		return strings.Count(c.typed, ".")+1 >= leastArcs || c.specific > 0 && (c.namesKind || c.holdsStatuses())
	case isIdentifier(c.typed):
		return strings.EqualFold(c.entry.Value, c.typed) && (len(c.context) == 0 || c.namesKind || c.holdsMediaTypes())
	}
	// A name is a topic as often as a question, so the query must have the word for what the registry holds.
	hasNumber := registry.Ranges(c.entry.Value) != nil
	return hasNumber && c.specific > 0 && slices.ContainsFunc(c.context, c.endsTitle)
}

// endsTitle reports whether a word is the last that says anything in a title of several: the "port" of "... Port Number Registry".
func (d *described) endsTitle(asked registry.Word) bool {
	for i := len(d.main) - 1; i > 0; i-- {
		if !d.main[i].IsGeneric() {
			return asked.Meets(d.main[i])
		}
	}
	return false
}

func (c candidate) isStatus() bool {
	return c.specific > 0 && c.number >= leastStatus && !c.entry.Status.Vacant() && c.holdsStatuses()
}

func (d *described) holdsStatuses() bool {
	return slices.ContainsFunc(d.title, wordsOf([]string{"status"})[0].Meets)
}

func (d *described) holdsMediaTypes() bool {
	return slices.ContainsFunc(d.outer, registry.Word{"media"}.Meets)
}
