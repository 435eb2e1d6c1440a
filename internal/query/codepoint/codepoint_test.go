package codepoint_test

import (
	"fmt"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codepoint"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/registrytest"
)

func inView(t *testing.T, h *libtest.Home, test func(v *shelf.View)) {
	t.Helper()
	libtest.Must(0, h.Shelf(t).Use(t.Context(), func(v *shelf.View) error {
		test(v)
		return nil
	}))(t)
}

func TestLookup(t *testing.T) {
	inView(t, registrytest.Home(t), func(v *shelf.View) {
		for question, want := range map[string]string{
			"UBP status 418":                "418|Too Cold|assigned",
			"ttp 418":                       "418|Too Pale|assigned",
			"What does UBP error 418 mean?": "418|Too Cold|assigned",
			"UBP 418 too cold":              "418|Too Cold|assigned",
			"UBP status 300":                "201-417|Unassigned|unassigned",
			"UBP status 555":                "500-599|Reserved for Private Use|private use",
			"UBP status 419":                "419|Stewed (DEPRECATED)|deprecated",
			"UBP status 420":                "420|Temporary Shortage|assigned",
			"ubp option 42":                 "0x2A|milk_first|assigned",
			"ubp option kind 0x2a":          "0x2A|milk_first|assigned",
			"ubp option 2":                  "0x02|sugar_lumps|discouraged",
			"UBP option Milk First":         "0x2A|milk_first|assigned",
			"blend suite 0x1301":            "0x13,0x01|UBP_ASSAM_WITH_CEYLON|assigned",
			"blendsuite 4865":               "0x13,0x01|UBP_ASSAM_WITH_CEYLON|assigned",
			"blend suite {0x13, 0x01}":      "0x13,0x01|UBP_ASSAM_WITH_CEYLON|assigned",
			"blend suite 0x1380":            "0x13,0x02-FF|Unassigned|unassigned",
			"UBP type 3 code 1":             "1|Saucer Full|assigned",
			"port 4180":                     "4180|ubp|assigned",
			"4180/tcp":                      "4180|ubp-old|assigned",
			"port 4185":                     "4181-4190|Unassigned|unassigned",
			"which port does ubp use":       "4180|ubp|assigned",
			"OID 1.3.6.1.4.1.32473.3.1":     "1|id-kp-urnAuth|assigned",
			"urnAuth":                       "1|id-kp-urnAuth|assigned",
			"Application/Brew+JSON":         "application/brew+json|application/brew+json|assigned",
			"application/brew+json; q=1":    "application/brew+json|application/brew+json|assigned",
			"media type application/stew":   "application/stew|application/stew|obsolete",
			"192.0.2.9":                     "192.0.2.8/29|Warm Racks|assigned",
			"UBP status codes":              "list of 7",
			"ubp options":                   "list of 5",
			"ubp-parameters/blends":         "list of 2",
			"https://www.iana.org/assignments/ubp-parameters/ubp-parameters.xhtml#blends": "list of 2",
			"ubp-parameters":                    "5 registries",
			"RFC 7100":                          "application/brew+json|application/brew+json|assigned",
			"UBP status 9999":                   "not in UBP Status Codes",
			"kettle status 418":                 "0 registries",
			"418":                               "0 registries",
			`"; DROP TABLE registries; -- NEAR`: "0 registries",
		} {
			if got := gist(libtest.Must(codepoint.Lookup(t.Context(), v.Main, question))(t)); got != want {
				t.Errorf("%s: got %s, want %s", question, got, want)
			}
		}
		for _, question := range []string{" ? ", strings.Repeat("port ", 100)} {
			if _, err := codepoint.Lookup(t.Context(), v.Main, question); fault.KindOf(err) != fault.Usage {
				t.Errorf("%.20q: %v, want a usage error", question, err)
			}
		}
	})
}

func gist(a *codepoint.Answer) string {
	switch {
	case a.Listed != nil:
		return fmt.Sprint("list of ", len(a.Matches))
	case a.Lacking != nil:
		return "not in " + a.Lacking.Title
	case len(a.Matches) == 0:
		return fmt.Sprint(len(a.Related), " registries")
	}
	e := a.Matches[0].Entry
	return fmt.Sprintf("%s|%s|%s", e.Value, e.Name, e.Status)
}

