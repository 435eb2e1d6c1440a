package set

import (
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/rfc/record"
)

const (
	nine = `{"doc":"RFC9","format":1,"number":9,"title":"Nine <9>","objects":{}}` + "\n"
	ten  = `{"doc":"RFC10","format":1,"number":10,"title":"Ten","objects":{}}` + "\n"
)

func TestASetReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(nine + ten)
	for how, text := range map[string]string{
		"unsorted and repeated": ten + nine + ten,
		"CRLF":                  strings.ReplaceAll(nine+ten, "\n", "\r\n"),
		"marks left by cat":     "\ufeff" + nine + "\ufeff" + ten,
		"UTF-16":                utf16,
		"blank lines":           "\n" + nine + "\n  \n" + strings.TrimSpace(ten),
		"indented by jq":        nine + "{\n  \"title\": \"Ten\",\n  \"number\": 10,\n  \"format\": 1,\n  \"doc\": \"RFC10\"\n}\n",
	} {
		if records, err := Parse(File{"set", []byte(text)}); err != nil || string(Encode(records)) != nine+ten {
			t.Errorf("%s: got %s, %v", how, Encode(records), err)
		}
	}
}

func TestWhatIsNotASetIsRefused(t *testing.T) {
	withModel := func(line, digit string) string {
		return strings.Replace(line, "{}", `{"model":"`+strings.Repeat(digit, 64)+`"}`, 1)
	}
	for text, says := range map[string]string{
		"\n":             "holds no documents",
		nine + ten[:30]:  "set, line 2: not a line of a set: it is cut short",
		"[" + nine + "]": "it is a JSON array",
		strings.Replace(nine, `"Nine <9>"`, "9", 1):      `"title" cannot be a JSON number`,
		"\nNetwork Working Group":                        "set, line 2: not a line of a set",
		nine + `{"id":"00","doc":"RFC9"}`:                "not --rows output",
		strings.Replace(nine, `:1,`, `:99,`, 1):          "set format 99 is newer than format 1",
		strings.Replace(nine, "RFC9", "../x", 1):         "not a document's id",
		withModel(nine, "/"):                             "not the name of an object",
		nine + strings.Replace(nine, "Nine", "Other", 1): "two different lines for RFC9",
		withModel(nine, "a") + withModel(ten, "b"):       "different models",
	} {
		if _, err := Parse(File{"set", []byte(text)}); err == nil || !strings.Contains(fault.Message(err), says) || fault.HintOf(err) == "" {
			t.Errorf("%q: error = %v, want %q and a hint", text, err, says)
		}
	}
}

func TestALargeSetIsReadWholeAndItsFaultsHaveTheirLine(t *testing.T) {
	records := make([]record.Record, 3000)
	for i := range records {
		records[i] = record.Record{Doc: "RFC" + strconv.Itoa(i+1), Format: record.Format, Metadata: record.Metadata{Abstract: strings.Repeat("tea ", 300)}}
	}
	data := Encode(records)
	if got, err := Parse(File{Name: "large", Data: data}); err != nil || string(Encode(got)) != string(data) {
		t.Errorf("%d lines of %d: %v", len(got), len(records), err)
	}
	broken := strings.Replace(string(data), `"RFC2500"`, `RFC2500`, 1)
	if _, err := Parse(File{Name: "large", Data: []byte(broken)}); err == nil || !strings.Contains(err.Error(), "large, line 2500:") {
		t.Errorf("error = %v", err)
	}
}
