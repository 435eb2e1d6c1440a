package module

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
)

// addBlocks adds the JSON, CDDL, Python and C that has no markers.
func (f *finder) addBlocks() {
	var cddl []Module
	for i := range f.d.Sections {
		first, end := f.d.BlocksIn(f.d.Own(i))
		blocks := f.d.Blocks[first:end]
		f.addC(i, blocks)
		for _, b := range blocks {
			switch {
			case b.Kind.Flows():
			case b.Language == CDDL:
				if m, ok := f.take(b.Span); ok {
					cddl = append(cddl, m)
				}
			case b.Language == Python:
				if m, ok := f.take(b.Span); ok {
					m.Language = Python
					f.modules = append(f.modules, m)
				}
			case b.Language == JSON || b.Language == "":
				f.addJSON(b)
			}
		}
	}
	f.addCDDL(cddl)
}

// addJSON adds a block that is a whole JSON object or array. One with an ellipsis or a comment is no file.
func (f *finder) addJSON(b document.Block) {
	text, _ := Unfold(f.d, b.Span)
	text = strings.TrimSpace(text)
	hasMembers := strings.Contains(text, `"`) && (text[0] == '{' || text[0] == '[')
	if !hasMembers || !json.Valid([]byte(text)) {
		return
	}
	if m, ok := f.take(b.Span); ok {
		m.Language = JSON
		f.modules = append(f.modules, m)
	}
}

// addCDDL gathers the fragments into one file, since their rules use each other.
// It leaves out a fragment that another one repeats, as a collected grammar does.
func (f *finder) addCDDL(fragments []Module) {
	squeezed := make([]string, len(fragments))
	for i, m := range fragments {
		squeezed[i] = document.Squeeze(m.Text)
	}
	whole := Module{File: strings.ToLower(f.d.ID) + ".cddl", Language: CDDL}
	var texts []string
	for i, m := range fragments {
		isInLonger := slices.ContainsFunc(squeezed, func(other string) bool {
			return len(other) > len(squeezed[i]) && strings.Contains(" "+other+" ", " "+squeezed[i]+" ")
		})
		if isInLonger || slices.Contains(squeezed[:i], squeezed[i]) {
			continue
		}
		texts = append(texts, m.Text)
		whole.Spans = append(whole.Spans, m.Spans...)
		whole.Unfolded = whole.Unfolded || m.Unfolded
	}
	if texts != nil {
		whole.Text = strings.Join(texts, "\n")
		f.modules = append(f.modules, whole)
	}
}

var (
	sourceFile = lazy.Regexp(`\b[\w-]+\.[ch]\b`)
	// programPart is a directive, or the start of a function's body. The structs with which
	// RFCs describe messages look like C, and have neither.
	programPart = lazy.Regexp(`(?m)^\s*#\s*(include|define|ifndef)\b|\breturn\b[^\n]*;\s*\}|^\s*(for|while) ?\(`)
)

// addC adds a section's listings in C. A listing is cut into many blocks, since its
// comments look like prose, so it runs on until English stands outside any comment or brace.
func (f *finder) addC(section int, blocks []document.Block) {
	for start := 0; start < len(blocks); start++ {
		length := f.listingLength(blocks[start:])
		listing := blocks[start : start+length]
		label := f.fileAbove(blocks[:start])
		start += max(length-1, 0)
		if length == 0 {
			continue
		}
		span := document.Span{First: listing[0].First, Last: listing[length-1].Last}
		text := f.d.Text(span)
		name := cmp.Or(label, sourceFile().FindString(f.d.Sections[section].Title), fileInComment(text))
		isC := slices.ContainsFunc(listing, func(b document.Block) bool { return b.Language == C })
		isHeader := strings.HasSuffix(name, ".h") && (isC || label != "") // it may hold only declarations, or a notice
		isProgram := isC && programPart().MatchString(text)
		if !isHeader && !isProgram {
			continue
		}
		if m, ok := f.take(span); ok {
			m.Language = C
			m.File = name
			f.modules = append(f.modules, m)
		}
	}
}

// fileAbove returns the last of the blocks if that is only the name of a source file, and else "".
func (f *finder) fileAbove(blocks []document.Block) string {
	if len(blocks) == 0 {
		return ""
	}
	text := strings.Trim(f.d.Text(blocks[len(blocks)-1].Span), " \n:")
	if sourceFile().FindString(text) != text {
		return ""
	}
	return text
}

// fileInComment returns the file that the first two lines of a listing's opening comment name, or "".
func fileInComment(text string) string {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "/*") && !strings.HasPrefix(text, "//") {
		return ""
	}
	first, rest, _ := strings.Cut(text, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	opening, _, _ := strings.Cut(first+" "+second, "#")
	return sourceFile().FindString(opening)
}

// listingLength returns how many of the blocks, from the first, are one listing in C.
func (f *finder) listingLength(blocks []document.Block) int {
	inComment := false
	depth := 0
	for i, b := range blocks {
		text := strings.TrimSpace(f.d.Text(b.Span))
		isOtherLanguage := b.Language != C && slices.Contains(Languages(), b.Language) && i == 0
		bodyFollows := i+1 < len(blocks) && strings.HasPrefix(strings.TrimSpace(f.d.Line(blocks[i+1].First)), "{")
		headsBody := bodyFollows && strings.HasSuffix(text, ")")
		goesOn := inComment || depth > 0 || b.Language == C || looksLikeC(text) || headsBody
		if !goesOn || isOtherLanguage || f.taken[b.First] {
			return i
		}
		opened, closed := strings.LastIndex(text, "/*"), strings.LastIndex(text, "*/")
		if opened >= 0 || closed >= 0 {
			inComment = opened > closed
		}
		depth += strings.Count(text, "{") - strings.Count(text, "}")
	}
	return len(blocks)
}

func looksLikeC(text string) bool {
	startsAsCode := strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "{")
	endsAsCode := strings.HasSuffix(text, ";") || strings.HasSuffix(text, "*/") || strings.HasSuffix(text, "{") || strings.HasSuffix(text, "}")
	return startsAsCode || endsAsCode
}
