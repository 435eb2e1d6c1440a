package codepoint

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/registry"
)

// A reading is one way to take a question: some of its fields are the subject,
// and the other words say which registry is meant.
type reading struct {
	form    form
	number  int64
	key     string // a folded name
	block   netip.Prefix
	typed   string // the subject as it was typed
	fields  int    // how many the subject has
	isLast  bool   // no word follows the subject
	context []registry.Word
}

// A form is a sort of subject.
type form int

const (
	listing form = iota // no subject: the question names a registry
	number
	name
	block
)

var (
	bytePair = lazy.Regexp(`(?i)\b(0x[\da-f]{2})[, ] ?(0x[\da-f]{2})\b`)
	// portWithProtocol matches "443/tcp" and "udp/53".
	portWithProtocol = lazy.Regexp(`(?i)\b(?:(\d+)/(tcp|udp|sctp|dccp)|(tcp|udp|sctp|dccp)[/:](\d+))\b`)
	// genericType matches "TYPE65", which DNS tools print for a type that they do not know.
	genericType = lazy.Regexp(`^\s*TYPE(\d+)\s*$`)
	// withParameters matches a media type as a header has it: "text/html; charset=utf-8".
	withParameters = lazy.Regexp(`(\w/[\w.+-]+)\s*;\s*[\w-]+=.*`)
)

