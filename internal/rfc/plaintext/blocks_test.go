package plaintext_test

import (
	"strings"
	"testing"
)

func TestKindsOfBlock(t *testing.T) {
	for text, want := range map[string]string{
		"      key = Hash(wick | oil)":                 "1 artwork key .. oil)",
		"      glow-id = colour-code || lamp-id":       "1 artwork glow-id .. lamp-id",
		"      colour = int / tstr":                    "1 code cddl colour .. tstr",
		"      <!ELEMENT lamp (wick, oil?)>":           "1 code xml <!ELEMENT .. oil?)>",
		"      light(lamp, colour);":                   "1 code light(lamp, .. colour);",
		"      S: 250 2.5.0 Lamp lit":                  "1 artwork S: .. lit",
		"   C: Closed.  The door of the lamp is shut.": "1 prose C: .. shut.",

		"   id-lamp            OBJECT IDENTIFIER ::= { id-ex 1 }":                                                     "1 code asn.1 id-lamp .. }",
		"   Value   Colour\n   -----   ------\n       1   amber\n   2-255  unassigned":                                "1 table Value .. unassigned",
		"   S: 1 bit\n" + strings.ReplaceAll(paragraph, "   ", "      "):                                              "1.1 definition S: .. twice.",
		strings.TrimSuffix(paragraph, ".") + " as in (W,x)\n   <--> (T,t).":                                           "1 prose The .. (T,t).",
		"     oil-token := <An extension token that is defined by a\n                   standard and is registered.>": "1 code bnf oil-token .. registered.>",
		"   text = <any CHAR except <\">,   ; => may be folded\n           and except CR>":                            "1 code abnf text .. CR>",

		`   lamp   = "LAMP" SP wick *( "," wick )
   wick   = 1*DIGIT / "none"
   oil    = "oil=" 1*ALPHA
   glass  = token ; as specified
            by version 1.1, in part 2`: "1 code abnf lamp .. 2",
	} {
		expect(t, text, blocks(memo(t, "1.  Wicks", "...", "2.  Lamps", text, "3.  Oil", "..."), "2"), want)
	}
}

func TestCaptionReachesItsFigure(t *testing.T) {
	const box = "      +------+\n      | Lamp |---> Keeper\n      +------+"
	d := memo(t, "1.  Wicks", box, "   Note: The arrow is drawn once for all of the frames.", "                        Figure 1: A Lamp",
		"2.  Oil", "...", "                               Figure 2", "                            Another Lamp", box)
	expect(t, "over a note", blocks(d, "1"),
		"1 artwork figure-1 +------+ .. +------+", "1 prose figure-1 Note: .. frames.", "1 caption figure-1 Figure .. Lamp")
	expect(t, "over its title", blocks(d, "2"),
		"1 prose The .. twice.", "2 caption figure-2 Figure .. 2", "2 caption figure-2 Another .. Lamp", "2 artwork figure-2 +------+ .. +------+")
}

func TestRulesBesideCDDL(t *testing.T) {
	d := memo(t, "1.  Wicks", "      lamp = wick / oil", "...", "      wick = int / tstr", "...", "      oil-id = 1*DIGIT", "2.  Oil", "...")
	expect(t, "blocks", blocks(d, "1"),
		"1 code cddl lamp .. oil", "2 prose The .. twice.", "3 code cddl wick .. tstr", "4 prose The .. twice.", "5 code abnf oil-id .. 1*DIGIT")
}

func TestPageBreakAfterARule(t *testing.T) {
	d := memo(t, "1.  Wicks", "   lamp-frame-name = (1*([glow] colour) [glow]) / dark-frame-name",
		"Editor      [Page 1]\n\f\nRFC 9990      March 2008", "...", "2.  Oil", "...")
	expect(t, "blocks", blocks(d, "1"), "1 code abnf lamp-frame-name .. dark-frame-name", "2 prose The .. twice.")
}
