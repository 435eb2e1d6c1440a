package plaintext

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// contents is what a document's own contents lists say.
type contents struct {
	listed   []bool            // by row: it is part of a list
	numbered map[string]string // the gist of the title of each number
	titles   map[string]bool   // the gist of every title
	entries  []label           // the numbered ones, in order
}

// gist returns the first letters and digits of a title in lower case, enough to know it by.
func gist(title string) string {
	var b [24]byte
	n := 0
	for i := 0; i < len(title) && n < len(b); i++ {
		if ascii.IsAlnum(title[i]) {
			b[n] = title[i] | 0x20
			n++
		}
	}
	return string(b[:n])
}

// tellingLetters is how much of a title tells it from others, where a contents list may have cut it short.
const tellingLetters = 12

// sameTitle reports whether two gists may be of one title, cut short or not.
func sameTitle(a, b string) bool {
	n := min(len(a), len(b), tellingLetters)
	return n > 0 && a[:n] == b[:n]
}

// cutPage splits a contents entry into its title and the leader before its page number.
func cutPage(s string) (title, leader string) {
	end := len(s)
	for end > 0 && len(s)-end < 4 && ascii.IsDigit(s[end-1]) {
		end--
	}
	if end == len(s) {
		for end > 0 && len(s)-end < 4 && (s[end-1] == 'i' || s[end-1] == 'v' || s[end-1] == 'x') {
			end--
		}
	}
	if end == len(s) {
		return s, ""
	}
	title = strings.TrimRight(s[:end], ". ")
	if leader = s[len(title):end]; len(leader) < 2 {
		return s, ""
	}
	return title, leader
}

func (t *text) findContents() *contents {
	c := &contents{listed: make([]bool, len(t.rows)), numbered: map[string]string{}, titles: map[string]bool{}}
	for i := 0; i < len(t.rows); i++ {
		r := &t.rows[i]
		if isContentsHeading(r) {
			for end := t.contentsEnd(i); i+1 < end; {
				i++
				c.add(i, &t.rows[i])
			}
		} else if _, leader := cutPage(r.text); len(leader) >= 4 && strings.Count(leader, ".") >= 4 && r.letters > 0 ||
			ascii.IsDigit(r.text[0]) && strings.Contains(r.text, "........") {
			c.add(i, r)
		}
	}
	return c
}

func isContentsHeading(r *row) bool {
	title := strings.TrimRight(r.text, ":.")
	if r.words > 5 || !hasSuffixFold(title, "contents") {
		return false
	}
	if l, ok := readLabel(title); ok {
		return hasPrefixFold(l.rest, "table of")
	}
	return ascii.IsUpper(title[0]) && document.RoleOf(title) == document.RoleContents
}

func (c *contents) add(i int, r *row) {
	c.listed[i] = true
	title, _ := cutPage(r.text)
	if l, ok := readLabel(title); ok {
		title, c.entries = l.rest, append(c.entries, l)
		if number := strings.TrimSuffix(l.number, ".0"); c.numbered[number] == "" {
			c.numbered[number] = gist(title)
		}
	}
	c.titles[gist(title)] = true
}

// contentsEnd returns the index of the row after the list whose heading is row head.
// The list ends where its first entry comes again, or where prose begins.
func (t *text) contentsEnd(head int) int {
	var (
		end                   = head + 1
		entries, paged, prose int
		seen                  = map[string]bool{}
	)
	for i := head + 1; i < len(t.rows) && i < end+6 && prose < 3; i++ {
		r := &t.rows[i]
		title, leader := cutPage(r.text)
		l, numbered := readLabel(title)
		name := gist(title)
		if numbered {
			name = gist(l.rest)
			name = l.number + name[:min(len(name), tellingLetters)]
		}
		switch {
		case leader != "" && r.letters > 0 || strings.Contains(r.text, "....") || strings.Contains(r.text, ". . ."):
			end, paged, prose = i+1, paged+1, 0
		case isContentsHeading(r), r.opens() && entries > 0 && (seen[name] || r.indent < t.margin && t.rows[head+1].indent >= t.margin && t.startsProse(i+1)):
			return end
		case r.running() && !numbered && !dictionOf(r.text).titleCase():
			prose++
		case paged*2 <= entries && prose == 0 && (!r.opens() || !t.startsProse(i+1)), i == end && !r.opens(), numbered && !r.opens():
			end, prose = i+1, 0
		}
		if entries++; entries <= 8 {
			seen[name] = true
		}
	}
	return end
}

// startsProse reports whether a paragraph of prose starts at row i.
func (t *text) startsProse(i int) bool {
	if i >= len(t.rows) {
		return false
	}
	r := &t.rows[i]
	if _, leader := cutPage(r.text); leader != "" || !r.wordy() || r.gaps > 0 && !r.justified() || startsNumbered(r.text) {
		return false
	}
	d := dictionOf(r.text)
	if d.capital == d.words { // text in capitals only
		d = dictionOf(strings.ToLower(r.text))
		return r.running() && d.english() && i+1 < len(t.rows) && !t.rows[i+1].opens()
	}
	return r.running() && d.lower+d.verbs >= 2 && (t.paragraphEnd(i, 2) > i+1 || endsClause(r.text)) || d.english() && d.lower+d.verbs >= 2 && endsClause(r.text)
}

// lendNumbers makes the numbers of the contents list the keys of a body whose
// headings were printed without them, so that others can cite its sections.
func (c *contents) lendNumbers(headings []heading) {
	const lookahead, convincing = 4, 5
	if slices.ContainsFunc(headings, func(h heading) bool { return h.number != "" && h.series == decimal }) {
		return
	}
	lent, entries := map[int]label{}, c.entries
	for i, h := range headings {
		name := gist(h.title)
		at := slices.IndexFunc(entries[:min(len(entries), lookahead)], func(l label) bool {
			title := strings.TrimRight(l.rest, "0123456789") // a page number that one space sets apart is still there
			return (gist(l.rest) == name || gist(title) == name) && (h.number == "" || h.number == l.number)
		})
		if at < 0 {
			continue
		}
		if l := entries[at]; h.number == "" && (l.series == decimal || l.depth > 1) {
			lent[i] = l
		}
		entries = entries[at+1:]
	}
	if len(lent) < convincing {
		return
	}
	for i, l := range lent {
		if key := strings.ToUpper(l.number); ref.IsSectionNumber(key) {
			headings[i].key, headings[i].level = key, int(l.depth)
		}
	}
}