// fieldsOf cuts a question at spaces, and takes off the punctuation around each piece.
func fieldsOf(question string) []string {
	if strings.Count(strings.ToLower(question), "0x") > 1 {
		question = bytePair().ReplaceAllString(question, "$1,$2")
	}
	if strings.ContainsAny(question, "/:") && strings.ContainsAny(question, "0123456789") {
		question = portWithProtocol().ReplaceAllString(question, "$2$3 port $1$4")
	}
	if strings.Contains(question, "TYPE") {
		question = genericType().ReplaceAllString(question, "dns rr type $1")
	}
	if strings.Contains(question, ";") {
		question = withParameters().ReplaceAllString(question, "$1")
	}
	var fields []string
	for field := range strings.FieldsFuncSeq(question, func(r rune) bool { return unicode.IsSpace(r) || r == '=' }) {
		field = strings.Trim(field, "?!\"'`“”‘’(){}[],;#")
		field = strings.TrimSuffix(field, ".")
		if !strings.Contains(field, "::") {
			field = strings.TrimSuffix(field, ":")
		}
		if field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// isAsking reports whether a word only makes a question of the others.
func isAsking(word string) bool {
	switch word {
	case "what", "whats", "s", "which", "where", "is", "are", "does", "do", "it", "mean", "means", "meaning", "defined", "defines", "definition",
		"use", "uses", "used", "iana", "list", "all", "show", "lookup", "the", "a", "an", "of", "for", "in", "no", "rfc":
		return true
	}
	return false
}

// longForm returns IANA's words for a word that people say in its place.
func longForm(word string) []string {
	switch word {
	case "h2":
		return []string{"http2"}
	case "h3":
		return []string{"http3"}
	case "proto":
		return []string{"protocol"}
	case "ipproto":
		return []string{"ip", "protocol"}
	case "rrtype", "qtype":
		return []string{"rr", "type"}
	case "afi":
		return []string{"address", "family"}
	case "nd", "ndp":
		return []string{"neighbor", "discovery"}
	case "ede":
		return []string{"extended", "dns", "error"}
	case "eku":
		return []string{"extended", "key", "purpose"}
	case "ppid":
		return []string{"payload", "protocol"}
	case "etype", "enctype":
		return []string{"encryption", "type"}
	case "num", "nr":
		return []string{"number"}
	case "oid":
		return []string{"identifier"}
	}
	return nil
}

// synonyms returns the words that IANA's titles may have for one.
func synonyms(word string) []string {
	switch strings.TrimSuffix(word, "s") {
	case "ext":
		return []string{"extension"}
	case "attr":
		return []string{"attribute"}
	case "avp":
		return []string{"attribute"}
	case "opcode":
		return []string{"operation"}
	case "tag":
		return []string{"type"}
	case "alg", "algo":
		return []string{"algorithm"}
	case "opt":
		return []string{"option"}
	case "msg":
		return []string{"message"}
	case "param":
		return []string{"parameter"}
	case "auth":
		return []string{"authentication"}
	case "statu", "response", "error", "reply":
		return []string{"status", "response", "error", "reply"}
	case "notify", "notification":
		return []string{"notify", "notification"}
	case "header":
		return []string{"field"}
	case "mime":
		return []string{"media"}
	case "curve":
		return []string{"group"}
	case "lsa":
		return []string{"ls"}
	case "dh":
		return []string{"diffie", "exchange"}
	case "ssl", "dtl":
		return []string{"tls"}
	case "dhcpv4", "icmpv4":
		return []string{registry.Unversioned(word)}
	case "ospf", "ike":
		return []string{word + "v2"}
	case "ipv4":
		return []string{"ip"}
	case "icmp6", "dhcp6":
		return []string{strings.TrimSuffix(word, "6") + "v6"}
	case "diameter":
		return []string{"aaa"}
	case "turn":
		return []string{"stun"}
	}
	return nil
}

// wordsOf returns the words of some fields that may say which registry is meant.
func wordsOf(fields []string) []registry.Word {
	var words []registry.Word
	text := strings.ToLower(strings.Join(fields, " "))
	if strings.Contains(text, "next header") { // IPv6's name for the field
		text = "ip protocol"
	}
	for _, written := range registry.Split(text) {
		if isAsking(written) {
			continue
		}
		if long := longForm(written); long != nil {
			words = append(words, wordsOf(long)...)
			continue
		}
		word := registry.Word{registry.Term(written)}
		if singular, ok := strings.CutSuffix(written, "s"); ok && word[0] == written && len(singular) > 2 { // "tlvs"
			word = append(word, singular)
		}
		for _, synonym := range synonyms(written) {
			word = append(word, registry.Term(synonym))
		}
		words = append(words, word)
	}
	return words
}

// parseNumber also takes hex without "0x", if its letters and digits give it away.
func parseNumber(field string) (int64, bool) {
	const shortestBareHex = 4
	if n, ok := registry.ParseNumber(field); ok {
		return n, true
	}
	if len(field) >= shortestBareHex && strings.ContainsAny(field, "0123456789") {
		return registry.ParseNumber("0x" + field)
	}
	return 0, false
}

// readingsOf returns every way to take the fields that has a subject.
func readingsOf(fields []string) []reading {
	var all []reading
	for first := range fields {
		for end := first + 1; end <= min(len(fields), first+registry.MaxNameWords); end++ {
			r := reading{typed: strings.Join(fields[first:end], " "), fields: end - first, isLast: len(wordsOf(fields[end:])) == 0}
			r.context = wordsOf(slices.Concat(fields[:first], fields[end:]))
			all = append(all, r.withSubjects()...)
		}
	}
	return all
}

// withSubjects returns a copy of r for each thing that its typed subject can be.
func (r reading) withSubjects() []reading {
	var all []reading
	if n, ok := parseNumber(r.typed); ok && r.fields == 1 {
		r.form = number
		r.number = n
		all = append(all, r)
		if _, isPlain := registry.ParseNumber(r.typed); isPlain {
			return all
		}
	}
	if prefix, ok := registry.ParseBlock(r.typed); ok {
		r.form = block
		r.block = prefix
		return append(all, r)
	}
	r.form = name
	r.key = registry.Fold(r.typed)
	if r.key == "" || isAsking(r.key) && r.typed == r.key {
		return all
	}
	all = append(all, r)
	if class, rest, ok := strings.Cut(r.typed, "."); ok && len(class) == 1 && isCode(r.typed) {
		r.key = registry.Fold("X." + rest) // IANA writes the mail status 5.1.1 as X.1.1
		all = append(all, r)
	}
	return all
}

// isCode reports whether text is numbers joined by dots: "4.04", "1.3.6.1".
func isCode(text string) bool {
	return strings.Contains(text, ".") && ascii.IsDigit(text[0]) && strings.Trim(text, "0123456789.") == ""
}
