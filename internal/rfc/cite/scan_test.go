package cite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var testLabels = map[string][]string{
	"WIDGET": {"RFC9901"}, "4": {"RFC904"}, "5": {"RFC905"}, "6": {"RFC906"}, "X.680": nil,
	"BCP99": {"RFC9911", "RFC9912"}, "NET:1": {"RFC701"}, "DYER87": {"RFC887"},
}

// testContext is a document with the sections 1 to 6, 4.2 and A.
var testContext = Context{
	Labels: func(label string) ([]string, bool) {
		docs, ok := testLabels[labelKey(label)]
		return docs, ok
	},
	HasSection: func(key string) bool { return slices.Contains(strings.Fields("1 2 3 4 5 6 4.2 A"), key) },
}

// marked returns the passage with each citation as {words>target}.
func marked(passage string, c Context) string {
	var b strings.Builder
	end := 0
	for _, m := range Scan(passage, c) {
		if m.Start >= end {
			b.WriteString(passage[end:m.Start])
		}
		target := m.Doc
		if m.Section != "" {
			target += "§" + m.Section
		}
		fmt.Fprintf(&b, "{%s>%s}", passage[min(max(m.Start, end), m.End):m.End], target)
		end = m.End
	}
	return b.String() + passage[end:]
}

// unmarked undoes marked.
func unmarked(s string) string {
	for strings.Contains(s, "{") {
		closing := strings.IndexByte(s, '}')
		s = strings.Replace(s[:strings.LastIndexByte(s[:closing], '>')]+s[closing+1:], "{", "", 1)
	}
	return s
}

