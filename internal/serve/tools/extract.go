package tools

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/code"
	"rfcpipe/internal/rfc/ref"
)

// ExtractResult lists the files that Extract wrote.
type ExtractResult struct {
	Ref   ref.Ref     `json:"ref"`
	Out   string      `json:"out"`
	Files []code.File `json:"files"`
	Notes []string    `json:"notes"`
}

// Extract writes the modules of a ref into the folder out; if typed is not "", only those of that type.
// It is not in the table of tools, since only the command line may write files.
func Extract(ctx context.Context, v *shelf.View, asked ref.Ref, typed, out string) (*ExtractResult, error) {
	p, err := v.Passage(ctx, asked)
	if err != nil {
		return nil, err
	}
	all, err := code.Files(ctx, v, p)
	if err != nil {
		return nil, err
	}
	r := &ExtractResult{Ref: p.Ref, Out: out, Files: all}
	if typed != "" {
		r.Files, err = code.OfType(all, typed)
		if err != nil {
			return nil, err
		}
	}
	if len(r.Files) == 0 {
		return nil, nothingToExtract(p.Ref, typed, all)
	}
	r.Notes, err = documentNotes(ctx, v, p.Record)
	if err != nil {
		return nil, err
	}
	return r, code.Write(out, r.Files)
}

func nothingToExtract(r ref.Ref, typed string, others []code.File) error {
	err := fault.New(fault.NotFound, "%s has no whole %s", r, joinSome(" ", typed, "module"))
	var types []string
	for _, f := range others {
		types = lists.AppendNew(types, cmp.Or(f.Type, "untyped code"))
	}
	if types == nil {
		return fault.Hint(err, "read it with --view code to see any fragments")
	}
	return fault.Hint(err, "it has: %s", strings.Join(types, ", "))
}

// Text implements Result.
func (r *ExtractResult) Text() string {
	lines := []string{noteLines(r.Notes)}
	for _, f := range r.Files {
		line := fmt.Sprintf("%s  %s, lines %d-%d", filepath.Join(r.Out, f.Name), f.Ref, f.Lines[0], f.Lines[1])
		if f.Unfolded {
			line += ", unfolded"
		}
		lines = append(lines, line)
		for _, id := range f.Errata {
			lines = append(lines, fmt.Sprintf("! %s has verified erratum %d, not applied; see: errata %s --id %d", f.Name, id, r.Ref.Doc, id))
		}
	}
	return joinLines(lines...)
}
