package codepoint

import (
	"context"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/registry"
)

// namedTitle matches the ways in which IANA Considerations name a registry: in quotes, or in capitals before the word.
var namedTitle = lazy.Regexp(`"([A-Z][^"]{5,100})"|(?:The )?((?:[A-Z][\w/-]* ){2,8})(?:sub-?)?registry`)

// Considered returns the registries that a passage of IANA Considerations speaks
// of. It returns none for any other passage, without reading the library.
func Considered(ctx context.Context, lib *library.Library, d *document.Document, place document.Place) ([]*registries.Summary, error) {
	if !registries.Present(lib) || place.Ref.Whole() || place.Section < 0 || !registry.IsIANASection(&d.Structure, place.Section) {
		return nil, nil
	}
	s := newSearch(ctx, lib)
	citing, err := s.find(registries.ByDoc, d.ID)
	if err != nil {
		return nil, err
	}
	text := strings.Join(strings.Fields(d.Text(place.Span)), " ")
	folded := registry.Fold(text)
	isNamed := func(r *described) bool {
		return strings.Contains(folded, strings.TrimSuffix(registry.Fold(registry.WithoutBrackets(r.Title)), "s"))
	}
	named := slices.DeleteFunc(slices.Clone(citing), func(r *described) bool { return !isNamed(r) })
	// Once an RFC is replaced IANA cites its successor, and only the titles in its text still lead to the registries.
	for _, m := range namedTitle().FindAllStringSubmatch(text, -1) {
		titled, err := s.find(registries.ByTitle, registry.Fold(m[1]+m[2]))
		if err != nil {
			return nil, err
		}
		if len(titled) == 1 && !slices.Contains(named, titled[0]) && sharesProtocol(d, titled[0]) {
			named = append(named, titled[0])
		}
	}
	// The whole of the IANA Considerations speaks for all that the document registers.
	isWhole := strings.Contains(d.Sections[place.Section].Title, "IANA")
	if isWhole || len(named) == 0 {
		named = lists.AppendNew(named, citing...)
	}
	return summariesOf(named), nil
}

// sharesProtocol guards against a plain title, such as "Error Codes", that happens to be another protocol's.
func sharesProtocol(d *document.Document, r *described) bool {
	protocol := r.Protocol()
	return slices.ContainsFunc(d.Lines, func(line string) bool { return strings.Contains(line, protocol) })
}
