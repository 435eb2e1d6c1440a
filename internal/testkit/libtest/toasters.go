package libtest

import (
	"fmt"
	"strings"

	"rfcpipe/internal/rfc/record"
)

// Memo lays out a made-up RFC. A part that starts with "# " is a heading, any
// other a paragraph, which is wrapped at the given width.
func Memo(width int, parts ...string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%-58s%s\n\n%35s\n", "Network Working Group", "Example Editor", "A Memo")
	for _, part := range parts {
		if heading, ok := strings.CutPrefix(part, "# "); ok {
			fmt.Fprintf(&b, "\n%s\n", heading)
			continue
		}
		line := "\n  "
		for word := range strings.FieldsSeq(part) {
			if len(line)+len(word) > width {
				b.WriteString(line)
				line = "\n  "
			}
			line += " " + word
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}

// The paragraphs that the toaster documents hand down.
const (
	toasterIntro = "This protocol lets a kitchen controller operate a toaster over a home network, and learn when breakfast is ready."
	browning     = "The browning level is an integer between one and seven. Higher levels keep the filaments glowing for longer, and darken the crust. " +
		"A controller %s NOT raise the browning level while a slice is inside."
	lever = "Pressing the lever lowers the carriage and latches it with an electromagnet. When the timer expires, the magnet lets go and a spring lifts " +
		"the carriage. A jammed carriage MUST cut the power within two seconds."
	crumbs = "Crumbs collect in a sliding tray beneath the slots. An optical sensor estimates how full the tray is, and the appliance reports that " +
		"fraction once a day. The owner SHOULD empty the tray before it overflows."
	bagels = "In bagel mode only the inner elements are heated, so that the cut face is toasted while the rounded side stays soft. The appliance " +
		"MUST leave bagel mode after every cycle, because ordinary bread would come out pale on one side."
	defrost = "Frozen bread is first thawed by gentle pulses of warmth, eight per minute, until a thermistor near the slot reads five degrees. Only then does " +
		"the ordinary cycle begin. Thawing adds roughly ninety seconds, which the appliance announces beforehand so that porridge and coffee can be delayed to match. " +
		"Waffles and crumpets thaw faster than sliced loaves do."
	jingle   = "The JINGLE command plays a cheerful melody through a piezo buzzer. Its argument chooses among twelve folk tunes stored in permanent memory."
	weather  = "Forecast symbols such as clouds, umbrellas and sunshine can be burnt onto each slice through a stencil that rotates every morning."
	security = "Anyone who can reach the appliance can start a fire. Operators are advised to keep curtains and strangers far away from it."
)

// ToasterDocs returns a made-up lineage. RFC1100 was obsoleted by RFC2100, and that
// by RFC3100 and RFC3101, while one section went to RFC3102. RFC2500 updates
// RFC2100. RFC4100 updates sections of RFC3100, and RFC4200 none in particular.
func ToasterDocs() []Doc {
	doc := func(id, title string, obsoletes, updates []string, width int, parts ...string) Doc {
		return Doc{ID: id, Text: Memo(width, parts...), Metadata: record.Metadata{Title: title, Obsoletes: obsoletes, Updates: updates}}
	}
	lax, strict := fmt.Sprintf(browning, "SHOULD"), fmt.Sprintf(browning, "MUST")
	return []Doc{
		doc("RFC1100", "The Toaster Protocol", nil, nil, 60,
			"# 1.  Introduction", toasterIntro, "# 2.  Darkness", lax, "# 3.  Moving Parts", lever, crumbs, "# 4.  JINGLE Command", jingle,
			"# 5.  Weather Stencils", weather, "# 6.  Bagel Mode", bagels, "# 7.  Security Considerations", security),
		doc("RFC2100", "The Toaster Protocol, Version 2", []string{"RFC1100"}, nil, 66,
			"# 1.  Introduction", toasterIntro, "# 2.  Heating", "# 2.1.  Browning", lax, "# 2.2.  Bagel Mode", bagels, "# 2.3.  Defrosting", defrost,
			"# 3.  Moving Parts", lever, crumbs, "# 4.  Security Considerations", security,
			"# 5.  Changes from RFC 1100", "The JINGLE command has been removed, as nobody liked it."),
		doc("RFC2500", "Safer Browning", nil, []string{"RFC2100"}, 70,
			"# 1.  Introduction", "Burnt toast has become common.", "# 2.  The Rule", "This document updates Section 2.1 of RFC 2100 by making its advice binding."),
		doc("RFC3100", "Toaster Semantics", []string{"RFC2100"}, nil, 72,
			"# 1.  Introduction", toasterIntro, "Frozen goods are left to RFC 3102.", "# 2.  Cycles", "# 2.1.  Bagel Mode", bagels, "# 2.2.  Browning", strict,
			"# 2.3.  Reheating", "Cold toast may be warmed again for half a minute without any further change of colour.",
			"# 3.  The Carriage", lever, "# 4.  Security Considerations", security),
		doc("RFC3101", "Toaster Maintenance", []string{"RFC2100"}, nil, 72,
			"# 1.  Scope", "Cleaning and repair are the subject here.", "# 2.  The Crumb Tray", crumbs, "# 3.  Warranty", "Forks void the warranty."),
		doc("RFC3102", "Frozen Bread", nil, nil, 72, "# 1.  Motivation", "Freezers are everywhere.", "# 2.  Thawing", defrost),
		doc("RFC4100", "Toaster Corrections", nil, []string{"RFC3100"}, 72,
			"# 1.  Introduction", "Reheating, as described in Section 2.3 of RFC 3100, has proved popular.",
			"# 2.  Jams", "OLD:", lever, "NEW:", "A jammed carriage MUST cut the power at once; see Section 4 of RFC 3100.",
			"# 3.  Updates to RFC 3100", "# 3.1.  Section 2.1", "Muffins count as bagels.", "# 3.2.  Toppings", "Butter is applied after browning (Section 2.2 of RFC 3100)."),
		doc("RFC4200", "Toasters and Smoke Alarms", nil, []string{"RFC3100"}, 72, "# 1.  Introduction", "A toaster MUST stop when it hears an alarm.", "# 2.  Tones", "Alarms are shrill."),
	}
}
