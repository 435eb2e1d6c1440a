package errata

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/rfc/cite"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A filing is what an erratum's section field, which is free text, names in a document.
type filing struct {
	sections []int           // in the order named
	captions []int           // the first block of each figure or table
	pages    []document.Span // they only say where to look
}

const sectionNumber = `(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*`

var (
	pageName    = lazy.Regexp(`(?i)\b(?:pages?|pgs?|pp?)\.? ?(\d+)(?: ?(?:[-/+&]|and|to) ?(\d+)\b)?`)
	captionName = lazy.Regexp(`(?i)\b(fig|tab)(?:ures?|les?|s)?\.? ?((?:[A-Z][.-]?)?\d+(?:[.-]\d+)*)`)
	// otherNumber is a number that counts something else than sections.
	otherNumber  = lazy.Regexp(`(?i)\b(?:(?:par\w*|lines?|steps?|items?|bullets?|points?|rules?|notes?|rfc)\.? ?#?|#)\d+(?:-\d+)?|\(\d+(?:, ?\d+)*\)|\[\w+\]`)
	sectionWord  = lazy.Regexp(`(?i)\b(?:sections?-?|sect?\b\.?|s(\d))|§`)
	appendixName = lazy.Regexp(`(?i)\b(?:appendi(?:x|ces)|annex|appx|apdx|app)[-. ]*([a-z]|[ivx]+|\d+)\b`)
	// numberName is a section's number, or the last part of one (".4" in "3.4.3/.4"), after what joins it to the one before.
	numberName = lazy.Regexp(`(-|\.\.|\bto\b)? ?(\.\d+|\b` + sectionNumber + `)\b`)
	// leadWords are what surrounds a title: "In the Abstract, it says:".
	leadWords = lazy.Regexp(`^(?:in-)?(?:the-)?(?:section-)?(.*?)(?:-sections?)?(?:-it)?(?:-says|-states|-reads)?$`)
)

// readField returns what a section field names.
func readField(d *document.Document, field string) (f filing) {
	if i := numbered(d, strings.TrimRight(field, ". ")); i >= 0 {
		return filing{sections: []int{i}}
	}
	if isGlobal(field) {
		return f
	}
	for _, m := range pageName().FindAllStringSubmatch(field, -1) {
		f.pages = append(f.pages, pageSpans(d, m[1], m[2])...)
	}
	for _, m := range captionName().FindAllStringSubmatch(field, -1) {
		label := map[string]string{"fig": "figure-", "tab": "table-"}[strings.ToLower(m[1])] + m[2]
		if i := slices.IndexFunc(d.Blocks, func(b document.Block) bool { return strings.EqualFold(b.Label, label) }); i >= 0 {
			f.captions = append(f.captions, i)
		}
	}
	rest := field
	for _, pattern := range []*regexp.Regexp{pageName(), captionName(), otherNumber()} {
		rest = pattern.ReplaceAllString(rest, ",")
	}
	f.sections = numberedSections(d, rest)
	if len(f.sections) == 0 {
		f.sections = titledSections(d, field)
	}
	return f
}

func isGlobal(field string) bool {
	return slices.Contains([]string{"global", "all", "general", "multiple", "various", "throughout"}, ref.Slug(field))
}

// numbered returns the index of the section with a number, or -1.
func numbered(d *document.Document, number string) int {
	if !ref.IsSectionNumber(number) {
		return -1
	}
	return d.FindSection(number)
}

