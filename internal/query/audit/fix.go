package audit

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
)

// A Fix is what is done about one citation of an obsolete RFC: it has either To or Reason.
type Fix struct {
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Ref    ref.Ref `json:"ref"`
	To     ref.Ref `json:"to,omitzero"`
	Reason string  `json:"reason,omitempty"` // for leaving it alone
}

func (f Fix) String() string {
	if f.Reason != "" {
		return fmt.Sprintf("%s:%d: left alone: %s: %s", f.File, f.Line, f.Ref, f.Reason)
	}
	return fmt.Sprintf("%s:%d: fix: %s becomes %s", f.File, f.Line, f.Ref, f.To)
}

// A Plan is the rewriting of the citations whose successors are sure.
type Plan struct {
	Fixes    []Fix
	rewrites []rewrite
}

// A rewrite is a file before and after, as UTF-8 and as it is saved.
type rewrite struct {
	file           string
	before, after  string
	saved, resaved []byte
}

// PlanFixes works out what to do about a report's citations of obsolete RFCs. It changes no file.
func PlanFixes(ctx context.Context, s *shelf.Shelf, r *Report) (plan *Plan, err error) {
	var files []string
	for _, f := range r.Findings {
		if f.Kind == Obsoleted {
			files = append(files, f.File)
		}
	}
	err = s.Use(ctx, func(v *shelf.View) error {
		plan = &Plan{}
		j := newJudge(v)
		for _, file := range slices.Compact(slices.Clone(files)) {
			if err := plan.addFile(ctx, j, file); err != nil {
				return err
			}
		}
		return nil
	})
	return plan, err
}

func (p *Plan) addFile(ctx context.Context, j *judge, file string) error {
	saved, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text := usertext.UTF8(saved)
	e := newEditor(j, file, text)
	encoder := encoderOf(saved, text)
	if encoder == nil {
		e.barred = "the file could not be saved again byte for byte"
	}
	fixes, edits, err := e.plan(ctx)
	p.Fixes = append(p.Fixes, fixes...)
	if err != nil || len(edits) == 0 {
		return err
	}
	r := rewrite{file: file, before: e.text, after: apply(e.text, edits), saved: saved}
	r.resaved, err = encoder.Bytes([]byte(r.after))
	p.rewrites = append(p.rewrites, r)
	return err
}

// encoderOf returns the encoder that turns text into the saved bytes that it was read from, or nil if none does.
func encoderOf(saved, text []byte) *encoding.Encoder {
	for _, e := range []encoding.Encoding{
		encoding.Nop,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if again, err := e.NewEncoder().Bytes(text); err == nil && bytes.Equal(again, saved) {
			return e.NewEncoder()
		}
	}
	return nil
}

// Write replaces each file atomically. It stops at one that has changed since it was read.
func (p *Plan) Write() error {
	for _, r := range p.rewrites {
		now, err := os.ReadFile(r.file)
		if err != nil {
			return err
		}
		if !bytes.Equal(now, r.saved) {
			return fmt.Errorf("%s changed during the audit, and is not rewritten: run it again", r.file)
		}
		if err := atomicfile.Rewrite(r.file, r.resaved); err != nil {
			return err
		}
	}
	return nil
}

// Summary counts the fixes in one line.
func (p *Plan) Summary() string {
	left := 0
	for _, f := range p.Fixes {
		if f.Reason != "" {
			left++
		}
	}
	return fmt.Sprintf("%d with a sure successor, %d left alone", len(p.Fixes)-left, left)
}

// Diff returns the changes as a unified diff, in UTF-8.
func (p *Plan) Diff() string {
	var b strings.Builder
	for _, r := range p.rewrites {
		r.writeDiff(&b)
	}
	return b.String()
}

// writeDiff compares line with line, since a fix adds and removes none.
func (r *rewrite) writeDiff(b *strings.Builder) {
	const context = 3 // lines
	bom := ""
	if bytes.HasPrefix(r.saved, []byte("\ufeff")) {
		bom = "\ufeff"
	}
	before := slices.Collect(strings.Lines(bom + r.before))
	after := slices.Collect(strings.Lines(bom + r.after))
	write := func(sign, line string) {
		b.WriteString(sign + line)
		if !strings.HasSuffix(line, "\n") {
			b.WriteString("\n\\ No newline at end of file\n")
		}
	}
	name := strings.TrimPrefix(filepath.ToSlash(filepath.Clean(r.file)), "/")
	fmt.Fprintf(b, "--- a/%s\n+++ b/%s\n", name, name)
	for i := 0; i < len(before); i++ {
		if before[i] == after[i] {
			continue
		}
		last := i // the last change of the hunk
		for k := i; k < len(before) && k <= last+2*context; k++ {
			if before[k] != after[k] {
				last = k
			}
		}
		first := max(i-context, 0)
		end := min(last+1+context, len(before))
		fmt.Fprintf(b, "@@ -%d,%d +%[1]d,%[2]d @@\n", first+1, end-first)
		for k := first; k < end; k++ {
			if before[k] == after[k] {
				write(" ", before[k])
			} else {
				write("-", before[k])
				write("+", after[k])
			}
		}
		i = last
	}
}
