package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/rfc/ref"
)

// Text implements Result.
func (r *SearchResult) Text() string {
	var parts []string
	if r.Entry != nil { // the notes are about the hits
		parts = append(parts, r.Entry.Text())
	}
	parts = append(parts, noteLines(r.Notes))
	seen := map[string]bool{}
	for i, hit := range r.Hits {
		parts = append(parts, fmt.Sprintf("%d. %s", i+1, hit.text(!seen[hit.Doc])))
		seen[hit.Doc] = true
	}
	if len(r.Hits) == 0 {
		parts = append(parts, fmt.Sprintf("Nothing matches %q. Try other or fewer words, or fewer filters.", clip(r.Query, 200)))
	}
	return joinLines(parts...)
}

// text renders a hit, and introduces its document if that is new to the reader.
func (h Hit) text(introduce bool) string {
	var head, document, obsolete string
	if introduce {
		document = titled(h.Doc, clip(h.Title, 100), h.Status, h.Date)
	}
	if h.ObsoletedBy != nil {
		obsolete = "OBSOLETE: " + obsoletedBy(h.ObsoletedBy, h.Current)
	}
	if h.Ref.Whole() {
		head = cmp.Or(document, h.Doc)
		document = ""
	} else {
		head = fmt.Sprintf("%s (lines %d-%d)", joinSome(" ", h.Ref.String(), clip(h.SectionTitle, 80)), h.Lines[0], h.Lines[1])
		document = strings.TrimPrefix(document, h.Doc+" ")
	}
	parts := []string{head, joinSome(" ", document, obsolete), gistText(h.Currency), paragraphText(h.Paragraph, h.Snippet, h.Notes)}
	for _, p := range h.Nearby {
		parts = append(parts, paragraphText(p.Ref, p.Text, p.Notes))
	}
	return strings.ReplaceAll(joinLines(parts...), "\n", "\n   ")
}

// paragraphText puts a whole paragraph below its ref, which is zero for a short snippet.
func paragraphText(paragraph ref.Ref, text string, notes []string) string {
	if paragraph.Doc == "" {
		return text
	}
	return joinLines("["+paragraph.String()+"]", text, noteLines(notes))
}

// fit drops what matters least until the reply fits, and says so: the last
// hits, then the paragraphs near the first, then the end of that one.
func (r *SearchResult) fit(size Size) {
	fits := func() bool { return size.room(r.Text()) >= 0 }
	notes := slices.Clip(r.Notes)
	found := len(r.Hits)
	for len(r.Hits) > 1 && !fits() {
		r.Hits = r.Hits[:len(r.Hits)-1]
		r.Notes = append(notes, fmt.Sprintf("cut to %d of %d hits; raise max_chars for the rest", len(r.Hits), found))
	}
	if found == 0 || fits() {
		return
	}
	if found == 1 {
		r.Notes = append(notes, "cut; raise max_chars for the rest")
	}
	first := &r.Hits[0]
	first.Nearby = nil
	if !fits() {
		first.shorten(-size.room(r.Text()))
	}
}

// shorten takes at least excess characters from the snippet, but leaves enough to tell what it is about.
func (h *Hit) shorten(excess int) {
	const least = 80
	whole := h.Snippet
	h.Snippet = clip(whole, max(utf8.RuneCountInString(whole)-excess, least))
	if h.Snippet == whole {
		return
	}
	kept := utf8.RuneCountInString(strings.TrimSuffix(h.Snippet, " …"))
	h.Matches = slices.DeleteFunc(h.Matches, func(m [2]int) bool { return m[1] > kept })
}
