package audit

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/version"
	"rfcpipe/internal/query/codebase"
)

// mostResults is as many as GitHub's code scanning takes in one run. It refuses a file with more.
const mostResults = 25_000

type object = map[string]any

// SARIF returns the report as a SARIF 2.1.0 log, to be encoded as JSON. A kind is a rule.
// The results are the findings that are not in the baseline, the worst first.
func (r *Report) SARIF() any {
	results := r.sarifResults()
	notifications := []object{}
	notify := func(level, text string) {
		notifications = append(notifications, object{"level": level, "message": sarifText(text)})
	}
	for _, s := range r.Skipped {
		notify("error", s.File+": "+s.Reason)
	}
	for _, warning := range r.Warnings {
		notify("warning", warning)
	}
	if cut := r.SARIFCut(); cut != "" {
		notify("warning", cut)
	}
	return object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool": object{"driver": object{"name": "rfc-serve audit", "version": version.Release, "rules": sarifRules()}},
			"invocations": []object{{
				// Findings are a success. The run failed if, and only if, there is a notification of an error.
				"executionSuccessful":        len(r.Skipped) == 0,
				"exitCode":                   fault.ExitStatus(r.Err()),
				"toolExecutionNotifications": notifications,
			}},
			"columnKind": "unicodeCodePoints",
			"results":    results[:min(len(results), mostResults)],
		}},
	}
}

// SARIFCut says what SARIF leaves out for the sake of GitHub's limit, or returns "".
func (r *Report) SARIFCut() string {
	n := r.count(func(f Finding) bool { return !f.Baselined })
	if n <= mostResults {
		return ""
	}
	return fmt.Sprintf("only the worst %d of %d findings are listed, as GitHub takes no more; --json lists all", mostResults, n)
}

func sarifRules() (rules []object) {
	for _, kind := range Kinds {
		meaning, remedy := kind.explain()
		rules = append(rules, object{
			"id":               kind,
			"shortDescription": sarifText(meaning),
			"fullDescription":  sarifText(meaning + " " + remedy),
			"help":             sarifText(fmt.Sprintf("%s To accept one finding, put \"%s %s\" on its line.", remedy, codebase.Accept, kind)),
		})
	}
	return rules
}

func (r *Report) sarifResults() []object {
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Baselined })
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.mildness(), b.mildness()) })
	results := make([]object, len(findings))
	seen := map[uint64]int{}
	for i, f := range findings {
		level := "note"
		if f.Fails {
			level = "error"
		}
		// Like an entry of the baseline, a fingerprint outlives a move within the file.
		uri := fileURI(f.File)
		hash := xxhash.Sum64String(fmt.Sprintln(uri, f.Kind, f.Ref, f.detail()))
		seen[hash]++
		results[i] = object{
			"ruleId":              f.Kind,
			"ruleIndex":           slices.Index(Kinds, f.Kind),
			"level":               level,
			"message":             sarifText(f.sentence()),
			"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%016x:%d", hash, seen[hash])},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": uri},
				"region":           object{"startLine": f.Line, "startColumn": f.Column, "endLine": f.end.Line, "endColumn": f.end.Column},
			}}},
		}
	}
	return results
}

// mildness orders findings: those that fail before the others, and each by kind.
func (f *Finding) mildness() int {
	if f.Fails {
		return slices.Index(Kinds, f.Kind)
	}
	return len(Kinds) + slices.Index(Kinds, f.Kind)
}

// sarifText keeps text from being read as one of SARIF's placeholders, {0}, or links, [a](b).
func sarifText(text string) object {
	text = strings.ReplaceAll(text, "{", "{{")
	text = strings.ReplaceAll(text, "}", "}}")
	return object{"text": strings.ReplaceAll(text, "](", "] (")}
}

// fileURI keeps a relative path relative, which is what code hosts match against a repository.
func fileURI(path string) string {
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		u.Scheme = "file"
		u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
