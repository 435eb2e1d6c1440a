package tools

import (
	"context"
	"fmt"
	"slices"
	"time"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
)

func statusTool() *Tool {
	return define(Tool{
		Name:        "status",
		Summary:     "say what the library holds and where it came from",
		Description: "What the library holds: counts, source, newest RFC, digest.",
		Examples:    []string{"compare two libraries", "rfc-serve status --db a.db --json | jq .digest"},
	}, status)
}

// StatusResult describes the library.
type StatusResult struct {
	library.Status
	Drafts   int       `json:"drafts"`    // of the documents
	OnDemand int       `json:"on_demand"` // texts fetched since, which the counts and digest leave out
	Path     string    `json:"path"`
	Bytes    int64     `json:"bytes"`
	Built    time.Time `json:"built"` // when the file was last written
	Notes    []string  `json:"notes"`
}

func status(ctx context.Context, v *shelf.View, _ struct{}) (*StatusResult, error) {
	drafts, err := v.Drafts(ctx)
	if err != nil {
		return nil, err
	}
	info := v.Main.FileInfo()
	r := &StatusResult{
		Status: v.Main.Status,
		Drafts: drafts,
		Path:   v.Main.Path(),
		Bytes:  info.Size(),
		Built:  info.ModTime().UTC().Truncate(time.Second),
		Notes:  []string{},
	}
	if r.WithText == 0 {
		r.Notes = append(r.Notes, "keyword-only: the library is a catalog, and fetches each RFC when it is read; build it with texts (make CONTENT=current or all) for semantic search")
	} else if r.Vectors == 0 {
		r.Notes = append(r.Notes, "keyword-only: the library has no vectors; build it with a model (make MODEL=NAME or DIR) for semantic search")
	}
	for _, lib := range v.Overlay {
		entries, err := lib.Entries(ctx)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if v.Holder(ctx, e.Doc) == lib {
				r.OnDemand++
			}
		}
	}
	return r, nil
}

// Text implements Result.
func (r *StatusResult) Text() string {
	var sources []string
	for _, s := range r.Sources {
		sources = append(sources, joinSome(" ", slices.Compact([]string{s.Kind, s.Location})...))
	}
	var drafts string
	if r.Drafts > 0 {
		drafts = fmt.Sprintf("Internet-Drafts among them: %d", r.Drafts)
	}
	return joinLines(
		fmt.Sprintf("library: %s (%d MB, format %d, built %s)", r.Path, (r.Bytes+500_000)/1_000_000, r.Format, r.Built.Format(time.DateOnly)),
		field("source", sources...),
		field("newest RFC", r.Newest),
		fmt.Sprintf("documents: %d, %d with text, %d more fetched on demand", r.Documents, r.WithText, r.OnDemand),
		drafts,
		fmt.Sprintf("sections: %d, chunks: %d, vectors: %d, citations: %d, errata: %d, subjects: %d", r.Sections, r.Chunks, r.Vectors, r.Citations, r.Errata, r.Subjects),
		fmt.Sprintf("IANA registries: %d", r.Registries),
		field("model", r.Model),
		field("digest", r.Digest),
		noteLines(r.Notes))
}
