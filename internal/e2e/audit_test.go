//go:build unix

package e2e

import "testing"

func TestAudit(t *testing.T) {
	w := newWorld(t, 0)
	w.passNight()
	u := w.user(t)
	u.run(`rfc-fetch | rfc-segment | rfc-index; printf '// See\n// RFC 2100.\n// RFC 99999\n' > a.go`)
	for script, want := range map[string]int{
		"rfc-serve audit .":                                  3,
		"rfc-serve audit . --fail-on none":                   0,
		"rfc-serve audit absent":                             1,
		"rfc-serve audit . --baseline absent":                1,
		"rfc-serve audit . --exclude '*.{c,go}' --exclude x": 0,
		"rfc-serve coverage RFC9002":                         2,
		"rfc-serve coverage RFC9002 . --format html":         0,
		"rfc-serve audit":                                    2,
		"rfc-serve audit . --format xml":                     2,
		"rfc-serve audit . --fail-on old":                    2,
		"rfc-serve audit . --json --format sarif":            2,
	} {
		if output, status := u.try(script); status != want {
			t.Errorf("$ %s\n%sexit status %d, want %d", script, output, status, want)
		}
	}
	u.fail("rfc-serve audit a.go 2>/dev/null", "a.go:2: obsoleted: RFC2100 is obsoleted by RFC9002\na.go:3: unknown: ")
	u.fail("rfc-serve audit --json . 2>/dev/null", `{"findings":[{"file":"a.go","line":2,"column":4,"ref":"RFC2100","kind":"obsoleted"`)
	u.fail("rfc-serve audit --format sarif . 2>/dev/null", `"version":"2.1.0"`)

	u.run("rfc-serve audit --write-baseline known . && rfc-serve audit --baseline known .")
	u.fail("rfc-serve audit --diff . 2>/dev/null", "-// RFC 2100.\n+// RFC 9002.\n")
	u.run("grep -q 2100 a.go && rfc-serve audit --fix . && grep -q 9002 a.go")
	u.run("rfc-serve audit --baseline known . 2>&1 | grep -q 'stale in the baseline: a.go: obsoleted RFC2100'")
}
