//go:build corpus

package audit_test

import (
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/testkit/corpus"
)

func TestRealCitations(t *testing.T) {
	s := shelf.New(corpus.Home(t, "library.db"))
	defer s.Close()
	for _, c := range []struct {
		cited string
		kind  audit.Kind
		see   string // the start of the first ref to read
	}{
		{"RFC 3889", audit.NoSuchRFC, ""},
		{"Section 5.1 of RFC 4422", audit.NoSuchSection, ""},
		{"RFC9110§6.4.7", audit.NoSuchSection, ""},
		{"https://tools.ietf.org/html/rfc7231#section-6.4.7", audit.Obsoleted, "RFC9110§15.4.8"},
		{"RFC 5764, Section 5.1.2", audit.Updated, "RFC7983"},
		{"RFC 3696 section 3", audit.Erratum, "RFC3696§3"},
		{"RFC 99999", audit.Unknown, ""},
	} {
		report := run(t, s, "a.go", "// "+c.cited+"\n", "all")
		if !slices.ContainsFunc(report.Findings, func(f audit.Finding) bool {
			return f.Kind == c.kind && strings.HasPrefix(append(f.See, ref.Ref{})[0].String(), c.see)
		}) {
			t.Errorf("%s: got %q, want %s %s", c.cited, report.Text(), c.kind, c.see)
		}
	}
}
