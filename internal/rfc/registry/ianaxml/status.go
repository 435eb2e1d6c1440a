package ianaxml

import (
	"regexp"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/registry"
)

// statusForms are the ways in which a name gives a status, in lower case. The first that
// matches counts. Most ask for the word at the start or set apart, since
// "Deprecation" and "Temporary Redirect" are names like any other.
var statusForms = []struct {
	word   string // a quick test for the form
	form   func() *regexp.Regexp
	status registry.Status
}{
	{"un", lazy.Regexp(`^\W*un(?:assigned|allocated)\b`), registry.Unassigned},
	{"deprecated", lazy.Regexp(`^deprecated\b|[(\[,;-] ?deprecated\b|deprecated\W*$`), registry.Deprecated},
	{"obsolete", lazy.Regexp(`^obsoleted?\b|[(\[,;-] ?obsoleted?\b|obsoleted?\W*$`), registry.Obsolete},
	{"historic", lazy.Regexp(`^historic(?:al)?$|\(historic(?:al)?\)`), registry.Historic},
	{"private", lazy.Regexp(`^(?:reserved\W+(?:for )?|for )?private[ -]use\b|^reserved.* private use`), registry.PrivateUse},
	{"experiment", lazy.Regexp(`^(?:reserved|used?|for) .*experiment|^experimental(?: use|$)|rfc ?3692`), registry.Experimental},
	{"reserved", lazy.Regexp(`^\W*reserved(?:$|[^-_a-z])|_reserved$|\(reserved\)`), registry.Reserved},
	{"unused", lazy.Regexp(`^\(?unused\)?$`), registry.Reserved},
	{"temporary", lazy.Regexp(`\(temporary\b`), registry.Temporary},
}

func statusOfName(name string) registry.Status {
	name = strings.ToLower(name)
	for _, s := range statusForms {
		if strings.Contains(name, s.word) && s.form().MatchString(name) {
			return s.status
		}
	}
	return registry.Assigned
}

func (r row) status(name string) registry.Status {
	if status := statusOfName(name); status != registry.Assigned {
		return status
	}
	stated := strings.ToLower(r.cells["status"])
	if status := statusOfName(stated); status != registry.Assigned {
		return status
	}
	for _, column := range []string{"description", "type", "note", "notes", "comment", "comments", "usage", "recommended"} {
		// A description may begin with "Reserved" and go on to say for what, so only retirement is read from it.
		if status := statusOfName(r.cells[column]); status == registry.Deprecated || status == registry.Obsolete {
			return status
		}
	}
	switch {
	case r.cells["rec"] == "D" || r.cells["recommended"] == "D":
		return registry.Discouraged
	case stated == "provisional":
		return registry.Provisional
	}
	return registry.Assigned
}
