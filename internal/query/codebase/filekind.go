package codebase

import (
	"bytes"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/usertext"
)

// Signature stands near the top of each file that audit and coverage write, so that neither reads it as the project's own.
const Signature = "Written by rfc-serve"

// headSize is how much of a file decides what kind it is, as for Git.
const headSize = 8000

// isBinary reports whether the head of a file is no text. A stray NUL does not make it so.
func isBinary(head []byte) bool {
	const strays = 3 // in a small file; a larger one may have one in a hundred
	if bytes.HasPrefix(head, []byte("%PDF-")) {
		return true
	}
	text := usertext.UTF8(head)
	if bytes.IndexByte(text, 0) < 0 {
		return false
	}
	odd := 0
	for _, r := range string(text) {
		isControl := r < ' ' && (r < '\t' || r > '\r')
		if isControl || r == utf8.RuneError {
			odd++
		}
	}
	isTiny := odd*4 > len(text)
	return isTiny || odd > max(strays, len(text)/100)
}

var (
	titlePage     = lazy.Regexp(`(?m)^(?:<[^>]*>)*(?:Request [Ff]or Comments: *(?:<[^>]*>)*\d+(?:<[^>]*>)*  |Internet[- ]Draft   |INTERNET[- ]DRAFT   )`)
	titlePageEnd  = lazy.Regexp(`(?m)^(?:Request [Ff]or Comments: *\d+|Internet-Draft)\s*\n(?:Category|Obsoletes|Updates|STD|BCP|Intended [Ss]tatus|Expires):`)
	runningHeader = lazy.Regexp(`\[[Pp]age \w+\]\s*\f`)
	markedUpCopy  = lazy.Regexp(`<rfc\s[^>]*\bnumber=["']\d|<meta [^>]*name="(?:rfc\.number|citation_technical_report_number)"|<meta [^>]*content="urn:ietf:rfc:\d`)
)

// notOwn says why a text file is not the project's own writing, or returns "". The authors of a
// project cannot correct what a copy of an RFC cites.
func notOwn(file string, text []byte) string {
	head := string(text[:min(len(text), headSize)])
	top := head[:min(len(head), 200)]
	switch {
	case strings.Contains(top, Signature), filepath.Ext(file) == ".sarif":
		return "a report or a baseline"
	case isProse(file) && isCopy(file, head), isExtract(file, text):
		return "a copy of an RFC or a draft"
	}
	return ""
}

func isCopy(file, head string) bool {
	const titlePageSize = 1500 // a document that only shows such a header does so further down
	if !mayCite(head) && !strings.Contains(head, "Draft") && !strings.Contains(head, "DRAFT") {
		return false
	}
	switch strings.ToLower(filepath.Ext(file)) {
	case ".xml", ".html", ".htm":
		return markedUpCopy().MatchString(head) || titlePage().MatchString(head)
	}
	top := strings.ReplaceAll(head[:min(len(head), titlePageSize)], "\r", "\n")
	if titlePage().MatchString(top) || titlePageEnd().MatchString(top) {
		return true
	}
	return mayCite(filepath.Base(file)) && runningHeader().MatchString(head) // the oldest have no common header
}

// isExtract reports whether a file is a section and its requirements, as `duvet extract` writes them.
func isExtract(file string, text []byte) bool {
	if filepath.Ext(file) != ".toml" || !isAnnotationTable(file, string(text)) {
		return false
	}
	types := map[string]bool{}
	for _, l := range Lines(string(text)) {
		types[tableType(headerName(l))] = true
	}
	return types["spec"] && !types["exception"] && !types["todo"]
}
