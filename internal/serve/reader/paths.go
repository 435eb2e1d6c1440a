package reader

import (
	"net/url"
	"strings"

	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/ref"
)

func documentPath(doc string) string { return "/rfc/" + url.PathEscape(strings.ToLower(doc)) }

// href returns the address of a place, whose section is named by its key.
func href(r ref.Ref) string { return documentPath(r.Doc) + render.Fragment(r) }

// goPath returns an address that leads to any ref, or says why it cannot.
func goPath(r ref.Ref) string { return "/go?ref=" + url.QueryEscape(r.String()) }

func evidencePath(section ref.Ref) string { return "/current?ref=" + url.QueryEscape(section.String()) }

// searchPath returns the address of the results for some words, even if they are a ref.
func searchPath(words string) string { return "/search?q=" + url.QueryEscape(words) + "&words" }
