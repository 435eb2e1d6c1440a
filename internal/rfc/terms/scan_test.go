package terms

import (
	"strings"
	"testing"
)

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		"The Routers' caches, an AS path": "(the) router cach (an) as path",
		"Retry-After: 120":                "retri after [retryaft] 120",
		"In-Reply-To IS-IS isis":          "(in) repli (to) [inreplyto] is is [isi] isi",
		"SHA-256 sha256":                  "sha 256 [sha256] sha256",
		"TLS 1.3, 802.11n. 5.7.1.":        "tls [TLS] 1.3 802.11n 5.7.1",
		"HTTP/2 0-255":                    "http 2 [http2] 0 255 [0-255]",
		"/.well-known/core":               "well known [wellknown] core [wellknowncor]",
		"fc00::/7 ::1 x5t#S256":           "fc00 7 [fc00::/7] 1 [::1] x5t s256 [x5ts256]",
		"http://a.b/c/d/e":                "http (a) b c d e",
		"C++ don't client’s CRLs DNS":     "c++ dont client crl [CRL] dns [DNS]",
		"Fältström cafe\u0301 ﬁle 网络":     "faltstrom cafe file 网络",
		"key 3a7f09c1d2e4b5a6f7 +-+-+":    "key",
		"TLS_AES_128_GCM_SHA256":          "tls aes 128 gcm sha256 [tlsaes128gcmsha256]",
	} {
		var got []string
		new(Scanner).Scan(text, func(token Token) {
			marks := map[Kind][2]string{Stop: {"(", ")"}, Compound: {"[", "]"}}[token.Kind]
			got = append(got, marks[0]+Stem(string(token.Text))+marks[1])
		})
		if strings.Join(got, " ") != want {
			t.Errorf("Scan(%q) = %s, want %s", text, strings.Join(got, " "), want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"a-b/c::1", "don’t C++", "\xff::é's", "1.2.", "ﾞ-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		new(Scanner).Scan(text, func(token Token) {
			if token.Start < 0 || token.Start >= token.End || token.End > len(text) || Stem(string(token.Text)) == "" {
				t.Errorf("token %q at %d-%d", token.Text, token.Start, token.End)
			}
		})
	})
}
