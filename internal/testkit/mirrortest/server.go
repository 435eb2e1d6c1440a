package mirrortest

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// A Fault answers in place of the file with the given content.
type Fault func(w http.ResponseWriter, r *http.Request, file []byte)

// Status is the fault of answering with an HTTP status.
func Status(code int) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		w.Header().Set("Retry-After", "0")
		http.Error(w, http.StatusText(code), code)
	}
}

// Content is the fault of answering 200 with something else.
func Content(text string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) { fmt.Fprint(w, text) }
}

// Challenge answers with a page that asks a browser to prove itself.
var Challenge = Content("<!DOCTYPE html><html><head><title>Just a moment...</title></head><body>Enable scripts.</body></html>")

// Half promises the file, and hangs up in the middle of it.
func Half(w http.ResponseWriter, _ *http.Request, file []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(file)))
	_, _ = w.Write(file[:len(file)/2])
}

// Drip sends the file one byte at a time, twenty a second.
func Drip(w http.ResponseWriter, r *http.Request, file []byte) {
	for i := 0; i < len(file) && r.Context().Err() == nil; i++ {
		_, _ = w.Write(file[i : i+1])
		_ = http.NewResponseController(w).Flush()
		time.Sleep(50 * time.Millisecond)
	}
}

// Cut sends half of the file as if that were all.
func Cut(w http.ResponseWriter, _ *http.Request, file []byte) { _, _ = w.Write(file[:len(file)/2]) }

// Silence takes the request and never answers.
func Silence(_ http.ResponseWriter, r *http.Request, _ []byte) { <-r.Context().Done() }

// A Server serves files on loopback, with ETags, until its test ends.
type Server struct {
	URL      string
	mu       sync.Mutex
	files    map[string][]byte
	faults   map[string]Fault
	requests []string
}

// Serve starts a Server.
func Serve(t testing.TB, files map[string][]byte) *Server {
	s := &Server{files: files, faults: map[string]Fault{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Publish replaces the files, and ends all faults.
func (s *Server) Publish(files map[string][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files, s.faults = files, map[string]Fault{}
}

// Break gives a fault to the paths that start with prefix.
func (s *Server) Break(prefix string, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[prefix] = fault
}

// Requests returns, sorted, the paths asked for since the last call. Those answered with 304 end in "=".
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	slices.Sort(requests)
	return requests
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := strings.TrimPrefix(r.URL.Path, "/")
	s.mu.Lock()
	file, found := s.files[path]
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(file))
	var fault Fault
	for prefix, f := range s.faults {
		if strings.HasPrefix(path, prefix) {
			fault = f
		}
	}
	unchanged := fault == nil && found && r.Header.Get("If-None-Match") == etag
	if unchanged {
		path += "="
	}
	s.requests = append(s.requests, path)
	s.mu.Unlock()
	switch {
	case fault != nil:
		fault(w, r, file)
	case !found:
		http.NotFound(w, r)
	case unchanged:
		w.WriteHeader(http.StatusNotModified)
	default:
		w.Header().Set("ETag", etag)
		_, _ = w.Write(file)
	}
}
