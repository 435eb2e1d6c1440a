package reader

import (
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A subjectNode is a subject with those below it.
type subjectNode struct {
	record.Subject
	Documents int
	Below     []*subjectNode
}

func subjectsPage(r *request) (reply, error) {
	tree, err := r.subjectTree()
	return reply{template: "subjects", title: "Subjects", data: tree}, err
}

// subjectTree returns the roots of the subjects, without those that no document has. Callers must not change it.
func (r *request) subjectTree() ([]*subjectNode, error) {
	var paths []string
	for _, lib := range r.catalogs() {
		paths = append(paths, lib.Path())
	}
	return library.Memo(r.view.Main, "subject tree of "+strings.Join(paths, " "), r.growSubjectTree)
}

func (r *request) growSubjectTree() (roots []*subjectNode, err error) {
	var nodes []*subjectNode
	bySlug := map[string]*subjectNode{}
	documents := map[string]map[string]bool{} // by slug
	for _, lib := range r.catalogs() {
		subjects, err := lib.Subjects(r.ctx)
		if err != nil {
			return nil, err
		}
		entries, err := lib.Entries(r.ctx)
		if err != nil {
			return nil, err
		}
		for _, s := range subjects {
			if bySlug[s.Slug] == nil {
				bySlug[s.Slug] = &subjectNode{Subject: s}
				documents[s.Slug] = map[string]bool{}
				nodes = append(nodes, bySlug[s.Slug])
			}
			ids, err := lib.UnderSubject(r.ctx, s.Slug)
			if err != nil {
				return nil, err
			}
			for _, id := range ids {
				documents[s.Slug][entries[id-1].Doc] = true
			}
		}
	}
	for _, node := range nodes {
		node.Documents = len(documents[node.Slug])
		switch parent := bySlug[node.Parent]; {
		case node.Documents == 0:
		case parent == nil:
			roots = append(roots, node)
		default:
			parent.Below = append(parent.Below, node)
		}
	}
	return roots, nil
}

// pathTo returns the nodes from a root down to the subject with this slug or name; nil if there is none.
func pathTo(nodes []*subjectNode, name string) []*subjectNode {
	for _, node := range nodes {
		if slug := ref.Slug(name); slug == ref.Slug(node.Slug) || slug == ref.Slug(node.Name) {
			return []*subjectNode{node}
		}
		if below := pathTo(node.Below, name); below != nil {
			return append([]*subjectNode{node}, below...)
		}
	}
	return nil
}
