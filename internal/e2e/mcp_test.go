//go:build unix && peers

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/testkit/libtest"
)

// withMCP adds what .ci/install-mcp installs: Node.js, the official client and the conformance suite.
func withMCP(u *user) *user {
	dir := filepath.Join(root, ".cache", "mcp")
	u.env = append(u.env, "MCP="+dir, "CLIENT="+filepath.Join(root, "internal", "e2e", "testdata", "client.mjs"),
		"PATH="+strings.Join([]string{bin, filepath.Join(dir, "node", "bin"), filepath.Join(dir, "node_modules", ".bin"), os.Getenv("PATH")}, ":"))
	return u
}

// askOverBothTransports has the official TypeScript client search, then read.
func (u *user) askOverBothTransports(query, ref string, want ...string) {
	for _, server := range []string{"rfc-serve", u.serve(`exec rfc-serve --http 0`) + "/mcp"} {
		u.run(fmt.Sprintf(`node "$CLIENT" "$MCP" %q %q %q`, query, ref, server),
			append(want, "tools: 15", "read: "+ref, "read error: ", "resource: "+ref, "prompt: Explain "+ref)...)
	}
}

func TestTheOfficialClient(t *testing.T) {
	t.Parallel()
	withMCP(reader(t, libtest.Kettles(t).Dir)).askOverBothTransports("open lid", "RFC5200§2.1", "1. RFC5200§2.1", "MUST NOT")
}

// The scenarios that apply. The others call tools, prompts and resources that
// only the suite's own sample server has. The suite speaks HTTP alone.
var scenarios = map[string][]string{
	"2025-11-25": {"server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "completion-complete", "dns-rebinding-protection"},
	"2026-07-28": {"server-stateless", "http-header-validation", "caching", "tools-list", "resources-list", "sep-2164-resource-not-found",
		"prompts-list", "completion-complete", "dns-rebinding-protection", "server-sse-multiple-streams"},
}

func TestConformance(t *testing.T) {
	t.Parallel()
	u := withMCP(reader(t, libtest.Kettles(t).Dir))
	url := u.serve(`exec rfc-serve --http 0`) + "/mcp"
	for revision, names := range scenarios {
		output, _ := u.try(fmt.Sprintf(`conformance server --url %s --requirements %s -o %[2]s`, url, revision))
		for _, name := range names {
			files := libtest.Must(filepath.Glob(filepath.Join(u.dir, revision, "server-"+name+"-2*", "checks.json")))(t)
			if len(files) != 1 {
				t.Fatalf("%s %s did not run:\n%.2000s", revision, name, output)
			}
			var checks []struct{ ID, Status, ErrorMessage string }
			must(t, json.Unmarshal([]byte(libtest.File(t, files[0])), &checks))
			passed := 0
			for _, check := range checks {
				if check.Status == "SUCCESS" {
					passed++
				} else if check.Status == "FAILURE" && !strings.HasPrefix(check.ErrorMessage, "Not testable") {
					t.Errorf("%s %s: %s: %s", revision, name, check.ID, check.ErrorMessage)
				}
			}
			if passed == 0 {
				t.Errorf("%s %s passed no check", revision, name)
			}
		}
	}
}