// numberedSections returns the sections whose numbers are in the field. A number that does not exist stands for its nearest ancestor.
func numberedSections(d *document.Document, field string) (sections []int) {
	field = sectionWord().ReplaceAllString(field, " $1")
	field = appendixName().ReplaceAllStringFunc(field, func(name string) string {
		number := strings.ToUpper(appendixName().FindStringSubmatch(name)[1])
		if i := d.FindSection("appendix-" + strings.ToLower(number)); i >= 0 {
			sections = append(sections, i)
			return ","
		}
		return " " + number
	})
	previous, previousIndex := "", -1
	for _, m := range numberName().FindAllStringSubmatchIndex(field, -1) {
		isRange, number := m[2] >= 0 && previousIndex >= 0, field[m[4]:m[5]]
		if isWord(number, field[m[5]:]) {
			continue
		}
		isShortened := number[0] == '.' || isRange && !strings.Contains(number, ".") // "3.4.3/.4", "4.2-4"
		if dot := strings.LastIndexByte(previous, '.'); dot > 0 && isShortened {
			number = previous[:dot+1] + strings.TrimPrefix(number, ".")
		}
		i := nearestSection(d, number)
		for between := previousIndex + 1; isRange && between < i; between++ {
			if d.Sections[between].Depth == d.Sections[i].Depth {
				sections = append(sections, between)
			}
		}
		previous, previousIndex = number, i
		if i >= 0 && !slices.Contains(sections, i) {
			sections = append(sections, i)
		}
	}
	return sections
}

// isWord tells the article "A" and the pronoun "I" from appendices, by what follows.
func isWord(number, after string) bool {
	next, _, _ := strings.Cut(strings.TrimPrefix(after, " "), " ")
	isProse := next != "" && ascii.IsLower(next[0])
	followsAppendix := slices.Contains([]string{"and", "says", "states", "to"}, strings.TrimRight(next, ":"))
	return (number == "A" || number == "I") && isProse && !followsAppendix
}

func nearestSection(d *document.Document, number string) int {
	for {
		i, dot := numbered(d, number), strings.LastIndexByte(number, '.')
		if i >= 0 || dot < 0 {
			return i
		}
		number = number[:dot]
	}
}

// citedSections returns the document's own sections that a report mentions.
func citedSections(d *document.Document, report string) (sections []int) {
	for _, m := range cite.Scan(document.Squeeze(report), cite.Context{HasSection: func(key string) bool { return numbered(d, key) >= 0 }}) {
		if i := numbered(d, m.Section); i >= 0 && (m.Doc == "" || m.Doc == d.ID) {
			sections = append(sections, i)
		}
	}
	return sections
}

// roleNames are what reporters call the parts that have no title, or titles that vary.
var roleNames = map[string]document.Role{
	"header": document.RoleFront, "rfc-header": document.RoleFront, "hdr": document.RoleFront, "heading": document.RoleFront,
	"title": document.RoleFront, "front-page": document.RoleFront, "metadata": document.RoleFront, "boilerplate": document.RoleBoilerplate,
	"toc": document.RoleContents, "reference": document.RoleReferences, "addresses": document.RoleAddresses,
}

// titledSections returns the section whose title the field gives, or starts to: it was once cut to twelve characters.
func titledSections(d *document.Document, field string) []int {
	name := leadWords().FindStringSubmatch(ref.Slug(field))[1]
	if name == "" {
		return nil
	}
	role, ok := roleNames[name]
	if !ok {
		role = document.RoleOf(name)
	}
	for _, matches := range []func(document.Section) bool{
		func(s document.Section) bool { return s.Key == name || ref.Slug(s.Title) == name && !ok },
		func(s document.Section) bool { return s.Role == role && role != document.RoleBody },
		func(s document.Section) bool {
			return len(name) > 4 && (strings.HasPrefix(ref.Slug(s.Title), name) || strings.HasPrefix(s.Key, name))
		},
		func(s document.Section) bool { return name == "appendix" && s.Key == "A" },
	} {
		if i := slices.IndexFunc(d.Sections, matches); i >= 0 {
			return []int{i}
		}
	}
	return nil
}

// pageSpans returns the lines of the pages numbered first to last, which may be "".
func pageSpans(d *document.Document, first, last string) (spans []document.Span) {
	from, _ := strconv.Atoi(first)
	to, _ := strconv.Atoi(last)
	top := 1
	for _, furniture := range d.Furniture {
		for _, line := range d.Lines[furniture.First-1 : furniture.Last] {
			_, number, _ := strings.Cut(line, "[Page ")
			number, _, _ = strings.Cut(number, "]")
			if n, err := strconv.Atoi(number); err == nil && n >= from && n <= max(from, to) {
				spans = append(spans, document.Span{First: top, Last: furniture.First - 1})
			}
		}
		top = furniture.Last + 1
	}
	return spans
}
