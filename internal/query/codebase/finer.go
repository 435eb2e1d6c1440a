package codebase

import (
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

var (
	linesAfter     = lazy.Regexp(`^(:|#L|,? \(?[Ll]ines? |,? L)(\d{1,9})(?:(?:-|–| to )L?(\d{1,9}))?\b`)
	linesBefore    = lazy.Regexp(`\b([Ll]ines? )(\d{1,9})(?:(?:-|–| to )(\d{1,9}))? (?:of|in) $`)
	anchorAfter    = lazy.Regexp(`^(?:#|,? \(?)(?i:(page|table|figure))[- ](\d{1,9})\b(?:[^.-]|[.-]\D|.?$)`)
	nameAfter      = lazy.Regexp(`^#name-[\w-]*`)
	paragraphAfter = lazy.Regexp(`^(?:-| ?¶ ?)(\d{1,3}(?:\.\d+)*)`)
)

// finerRef returns the lines, page, table, figure, paragraph or heading that a text names around its citation of r, or the zero Ref.
func finerRef(r ref.Ref, text string, at document.Range) ref.Ref {
	const reach = 40
	written := text[at.Start:at.End]
	before := text[max(at.Start-reach, 0):at.Start]
	after := text[at.End:min(at.End+reach, len(text))]
	if r.Whole() && strings.HasPrefix(after, "#name-") {
		r.Anchor = strings.TrimPrefix(nameAfter().FindString(text[at.End:]), "#")
		return r
	}
	if !strings.ContainsAny(after, "0123456789") && !strings.Contains(before, "ine") {
		return ref.Ref{}
	}
	if !r.Whole() {
		m := paragraphAfter().FindStringSubmatch(after)
		isRange := strings.HasPrefix(after, "-") && !strings.Contains(written, "#") // "Sections 3-5"
		if m == nil || isRange {
			return ref.Ref{}
		}
		r.Paragraph = m[1]
		return r
	}
	if m := anchorAfter().FindStringSubmatch(after); m != nil {
		r.Anchor = strings.ToLower(m[1]) + "-" + m[2]
		return r
	}
	m := linesAfter().FindStringSubmatch(after)
	if m == nil {
		m = linesBefore().FindStringSubmatch(before)
	}
	if m == nil {
		return ref.Ref{}
	}
	r.First, _ = strconv.Atoi(m[2]) // the patterns take nothing but a few digits
	r.Last, _ = strconv.Atoi(m[3])
	r.Last = max(r.First, r.Last)
	isYear := m[1] == ":" && !strings.HasSuffix(written, ".txt") && r.Last >= 1969 && r.Last < 2100 // "RFC 3339:2002"
	if r.First == 0 || isYear {
		return ref.Ref{}
	}
	return r
}