var grammar = map[string][]string{
	"names": {
		"{RFC 822>RFC822}, {RFC-823>RFC823}, {RFC #733>RFC733}, {rfc2119>RFC2119} and {[RFC0793]>RFC793}",
		"{RFC\u00a09000>RFC9000}, {BCP 14>BCP14}, {STD7>STD7} and {FYI 36>FYI36}",
		"{RFCs 2818>RFC2818}, {7231>RFC7231}, and {7232>RFC7232}.",
		"{RFC 1034>RFC1034}/{1035>RFC1035} and {RFC 821>RFC821} or {822>RFC822}",
		"{RFC 1234>RFC1234}, 1991, and {RFC 1235>RFC1235} and 3 others",
		"{RFCs 2045>RFC2045}-{2047>RFC2046}{>RFC2047}, {RFC 822>RFC822}-1982 and {Request For Comments (RFC) 1418>RFC1418}",
		"an {RFC 822>RFC822}-style date in {RFC822>RFC822}-compliant mail",
		"{draft-example-widget-03.txt>draft-example-widget-03} and {[I-D.example-gadget]>draft-example-gadget}",
		"message/rfc822, rfc822Name, RFC822.SIZE, RFC1213-MIB, time.RFC3339, a draft-only rule",
		"MIL-STD-1777, IEEE Std 802.3, MIL STD 188, RFC 3.1.1 and RFC XXXX",
	},
	"URLs": {
		"<{https://www.rfc-editor.org/rfc/rfc9110.html#section-15.5.1>RFC9110§15.5.1}>.",
		"{https://tools.ietf.org/html/rfc3986#appendix-B>RFC3986§B}.",
		"{https://www.rfc-editor.org/rfc/rfc9000#section-9.6>RFC9000§9.6}-2",
		"{https://greenbytes.de/tech/webdav/rfc7231.html#rfc.section.5.3>RFC7231§5.3}.p.2",
		"{https://www.rfc-editor.org/rfc/rfc9000.html#10.2.1>RFC9000§10.2.1}.",
		"{http://www.w3.org/Protocols/rfc2616/rfc2616-sec14.html#sec14.9>RFC2616§14.9}",
		"{https://datatracker.ietf.org/doc/html/draft-example-widget-02#section-3>draft-example-widget-02§3}",
	},
	"labels": {
		"{[WIDGET]>RFC9901}, {[NET:1]>RFC701}, {[Dyer 87]>RFC887}, [X.680] and [UNLISTED]",
		"[{4>RFC904}, {6>RFC906}] and {[4-6]>RFC904}{>RFC905}{>RFC906}",
		"{[BCP99]>RFC9911}{>RFC9912}",
		"{RFC 904 [4]>RFC904} and mail{[5]>RFC905}",
		"[4] Items are numbered like this.",
		"a[4], buf[5], out_buffer[4], [4] IMPLICIT and state[5] = 0",
	},
	"section first": {
		"{Section 3.5 of [RFC3986]>RFC3986§3.5}, {section 4.1.1 of RFC 821>RFC821§4.1.1}, {Section 12 of [4]>RFC904§12}",
		"{Section 16.1 in [WIDGET]>RFC9901§16.1} and {§ 3 of RFC 822>RFC822§3}",
		"{Appendix B of RFC 4234>RFC4234§B} and {Appendix A.2.1 of [5]>RFC905§A.2.1}",
		"{Sections 3>RFC9901§3}, {4.1>RFC9901§4.1} and {5 of [WIDGET]>RFC9901§5}",
		"{Section 3>RFC9901§3} and {Appendix A of [WIDGET]>RFC9901§A}",
		"{Section 2.4 (Name Check) of RFC 2595>RFC2595§2.4} and {Section 4, \"Of Mice\", of [5]>RFC905§4}",
		"{Section 3 of the Widget specification [WIDGET]>RFC9901§3}",
		"{Section 3, paragraph 2, of RFC 822>RFC822§3} and {Section 3.2. of RFC 822>RFC822§3.2}",
		"{Section 5 of BCP 86 [RFC3766]>RFC3766§5} and {Section 2 of BCP 124>BCP124§2}",
		"{Section 5 of [4]>RFC904§5}, {Section 6 of [5]>RFC905§6}",
		"{Section 1 within [4]>RFC904§1}",
		"{Section 4 [WIDGET]>RFC9901§4} ({Section 3, RFC 822>RFC822§3})",
		"{Section 4>RFC9901§4} of WIDGET and {Section 3 in the [5]>RFC905§3} document",
		"{Section 5 of Widget Protocol, Version 2 [4]>RFC904§5} and {Section 6 in the Widget protocol [4]>RFC904§6}",
	},
	"work first": {
		"{[WIDGET], Section 7.1>RFC9901§7.1}; {[4] Section 3>RFC904§3}; {RFC 1755, Sec. 3.4>RFC1755§3.4}",
		"{RFC 905 [5], Section 3>RFC905§3} and {[WIDGET] (Section 3.3)>RFC9901§3.3}",
		"[{RFC3242, section 4.6>RFC3242§4.6}] and [{WIDGET Section 2>RFC9901§2}]",
		"{RFC9110§15.4>RFC9110§15.4}, {RFC 5280, 4.2.1.10>RFC5280§4.2.1.10} and {RFC 2616 14.23>RFC2616§14.23}",
		"{RFC 822, Sections 3>RFC822§3} and {4>RFC822§4}",
		"{[4]>RFC904}, {Section 5 of [5]>RFC905§5}",
		"the {[4] document, particularly Section 3>RFC904§3}, and {[5], especially in Section 2>RFC905§2}",
		"{[4] states in Section 3>RFC904§3} what {[5] specifies (in Section 2)>RFC905§2}, and {[6]>RFC906} defines {Section 1>§1}",
		"{RFC 822 (3.4.1)>RFC822§3.4.1}, {RFC 823:3.4>RFC823§3.4}, {RFC 824/3.4>RFC824§3.4}, {RFC 825 s3.4>RFC825§3.4}, {RFC 826 S. 3.4>RFC826§3.4}, {RFC827#3.4>RFC827§3.4}",
		"{RFC 822>RFC822} (4.2), {RFC 823>RFC823} (1.5 seconds), {RFC 825>RFC825} (1.3.6.1.5.5.7) and {RFC 824>RFC824}:12",
		"{RFC822#section-3>RFC822§3} {RFC 822, Section 4>RFC822§4}",
	},
	"earlier work": {
		"It updates {RFC 6790>RFC6790} by dropping {Section 5.2>RFC6790§5.2} of that document.",
		"{RFC 822>RFC822} has a rule for this, in {Section 3.4.7>RFC822§3.4.7}.",
	},
	"own sections": {
		"{Section 4.2>§4.2} of this document, {Appendix A>§A}, {Sections 1>§1}-{3>§3} (see {4.2>§4.2})",
		"{RFC 3212>RFC3212}. {Section 6>§6} sums up {[4]>RFC904} and {Section 5>§5}",
		"{Section 3>§3} in order to meet {[WIDGET]>RFC9901}",
		"{[WIDGET]>RFC9901} (see {Section 3>§3}), {RFC 822>RFC822} ({Section 2>§2} above)",
		"as described in {4.2>§4.2}, in Section [{4.2>§4.2}] and in version 4.2",
		"the error ({Section 3>§3}) of that type, defined in {Section 4>§4}, of the client, or {Section 2>§2} or {3>§3}.",
		"In {Section 3>§3}, 5 widgets wait 10 sec. 4 times; there is no Section 99.",
	},
	"other publishers": {
		"Section 4 of [X.680], [X.680], Section 4, Section 3 of [UNLISTED] and X.509, Section 2",
		"[Unlisted, Section 3] and 802.3 section 4",
		`REFERENCE "Widget Routing, Section 3" REFERENCE "{RFC 1034>RFC1034}: Names, {Section 3>RFC1034§3}"`,
		"It is in {RFC 822>RFC822} and allowed by SP 800-135, Section 7.2.2.",
		"Section 4.e of the Trust Legal Provisions",
		"Section 3 of the Unicode Standard is used by {[4]>RFC904}",
	},
}

