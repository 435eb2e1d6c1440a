package collection_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/query/collection"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/mirrortest"
	"rfcpipe/internal/testkit/schematest"
)

func docsOf(t *testing.T, c *collection.Collection, lib *library.Library) (string, error) {
	records, err := c.Resolve(t.Context(), lib)
	docs := make([]string, len(records))
	for i, rec := range records {
		docs[i] = strings.TrimPrefix(rec.Doc, "RFC")
	}
	return strings.Join(docs, " "), err
}

func resolve(t *testing.T, lib *library.Library, text string) (string, error) {
	c, err := collection.Parse("mine", []byte(text))
	if err != nil {
		return "", err
	}
	return docsOf(t, c, lib)
}

func TestResolve(t *testing.T) {
	lib := libtest.Kettles(t).Open(t)
	for text, want := range map[string]string{
		`{"ids": [5200, "rfc 0008", "RFC5200"]}`:                                 "8 5200",
		`{"ids": "BCP99"}`:                                                       "8 10200",
		`{"ids": ["1000-RFC6000"]}`:                                              "1200 5200",
		`{"ids": [1200], "current": true}`:                                       "5200",
		`{"ids": [5200], "history": true}`:                                       "1200 5200",
		`{"ids": [5200, 77, "STD1"], "optional": true}`:                          "5200",
		`{"selectors": [{}]}`:                                                    "8 5200 10200",
		`{"selectors": [{"include_obsolete": true}], "exclude": ["BCP99", 77]}`:  "1200 5200",
		`{"selectors": [{"series": "std"}]}`:                                     "5200",
		`{"selectors": [{"series": ["BCP 99"]}]}`:                                "8 10200",
		`{"selectors": [{"status": "standards track"}]}`:                         "5200",
		`{"selectors": [{"stream": "IETF", "area": "ops"}]}`:                     "10200",
		`{"selectors": [{"working_group": ["kettle", "scale"]}]}`:                "5200 10200",
		`{"selectors": [{"subject": "appliances"}]}`:                             "5200 10200",
		`{"selectors": [{"subject": "kettles"}], "history": true}`:               "1200 5200 10200",
		`{"selectors": [{"years": 1969}, {"years": "2020-"}]}`:                   "8 10200",
		`{"selectors": [{"author": "writer"}]}`:                                  "10200",
		`{"selectors": [{"title": ["protocol version", "scaling"]}]}`:            "5200",
		`{"selectors": [{"area": "sec"}, {"title": "tea"}], "optional": true}`:   "8",
		`{"ids": [8], "selectors": [{"area": []}], "format": 1, "$schema": "x"}`: "8",
	} {
		if got, err := resolve(t, lib, text); got != want || err != nil {
			t.Errorf("%s gives %q, %v; want %q", text, got, err, want)
		}
		if err := schematest.Validate(t, "collection.json", []byte(text)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSavedByOtherEditors(t *testing.T) {
	lib := libtest.Kettles(t).Open(t)
	const text = "\r\n{\r\n\r\n\t\"history\": true,\r\n\t\"ids\": [5200]\r\n}\r\n"
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		if got, err := resolve(t, lib, saved); got != "1200 5200" {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	lib := libtest.Kettles(t).Open(t)
	for text, want := range map[string]string{
		`{"idz": [8]}`:                            "unknown key \"idz\"\nhint: use one of: ids,",
		`{"ids": [8], "History": true}`:           `unknown key "History"`,
		`{"selectors": [{"working-group": "x"}]}`: "unknown selector key \"working-group\"\nhint: use one of: working_group,",
		`{"status": "bcp"}`:                       `write "selectors": [{"status": ...}]`,
		`{"ids": [8], "ids": [5200]}`:             `the key "ids" is there twice`,
		`{"selectors": {"status": "bcp"}}`:        "not a list of objects",
		`{"selectors": [null]}`:                   "not a list of objects",
		`{"selectors": [{"status": null}]}`:       "null is not a name",
		`{"selectors": [{"status": "propsed"}]}`:  `unknown status "propsed"`,
		`{"selectors": [{"series": "RFC"}]}`:      `unknown series "RFC"`,
		`{"selectors": [{"years": "90s"}]}`:       "not a year",
		`{"selectors": [{"years": 1970}]}`:        "none of its documents",
		`{"ids": [14]}`:                           "RFC14 was never issued",
		`{"ids": [77]}`:                           "RFC77 is not in the library",
		`{"ids": ["8, 1200"]}`:                    `"8, 1200" is not a document's id`,
		`{"ids": [8], "exclude": ["kettle"]}`:     `"kettle" is not a document's id`,
		`{"ids": [true]}`:                         "[true] is not a name",
		`{"ids": [8], "history": "yes"}`:          `"history" cannot be a JSON string`,
		`{"ids": [8], "name": "../up"}`:           "cannot name a file",
		`{"format": 99, "members": []}`:           "it is format 99, and this release reads up to format 1",
		"{\n\"ids\": [8,\n]}":                     "line 3 is not JSON",
		`[8]`:                                     "a JSON array, not an object",
		`{}`:                                      `neither "ids" nor "selectors"`,
		``:                                        "line 1 is not JSON",
	} {
		if got, err := resolve(t, lib, text); err == nil || !strings.Contains(fault.Message(err), want) {
			t.Errorf("%s gives %q, %v; want an error with %q", text, got, err, want)
		}
	}
	if schematest.Validate(t, "collection.json", []byte(`{"ids": [8], "histroy": true}`)) == nil {
		t.Error("the schema accepts a mistyped key")
	}
}

func TestFind(t *testing.T) {
	h := libtest.Kettles(t)
	t.Setenv("RFCPIPE_HOME", h.Dir)
	mirrortest.Write(t, h.Dir, map[string][]byte{
		"collections/tea.json": []byte(`{"ids": [8]}`), "collections/http.json": []byte(`{"ids": [1200]}`), "My List.json": []byte(`{"ids": [5200]}`),
	})
	for args, want := range map[string]string{
		"tea": "tea: 8", "HTTP": "http: 1200", "bcp": "bcp: 10200", "all": "all: 8 1200 5200 10200", "standards-current": "standards-current: 5200",
		filepath.Join(h.Dir, "My List.json"): "my-list: 5200", "5200": "rfc5200: 5200", "STD99|1-9": "std99-rfc1-9: 8 5200",
	} {
		c := libtest.Must(collection.Find(strings.Split(args, "|")...))(t)
		if got, err := docsOf(t, c, h.Open(t)); c.Name+": "+got != want {
			t.Errorf("%s gives %s: %s, %v; want %s", args, c.Name, got, err, want)
		}
	}
	if _, err := collection.Find("emial"); fault.KindOf(err) != fault.Usage || !strings.Contains(fault.HintOf(err), "one of: email") {
		t.Errorf("a mistyped name gives %v", err)
	}
}

// The built-in collections must not need subjects or working groups, which a mirror lacks.
func TestBuiltIn(t *testing.T) {
	t.Setenv("RFCPIPE_HOME", t.TempDir())
	doc := func(id, title, status string, obsoletes ...string) libtest.Doc {
		return libtest.Doc{ID: id, Metadata: record.Metadata{Title: title, Status: status, Date: "2030-01", Obsoletes: obsoletes}}
	}
	lib := libtest.Build(t, doc("RFC791", "Old Packets", "INTERNET STANDARD"), doc("RFC20001", "New Packets", "INTERNET STANDARD", "RFC791"),
		doc("RFC20002", "Kettles over HTTP/4", "INFORMATIONAL"), doc("RFC20003", "Tea with (D)TLS", "INFORMATIONAL"),
		doc("RFC20004", "Kettles in the DNS", "BEST CURRENT PRACTICE"), doc("RFC20005", "Tea by E-Mail", "EXPERIMENTAL")).Open(t)
	want := map[string]string{"all": "791 20001 20002 20003 20004 20005", "essentials": "20001", "standards-current": "20001",
		"http": "20002", "tls": "20003", "dns": "20004", "bcp": "20004", "email": "20005"}
	if names := collection.Names(); len(names) != len(want) {
		t.Fatalf("the collections are %v", names)
	}
	for name := range want {
		if got, err := docsOf(t, libtest.Must(collection.Find(name))(t), lib); got != want[name] {
			t.Errorf("%s gives %q, %v; want %q", name, got, err, want[name])
		}
		if err := schematest.Validate(t, "collection.json", libtest.Must(os.ReadFile("builtin/"+name+".json"))(t)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
