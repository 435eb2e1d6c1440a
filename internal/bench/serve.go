//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"
)

// A question is the arguments of one search.
type question struct {
	Query string   `json:"query"`
	Also  []string `json:"also,omitempty"`
}

func readQuestions(path string) (questions []question, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(bytes.TrimSpace(data)) {
		var q question
		if err := json.Unmarshal(line, &q); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		questions = append(questions, q)
	}
	if len(questions) == 0 {
		return nil, fmt.Errorf("%s holds no queries", path)
	}
	return questions, nil
}

// latencies are in milliseconds.
type latencies []float64

func (l latencies) quantile(q float64) float64 {
	if len(l) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(l))[int(q*float64(len(l)-1))]
}

func callTool(ctx context.Context, session *mcp.ClientSession, tool string, arguments any) (string, error) {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return "", err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return "", fmt.Errorf("%s %v: %s", tool, arguments, text)
	}
	return text, nil
}

func connect(ctx context.Context, transport mcp.Transport) (*mcp.ClientSession, error) {
	return mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
}

var word = regexp.MustCompile(`\w+`)

// allWords quotes each word of the queries, which the peer's FTS5 then ANDs.
func allWords(questions []question) (anded []question) {
	for _, q := range questions {
		anded = append(anded, question{Query: `"` + strings.Join(word.FindAllString(q.Query, -1), `" "`) + `"`})
	}
	return anded
}

// A searcher is a server on stdio, and what it is asked.
type searcher struct {
	server    *exec.Cmd
	questions []question
}

func (b *bench) ours(ctx context.Context, home string) searcher {
	return searcher{commandIn(ctx, b.path(home), "rfc-serve"), b.questions}
}

// warmUp has a server open its library and start its threads. It shares no word with the timed questions.
var warmUp = []question{{Query: "avian carriers"}, {Query: "teapot brewing"}, {Query: "evil monkeys"}}

// timeSearches asks each server each of its questions over MCP, once: a repeated query would find its
// pages in the server's caches. They take turns, question by question, so that noise falls on all alike.
func (b *bench) timeSearches(ctx context.Context, searchers ...searcher) ([]latencies, error) {
	syscall.Sync()
	var sessions []*mcp.ClientSession
	rounds := 0
	for _, s := range searchers {
		session, err := connect(ctx, &mcp.CommandTransport{Command: s.server})
		if err != nil {
			return nil, err
		}
		defer session.Close()
		for _, q := range warmUp {
			if _, err := callTool(ctx, session, "search", q); err != nil {
				return nil, err
			}
		}
		sessions = append(sessions, session)
		rounds = max(rounds, len(s.questions))
	}
	times := make([]latencies, len(searchers))
	for round := range rounds {
		for i, s := range searchers {
			if round >= len(s.questions) {
				continue
			}
			start := time.Now()
			if _, err := callTool(ctx, sessions[i], "search", s.questions[round]); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start).Seconds()*1000)
		}
	}
	return times, nil
}

func (b *bench) searches(ctx context.Context) error {
	withAlso := b.ours(ctx, "home")
	withAlso.questions = slices.DeleteFunc(slices.Clone(b.rephrased), func(q question) bool { return len(q.Also) == 0 })
	searchers := []searcher{b.ours(ctx, "home"), withAlso}
	if b.peer != "" {
		searchers = append(searchers, searcher{commandIn(ctx, b.path("peer"), b.peer, "serve", "--db", b.path("peer.db")), allWords(b.questions)})
	}
	times, err := b.timeSearches(ctx, searchers...)
	if err != nil {
		return err
	}
	alone, fused := times[0], times[1]
	peer := slices.Concat(times[2:]...)
	row("First-time search over MCP, median", alone.quantile(0.5), "ms", "peer, words ANDed", peer.quantile(0.5))
	row("First-time search over MCP, p95", alone.quantile(0.95), "ms", "peer, words ANDed", peer.quantile(0.95))
	row("A paraphrase with two `also`, median", fused.quantile(0.5), "ms", "peer, words ANDed", peer.quantile(0.5))
	return b.newProcesses(ctx)
}

