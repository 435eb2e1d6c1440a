//go:build js

package main

import (
	"bytes"
	"net/http"
	"sync"
	"syscall/js"

	"rfcpipe/internal/serve/offline"
	"rfcpipe/internal/serve/reader"
)

var (
	packs     offline.Packs
	pages     http.Handler
	makePages sync.Once
)

// respond answers the request for an address below the app's base, from the packs that are listed.
func respond(args []js.Value) (any, error) {
	base, address := args[0].String(), args[1].String()
	makePages.Do(func() { pages = reader.NewApp(&packs, base) })
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	installed := make([]offline.Pack, args[2].Length())
	for i := range installed {
		pack := args[2].Index(i)
		installed[i] = offline.Pack{Title: pack.Get("title").String(), Path: pack.Get("path").String()}
	}
	packs.Set(request.Context(), installed)

	response := &recorder{header: http.Header{}, status: http.StatusOK}
	pages.ServeHTTP(response, request)
	headers := map[string]any{}
	for name := range response.header {
		headers[name] = response.header.Get(name)
	}
	return map[string]any{"status": response.status, "headers": headers, "body": bytesToJS(response.Bytes())}, nil
}

// A recorder is a ResponseWriter that keeps the response. That of httptest would bring a TLS server along.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
