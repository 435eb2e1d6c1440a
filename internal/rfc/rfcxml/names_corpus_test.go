//go:build corpus

package rfcxml

import (
	"regexp"
	"strings"
	"testing"

	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

// TestOfficialAnchors takes each title's anchor from the XML by a pattern of its own, and follows it as a URL.
func TestOfficialAnchors(t *testing.T) {
	titled := regexp.MustCompile(`<(\w+)\b[^<>]*\bpn="([^"]+)"[^<>]*>\s*<name[^<>]* slugifiedName="([^"]+)"`)
	var headings, captions tally
	for _, number := range corpus.Numbers(t, "xml") {
		xml := corpus.File(t, number, "xml")
		d := mustParse(t, ref.RFC(number), corpus.File(t, number, "txt"), xml)
		previous := -1
		for _, m := range titled.FindAllStringSubmatch(string(xml), -1) {
			element := m[1]
			pn := m[2]
			anchor := m[3]
			r, _ := ref.Parse("https://www.rfc-editor.org/rfc/" + strings.ToLower(d.ID) + ".html#" + anchor)
			p, err := d.Resolve(r)
			if element == "figure" || element == "table" {
				captions.add(t, err == nil && p.Ref.Anchor == pn, "%s leads to %s (%v), want #%s", r, p.Ref, err, pn)
				continue
			}
			// An unnumbered section is known by its order alone.
			printed := d.Sections[p.Section].Number
			isSection := err == nil && p.Ref == d.SectionRef(p.Section) && p.Section > previous
			hasNumber := printed == "" || strings.EqualFold(printed, strings.TrimPrefix(strings.TrimPrefix(pn, "section-"), "appendix."))
			headings.add(t, isSection && hasNumber, "%s leads to %s (%v), want %s", r, p.Ref, err, pn)
			previous = p.Section
		}
	}
	headings.require(t, "anchors of headings that lead to their section", 1)
	captions.require(t, "anchors of captions that lead to their figure or table", 0.99)
}
