package render

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/requirement"
)

// A style is a range of a text that goes in an element. Without one it is left
// out, being a device of the fixed layout.
type style struct {
	start, end int
	element    literal
	link       link // of an "a"
}

func linked(start, end int, to link) style { return style{start, end, "a", to} }

func overlaps(styles []style, start, end int) bool {
	return slices.ContainsFunc(styles, func(m style) bool { return m.start < end && start < m.end })
}

// A styled is a text with its styles, in order and disjoint.
type styled struct {
	text   string
	styles []style
}

// slice returns the part from start up to end, without space around it.
func (t styled) slice(start, end int) styled {
	start = end - len(strings.TrimLeft(t.text[start:end], " \t"))
	part := styled{text: strings.TrimRight(t.text[start:end], " \t")}
	for _, m := range t.styles {
		m.start = max(m.start-start, 0)
		m.end = min(m.end-start, len(part.text))
		if m.start < m.end {
			part.styles = append(part.styles, m)
		}
	}
	return part
}

func (w *writer) inline(t styled) {
	at := 0
	for _, m := range t.styles {
		w.text(t.text[at:m.start])
		switch m.element {
		case "a":
			w.startLink(m.link)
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

// flow returns the words of a block on one line, styled.
func (w *writer) flow(b document.Block) styled {
	flow := w.d.Flow(b.Span)
	styles := w.citations(b.Span, flow.Offset)
	if w.d.Method == document.MethodXML {
		styles = appendEmphasis(styles, flow.Text)
	}
	for n := b.First; n < b.Last && w.hyphens != nil; n++ {
		if at, soft := w.hyphens[n]; soft {
			styles = append(styles, style{start: flow.Offset(at), end: flow.Offset(at) + 1})
		}
	}
	return w.style(flow.Text, b, styles)
}

// citations returns a style for each citation that starts in span and leads somewhere.
// offset maps a position to the text being styled, or to -1 if it is not in that text.
func (w *writer) citations(span document.Span, offset func(document.Position) int) (styles []style) {
	all := w.d.Citations
	for _, c := range all[sort.Search(len(all), func(i int) bool { return all[i].Start.Line >= span.First }):] {
		if c.Start.Line > span.Last {
			break
		}
		if start, end := offset(c.Start), offset(c.End); start >= 0 && start < end {
			if to := w.linkTo(target{c.Doc, c.Section}); to.href != "" {
				styles = append(styles, linked(start, end, to))
			}
		}
	}
	return styles
}

// style adds, to the citations in a text of block b, what its words alone show.
func (w *writer) style(text string, b document.Block, styles []style) styled {
	role := w.d.Sections[b.Section].Role
	if w.External && b.Kind.Flows() {
		styles = appendURLs(styles, text)
	}
	if role.Substantive() && b.Kind != document.KindCode && b.Kind != document.KindArtwork {
		styles = appendKeywords(styles, text)
		styles = w.appendEntries(styles, text)
		styles = w.appendLabels(styles, text, b.Label)
	}
	slices.SortStableFunc(styles, func(a, b style) int { return cmp.Compare(a.start, b.start) })
	kept, end := styles[:0], 0
	for _, m := range styles {
		if m.start >= end {
			kept = append(kept, m)
			end = m.end
		}
	}
	return styled{text, kept}
}

func appendKeywords(styles []style, text string) []style {
	for _, k := range requirement.Keywords(text) {
		styles = append(styles, style{start: k.Start, end: k.End, element: "span"})
	}
	return styles
}

// appendEntries links the labels that no citation covers, such as that of a book, to the bibliography.
func (w *writer) appendEntries(styles []style, text string) []style {
	for end := range occurrences(text, "]") {
		const longestLabel = 80
		from := max(end-longestLabel, 0)
		bracket := strings.LastIndexByte(text[from:end], '[')
		start := from + bracket
		isIndex := start > 0 && ascii.IsLetter(text[start-1]) // as in "octet[1]"
		if bracket < 0 || isIndex {
			continue
		}
		if id := w.anchors.entries[text[start:end+1]]; id != "" && !overlaps(styles, start, end+1) {
			styles = append(styles, linked(start, end+1, w.here(id)))
		}
	}
	return styles
}

var (
	labelNumber = lazy.Regexp(`^[0-9A-Z]+(?:[.-][0-9]+)*\b`)
	elsewhere   = lazy.Regexp(`^\)?,? (?:of|in|from) (?:\[|RFC|Section \S+ of|the [A-Z])`)
)

// appendLabels links "Figure 5" and "Table 2", unless they are said to be another document's.
func (w *writer) appendLabels(styles []style, text, own string) []style {
	if len(w.anchors.labels) == 0 {
		return styles
	}
	for _, word := range []string{"Figure ", "Table "} {
		for start := range occurrences(text, word) {
			end := start + len(word) + len(labelNumber().FindString(text[start+len(word):]))
			label := strings.ToLower(strings.Replace(text[start:end], " ", "-", 1))
			followsCitation := strings.HasSuffix(strings.TrimRight(text[:start], ", "), "]")
			isAnothers := followsCitation || elsewhere().MatchString(text[end:])
			if w.anchors.labels[label] && label != own && !isAnothers {
				styles = append(styles, linked(start, end, w.here(label)))
			}
		}
	}
	return styles
}

var (
	// A URL is linked only where brackets show its end, and only to a host that is not set aside for examples.
	bracketedURL = lazy.Regexp(`^[<(](https?://((?:[a-zA-Z0-9-]+\.)+[a-zA-Z]{2,})(?:/[\w./~=&?+,:-]*)?(?:#[\w.-]*)?)[>)]`)
	exampleHost  = lazy.Regexp(`(?i)example|\.(?:test|invalid|local|localhost)$`)
)

func appendURLs(styles []style, text string) []style {
	for start := range occurrences(text, "http") {
		if m := bracketedURL().FindStringSubmatch(text[max(start-1, 0):]); m != nil && !exampleHost().MatchString(m[2]) {
			end := start + len(m[1])
			if !overlaps(styles, start, end) {
				styles = append(styles, linked(start, end, link{href: m[1]}))
			}
		}
	}
	return styles
}

// occurrences yields the offset of each word in text.
func occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			i := strings.Index(text[at:], word)
			at += i
			if i < 0 || !yield(at) {
				return
			}
		}
	}
}
