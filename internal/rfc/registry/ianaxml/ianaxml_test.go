package ianaxml_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rfcpipe/internal/rfc/registry"
	"rfcpipe/internal/rfc/registry/ianaxml"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/registrytest"
)

func TestNoPersonIsKept(t *testing.T) {
	object := string(registry.Encode(libtest.Must(ianaxml.Parse("ubp-parameters", registrytest.Groups(t)["ubp-parameters"]))(t)))
	for _, private := range []string{"Expert", "Assignee", "Author", "Controller", "Bystander", "@example", "&example", "mailto"} {
		if strings.Contains(object, private) {
			t.Errorf("the object holds %q", private)
		}
	}
	if !strings.Contains(object, "As proposed by [withheld]") || !strings.Contains(object, "https://example.com/cosy") {
		t.Errorf("more than the people is gone:\n%s", object)
	}
}

func TestEntriesThatArePeopleAreLeftOut(t *testing.T) {
	for group, data := range map[string]string{
		"honours":             `<registry><title>Special People</title><record><value>1</value><name>Example Person</name></record></registry>`,
		"rpc-program-numbers": `<registry><title>Programs</title><record><value>7-9</value><description>Example Person</description></record></registry>`,
	} {
		if object := registry.Encode(libtest.Must(ianaxml.Parse(group, []byte(data)))(t)); bytes.Contains(object, []byte("Example")) {
			t.Errorf("%s keeps a person: %s", group, object)
		}
	}
}

func TestColumnsAreToldByTheirCells(t *testing.T) {
	for _, c := range []struct{ records, want string }{
		{`<type>POT</type><value>257</value><description>A pot</description>`, "257|POT|assigned"},
		{`<type>13</type><name>Source</name>`, "13|Source|assigned"},
		{`<name>10</name><type>Priority</type>`, "10|Priority|assigned"},
		{`<name>kid</name><label>4</label><value>bstr</value>`, "4|kid|assigned"},
		{`<value>Retry-Later</value><status>obsoleted</status>`, "Retry-Later|Retry-Later|obsolete"},
		{`<value>Deprecation</value><status>provisional</status>`, "Deprecation|Deprecation|provisional"},
		{`<value>c021</value><description>Link Control</description>`, "0xc021|Link Control|assigned"},
		{`<name>AF11</name><space>001010</space><decimal_space>10</decimal_space>`, "10|AF11|assigned"},
		{`<number>13</number><description>Curve with Hash</description><mnemonic>CWH</mnemonic>`, "13|Curve with Hash (CWH)|assigned"},
		{`<value>32</value><description>text string</description><semantics>URI; see Section 3</semantics>`, "32|URI|assigned"},
		{`<value>104</value><description>Resume (TEMPORARY - expires soon)</description>`, "104|Resume (TEMPORARY - expires soon)|temporary"},
		{`<value>253</value><description>Use for experimentation and testing</description>`, "253|Use for experimentation and testing|experimental"},
	} {
		data := "<registry><title>T</title><record>" + c.records + "</record></registry>"
		e := libtest.Must(ianaxml.Parse("t", []byte(data)))(t)[0].Entries[0]
		if got := fmt.Sprintf("%s|%s|%s", e.Value, e.Name, e.Status); got != c.want {
			t.Errorf("%s\ngives %s, want %s", c.records, got, c.want)
		}
	}
}

func TestASavedFileReadsTheSame(t *testing.T) {
	clean := registrytest.Groups(t)["ubp-parameters"]
	want := registry.Encode(libtest.Must(ianaxml.Parse("ubp", clean))(t))
	declared := bytes.Replace(clean, []byte("UTF-8"), []byte("UTF-16"), 1)
	for name, data := range map[string][]byte{
		"BOM":    append([]byte("\ufeff"), clean...),
		"CRLF":   bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"UTF-16": libtest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(declared))(t),
	} {
		if got := registry.Encode(libtest.Must(ianaxml.Parse("ubp", data))(t)); !bytes.Equal(got, want) {
			t.Errorf("%s gives other registries", name)
		}
	}
}

func TestMalformedFilesSayWhy(t *testing.T) {
	clean := string(registrytest.Groups(t)["ports"])
	for data, want := range map[string]string{
		"":                             "no XML",
		clean[:len(clean)/2]:           "unexpected EOF",
		"<html><body>Oh</body></html>": "<html>",
		"<registry>" + strings.Repeat("<registry>", 100): "nest",
	} {
		if _, err := ianaxml.Parse("ports", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: error %v, want one with %q", data, err, want)
		}
	}
	if got, err := ianaxml.Parse("old", []byte(`<redirect registry="new"/>`)); err != nil || got != nil {
		t.Errorf("a file that points to another gives %v, %v", got, err)
	}
}
