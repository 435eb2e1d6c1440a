package mirrortest

import (
	"fmt"
	"strings"
)

const abstract = "This document says how a kettle tells that its water boils."

// sections returns the title and the one paragraph of each section.
func (r RFC) sections() [][2]string {
	return [][2]string{
		{"Introduction", fmt.Sprintf("Kettle number %d heats water for a client that has asked for tea.\n%s", r.Number, r.Reissue)},
		{"Whistling", fmt.Sprintf("A kettle MUST whistle %d times once its water boils.  After too\nmany requests it tells the client when to retry.", r.Number)},
		{"Security Considerations", "Steam scalds.  See Section 2 of RFC 20 for the warning signal."},
	}
}

// Text returns the document's .txt file.
func (r RFC) Text() []byte {
	b := fmt.Appendf(nil, "\n\n%-56s%16s\n%-56s%16s\n", "Internet Engineering Task Force (IETF)", "E. Example, Ed.", fmt.Sprintf("Request for Comments: %d", r.Number), "Kettle Works")
	if r.Obsoletes != 0 {
		b = fmt.Appendf(b, "Obsoletes: %d\n", r.Obsoletes)
	}
	b = fmt.Appendf(b, "%-56s%16s\n\n\n%*s\n\nAbstract\n\n   %s\n", "Category: Standards Track", "June 2020", 36+len(r.Title)/2, r.Title, abstract)
	for i, section := range r.sections() {
		b = fmt.Appendf(b, "\n%d.  %s\n\n   %s\n", i+1, section[0], strings.ReplaceAll(strings.TrimSpace(section[1]), "\n", "\n   "))
	}
	return b
}

func (r RFC) xml() []byte {
	b := fmt.Appendf(nil, "<?xml version='1.0' encoding='utf-8'?>\n<rfc version=\"3\" number=\"%d\"><front><title>%s</title>\n"+
		"<abstract pn=\"section-abstract\"><t pn=\"section-abstract-1\">%s</t></abstract></front><middle>\n", r.Number, r.Title, abstract)
	for i, section := range r.sections() {
		b = fmt.Appendf(b, "<section numbered=\"true\" pn=\"section-%d\"><name>%s</name><t pn=\"section-%[1]d-1\">%[3]s</t></section>\n", i+1, section[0], section[1])
	}
	return append(b, "</middle><back/></rfc>\n"...)
}

// Draft returns the text of an Internet-Draft, such as "draft-example-lids-00", whose Section 2 says the sentence.
func Draft(doc, title, sentence string) []byte {
	return fmt.Appendf(nil, "\n\n%-56s%16s\n%-56s%16s\n\n\n%*s\n%*s\n\nAbstract\n\n   %s\n\n1.  Introduction\n\n   Tea needs hot water.\n\n2.  Rules\n\n   %s\n",
		"Kettle Working Group", "E. Example", "Internet-Draft", "3 January 2026", 36+len(title)/2, title, 36+len(doc)/2, doc, abstract, sentence)
}
