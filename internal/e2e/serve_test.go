//go:build unix

package e2e

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"rfcpipe/internal/testkit/libtest"
)

// reader returns a user who has a library and no upstream.
func reader(t *testing.T, home string) *user {
	u := &user{T: t, home: home, dir: t.TempDir()}
	u.env = []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "HOME=" + u.dir, "RFCPIPE_HOME=" + home, "RFCPIPE_NETWORK=offline"}
	return u
}

// serve starts a server, returns its URL, and checks at the test's end that it stops cleanly.
func (u *user) serve(script string) string {
	cmd := u.command(script)
	stderr := libtest.Must(cmd.StderrPipe())(u.T)
	must(u.T, cmd.Start())
	u.Cleanup(func() {
		if err := errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()); err != nil {
			u.Errorf("stopping the server: %v", err)
		}
	})
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(line)
	if url == "" {
		u.Fatalf("the server said %q", line)
	}
	return url
}

func TestToolsAsTheyAreTyped(t *testing.T) {
	u := reader(t, libtest.Kettles(t).Dir)
	u.run(`rfc-serve read RFC 5200, Section 2.2`, "holds the water")
	u.run(`rfc-serve --json read --subsections=false -- RFC5200§2`, `1*3DIGIT","notes"`)
	u.run(`rfc-serve verify RFC 5200 holds the water at one temperature --json`, `"verdict":"exact"`)
	u.run(`rfc-serve search citric acid --limit 1 --db "$RFCPIPE_HOME/library.db"`, "RFC10200§1")
	u.run(`rfc-serve --version; rfc-serve read --help`, "rfc-serve version", "Examples:")
	u.run(`rfc-serve --completion bash > c; bash -c '. ./c; COMP_WORDS=(rfc-serve read --sub); COMP_CWORD=2; _rfc_serve; echo $COMPREPLY'`, "--subsections")
	for script, want := range map[string]int{
		`rfc-serve read`: 2, `rfc-serve reed 5200`: 2, `rfc-serve read 5200 --depth 1`: 2, `rfc-serve status now`: 2, `rfc-serve --http nowhere`: 2,
		`rfc-serve read 14`: 1, `rfc-serve status --db missing.db`: 1,
	} {
		if output, status := u.try(script); status != want || !strings.Contains(output, "hint: ") {
			t.Errorf("%s: status %d, want %d and a hint in:\n%s", script, status, want, output)
		}
	}
}

func TestPipedRequestsAreAnsweredBeforeTheServerExits(t *testing.T) {
	reader(t, libtest.Kettles(t).Dir).run(`PORT=1 rfc-serve --stdio <<'END'
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"read","arguments":{"ref":"RFC5200§3"}}}
END`, `"id":2`, "can empty it")
}

func TestTheAPIGivesTheJSONOfTheCommandLine(t *testing.T) {
	u := reader(t, libtest.Kettles(t).Dir)
	response, err := http.Get(u.serve(`PORT=0 exec rfc-serve`) + "/api/v1/outline?ref=5200&depth=1")
	must(t, err)
	defer response.Body.Close()
	if got, want := string(libtest.Must(io.ReadAll(response.Body))(t)), u.run(`rfc-serve outline 5200 --depth 1 --json`, `"sections"`); got != want {
		t.Errorf("the API gave\n%s\nand the command line\n%s", got, want)
	}
}
