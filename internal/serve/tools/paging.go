package tools

import (
	"fmt"
	"math"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
)

// The sizes of a reply over MCP. Elsewhere a reply is whole unless max_chars is given.
const (
	DefaultMaxChars = 12000
	// MostMaxChars stays under the 50,000 past which Claude Code shows the model only a preview.
	MostMaxChars = 45000
)

// Size is the argument of a tool whose reply can be long.
type Size struct {
	MaxChars int `json:"max_chars" min:"100" help:"reply size"`
}

// room returns how many characters are left after the given texts, each on its own lines.
func (s Size) room(texts ...string) int {
	if s.MaxChars == 0 {
		return math.MaxInt
	}
	return s.MaxChars - chars(texts...)
}

func chars(texts ...string) (n int) {
	for _, text := range texts {
		n += utf8.RuneCountInString(text) + 1
	}
	return n
}

// Paging is the arguments of a tool whose reply is a list.
type Paging struct {
	Offset int `json:"offset" help:"items to skip"`
	Size
	most int // items on a page, for a tool with a limit; 0 for any number
}

// A Page says which part of a list a result holds.
type Page struct {
	Total      int `json:"total"`
	NextOffset int `json:"next_offset,omitempty"` // absent on the last page
}

// footer says what was cut and how to go on; "" if nothing was.
func (p Page) footer() string {
	if p.NextOffset == 0 {
		return ""
	}
	return fmt.Sprintf("%d more of %d; next: offset %d", p.Total-p.NextOffset, p.Total, p.NextOffset)
}

// paginate returns as many of total items as fit below the header, and always
// one. It calls item only for those, and for one more.
func paginate[T Result](p Paging, header string, total int, item func(i int) (T, error)) ([]T, Page, error) {
	items, page := []T{}, Page{Total: total}
	if p.Offset > 0 && p.Offset >= total {
		return nil, page, fault.Hint(fault.New(fault.Usage, "offset %d is past the end of the list, which has %d items", p.Offset, total), "start from offset 0")
	}
	room := p.room(header, Page{Total: total * 10, NextOffset: total}.footer())
	for i := p.Offset; i < total; i++ {
		if len(items) == p.most && p.most > 0 {
			page.NextOffset = i
			break
		}
		next, err := item(i)
		if err != nil {
			return nil, page, err
		}
		if p.MaxChars > 0 {
			room -= chars(next.Text())
			if room < 0 && len(items) > 0 {
				page.NextOffset = i
				break
			}
		}
		items = append(items, next)
	}
	return items, page, nil
}

// paginateSlice is paginate for items that are all at hand.
func paginateSlice[T Result](p Paging, header string, all []T) ([]T, Page, error) {
	return paginate(p, header, len(all), func(i int) (T, error) { return all[i], nil })
}

// listText renders a page of a list.
func listText[T Result](header string, items []T, page Page) string {
	parts := []string{header}
	for _, item := range items {
		parts = append(parts, item.Text())
	}
	return joinLines(append(parts, page.footer())...)
}
