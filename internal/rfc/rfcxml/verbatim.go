package rfcxml

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// printedArtwork returns the member of an <artset> that the text shows.
func printedArtwork(set *node) *node {
	for _, c := range set.children {
		if c.name == "artwork" && c.attr("type") != "svg" {
			return c
		}
	}
	return set.child("artwork")
}

func (r *reader) addVerbatim(n *node, paragraph string) {
	if n.attr("type") == "svg" {
		r.add(unit{runs: []run{{letters: "Artworkonlyavailableas"}}}, paragraph, document.KindArtwork)
		return
	}
	u := unit{form: formVerbatim}
	for line := range strings.Lines(n.content()) {
		line = strings.TrimSpace(line)
		if line != "" {
			u.lines = append(u.lines, line)
		}
	}
	if n.attr("markers") == "true" {
		u.lines = append(append([]string{codeBegins}, u.lines...), "<CODE ENDS>")
	}
	kind := document.KindCode
	u.Language = language(n.attr("type"))
	if n.name == "artwork" && !codeInArtwork[u.Language] {
		kind, u.Language = document.KindArtwork, ""
	}
	r.add(u, paragraph, kind)
}

const codeBegins = "<CODE BEGINS>"

// codeInArtwork are the languages that make code of an <artwork>, whose type is more often a style of drawing.
var codeInArtwork = map[string]bool{
	"abnf": true, "asn.1": true, "c": true, "cbor-diag": true, "cddl": true, "http-message": true, "json": true,
	"mib": true, "pseudocode": true, "sdp": true, "xdr": true, "xml": true, "yang": true,
}

var languageSpellings = map[string]string{
	"asn1": "asn.1", "asm.1": "asn.1", "cbordiag": "cbor-diag", "test-vector": "test-vectors", "bash": "shell", "sh": "shell",
	"http": "http-message", "http-headers": "http-message", "message/http": "http-message", "js": "javascript", "yang-tree": "yangtree",
}

// language returns the one spelling of a code type.
func language(codeType string) string {
	name, _, _ := strings.Cut(strings.ToLower(codeType), ";")
	name = strings.TrimSpace(name)
	if strings.HasPrefix(name, "abnf") {
		return "abnf" // dialects such as "abnf9110"
	}
	if spelling, ok := languageSpellings[name]; ok {
		return spelling
	}
	return name
}
