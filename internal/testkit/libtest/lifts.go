package libtest

import "rfcpipe/internal/rfc/record"

// LiftDocs returns a made-up protocol, RFC1000, and its updates. RFC2000 changes sections in
// each way that can be stated, and is itself updated by RFC3000. RFC2100 changes one without
// saying so. RFC2200 is obsoleted by RFC3200. RFC900 is retired by RFC2900.
func LiftDocs() []Doc {
	const doors = "Doors MUST stay open for at least five seconds after the light curtain was last broken."
	doc := func(id, title, updates string, parts ...string) Doc {
		d := Doc{ID: id, Text: Memo(70, parts...), Metadata: record.Metadata{Title: title}}
		if updates != "" {
			d.Updates = []string{updates}
		}
		return d
	}
	mirrors := doc("RFC3200", "Lift Mirrors", "", "# 1.  Glass", "A mirror MUST be laminated.", "# 2.  Frames", "Oak is traditional.")
	mirrors.Obsoletes = []string{"RFC2200"}
	retirement := doc("RFC2900", "Paternosters to Historic Status", "", "# 1.  Reasons", "Passengers fell over when boarding the endless chain of open cabins.")
	retirement.Obsoletes = []string{"RFC900"}
	retirement.Abstract = "Few are left. This document retires RFC 900."
	return []Doc{
		doc("RFC900", "Paternosters", "", "# 1.  Boarding", "Passengers step aboard the endless chain of open cabins.", "# 2.  Speed", "It is slow."),
		doc("RFC1000", "The Lift Protocol", "",
			"# 1.  Introduction", "This protocol lets a lift carry people between the floors of a building.",
			"# 2.  Load", "A scale under the floor weighs the cabin.",
			"The gross weight of passengers and luggage MUST NOT exceed 630 kilograms on any journey.", "An overloaded cabin SHOULD buzz.",
			"# 3.  Doors", doors, "Hinged gates MAY be used in warehouses.",
			"# 4.  Emergency Telephone", "The emergency telephone MUST dial the caretaker over a copper landline, and keep ringing until the caretaker lifts the handset.",
			"# 5.  Music", "# 5.1.  Choice", "Tunes SHOULD be soothing.", "# 5.2.  Volume", "Loudspeakers MUST be quieter than conversation.",
			"# 6.  Cables", "Six steel ropes hang over a grooved sheave, balanced by a counterweight. Each rope MUST be greased and inspected for broken strands every quarter.",
			"# 7.  Buttons", "Each button MUST light up when pressed, and carry its number in raised braille dots."),
		doc("RFC2000", "Lift Corrections", "RFC1000",
			"# 1.  Heavier Cabins", `RFC 1000 states "The gross weight of passengers and luggage MUST NOT exceed 630 kilograms on any journey." This document changes that number to 1,275.`,
			"# 2.  Slower Closing", "OLD:", doors, "END", "That proved too hasty.", "NEW:", "Doors MUST stay open for at least nine seconds.",
			"# 3.  Silence", "This document replaces Section 5 of RFC 1000. Cabins MUST be silent.",
			"# 4.  Belts", "This document updates RFC 1000: flat belts replace the steel ropes over the grooved sheave, and MUST NOT be greased or inspected for broken strands."),
		doc("RFC2100", "Calling for Help by Radio", "RFC1000",
			"# 1.  Radio", "Since the copper landline is vanishing, an emergency telephone MUST dial the caretaker by cellular radio."),
		doc("RFC2200", "Mirrors in Lifts", "RFC1000", "# 1.  Glass", "A mirror SHOULD be polished."),
		retirement,
		doc("RFC3000", "Chimes", "RFC2000", "# 1.  Arrival", "This document updates Section 3 of RFC 2000. A chime MAY announce each arrival."),
		mirrors,
	}
}
