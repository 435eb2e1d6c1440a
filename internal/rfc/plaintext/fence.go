package plaintext

import (
	"strings"

	"rfcpipe/internal/base/ascii"
)

// A fence is code whose ends are marked, from row first up to end. It may hold any text, prose too.
type fence struct {
	first, end int
	language   string
}

// A fenceForm knows the first and last row of one kind of fence.
type fenceForm struct {
	language string // "" if the code itself must tell
	opens    func(rows []row) bool
	closes   func(first, r *row) bool
}

var fenceForms = [...]fenceForm{
	{"", opensMarked, func(_, r *row) bool {
		return hasSuffixFold(r.text, "<CODE ENDS>") || hasPrefixFold(r.text, "<CODE ENDS>")
	}},
	{"yang", opensYANG, func(first, r *row) bool { return r.text[0] == '}' && r.indent <= first.indent }},
	{"asn.1", opensASN1, func(_, r *row) bool {
		return r.text == "END" || strings.HasPrefix(r.text, "END ") && strings.Contains(r.text, "--")
	}},
	{"", func(rows []row) bool { return strings.HasPrefix(rows[0].text, "-----BEGIN ") },
		func(_, r *row) bool { return strings.HasPrefix(r.text, "-----END ") }},
}

func opensMarked(rows []row) bool {
	s := rows[0].text
	return (hasPrefixFold(s, "<CODE BEGINS>") || hasPrefixFold(s, "<CODE STARTS>")) && (rows[0].words < 5 || strings.Contains(s, "file"))
}

func opensYANG(rows []row) bool {
	r := &rows[0]
	return r.last() == '{' && r.words == 3 && (strings.HasPrefix(r.text, "module ") || strings.HasPrefix(r.text, "submodule ")) &&
		(len(rows) < 2 || !strings.HasPrefix(rows[1].text, "typedef") && !strings.HasPrefix(rows[1].text, "interface"))
}

// opensASN1 takes a module's name, which its identifier may part from "DEFINITIONS".
func opensASN1(rows []row) bool {
	if !rows[0].opens() || !ascii.IsUpper(rows[0].text[0]) || rows[0].words > 6 && rows[0].symbols == 0 {
		return false
	}
	for i := range min(len(rows), 8) {
		r := &rows[i]
		if strings.Contains(r.text, "DEFINITIONS") {
			named := i == 0 || rows[0].words == 1 || strings.Contains(rows[0].text, "{")
			return named && (strings.Contains(r.text, "::=") || strings.HasSuffix(r.text, "TAGS") || r.words == 1 && i > 0)
		}
		if i > 0 && r.opens() && rows[i-1].last() != '}' || endsClause(r.text) {
			return false
		}
	}
	return false
}

// findFences returns the fences among one section's rows, in order.
func findFences(rows []row) []fence {
	var (
		fences   []fence
		unclosed [len(fenceForms)]bool // a search for the end failed, and is not made again
	)
	for i := 0; i < len(rows); i++ {
		for kind, form := range fenceForms {
			if unclosed[kind] || !form.opens(rows[i:]) {
				continue
			}
			last := i + 1
			for last < len(rows) && !form.closes(&rows[i], &rows[last]) {
				last++
			}
			if unclosed[kind] = last == len(rows); !unclosed[kind] {
				f := fence{i, last + 1, form.language}
				if f.language == "" {
					f.language = fencedLanguage(rows[i:last])
				}
				fences, i = append(fences, f), last
				break
			}
		}
	}
	return fences
}

// fencedLanguage returns the language of the code after a marker: by its file's name, or else by its first telling paragraph.
func fencedLanguage(rows []row) string {
	for i := range min(len(rows), 2) {
		if strings.Contains(rows[i].text, ".yang") {
			return "yang"
		}
	}
	for rows = rows[1:]; len(rows) > 0; {
		n := paragraphLength(rows)
		for _, form := range fenceForms {
			if form.language != "" && form.opens(rows) {
				return form.language
			}
		}
		if language, _ := codeLanguage(rows[:n]); language != "" {
			return language
		}
		rows = rows[n:]
	}
	return ""
}
