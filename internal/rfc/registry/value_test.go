package registry

import (
	"math"
	"slices"
	"testing"
)

func TestRanges(t *testing.T) {
	for value, want := range map[string][]Range{
		"425":                   {{425, 425}},
		"010":                   {{10, 10}},
		"-7":                    {{-7, -7}},
		"0xC02F":                {{0xC02F, 0xC02F}},
		"0xC0,0x2F":             {{0xC02F, 0xC02F}},
		"0x00 0x29":             {{0x29, 0x29}},
		"0xFF,0x00-FF":          {{0xFF00, 0xFFFF}},
		"0x8B-99,*":             {{0x8B00, 0x99FF}},
		"0x0a-0f":               {{10, 15}},
		"105-199":               {{105, 199}},
		"200400000 - 200499999": {{200400000, 200499999}},
		"-65536 to -257":        {{-65536, -257}},
		"less than -65536":      {{math.MinInt64, -65537}},
		"128 and up":            {{128, math.MaxInt64}},
		"32 - 2^64-1":           {{32, math.MaxInt64}},
		"5-0xFFFFFFFFFFFFFFFF":  {{5, math.MaxInt64}},
		"1, 3-4":                {{1, 1}, {3, 4}},
		"0 (0x0001)":            {{0, 0}},
		"Bit 5":                 {{5, 5}},
		"4.04":                  nil,
		"8BITMIME":              nil,
		"3des-ctr":              nil,
		"":                      nil,
	} {
		if got := Ranges(value); !slices.Equal(got, want) {
			t.Errorf("Ranges(%q) = %v, want %v", value, got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct {
		entry Entry
		want  []string
	}{
		{Entry{Value: "51", Name: "key_share"}, []string{"keyshare"}},
		{Entry{Value: "4.04", Name: "Not Found"}, []string{"4.04", "notfound"}},
		{Entry{Value: "3", Name: "Selective Ack (SACK)"}, []string{"selectiveacksack", "selectiveack", "sack"}},
		{Entry{Value: "1", Name: "id-kp-urnAuth", Fields: map[string]string{FieldOID: "1.3.1"}}, []string{"1.3.1", "idkpurnauth", "urnauth"}},
		{Entry{Value: "7-9", Name: "Unassigned", Status: Unassigned}, nil},
	} {
		if got := c.entry.Keys(); !slices.Equal(got, c.want) {
			t.Errorf("%s: keys %q, want %q", c.entry.Name, got, c.want)
		}
	}
}

func TestAnIdentifierAfterItsBytesIsAKey(t *testing.T) {
	e := Entry{Value: "Toast over TLS", Description: `0x74 0x32 ("t2")`}
	if !slices.Contains(e.Keys(), "t2") {
		t.Errorf("keys: %q", e.Keys())
	}
}
