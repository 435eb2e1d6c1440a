package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Taxonomy is the subject tree, by slug. It has no cycle, and every parent is in it.
type Taxonomy []record.Subject

// ParseTaxonomy reads taxonomy.yaml.
func ParseTaxonomy(data []byte) (Taxonomy, error) {
	data, err := decode(data)
	if err != nil {
		return nil, err
	}
	var file struct {
		Tags []struct{ ID, Slug, Parent, Kind, Desc string }
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	var t Taxonomy
	for _, tag := range file.Tags {
		s := record.Subject{
			Slug:        cmp.Or(squeeze(tag.Slug), ref.Slug(tag.ID)),
			Name:        squeeze(tag.ID),
			Parent:      squeeze(tag.Parent),
			Kind:        squeeze(tag.Kind),
			Description: squeeze(tag.Desc),
		}
		if s.Slug != "" {
			t = append(t, s)
		}
	}
	if len(t) == 0 {
		return nil, errors.New("it lists no subject")
	}
	slices.SortStableFunc(t, func(a, b record.Subject) int { return cmp.Compare(a.Slug, b.Slug) })
	t = slices.CompactFunc(t, func(a, b record.Subject) bool { return a.Slug == b.Slug })
	t.linkParents()
	return t, nil
}

func (t Taxonomy) slugsByName() map[string]string {
	slugs := make(map[string]string, len(t))
	for _, s := range t {
		slugs[s.Name] = s.Slug
	}
	return slugs
}

// linkParents turns each parent's name into its slug, unless that would close a cycle.
func (t Taxonomy) linkParents() {
	slugs, parents := t.slugsByName(), map[string]string{}
	for i := range t {
		s := &t[i]
		s.Parent = slugs[s.Parent]
		for above := s.Parent; above != ""; above = parents[above] {
			if above == s.Slug {
				s.Parent = ""
				break
			}
		}
		parents[s.Slug] = s.Parent
	}
}

// Tags are the names of each RFC's subjects.
type Tags map[string][]string

// ParseTags reads rfc-tags.json.
func ParseTags(data []byte) (Tags, error) {
	var file map[string]tagged
	if err := decodeJSON(data, &file); err != nil {
		return nil, err
	}
	tags := Tags{}
	for id, entry := range file {
		if doc, _ := ref.ParseDoc(id); isRFC(doc) {
			tags[doc] = append(tags[doc], entry.Tags...)
		}
	}
	if len(tags) == 0 {
		return nil, errors.New("it lists no RFC")
	}
	return tags, nil
}

// tagged is a value of rfc-tags.json, whose schema moves: what is not an object has no tags.
type tagged struct{ Tags []string }

func (t *tagged) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, (*struct{ Tags []string })(t))
}

// Slugs returns each RFC's subjects in order, less any that the taxonomy lacks.
func (t Taxonomy) Slugs(tags Tags) map[string][]string {
	slugs, byDoc := t.slugsByName(), make(map[string][]string, len(tags))
	for doc, names := range tags {
		var found []string
		for _, name := range names {
			if slug, ok := slugs[squeeze(name)]; ok {
				found = append(found, slug)
			}
		}
		slices.Sort(found)
		byDoc[doc] = slices.Compact(found)
	}
	return byDoc
}
