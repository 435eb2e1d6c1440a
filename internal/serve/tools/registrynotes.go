package tools

import (
	"context"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codepoint"
	"rfcpipe/internal/rfc/ref"
)

// askedEntry returns the registry entry that a search query asks for, or nil if it asks for none.
func askedEntry(ctx context.Context, v *shelf.View, query string) (*RegistryEntry, error) {
	match, isAsked, err := codepoint.Asked(ctx, v.Main, query)
	if err != nil || !isAsked {
		return nil, err
	}
	entry := registryEntryOf(match)
	return &entry, entry.define(ctx, codepoint.NewDefiner(v), match)
}

// lead returns the place with which a search for the entry starts.
func (e *RegistryEntry) lead() []ref.Ref {
	if e == nil || len(e.Refs) == 0 {
		return nil
	}
	return e.Refs[:1]
}

// considerationsNotes points from a passage of IANA Considerations to the registries as they are today.
func considerationsNotes(ctx context.Context, v *shelf.View, p shelf.Passage) ([]string, error) {
	const mostNamed = 5
	considered, err := codepoint.Considered(ctx, v.Main, p.Document, p.Place)
	if err != nil {
		return nil, err
	}
	var notes []string
	for _, summary := range considered[:min(len(considered), mostNamed)] {
		notes = append(notes, "IANA's registry today: "+registryOf(summary).Text()+"; see registry")
	}
	var titles []string
	for _, summary := range considered[len(notes):] {
		titles = append(titles, summary.Title)
	}
	if len(titles) > 0 {
		notes = append(notes, "also in IANA's registries: "+some(titles, mostNamed))
	}
	return notes, nil
}
