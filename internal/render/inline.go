package render

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
)

// A mark is a range of a text that goes in an element. Without one it is left
// out, being a device of the fixed layout.
type mark struct {
	start, end int
	element    literal
	href       string // of an "a"
}

func link(start, end int, href string) mark { return mark{start, end, "a", href} }

func overlaps(marks []mark, start, end int) bool {
	return slices.ContainsFunc(marks, func(m mark) bool { return m.start < end && start < m.end })
}

// A marked is a text with its marks, in order and disjoint.
type marked struct {
	text  string
	marks []mark
}

// slice returns the part from start up to end, without space around it.
func (t marked) slice(start, end int) marked {
	start = end - len(strings.TrimLeft(t.text[start:end], " \t"))
	part := marked{text: strings.TrimRight(t.text[start:end], " \t")}
	for _, m := range t.marks {
		if m.start, m.end = max(m.start-start, 0), min(m.end-start, len(part.text)); m.start < m.end {
			part.marks = append(part.marks, m)
		}
	}
	return part
}

func (w *writer) inline(t marked) {
	at := 0
	for _, m := range t.marks {
		w.text(t.text[at:m.start])
		switch m.element {
		case "a":
			w.raw(`<a href="`)
			w.text(m.href)
			w.raw(`">`)
		case "span":
			w.raw(`<span class="keyword">`)
		case "":
			at = m.end
			continue
		default:
			w.start(m.element, "", "")
		}
		w.text(t.text[m.start:m.end])
		w.raw("</" + m.element + ">")
		at = m.end
	}
	w.text(t.text[at:])
}

// flow returns the words of a block on one line, marked.
func (w *writer) flow(b document.Block) marked {
	flow := w.d.Flow(b.Span)
	marks := w.citations(b.Span, flow.Offset)
	if w.d.Method == document.MethodXML {
		marks = appendEmphasis(marks, flow.Text)
	}
	for n := b.First; n < b.Last && w.hyphens != nil; n++ {
		if at, soft := w.hyphens[n]; soft {
			marks = append(marks, mark{start: flow.Offset(at), end: flow.Offset(at) + 1})
		}
	}
	return w.mark(flow.Text, b, marks)
}

// citations returns a mark for each citation that starts in span and leads somewhere.
// offset maps a position to the text being marked, or to -1 if it is not in that text.
func (w *writer) citations(span document.Span, offset func(document.Position) int) (marks []mark) {
	all := w.d.Citations
	for _, c := range all[sort.Search(len(all), func(i int) bool { return all[i].Start.Line >= span.First }):] {
		if c.Start.Line > span.Last {
			break
		}
		if start, end := offset(c.Start), offset(c.End); start >= 0 && start < end {
			if href := w.href(target{c.Doc, c.Section}); href != "" {
				marks = append(marks, link(start, end, href))
			}
		}
	}
	return marks
}

// mark adds, to the citations in a text of block b, what its words alone show.
func (w *writer) mark(text string, b document.Block, marks []mark) marked {
	role := w.d.Sections[b.Section].Role
	if w.External && b.Kind.Flows() {
		marks = appendURLs(marks, text)
	}
	if role.Substantive() && b.Kind != document.KindCode && b.Kind != document.KindArtwork {
		marks = appendKeywords(marks, text)
		marks = w.appendEntries(marks, text)
		marks = w.appendLabels(marks, text, b.Label)
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.start, b.start) })
	kept, end := marks[:0], 0
	for _, m := range marks {
		if m.start >= end {
			kept, end = append(kept, m), m.end
		}
	}
	return marked{text, kept}
}

func appendKeywords(marks []mark, text string) []mark {
	for _, k := range requirement.Keywords(text) {
		marks = append(marks, mark{start: k.Start, end: k.End, element: "span"})
	}
	return marks
}

// appendEntries links the labels that no citation covers, such as that of a book, to the bibliography.
func (w *writer) appendEntries(marks []mark, text string) []mark {
	for end := range occurrences(text, "]") {
		start := strings.LastIndexByte(text[max(end-80, 0):end], '[') + max(end-80, 0)
		if start < 0 || text[start] != '[' || start > 0 && isLetter(rune(text[start-1])) { // "octet[1]" is an index
			continue
		}
		if id := w.anchors.entries[text[start:end+1]]; id != "" && !overlaps(marks, start, end+1) {
			marks = append(marks, link(start, end+1, w.here(id)))
		}
	}
	return marks
}

var (
	labelNumber = regexp.MustCompile(`^[0-9A-Z]+(?:[.-][0-9]+)*\b`)
	elsewhere   = regexp.MustCompile(`^\)?,? (?:of|in|from) (?:\[|RFC|Section \S+ of|the [A-Z])`)
)

// appendLabels links "Figure 5" and "Table 2", unless they are said to be another document's.
func (w *writer) appendLabels(marks []mark, text, own string) []mark {
	if len(w.anchors.labels) == 0 {
		return marks
	}
	for _, word := range []string{"Figure ", "Table "} {
		for start := range occurrences(text, word) {
			end := start + len(word) + len(labelNumber.FindString(text[start+len(word):]))
			label := strings.ToLower(strings.Replace(text[start:end], " ", "-", 1))
			before := strings.TrimRight(text[:start], ", ")
			if w.anchors.labels[label] && label != own && !elsewhere.MatchString(text[end:]) && !strings.HasSuffix(before, "]") {
				marks = append(marks, link(start, end, w.here(label)))
			}
		}
	}
	return marks
}

var (
	// A URL is linked only where brackets show its end, and only to a host that is not set aside for examples.
	bracketedURL = regexp.MustCompile(`^[<(](https?://((?:[a-zA-Z0-9-]+\.)+[a-zA-Z]{2,})(?:/[\w./~=&?+,:-]*)?(?:#[\w.-]*)?)[>)]`)
	exampleHost  = regexp.MustCompile(`(?i)example|\.(?:test|invalid|local|localhost)$`)
)

func appendURLs(marks []mark, text string) []mark {
	for start := range occurrences(text, "http") {
		if m := bracketedURL.FindStringSubmatch(text[max(start-1, 0):]); m != nil && !exampleHost.MatchString(m[2]) {
			end := start + len(m[1])
			if !overlaps(marks, start, end) {
				marks = append(marks, link(start, end, m[1]))
			}
		}
	}
	return marks
}

// occurrences yields the offset of each word in text.
func occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			i := strings.Index(text[at:], word)
			if at += i; i < 0 || !yield(at) {
				return
			}
		}
	}
}
