package tools_test

import (
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
	"rfcpipe/internal/testkit/libtest"
)

// asker calls tools with arguments written "name=value".
type asker struct {
	t     *testing.T
	shelf *shelf.Shelf
}

func askKettles(t *testing.T) asker { return asker{t, libtest.Kettles(t).Shelf(t)} }

func (a asker) try(tool string, arguments ...string) (tools.Result, error) {
	values := map[string]any{}
	for _, argument := range arguments {
		name, value, _ := strings.Cut(argument, "=")
		values[name] = value
	}
	return libtest.Must(tools.Find(tool))(a.t).Call(a.t.Context(), a.shelf, values)
}

func (a asker) result(tool string, arguments ...string) tools.Result {
	a.t.Helper()
	return libtest.Must(a.try(tool, arguments...))(a.t)
}

// holds checks that text has each part, in order.
func (a asker) holds(text string, parts ...string) {
	a.t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			a.t.Errorf("%q is missing, or out of order, in:\n%s", part, text)
			return
		}
	}
}

func TestBadRequestsNameTheFix(t *testing.T) {
	a := askKettles(t)
	for _, c := range []struct {
		call []string
		kind fault.Kind
		says string
	}{
		{[]string{"read"}, fault.Usage, "read needs a ref"},
		{[]string{"read", "ref=kettle protocol"}, fault.Usage, "use search"},
		{[]string{"read", "ref=5200", "maxchars=500"}, fault.Usage, "use one of: max_chars"},
		{[]string{"read", "ref=5200", "max_chars=5"}, fault.Usage, "100 or more"},
		{[]string{"read", "ref=5200", "view=cod"}, fault.Usage, "use one of: code"},
		{[]string{"read", "ref=5200", "subsections=perhaps"}, fault.Usage, "true or false"},
		{[]string{"read", "ref=5200", "type=abnf"}, fault.Usage, "view code"},
		{[]string{"read", "ref=" + strings.Repeat("9", 100_000)}, fault.Usage, "over the limit"},
		{[]string{"read", "ref=RFC5200§2.7"}, fault.NotFound, "§2.1 The BOIL Command; §2.2 The WARM Command"},
		{[]string{"read", "ref=RFC5200§securty"}, fault.NotFound, "are §3 Security Considerations;"},
		{[]string{"read", "ref=RFC5200§2.1¶9"}, fault.NotFound, "from ¶1 to ¶2"},
		{[]string{"read", "ref=RFC5200#table-1"}, fault.NotFound, "it has #figure-1"},
		{[]string{"read", "ref=RFC5200:60-900"}, fault.NotFound, "RFC5200:60- reads to the end"},
		{[]string{"read", "ref=BCP99§1"}, fault.Usage, "RFC10200§1 (Descaling a Kettle)"},
		{[]string{"read", "ref=8"}, fault.Unavailable, "only as PDF"},
		{[]string{"info", "ref=14"}, fault.NotFound, "never issued"},
		{[]string{"info", "ref=20000"}, fault.NotFound, "newest RFC is RFC10200"},
		{[]string{"info", "ref=FYI1"}, fault.NotFound, "no RFCs"},
		{[]string{"outline", "ref=5200", "offset=99"}, fault.Usage, "past the end"},
		{[]string{"errata", "ref=5200", "status=open"}, fault.Usage, "verified"},
		{[]string{"browse", "working_group=ketle"}, fault.Usage, "use one of: kettle, scale"},
		{[]string{"browse", "subject=kettels"}, fault.Usage, "use one of: kettles"},
		{[]string{"browse", "years=2020-2010"}, fault.Usage, "2015-2020"},
		{[]string{"status", "verbose=true"}, fault.Usage, "takes none"},
	} {
		_, err := a.try(c.call[0], c.call[1:]...)
		if err == nil || fault.KindOf(err) != c.kind || !strings.Contains(fault.Message(err), c.says) {
			t.Errorf("%.60q: error = %v (kind %d, hint %q), want kind %d saying %q", c.call, err, fault.KindOf(err), fault.HintOf(err), c.kind, c.says)
		}
	}
}