func TestScan(t *testing.T) {
	for name, passages := range grammar {
		t.Run(name, func(t *testing.T) {
			for _, want := range passages {
				if got := marked(unmarked(want), testContext); got != want {
					t.Errorf("\n got %s\nwant %s", got, want)
				}
			}
		})
	}
}

func TestScanInCodeTakesNumericLabelsWithCare(t *testing.T) {
	c := testContext
	c.Verbatim = true
	want := "name [4] Name, table[5]; -- as in {[6]>RFC906}, and {Section 2 of [4]>RFC904§2}"
	if got := marked(unmarked(want), c); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func checkMatches(t *testing.T, passage string) {
	t.Helper()
	for _, c := range []Context{testContext, {Verbatim: true}} {
		var last Match
		for _, m := range Scan(passage, c) {
			if m.Start >= m.End || m.End > len(passage) || m.Start < last.End && m.Range != last.Range || m.Doc+m.Section == "" {
				t.Fatalf("in %q, %+v follows %+v", passage, m, last)
			}
			last = m
		}
	}
}

func TestRangesAreDisjointInShuffledWords(t *testing.T) {
	var words []string
	for _, passages := range grammar {
		words = append(words, strings.Fields(unmarked(strings.Join(passages, " ")))...)
	}
	slices.Sort(words)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var b strings.Builder
		for range 12 {
			b.WriteString(words[random.IntN(len(words))] + " "[:min(random.IntN(8), 1)])
		}
		checkMatches(t, b.String())
	}
}

func FuzzScan(f *testing.F) {
	for _, passages := range grammar {
		for _, passage := range passages {
			f.Add(unmarked(passage))
		}
	}
	f.Fuzz(checkMatches)
}

func TestScanTellsAGuess(t *testing.T) {
	for passage, want := range map[string]bool{
		"RFC 822, Section 3.4":                      false,
		"Section 3.4 of the Mail standard [RFC822]": false,
		"Section 3.4 of our notes on RFC 822":       true,
		"mail (RFC 822) §3.4":                       false,
		"See §3.4 (RFC 822)":                        false,
		"Fetch §3.4 (RFC 822)":                      true,
		"§3.4, RFC 822":                             true,
		"RFC 822 (see §3.4)":                        true,
		"RFC 822: §3.4 in our notes":                true,
		"RFC 822 has no limit, so we pick, §3.4":    true,
		"RFC 822 is why, and its §3.4":              true,
	} {
		matches := Scan(passage, Context{})
		i := slices.IndexFunc(matches, func(m Match) bool { return m.Section == "3.4" })
		if i < 0 || matches[i].Guessed != want {
			t.Errorf("%s: got %+v, want guessed = %v", passage, matches, want)
		}
	}
}
