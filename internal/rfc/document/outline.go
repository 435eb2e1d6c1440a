package document

import (
	"strconv"
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// The keys of the sections that have no heading.
const (
	KeyFront = "front" // the title page
	KeyBody  = "body"  // body text under no heading
)

// maxSlug bounds a key, since some old headings are whole sentences.
const maxSlug = 80

// CompleteSections turns the headings of a text with the given number of lines
// into its sections. Each heading has First, Body, Depth, Number and Title, and
// they are in order. It adds the front section if the first one starts after
// line 1, closes gaps in Depth, and sets Last and a unique Key; a Key that is
// set already is the one wished for. An empty Role comes from RoleOf, or from
// the section above.
func CompleteSections(headings []Section, lines int) []Section {
	if lines == 0 {
		return nil
	}
	sections := make([]Section, 0, len(headings)+1)
	if len(headings) == 0 || headings[0].First > 1 {
		sections = append(sections, Section{Span: Span{First: 1}, Key: KeyFront, Depth: 1, Role: RoleFront, Body: 1})
	}
	sections = append(sections, headings...)
	nest(sections, lines)
	assignKeys(sections)
	return sections
}

// nest sets Depth, Last and the missing roles. A section without a heading has no subsections.
func nest(sections []Section, lines int) {
	type ancestor struct{ index, depth int }
	var open []ancestor
	for i := range sections {
		s := &sections[i]
		for len(open) > 0 {
			top := open[len(open)-1]
			above := &sections[top.index]
			if top.depth < s.Depth && above.Heading() != "" {
				break
			}
			above.Last, open = s.First-1, open[:len(open)-1]
		}
		if s.Role == "" {
			parent := RoleBody
			if len(open) > 0 {
				parent = sections[open[len(open)-1].index].Role
			}
			s.Role = roleUnder(parent, len(open)+1, s.Title)
		}
		open = append(open, ancestor{i, s.Depth})
		s.Depth, s.Last = len(open), lines
	}
}

// assignKeys serves numbered sections first, so that an index's heading "A" never displaces Appendix A.
func assignKeys(sections []Section) {
	uses := make(map[string]int, len(sections))
	for _, numbered := range []bool{true, false} {
		for i := range sections {
			s := &sections[i]
			if (s.Number != "") != numbered {
				continue
			}
			if s.Key == "" {
				s.Key = keyOf(s.Number, s.Title)
			}
			uses[s.Key]++
			if uses[s.Key] > 1 {
				s.Key += "~" + strconv.Itoa(uses[s.Key])
			}
		}
	}
}

func keyOf(number, title string) string {
	if key := strings.ToUpper(number); ref.IsSectionNumber(key) {
		return key
	}
	slug := ref.Slug(number)
	if slug == "" {
		slug = ref.Slug(title)
	}
	if len(slug) > maxSlug {
		slug = slug[:max(strings.LastIndexByte(slug[:maxSlug], '-'), 0)]
	}
	if key := strings.ToUpper(slug); ref.IsSectionNumber(key) {
		return key
	}
	if slug == "" {
		return "untitled"
	}
	return slug
}
