package audit

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"rfcpipe/internal/base/version"
)

type object = map[string]any

// SARIF returns the report as a SARIF 2.1.0 log, to be encoded as JSON. A kind
// is a rule; a finding that fails the run is an error, and any other a note.
func (r *Report) SARIF() any {
	rules := make([]object, len(Kinds))
	for i, kind := range Kinds {
		rules[i] = object{"id": kind, "shortDescription": object{"text": meanings[kind]}}
	}
	results := make([]object, len(r.Findings))
	for i, f := range r.Findings {
		level := "note"
		if f.Fails {
			level = "error"
		}
		results[i] = object{
			"ruleId": f.Kind, "ruleIndex": slices.Index(Kinds, f.Kind), "level": level, "message": object{"text": f.Message},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": fileURI(f.File)},
				"region":           object{"startLine": f.Line, "startColumn": f.Column},
			}}},
		}
	}
	notifications := make([]object, len(r.Skipped))
	for i, s := range r.Skipped {
		notifications[i] = object{"level": "error", "message": object{"text": s.File + ": " + s.Reason}}
	}
	return object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "rfc-serve audit", "version": version.Release, "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(r.Skipped) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	}
}

// fileURI keeps a relative path relative, which is what code hosts match against a repository.
func fileURI(path string) string {
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
