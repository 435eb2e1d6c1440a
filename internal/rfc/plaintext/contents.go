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

// isNumbered reports whether the lists have enough numbers to judge headings by.
func (c *contents) isNumbered() bool {
	const fewest = 3
	return len(c.numbered) >= fewest
}

// covers reports whether any row from first up to end is part of a list.
func (c *contents) covers(first, end int) bool { return slices.Contains(c.listed[first:end], true) }

// gist returns the first letters and digits of a title in lower case, enough to know it by.
func gist(title string) string {
	var b [24]byte
	n := 0
	for i := 0; i < len(title) && n < len(b); i++ {
		if ascii.IsAlnum(title[i]) {
			b[n] = title[i] | caseBit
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
	const shortestLeader = 2 // one space or dot may be part of the title
	page := pageNumberLength(s, ascii.IsDigit)
	if page == 0 {
		page = pageNumberLength(s, func(c byte) bool { return c == 'i' || c == 'v' || c == 'x' })
	}
	if page == 0 {
		return s, ""
	}
	end := len(s) - page
	title = strings.TrimRight(s[:end], ". ")
	leader = s[len(title):end]
	if len(leader) < shortestLeader {
		return s, ""
	}
	return title, leader
}

// pageNumberLength returns how many of the last bytes of s are digits of a page number.
func pageNumberLength(s string, isDigit func(byte) bool) int {
	n := 0
	for n < min(len(s), maxPageDigits) && isDigit(s[len(s)-1-n]) {
		n++
	}
	return n
}

// findContents reads the lists under a contents heading, and any entry with a dotted leader elsewhere.
func (t *text) findContents() *contents {
	c := &contents{listed: make([]bool, len(t.rows)), numbered: map[string]string{}, titles: map[string]bool{}}
	for i := 0; i < len(t.rows); i++ {
		r := &t.rows[i]
		if isContentsHeading(r) {
			end := t.contentsEnd(i)
			for entry := i + 1; entry < end; entry++ {
				c.add(entry, &t.rows[entry])
			}
			i = end - 1
		} else if isDottedEntry(r) {
			c.add(i, r)
		}
	}
	return c
}

// isDottedEntry reports whether a row has dots that lead to a page number, or from a section's number.
func isDottedEntry(r *row) bool {
	const fewestDots = 4
	_, leader := cutPage(r.text)
	if len(leader) >= fewestDots && strings.Count(leader, ".") >= fewestDots && r.letters > 0 {
		return true
	}
	return ascii.IsDigit(r.text[0]) && strings.Contains(r.text, "........")
}

func isContentsHeading(r *row) bool {
	const mostWords = 5
	title := strings.TrimRight(r.text, ":.")
	if r.words > mostWords || !hasSuffixFold(title, "contents") {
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
		title = l.rest
		c.entries = append(c.entries, l)
		if number := strings.TrimSuffix(l.number, ".0"); c.numbered[number] == "" {
			c.numbered[number] = gist(title)
		}
	}
	c.titles[gist(title)] = true
}

// contentsEnd returns the index of the row after the list whose heading is row head.
// The list ends where its first entry comes again, or where prose begins.
func (t *text) contentsEnd(head int) int {
	const (
		lookahead  = 6 // rows past the last entry, in which another may come
		proseRows  = 3 // rows of prose that end the list
		remembered = 8 // the first entries, one of which will be the body's first heading
	)
	var (
		end                   = head + 1
		entries, paged, prose int
		seen                  = map[string]bool{}
	)
	for i := head + 1; i < min(len(t.rows), end+lookahead) && prose < proseRows; i++ {
		r := &t.rows[i]
		title, leader := cutPage(r.text)
		l, numbered := readLabel(title)
		name := gist(title)
		if numbered {
			name = gist(l.rest)
			name = l.number + name[:min(len(name), tellingLetters)]
		}
		hasLeader := leader != "" && r.letters > 0 || containsAny(r.text, "....", ". . .")
		mayStartBody := r.opens() && entries > 0
		isLeftOfList := r.indent < t.margin && t.rows[head+1].indent >= t.margin
		isUnpagedList := paged*2 <= entries && prose == 0 // so an entry needs no page number
		switch {
		case hasLeader:
			end = i + 1
			paged++
			prose = 0
		case isContentsHeading(r),
			mayStartBody && seen[name],
			mayStartBody && isLeftOfList && t.startsProse(i+1):
			return end
		case r.running() && !numbered && !dictionOf(r.text).titleCase():
			prose++
		case !r.opens() && (isUnpagedList || i == end || numbered),
			isUnpagedList && !t.startsProse(i+1):
			end = i + 1
			prose = 0
		}
		entries++
		if entries <= remembered {
			seen[name] = true
		}
	}
	return end
}

// startsProse reports whether a paragraph of prose starts at row i.
func (t *text) startsProse(i int) bool {
	const fewestLowerCase = 2 // words that a title would have capitalised
	if i >= len(t.rows) {
		return false
	}
	r := &t.rows[i]
	_, leader := cutPage(r.text)
	if leader != "" || !r.wordy() || r.gapped() || startsNumbered(r.text) {
		return false
	}
	wraps := !t.endsParagraph(i + 1)
	d := dictionOf(r.text)
	if d.capital == d.words { // text in capitals only
		return r.running() && wraps && dictionOf(strings.ToLower(r.text)).english()
	}
	if d.lower+d.verbs < fewestLowerCase {
		return false
	}
	if endsClause(r.text) {
		return r.running() || d.english()
	}
	return r.running() && wraps
}

// lendNumbers makes the numbers of the contents list the keys of a body whose
// headings were printed without them, so that others can cite its sections.
func (c *contents) lendNumbers(headings []heading) {
	const (
		lookahead  = 4 // entries, so that a few may have no heading
		convincing = 5 // headings that match an entry
	)
	if slices.ContainsFunc(headings, func(h heading) bool { return h.number != "" && h.series == decimal }) {
		return
	}
	lent := map[int]label{}
	entries := c.entries
	for i, h := range headings {
		name := gist(h.title)
		at := slices.IndexFunc(entries[:min(len(entries), lookahead)], func(l label) bool {
			title := strings.TrimRight(l.rest, "0123456789") // a page number that one space sets apart is still there
			hasTitle := gist(l.rest) == name || gist(title) == name
			return hasTitle && (h.number == "" || h.number == l.number)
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
			headings[i].key = key
			headings[i].level = int(l.depth)
		}
	}
}
