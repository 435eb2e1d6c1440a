package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

func browseTool() *Tool {
	t := define(Tool{
		Name:        "browse",
		Summary:     "list subjects and documents, newest first",
		Description: "List RFCs, newest first, and the subject tree. Filters as in search.",
		Examples: []string{
			"the top subjects and the newest RFCs", "rfc-serve browse --limit 20",
			"a subject", "rfc-serve browse dns",
			"a listing", `rfc-serve browse --status bcp --years 2020- --title security`,
		},
	}, browse)
	subject := slices.IndexFunc(t.Args, func(a Arg) bool { return a.Name == "subject" })
	t.Args[subject].Operand = true
	return t
}

// BrowseInput is the arguments of browse.
type BrowseInput struct {
	library.Filter
	Title string `json:"title" help:"words in it"`
	Order string `json:"order" enum:"newest,oldest" default:"newest"`
	Limit int    `json:"limit" min:"1"`
	Paging
}

// BrowseResult is a page of a listing, and the subjects that narrow it.
type BrowseResult struct {
	Path      []Subject `json:"path"`     // from a root down to the subject asked for
	Subjects  []Subject `json:"subjects"` // just below it, or the roots; on the first page
	Documents []Listed  `json:"documents"`
	Notes     []string  `json:"notes"`
	Page
}

// A Subject is a node of the subject tree.
type Subject struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Documents   int    `json:"documents"` // with it or a subject below it
}

func browse(ctx context.Context, v *shelf.View, in BrowseInput) (*BrowseResult, error) {
	selected, err := v.Main.Select(ctx, in.Filter)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(in.Title)
	var entries []library.Entry
	for _, e := range selected {
		lacksWord := slices.ContainsFunc(words, func(word string) bool { return !startsWord(e.Title, word) })
		isUnaskedDraft := e.Status == record.DraftStatus && in.Status == ""
		if !lacksWord && !isUnaskedDraft {
			entries = append(entries, e)
		}
	}
	month := func(e library.Entry) string { return e.Date[:min(len(e.Date), len("2006-01"))] }
	slices.SortFunc(entries, func(a, b library.Entry) int {
		return cmp.Or(strings.Compare(month(b), month(a)), ref.CompareDocs(b.Doc, a.Doc))
	})
	if in.Order == "oldest" {
		slices.Reverse(entries)
	}
	r := &BrowseResult{Path: []Subject{}, Subjects: []Subject{}, Notes: []string{}, Page: Page{Total: len(entries)}}
	if err := r.addSubjects(ctx, v.Main, in); err != nil {
		return nil, err
	}
	in.most = in.Limit
	r.Documents, r.Page, err = paginate(in.Paging, r.header(), len(entries), func(i int) (Listed, error) { return listed(entries[i]), nil })
	return r, err
}

// startsWord reports whether a word of title starts as typed: "ip" is in "IPv6", but not in "Description".
func startsWord(title, typed string) bool {
	if slug := ref.Slug(typed); slug != "" {
		return strings.Contains("-"+ref.Slug(title), "-"+slug)
	}
	return strings.Contains(title, typed)
}

func (r *BrowseResult) addSubjects(ctx context.Context, lib *library.Library, in BrowseInput) error {
	tree, err := lib.Subjects(ctx)
	if err != nil || strings.Contains(in.Subject, ",") || in.Offset > 0 {
		return err
	}
	if len(tree) == 0 && in.Filter == (library.Filter{}) && in.Title == "" {
		r.Notes = append(r.Notes, "this library has no subjects, since its source had none")
	}
	describe := func(name string) (Subject, string, error) {
		s, err := lib.FindSubject(ctx, name)
		if err != nil {
			return Subject{}, "", err
		}
		ids, err := lib.UnderSubject(ctx, s.Slug)
		return Subject{s.Slug, s.Name, s.Description, len(ids)}, s.Parent, err
	}
	for name := strings.TrimSpace(in.Subject); name != "" && len(r.Path) <= len(tree); {
		var s Subject
		s, name, err = describe(name)
		if err != nil {
			return err
		}
		r.Path = slices.Insert(r.Path, 0, s)
	}
	parent := ""
	if len(r.Path) > 0 {
		parent = r.Path[len(r.Path)-1].Slug
	}
	for _, node := range tree {
		if node.Parent == parent {
			s, _, err := describe(node.Slug)
			if err != nil {
				return err
			}
			r.Subjects = append(r.Subjects, s)
		}
	}
	return nil
}

func (r *BrowseResult) header() string {
	var path, below []string
	about := ""
	for _, s := range r.Path {
		path = append(path, s.Name)
		about = s.Description
	}
	for _, s := range r.Subjects {
		below = append(below, fmt.Sprintf("%s (%d)", s.Slug, s.Documents))
	}
	return joinLines(joinSome(": ", strings.Join(path, " > "), about), field("subjects", below...), noteLines(r.Notes), progress.Plural(r.Total, "document"))
}

// Text implements Result.
func (r *BrowseResult) Text() string { return listText(r.header(), r.Documents, r.Page) }
