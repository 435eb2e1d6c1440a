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
	OnDemand int       `json:"on_demand"` // texts fetched since, which the counts and digest leave out
	Path     string    `json:"path"`
	Bytes    int64     `json:"bytes"`
	Built    time.Time `json:"built"` // when the file was last written
	Notes    []string  `json:"notes"`
}

func status(ctx context.Context, v *shelf.View, _ struct{}) (*StatusResult, error) {
	info := v.Main.FileInfo()
	r := &StatusResult{v.Main.Status, 0, v.Main.Path(), info.Size(), info.ModTime().UTC().Truncate(time.Second), []string{}}
	if r.WithText == 0 {
		r.Notes = append(r.Notes, "keyword-only: the library is a catalog, and fetches each RFC when it is read; build it with texts (make CONTENT=current or all) for semantic search")
	} else if r.Vectors == 0 {
		r.Notes = append(r.Notes, "keyword-only: the library has no vectors; build it with a model (make MODEL=NAME or DIR) for semantic search")
	}
	if v.Overlay == nil {
		return r, nil
	}
	entries, err := v.Overlay.Entries(ctx)
	for _, e := range entries {
		if v.Holder(ctx, e.Doc) == v.Overlay {
			r.OnDemand++
		}
	}
	return r, err
}

// Text implements Result.
func (r *StatusResult) Text() string {
	var sources []string
	for _, s := range r.Sources {
		sources = append(sources, joinSome(" ", slices.Compact([]string{s.Kind, s.Location})...))
	}
	return joinLines(
		fmt.Sprintf("library: %s (%d MB, format %d, built %s)", r.Path, (r.Bytes+500_000)/1_000_000, r.Format, r.Built.Format(time.DateOnly)),
		field("source", sources...),
		field("newest RFC", r.Newest),
		fmt.Sprintf("documents: %d, %d with text, %d more fetched on demand", r.Documents, r.WithText, r.OnDemand),
		fmt.Sprintf("sections: %d, chunks: %d, vectors: %d, citations: %d, errata: %d, subjects: %d", r.Sections, r.Chunks, r.Vectors, r.Citations, r.Errata, r.Subjects),
		field("model", r.Model),
		field("digest", r.Digest),
		noteLines(r.Notes))
}
