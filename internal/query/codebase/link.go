package codebase

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// longestLabel bounds the search for the label of a link.
const longestLabel = 200

// compareLinks gives Label to each mention that is a URL, if the link's label cites something else.
func (e *excerpt) compareLinks(mentions []mention, raw document.Range) {
	text := e.raw.text[raw.Start:raw.End]
	for link, label := range links(text) {
		target, ok := citedByURL(text[link.Start:link.End])
		if !ok {
			continue
		}
		url := document.Range{Start: e.raw.origin(raw.Start + link.Start), End: e.raw.origin(raw.Start + link.End - 1)}
		i := sort.Search(len(mentions), func(i int) bool { return mentions[i].Bytes.End > url.Start })
		if i < len(mentions) && mentions[i].Bytes.Start < url.End {
			mentions[i].labels = []string{label}
			if strings.HasSuffix(text[:link.Start], "]: ") {
				mentions[i].labels = append(mentions[i].labels, e.labelsReferringTo(label)...)
			}
			mentions[i].compareLabel(target)
		}
	}
}

// compareLabel sets Label and Target if a label of the link cites something else than its target.
func (c *Citation) compareLabel(target ref.Ref) {
	for _, label := range c.labels {
		if said, differs := disagreement(label, target); differs {
			c.Label = said
			c.Target = target
			return
		}
	}
}

var referenceLink = lazy.Regexp(`\[([^\[\]]* [^\[\]]*)\]\[([^\[\]]+)\]`)

// labelsReferringTo returns the labels that use a Markdown link of that name, where the file defines it once.
// A label of one word is left out, since "[RFC821][RFC822]" is mostly two citations.
func (s *source) labelsReferringTo(name string) []string {
	if s.references == nil {
		s.references = map[string][]string{}
		for _, m := range referenceLink().FindAllStringSubmatch(s.text, -1) {
			key := strings.ToLower(m[2])
			s.references[key] = append(s.references[key], m[1])
		}
	}
	labels := s.references[strings.ToLower(name)]
	if len(labels) == 0 || strings.Count(s.text, "["+name+"]: ") != 1 { // each comment of Rust's has its own names
		return nil
	}
	return labels
}

// links yields the range of each URL, or target of Sphinx's role, that has a label, and the label.
func links(text string) iter.Seq2[document.Range, string] {
	return func(yield func(document.Range, string) bool) {
		for end := 0; ; {
			size := strings.Index(text[end:], "http")
			if size < 0 {
				break
			}
			start := end + size
			end = start
			for end < len(text) && !isOneOf(text[end], " \t\"'<>()[]{}|") {
				end++
			}
			if !mayCite(text[start:end]) {
				continue
			}
			before := text[max(start-longestLabel, 0):start]
			after := text[end:min(end+longestLabel, len(text))]
			if label := labelOf(before, after); label != "" && !yield(document.Range{Start: start, End: end}, label) {
				return
			}
		}
		for end := 0; ; {
			size := strings.Index(text[end:], ":rfc:`")
			if size < 0 {
				break
			}
			start := end + size + len(":rfc:`")
			role, _, _ := strings.Cut(text[start:], "`")
			end = start + len(role)
			label, _, titled := strings.Cut(role, "<")
			if titled && !yield(document.Range{Start: start + len(label) + 1, End: end}, label) {
				return
			}
		}
	}
}

var (
	labelInParentheses = lazy.Regexp(`(?i)\bRFC[ -]?\d+(?:,? ?(?:§|section|sec\.|appendix) ?[\dA-Z][\d.]*)?(?: ?[(<]|: | - )$`)
	longNumber         = lazy.Regexp(`(?i)\bRFC[ -]?(\d{6,9})\b`)
)

// labelOf returns the label of the URL that stands between two texts, or "".
func labelOf(before, after string) string {
	between := func(open, closing string) string {
		end := len(before) - len(closing)
		if start := strings.LastIndex(before[:end], open); start >= 0 {
			return before[start+len(open) : end]
		}
		return ""
	}
	upTo := func(open, closing string) string {
		_, rest, _ := strings.Cut(after, open)
		label, _, _ := strings.Cut(rest, closing)
		return label
	}
	switch {
	case strings.HasSuffix(before, "]("): // Markdown
		return between("[", "](")
	case strings.HasSuffix(before, "](<"):
		return between("[", "](<")
	case strings.HasSuffix(before, "]: "):
		return between("[", "]: ")
	case hasSuffixFold(strings.TrimRight(before, `"'`), "href="): // HTML
		return upTo(">", "</a")
	case strings.HasPrefix(after, ">`_") && strings.HasSuffix(before, "<"): // reStructuredText
		return between("`", "<")
	case strings.HasSuffix(before, ": ") && strings.Contains(before, ".. _"):
		return between(".. _", ": ")
	case strings.HasSuffix(before, "{@link "): // JSDoc
		return upTo("", "}")
	case strings.HasSuffix(before, "|") && strings.HasPrefix(after, ">"): // Perl's POD
		return between("L<", "|")
	case strings.HasPrefix(after, "}{"): // LaTeX
		return upTo("{", "}")
	case strings.HasPrefix(after, "["), strings.HasPrefix(after, "]["): // AsciiDoc and Org
		return upTo("[", "]")
	case strings.Count(before, "RFC") == 1: // with more, the URL may be of any of them
		return labelInParentheses().FindString(before)
	}
	return ""
}

// citedByURL returns the RFC and section of a URL, or of the target of Sphinx's role.
func citedByURL(url string) (ref.Ref, bool) {
	if startsWithDigit(url) {
		url = "RFC " + url
	}
	matches := cite.Scan(url, cite.Context{})
	if len(matches) != 1 || ref.Number(matches[0].Doc) == 0 {
		return ref.Ref{}, false
	}
	return ref.Ref{Doc: matches[0].Doc, Section: matches[0].Section}, true
}

// disagreement returns what a label cites, if none of it is the target, nor around or inside that.
func disagreement(label string, target ref.Ref) (said ref.Ref, differs bool) {
	if m := longNumber().FindStringSubmatch(label); m != nil { // too long for the grammar, and so a slip
		return ref.Ref{Doc: "RFC" + m[1]}, true
	}
	anySection := cite.Context{HasSection: func(string) bool { return true }}
	var cited []ref.Ref
	for _, m := range cite.Scan(undoMarkup(label).text, anySection) {
		if m.Doc == "" || ref.Number(m.Doc) > 0 {
			cited = append(cited, ref.Ref{Doc: m.Doc, Section: m.Section})
		}
	}
	namesDocument := slices.ContainsFunc(cited, func(r ref.Ref) bool { return r.Doc != "" })
	if namesDocument && !slices.ContainsFunc(cited, func(r ref.Ref) bool { return r.Doc == target.Doc }) {
		return cited[slices.IndexFunc(cited, func(r ref.Ref) bool { return r.Doc != "" })], true
	}
	for _, r := range cited {
		if r.Section == "" || r.Doc != "" && r.Doc != target.Doc {
			continue
		}
		if target.Whole() || areNested(r.Section, target.Section) {
			return ref.Ref{}, false
		}
		said = ref.Ref{Doc: target.Doc, Section: r.Section}
	}
	return said, said.Doc != ""
}

func areNested(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}
