package document

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// Neighbours lists, for a message, the sections nearest to a key that does not exist.
func (s *Structure) Neighbours(key string) string {
	var names []string
	for _, section := range s.Nearest(ref.Ref{Section: key}) {
		names = append(names, strings.TrimSpace(fmt.Sprintf("§%s %s", section.Key, section.Title)))
	}
	return strings.Join(names, "; ")
}

// Nearest returns a few sections to offer in place of a section or anchor that does not exist.
func (s *Structure) Nearest(r ref.Ref) []Section {
	const most = 8
	key := cmp.Or(r.Section, keyOfAnchor(r.Anchor))
	near := s.titledLike(key)
	if ref.IsSectionNumber(key) {
		near = s.numberedLike(key)
		next := slices.IndexFunc(near, func(c Section) bool { return compareNumbers(c.Number, key) > 0 })
		if next < 0 {
			next = len(near)
		}
		near = near[max(min(next-most/2, len(near)-most), 0):]
	}
	if len(near) == 0 {
		near = slices.DeleteFunc(slices.Clone(s.Sections), func(c Section) bool { return c.Depth > 1 || !isBody(c) })
	}
	if len(near) == 0 {
		near = s.Sections
	}
	return near[:min(len(near), most)]
}

// compareNumbers orders section numbers part by part: "9.2", "9.10", "10", "A".
func compareNumbers(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(x, y string) int {
		m, errX := strconv.Atoi(x)
		n, errY := strconv.Atoi(y)
		if errX != nil || errY != nil {
			return strings.Compare(x, y)
		}
		return cmp.Compare(m, n)
	})
}

// numberedLike returns the closest ancestor of key that exists, with its children; else the top level.
func (s *Structure) numberedLike(key string) (near []Section) {
	for dot := strings.LastIndexAny(key, ".~"); dot > 0; dot = strings.LastIndexByte(key, '.') {
		key = key[:dot]
		if i := s.FindSection(key); i >= 0 {
			parent := s.Sections[i]
			return slices.DeleteFunc(slices.Clone(s.Sections[i:]), func(c Section) bool {
				return c.First > parent.Last || c.Depth > parent.Depth+1
			})
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Sections), func(c Section) bool { return c.Depth > 1 || c.Number == "" })
}

// titledLike returns the sections whose title shares the start of a word with the slug, those that share most first.
func (s *Structure) titledLike(slug string) (near []Section) {
	shared := map[string]int{}
	for _, section := range s.Sections {
		title := "-" + ref.Slug(section.Title)
		for word := range strings.SplitSeq(slug, "-") {
			if len(word) > 2 && strings.Contains(title, "-"+word[:min(len(word), 5)]) {
				shared[section.Key]++
			}
		}
		if strings.HasPrefix("-"+slug+"-", title+"-") { // the slug has the whole title, and goes on
			shared[section.Key]++
		}
		if shared[section.Key] > 0 {
			near = append(near, section)
		}
	}
	slices.SortStableFunc(near, func(a, b Section) int { return shared[b.Key] - shared[a.Key] })
	return near
}
