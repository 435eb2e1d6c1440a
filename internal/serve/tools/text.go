package tools

import (
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/rfc/record"
)

// joinLines joins the texts that are not empty.
func joinLines(texts ...string) string { return joinSome("\n", texts...) }

func joinSome(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), separator)
}

// field renders "name: values", or nothing without a value.
func field(name string, values ...string) string {
	if text := joinSome(", ", values...); text != "" {
		return name + ": " + text
	}
	return ""
}

// some lists up to most values, and counts the rest.
func some(values []string, most int) string {
	if len(values) <= most {
		return strings.Join(values, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(values[:most], ", "), len(values)-most)
}

// clip returns text cut after a word to at most limit characters, with "…" where it was cut.
func clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	if limit <= 2 {
		return ""
	}
	head := string(runes[:limit-2])
	if space := strings.LastIndexAny(head, " \n"); space > len(head)/2 {
		head = head[:space]
	}
	return strings.TrimRight(head, " \n") + " …"
}

// indent puts prefix before each line.
func indent(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }

// noteLines renders notes, each marked so that it cannot be taken for RFC text.
func noteLines(notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	return indent("! ", strings.Join(notes, "\n"))
}

// orEmpty makes a nil slice [] in JSON, not null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// titled renders a document as a list shows it: RFC9000 "QUIC: …" (Proposed Standard, 2021).
func titled(doc, title, status, date string) string {
	text := doc
	if title != "" {
		text += ` "` + title + `"`
	}
	if about := joinSome(", ", statusName(status), date[:min(4, len(date))]); about != "" {
		text += " (" + about + ")"
	}
	return text
}

var statusName = record.StatusName