func TestDefine(t *testing.T) {
	inView(t, registrytest.Home(t), func(v *shelf.View) {
		for _, c := range []struct{ why, question, refs, note string }{
			{"the format, not the example or the list", "ubp option 1", "RFC6100§4.1", ""},
			{"IANA names its own section", "ubp option 2", "RFC6100§4.2", ""},
			{"IANA names the section", "ubp status 420", "RFC6100§3.2", ""},
			{"a byte pair", "blend suite 4865", "RFC6100§4.3", ""},
			{"only the value is there", "udp port 4180", "RFC6100§2", ""},
			{"a name without a value", "application/brew+json", "RFC7100§4", ""},
			{"an obsolete reference", "ubp status 418", "RFC6100§3.3 RFC3100§2.1", "RFC3100 is obsolete; today's text is RFC6100§3.3"},
			{"the successor dropped it", "ubp status 419", "RFC3100§2.2", "no definition was found in RFC6100"},
			{"only the registry has a reference", "ubp status 200", "RFC6100§3.1", "IANA cites RFC6100 for the registry"},
			{"a newer RFC took it over", "ubp option 42", "RFC7100§2", "RFC9900, which is newer than the library"},
			{"a newer RFC made it, and an older has just the word", "ubp option 43", "", "RFC9900, which is newer than the library"},
			{"a draft", "ubp status 421", "", "IANA cites no RFC, but draft-example-lids-02"},
			{"a page", "ubp option 200", "", "IANA cites no RFC, but https://example.com/cosy"},
			{"nothing to define", "ubp status 300", "", ""},
		} {
			match := libtest.Must(codepoint.Lookup(t.Context(), v.Main, c.question))(t).Matches[0]
			got := libtest.Must(codepoint.NewDefiner(v).Define(t.Context(), match))(t)
			notes := strings.Join(got.Notes, "\n")
			if ref.Join(got.Refs, " ") != c.refs || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("%s (%s): got %v %q, want %s %q", c.question, c.why, got.Refs, notes, c.refs, c.note)
			}
		}
	})
}

func TestAsked(t *testing.T) {
	inView(t, registrytest.Home(t), func(v *shelf.View) {
		for query, want := range map[string]string{
			"UBP status 418":                       "Too Cold",
			"ubp 418":                              "Too Cold",
			"what is UBP option 0x2a?":             "milk_first",
			"port 4180":                            "ubp",
			"port number for ubp":                  "ubp",
			"application/brew+json":                "application/brew+json",
			"1.3.6.1.4.1.32473.3.1":                "id-kp-urnAuth",
			"UBP status 300":                       "Unassigned",
			"status 418":                           "", // of which protocol?
			"UBP 2":                                "", // a version
			"UBP 2 options":                        "",
			"UBP version 2":                        "",
			"2 UBP options":                        "",
			"RFC 418 status":                       "",
			"UBP status codes":                     "",
			"milk first":                           "",
			"retry after UBP status 418":           "",
			"parsing application/brew+json safely": "",
			"how long may a client wait after it has seen UBP status 418": "",
		} {
			match, isAsked, err := codepoint.Asked(t.Context(), v.Main, query)
			got := ""
			if isAsked {
				got = match.Entry.Name
			}
			if err != nil || got != want {
				t.Errorf("%s: got %q, %v; want %q", query, got, err, want)
			}
		}
	})
}

func TestALibraryWithoutRegistries(t *testing.T) {
	inView(t, libtest.Build(t, registrytest.Docs(t)...), func(v *shelf.View) {
		_, err := codepoint.Lookup(t.Context(), v.Main, "port 4180")
		if fault.KindOf(err) != fault.Unavailable || !strings.Contains(fault.HintOf(err), "IANA=") {
			t.Errorf("Lookup: %s", fault.Message(err))
		}
		if _, isAsked, err := codepoint.Asked(t.Context(), v.Main, "port 4180"); isAsked || err != nil {
			t.Errorf("Asked: %v, %v", isAsked, err)
		}
	})
}
