package module

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
)

var (
	markedFile = lazy.Regexp(`(?i)^\s*file\s*=?\s*"([^"]+)"`)
	schemaTag  = lazy.Regexp(`^\s*<((?:\w+:)?schema)(?:\s|>|$)`)
)

// findMarked returns what lies between <CODE BEGINS> and <CODE ENDS>, named by the marker's file.
func findMarked(lines []string) []Extent {
	var (
		found []Extent
		open  *Extent
	)
	for i, line := range lines {
		rest, begins := cutMarker(line, "<CODE BEGINS>", "<CODE STARTS>")
		_, ends := cutMarker(line, "<CODE ENDS>")
		switch {
		case begins && (rest == "" || strings.HasPrefix(strings.ToLower(rest), "file")):
			open = &Extent{First: i + 1}
			open.readName(rest, lines[i+1:])
		case ends && open != nil:
			open.End = i
			found = append(found, *open)
			open = nil
		}
	}
	return found
}

// cutMarker returns what follows one of the markers at the start of a line.
func cutMarker(line string, markers ...string) (rest string, found bool) {
	line = strings.TrimSpace(line)
	for _, marker := range markers {
		if len(line) >= len(marker) && strings.EqualFold(line[:len(marker)], marker) {
			return strings.TrimSpace(line[len(marker):]), true
		}
	}
	return "", false
}

// readName takes the file's name from the rest of the marker's line, or from the next line if it wrapped.
func (e *Extent) readName(rest string, below []string) {
	if name := markedFile().FindStringSubmatch(rest); name != nil {
		e.Name = name[1]
		return
	}
	next := slices.IndexFunc(below, func(line string) bool { return strings.TrimSpace(line) != "" })
	if next < 0 {
		return
	}
	if name := markedFile().FindStringSubmatch(rest + below[next]); name != nil {
		e.Name = name[1]
		e.First += next + 1
	}
}

// findSchemas returns the XML schemas in lines, each with its XML declaration.
func findSchemas(lines []string) []Extent {
	const prologLines = 40 // comments may stand between the declaration and the schema
	var (
		found       []Extent
		open        *Extent
		closing     string
		declaration = -prologLines
	)
	for i, line := range lines {
		if !strings.Contains(line, "<") {
			continue
		}
		if strings.HasPrefix(strings.TrimSpace(line), "<?xml") {
			declaration = i
		}
		if tag := schemaTag().FindStringSubmatch(line); tag != nil {
			open = &Extent{First: i}
			closing = "</" + tag[1] + ">"
			if i-declaration < prologLines && isProlog(lines[declaration:i]) {
				open.First = declaration
			}
		}
		if open != nil && strings.Contains(line, closing) {
			open.End = i + 1
			if strings.Contains(strings.Join(lines[open.First:open.End], ""), "/XMLSchema") {
				found = append(found, *open)
			}
			open = nil
		}
	}
	return found
}

var xmlElement = lazy.Regexp(`(?m)^\s*</?[A-Za-z]`)

// isProlog reports whether lines open or close no element.
func isProlog(lines []string) bool { return !xmlElement().MatchString(strings.Join(lines, "\n")) }
