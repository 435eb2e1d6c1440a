package search

import (
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/terms"
)

// splitNames puts hyphens into names that are better known by their parts:
// "parseCertificate" from a program, or "tls1.3".
func splitNames(l *lexicon, text string) string {
	var b strings.Builder
	done := 0
	for _, w := range scan(text) {
		if w.kind != terms.Word {
			continue
		}
		for _, cut := range cutsOf(l, w, text[w.start:w.end]) {
			b.WriteString(text[done:w.start+cut] + "-")
			done = w.start + cut
		}
	}
	return b.String() + text[done:]
}

// cutsOf returns where to split a word: at its humps if no library has it whole,
// or before its version if the name alone is far commoner.
func cutsOf(l *lexicon, w word, written string) []int {
	const shortestName, farCommoner = 3, 5
	if humps := humpsOf(written); len(humps) > 0 && !l.word(w.text).known {
		return humps
	}
	letters := strings.TrimRight(written, "0123456789.")
	name := strings.ToLower(letters)
	hasVersion := len(letters) >= shortestName && len(letters) < len(written) && terms.IsAlphabetic(name)
	if hasVersion && l.word(name).documents > farCommoner*l.word(w.text).documents {
		return []int{len(letters)}
	}
	return nil
}

// humpsOf returns where the later words of "parseCertificate" and "TLSConfig" start.
func humpsOf(written string) (humps []int) {
	isLower := func(i int) bool { return i < len(written) && ascii.IsLower(written[i]) }
	for i := 1; i < len(written); i++ {
		endsAcronym := ascii.IsUpper(written[i-1]) && isLower(i+1) && isLower(i+2)
		if ascii.IsUpper(written[i]) && (isLower(i-1) || endsAcronym) {
			humps = append(humps, i)
		}
	}
	return humps
}
