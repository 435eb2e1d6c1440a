package httpserver

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/version"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/serve/tools"
)

const apiRoot = "/api/v1/"

// api serves GET /api/v1/TOOL?ARGUMENT=VALUE with the JSON of --json, and the list of tools at its root.
func api(s *shelf.Shelf) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			refuse(w, http.StatusMethodNotAllowed, "the API does not take "+r.Method, "use GET "+apiRoot+"TOOL?ARGUMENT=VALUE")
			return
		}
		path := strings.TrimSuffix(r.URL.Path, "/")
		if path+"/" == apiRoot {
			writeJSON(w, http.StatusOK, toolList())
			return
		}
		t, err := tools.Find(strings.TrimPrefix(path, apiRoot))
		if err != nil {
			refuse(w, http.StatusNotFound, err.Error(), fault.HintOf(err))
			return
		}
		values, err := queryValues(t, r.URL.RawQuery)
		var result tools.Result
		if err == nil {
			result, err = t.Call(r.Context(), s, values)
		}
		if err != nil {
			refuse(w, fault.HTTPStatus(err), err.Error(), fault.HintOf(err))
			return
		}
		writeJSON(w, http.StatusOK, result)
	})
}

// queryValues takes names spelled as arguments or as flags. A repeated one is a list, which no operand takes.
func queryValues(t *tools.Tool, rawQuery string) (map[string]any, error) {
	query, err := url.ParseQuery(strings.ReplaceAll(rawQuery, ";", "%3B"))
	if err != nil {
		return nil, fault.Hint(fault.New(fault.Usage, "bad query string: %w", err), "percent-encode each value")
	}
	for _, a := range t.Args {
		if a.Operand && len(query[a.Name]) > 1 {
			return nil, fault.Hint(fault.New(fault.Usage, "%s is given %d times", a.Name, len(query[a.Name])), "make one request for each")
		}
	}
	values := map[string]any{}
	for name, list := range query {
		values[strings.ReplaceAll(name, "-", "_")] = list
	}
	return values, nil
}

func toolList() any {
	type tool struct {
		Name        string         `json:"name"`
		Description string         `json:"description"`
		Arguments   map[string]any `json:"arguments"` // a JSON Schema
	}
	var list []tool
	for _, t := range tools.All() {
		list = append(list, tool{t.Name, t.Description, t.InputSchema()})
	}
	return map[string]any{"tools": list}
}

// Health is the answer of /health. It is open to all, so it names no path.
type Health struct {
	Status     string    `json:"status"` // "ok", or "unavailable" without a library
	Version    string    `json:"version"`
	Digest     string    `json:"digest,omitempty"`
	Built      time.Time `json:"built,omitzero"`
	AgeSeconds int64     `json:"age_seconds"`
}

func health(s *shelf.Shelf) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, built, err := s.Status(r.Context())
		if err != nil {
			writeJSON(w, http.StatusServiceUnavailable, Health{Status: "unavailable", Version: version.Release})
			return
		}
		writeJSON(w, http.StatusOK, Health{"ok", version.Release, status.Digest, built.UTC().Truncate(time.Second), int64(time.Since(built).Seconds())})
	})
}

func refuse(w http.ResponseWriter, status int, cause, hint string) {
	writeJSON(w, status, map[string]string{"error": cause, "hint": hint})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // fails only when the client is gone
}
