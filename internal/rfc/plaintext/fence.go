package plaintext

import (
	"strings"

	"rfcpipe/internal/rfc/module"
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
	{"", opensCode, closesCode},
	{"yang", opensYANG, closesYANG},
	{"", opensPEM, closesPEM},
}

func opensCode(rows []row) bool {
	const mostWords = 4 // more are a sentence about the marker, unless they name a file
	s := rows[0].text
	hasMarker := hasPrefixFold(s, "<CODE BEGINS>") || hasPrefixFold(s, "<CODE STARTS>")
	return hasMarker && (rows[0].words <= mostWords || strings.Contains(s, "file"))
}

func closesCode(_, r *row) bool {
	return hasSuffixFold(r.text, "<CODE ENDS>") || hasPrefixFold(r.text, "<CODE ENDS>")
}

func opensYANG(rows []row) bool {
	r := &rows[0]
	if r.last() != '{' || r.words != 3 {
		return false
	}
	isModule := strings.HasPrefix(r.text, "module ") || strings.HasPrefix(r.text, "submodule ")
	// IDL has modules too. One of YANG starts with its header statements.
	isIDL := len(rows) > 1 && (strings.HasPrefix(rows[1].text, "typedef") || strings.HasPrefix(rows[1].text, "interface"))
	return isModule && !isIDL
}

func closesYANG(first, r *row) bool { return r.text[0] == '}' && r.indent <= first.indent }

func opensPEM(rows []row) bool { return strings.HasPrefix(rows[0].text, "-----BEGIN ") }

func closesPEM(_, r *row) bool { return strings.HasPrefix(r.text, "-----END ") }

// asn1Modules returns the ASN.1 modules among rows.
func asn1Modules(rows []row) []module.Extent {
	if !anyRowContains(rows, "DEFINITIONS") {
		return nil
	}
	texts := make([]string, len(rows))
	for i := range rows {
		texts[i] = rows[i].text
	}
	return module.FindASN1(texts)
}

// findFences returns the fences among one section's rows, in order.
func findFences(rows []row) []fence {
	var (
		fences   []fence
		unclosed [len(fenceForms)]bool // a search for the end failed, and is not made again
		modules  = asn1Modules(rows)
	)
	for i := 0; i < len(rows); i++ {
		for len(modules) > 0 && modules[0].First < i { // it lay within another fence
			modules = modules[1:]
		}
		if len(modules) > 0 && modules[0].First == i {
			fences = append(fences, fence{i, modules[0].End, module.ASN1})
			i = modules[0].End - 1
			continue
		}
		for kind, form := range fenceForms {
			if unclosed[kind] || !form.opens(rows[i:]) {
				continue
			}
			last := i + 1
			for last < len(rows) && !form.closes(&rows[i], &rows[last]) {
				last++
			}
			if last == len(rows) {
				unclosed[kind] = true
				continue
			}
			language := form.language
			if language == "" {
				language = fencedLanguage(rows[i:last])
			}
			fences = append(fences, fence{i, last + 1, language})
			i = last
			break
		}
	}
	return fences
}

// fencedLanguage returns the language of the code after a marker: by its file's name, or else by its first telling paragraph.
func fencedLanguage(rows []row) string {
	if anyRowContains(rows[:min(len(rows), 2)], ".yang") { // the name may wrap onto a second row
		return "yang"
	}
	if asn1Modules(rows) != nil {
		return module.ASN1
	}
	rows = rows[1:]
	for len(rows) > 0 {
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
