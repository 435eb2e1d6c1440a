package ref

import (
	"cmp"
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
)

const draftPrefix = "draft-"

// RFC returns the id of the RFC with the given number.
func RFC(number int) string { return "RFC" + strconv.Itoa(number) }

// Split returns the series ("RFC", "BCP", "STD" or "FYI") and number of an id.
// For a draft, or anything else, it returns "" and 0.
func Split(doc string) (series string, number int) {
	if len(doc) < 4 || doc[3] < '0' || doc[3] > '9' {
		return "", 0
	}
	switch doc[:3] {
	case "RFC", "BCP", "STD", "FYI":
		if n, err := strconv.Atoi(doc[3:]); err == nil {
			return doc[:3], n
		}
	}
	return "", 0
}

// Number returns the number of an RFC, and 0 for any other id.
func Number(doc string) int {
	if series, n := Split(doc); series == "RFC" {
		return n
	}
	return 0
}

// IsSeries reports whether doc names a BCP, STD or FYI.
func IsSeries(doc string) bool {
	series, _ := Split(doc)
	return series != "" && series != "RFC"
}

// IsDraft reports whether doc names an Internet-Draft.
func IsDraft(doc string) bool { return strings.HasPrefix(doc, draftPrefix) }

// SplitDraft separates a draft's name from its two-digit revision, which is "" if not given.
func SplitDraft(doc string) (name, revision string) {
	n := len(doc)
	if n > len(draftPrefix)+3 && doc[n-3] == '-' && isDigits(doc[n-2:]) {
		return doc[:n-3], doc[n-2:]
	}
	return doc, ""
}

// CompareDocs orders ids as sets do: RFCs by number, then series, then drafts by name.
func CompareDocs(a, b string) int {
	seriesA, numberA := Split(a)
	seriesB, numberB := Split(b)
	return cmp.Or(
		cmp.Compare(seriesRank(seriesA), seriesRank(seriesB)),
		cmp.Compare(seriesA, seriesB), cmp.Compare(numberA, numberB), cmp.Compare(a, b))
}

func seriesRank(series string) int {
	switch series {
	case "RFC":
		return 0
	case "":
		return 2
	}
	return 1
}

var leadingDoc = lazy.Regexp(`(?i)^\[?(?:(draft-[a-z0-9]+(?:[-._+][a-z0-9]+)*)|(?:(rfc|bcp|std|fyi)[ _#-]{0,2})?(\d{1,9})\b)\]?`)

var fileSuffix = lazy.Regexp(`(?i)^\.(txt|html?|xml|pdf|json)\b`)

// cutDoc takes a document id from the start of s.
func cutDoc(s string) (doc, rest string, ok bool) {
	m := leadingDoc().FindStringSubmatch(s)
	if m == nil {
		return "", s, false
	}
	rest = s[len(m[0]):]
	if m[1] != "" {
		doc = strings.ToLower(m[1])
		if dot := strings.LastIndexByte(doc, '.'); dot > 0 && fileSuffix().FindString(doc[dot:]) == doc[dot:] {
			doc = doc[:dot]
		}
		return doc, rest, true
	}
	number, _ := strconv.Atoi(m[3])
	doc = cmp.Or(strings.ToUpper(m[2]), "RFC") + strconv.Itoa(number)
	return doc, rest[len(fileSuffix().FindString(rest)):], number > 0
}

// ParseDoc returns the id of a document as people and upstream files spell it:
// "9000", "rfc 0793", "BCP0014", "Draft-Ietf-Quic-Transport-34.txt".
func ParseDoc(s string) (doc string, ok bool) {
	doc, rest, ok := cutDoc(strings.TrimSpace(s))
	if !ok || rest != "" {
		return "", false
	}
	return doc, true
}

func isDigits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}