// newProcesses times each question as a command, in turns with an earlier rfc-serve on the same library.
func (b *bench) newProcesses(ctx context.Context) error {
	commands := []string{"rfc-serve"}
	if b.previous != "" {
		commands = append(commands, b.previous)
	}
	var wall, processor [2]latencies
	for _, q := range b.questions {
		for i, command := range commands {
			used, err := measure(commandIn(ctx, b.path("home"), command, "search", "--", q.Query))
			if err != nil {
				return err
			}
			wall[i] = append(wall[i], used.seconds*1000)
			processor[i] = append(processor[i], used.cpuSeconds*1000)
		}
	}
	row("Search as a new process, median", wall[0].quantile(0.5), "ms", "previous release", wall[1].quantile(0.5))
	row("Search as a new process, processor time", processor[0].quantile(0.5), "ms", "previous release", processor[1].quantile(0.5))
	return nil
}

const (
	loadClients = 64
	loadRounds  = 60 // of a search and a read, for each client
	loadTimeout = 2 * time.Minute
)

var (
	firstHit  = regexp.MustCompile(`(?m)^1\. (\S+§\S+)`)
	listening = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	gcHeap    = regexp.MustCompile(`\d+->(\d+)->\d+ MB`) // of GODEBUG=gctrace: the heap when a collection ends
)

// load has MCP clients search and read over HTTP while the library is swapped every two seconds.
func (b *bench) load(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the clients share the processors with the server
	served, generations := b.path("served.db"), []string{b.path("home", "library.db"), b.path("twin.db")}
	if err := errors.Join(exec.CommandContext(ctx, "cp", generations[0], generations[1]).Run(), os.Link(generations[0], served)); err != nil {
		return err
	}
	syscall.Sync()
	url, stop, err := startServer(commandIn(ctx, b.path("home"), "rfc-serve", "--db", served, "--http", "0"))
	if err != nil {
		return err
	}
	var calls, swaps atomic.Int64
	group, groupCtx := errgroup.WithContext(ctx)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadClients}}
	start := time.Now()
	for n := range loadClients {
		group.Go(func() error {
			return b.loadClient(groupCtx, &mcp.StreamableClientTransport{Endpoint: url + "/mcp", HTTPClient: client, MaxRetries: -1}, n, &calls)
		})
	}
	swapped := make(chan error, 1)
	go func() { swapped <- swapUntil(groupCtx, served, generations, &swaps) }()
	err = errors.Join(group.Wait(), <-swapped)
	seconds := time.Since(start).Seconds()
	client.CloseIdleConnections()
	heap, peak := stop()
	if err != nil {
		return fmt.Errorf("under load: %w", err)
	}
	row(fmt.Sprintf("%d clients, %d calls, %d swaps, no failure", loadClients, calls.Load(), swaps.Load()), float64(calls.Load())/seconds, "calls/s", "", 0)
	row("Under that load, peak heap", heap, "MiB", "", 0)
	row("Under that load, peak memory", peak, "MiB", "", 0)
	return nil
}

func (b *bench) loadClient(ctx context.Context, transport mcp.Transport, n int, calls *atomic.Int64) error {
	session, err := connect(ctx, transport)
	if err != nil {
		return err
	}
	defer session.Close()
	for round := range loadRounds {
		reply, err := callTool(ctx, session, "search", b.questions[(n*loadRounds+round)%len(b.questions)])
		calls.Add(1)
		if hit := firstHit.FindStringSubmatch(reply); hit != nil {
			_, err = callTool(ctx, session, "read", map[string]any{"ref": hit[1]})
			calls.Add(1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func swapUntil(ctx context.Context, path string, generations []string, swaps *atomic.Int64) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(2 * time.Second):
		}
		if err := errors.Join(os.Link(generations[swaps.Add(1)%2], path+".next"), os.Rename(path+".next", path)); err != nil {
			return err
		}
	}
}

// startServer returns the server's URL, and a function that stops it and gives its peaks in MiB.
func startServer(cmd *exec.Cmd) (url string, stop func() (heap, memory float64), err error) {
	cmd.Env = append(cmd.Env, "GODEBUG=gctrace=1")
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", nil, err
	}
	lines := bufio.NewScanner(stderr)
	for url == "" && lines.Scan() {
		url = listening.FindString(lines.Text())
	}
	peakHeap := make(chan int)
	go func() {
		peak := 0
		for lines.Scan() {
			if m := gcHeap.FindStringSubmatch(lines.Text()); m != nil {
				heap, _ := strconv.Atoi(m[1])
				peak = max(peak, heap)
			}
		}
		peakHeap <- peak
	}()
	return url, func() (float64, float64) {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		heap := <-peakHeap
		_ = cmd.Wait() // a server that died shows as failed calls
		return float64(heap), peakMiB(cmd.ProcessState)
	}, nil
}
