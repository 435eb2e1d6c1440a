// Package trackertest stands in, on loopback, for the Datatracker and the archive
// of Internet-Drafts. Its records are made up, in the shapes of the real ones.
// Like the real one it pages, and ignores a filter that it does not know.
package trackertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"rfcpipe/internal/remote/upstream"
)

type record = map[string]any

// pageSize is small, so that every list of three is paged.
const pageSize = 2

func document(name string) string { return "/api/v1/doc/document/" + name + "/" }

// Keys that start with "?" hold what a filter compares with, and are not sent.
func draft(name, revision, title, state, group string) record {
	id := slices.Index([]string{"", "active", "expired", "rfc", "repl"}, state)
	return record{"name": name, "rev": revision, "title": title, "abstract": "A made-up draft about " + title + ".", "time": "2026-01-" + revision + "T08:00:00Z",
		"states": []string{"/api/v1/doc/state/150/", fmt.Sprintf("/api/v1/doc/state/%d/", id)}, "pages": 3, "expires": nil, "stream": nil, "rfc": nil,
		"?states__slug": state, "?group__acronym": group, "?name__contains": name, "?title__icontains": title}
}

func relation(source, relationship, target string) record {
	return record{"source": document(source), "target": document(target), "originaltargetaliasname": nil,
		"relationship":        "/api/v1/name/docrelationshipname/" + relationship + "/",
		"?relationship__slug": relationship, "?source__name": source, "?target__name": target}
}

func disclosure(id int, name, state string) record {
	return record{"id": id, "title": "Statement on " + name, "time": "2007-02-03T00:00:00Z", "state": "/api/v1/name/iprdisclosurestatename/" + state + "/",
		"holder_legal_name": "Example Labs", "docs": []string{document(name)}, "licensing": "/api/v1/name/iprlicensetypename/reasonable/", "?docs__name": name}
}

var lists = map[string][]record{
	"doc/document": {
		draft("draft-ietf-kettle-control", "07", "Kettle Control", "rfc", "kettle"),
		draft("draft-example-kettle", "02", "Controlling a Kettle", "repl", "none"),
		draft("draft-ietf-kettle-lids", "03", "Kettle Lids", "active", "kettle"),
		draft("draft-ietf-kettle-spouts", "01", "Kettle Spouts", "active", "kettle"),
		draft("draft-example-smart", "05", "Lids for a Smart Kettle", "active", "none"),
		draft("draft-example-toast", "04", "Toaster Lids", "expired", "none"),
	},
	"doc/relateddocument": {
		relation("draft-ietf-kettle-control", "became_rfc", "rfc5200"),
		relation("draft-ietf-kettle-control", "replaces", "draft-example-kettle"),
		relation("draft-example-kettle", "replaces", "draft-example-boiler"),
		relation("draft-ietf-kettle-control", "refnorm", "draft-example-toast"),
		relation("rfc7200", "obs", "rfc5200"),
	},
	"ipr/holderiprdisclosure": {
		disclosure(11, "rfc5200", "posted"), disclosure(12, "rfc5200", "removed"), disclosure(13, "rfc5200", "posted"),
		disclosure(14, "draft-example-toast", "posted"), disclosure(15, "rfc1200", "posted"),
	},
	"ipr/thirdpartyiprdisclosure": {disclosure(5, "draft-example-boiler", "posted")},
	"ipr/genericiprdisclosure":    {},
}

// A Server counts its requests, and refuses as many as Refuse says with 429.
type Server struct{ Requests, Refuse atomic.Int32 }

// Start serves until the test ends, and points the variables of both services at it.
func Start(t *testing.T) *Server {
	s := &Server{}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	t.Setenv("RFCPIPE_NETWORK", "")
	t.Setenv(upstream.Datatracker.Variable, server.URL)
	t.Setenv(upstream.Drafts.Variable, server.URL+"/archive")
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Requests.Add(1)
	if s.Refuse.Load() > 0 {
		s.Refuse.Add(-1)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	for resource, records := range lists {
		if r.URL.Path == "/api/v1/"+resource+"/" && r.FormValue("format") == "json" {
			serveList(w, r, records)
			return
		}
	}
	for _, d := range lists["doc/document"] {
		switch name := d["name"].(string); r.URL.Path {
		case document(name):
			_ = json.NewEncoder(w).Encode(visible(d))
			return
		case fmt.Sprintf("/archive/%s-%s.txt", name, d["rev"]):
			fmt.Fprintf(w, draftText, d["title"], name, d["rev"])
			return
		}
	}
	http.NotFound(w, r)
}

const draftText = `Kettle Working Group                                      Example Editor
Internet-Draft                                              Example Labs
Intended status: Standards Track                          3 January 2026

                              %s
                       %s-%s

1.  Introduction

   A hinge keeps the steam inside.

2.  Hinges

   A hinge MUST NOT squeak; see Section 2.1 of RFC 5200.
`

func serveList(w http.ResponseWriter, r *http.Request, records []record) {
	matching := []record{}
	for _, each := range records {
		if passes(each, r) {
			matching = append(matching, visible(each))
		}
	}
	offset, _ := strconv.Atoi(r.FormValue("offset"))
	end := min(offset+pageSize, len(matching))
	meta := record{"limit": pageSize, "offset": offset, "total_count": len(matching), "next": nil}
	if end < len(matching) {
		next := r.URL.Query()
		next.Set("offset", strconv.Itoa(end))
		meta["next"] = r.URL.Path + "?" + next.Encode()
	}
	_ = json.NewEncoder(w).Encode(record{"meta": meta, "objects": matching[min(offset, end):end]})
}

func passes(each record, r *http.Request) bool {
	for filter := range r.URL.Query() {
		have, known := each["?"+filter].(string)
		want := r.FormValue(filter)
		matches := have == want
		if strings.HasSuffix(filter, "contains") {
			matches = strings.Contains(strings.ToLower(have), strings.ToLower(want))
		}
		if known && !matches {
			return false
		}
	}
	return true
}

func visible(each record) record {
	sent := record{}
	for key, value := range each {
		if key[0] != '?' {
			sent[key] = value
		}
	}
	return sent
}
