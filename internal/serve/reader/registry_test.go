package reader_test

import (
	"bytes"
	"net/url"
	"strings"
	"testing"

	"rfcpipe/internal/serve/reader"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/registrytest"
)

func TestRegistryPages(t *testing.T) {
	home := libtest.NewHome(t)
	groups := registrytest.Groups(t)
	groups["toast-parameters"] = bytes.ReplaceAll(groups["toast-parameters"], []byte("Burnt"), []byte("&lt;img src=x&gt;"))
	registrytest.Add(t, home, groups)
	home.Index(t, home.Records(t, registrytest.Docs(t)...))
	h := reader.New(home.Shelf(t))
	for query, wanted := range map[string][]string{
		"":                       {`href="/registry?q=ubp-parameters"`, "Urn Brewing Protocol (UBP) Parameters"},
		"ubp-parameters":         {`href="/registry?q=ubp-parameters%2foptions"`, "5 entries"},
		"ubp-parameters/options": {"<h1>UBP Option Types", "<td>0x01</td>", `href="/rfc/rfc6100#section-4.1"`, `<span class="flag">discouraged`},
		"UBP status 418":         {"Too Cold", `Defined in <a href="/rfc/rfc6100#section-3.3"`, "RFC3100 is obsolete"},
		"TTP status 300":         {"&lt;img src=x&gt;"},
		"<img src=y>":            {"nothing matches", "&lt;img"},
		"?":                      {"has 1 to 24 words"},
	} {
		w := get(h, "/registry?q="+url.QueryEscape(query))
		for _, want := range wanted {
			if body := w.Body.String(); w.Code != 200 || !strings.Contains(body, want) || strings.Contains(body, "<img") {
				t.Errorf("%q: status %d, want %q and no <img in\n%s", query, w.Code, want, body)
			}
		}
	}

	if body := get(h, "/search?q=UBP+status+418").Body.String(); !strings.Contains(body, "<b>418</b> Too Cold") {
		t.Errorf("the search page lacks the entry:\n%s", body)
	}

	without := get(reader.New(libtest.Kettles(t).Shelf(t)), "/registry?q=port+1").Body.String()
	if !strings.Contains(without, "built without IANA") {
		t.Errorf("a library without registries gives\n%s", without)
	}
}
