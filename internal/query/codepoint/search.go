package codepoint

import (
	"context"
	"maps"
	"slices"

	"rfcpipe/internal/library"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/rfc/registry"
)

// A search holds what one question has read of the library.
type search struct {
	ctx context.Context
	lib *library.Library
	// isStrict passes over registries that cannot give a certain answer, before they are read.
	isStrict  bool
	byTerm    map[string][]registries.ID
	described map[registries.ID]*described
	loaded    map[registries.ID]*registry.Registry
}

func newSearch(ctx context.Context, lib *library.Library) *search {
	return &search{
		ctx:       ctx,
		lib:       lib,
		byTerm:    map[string][]registries.ID{},
		described: map[registries.ID]*described{},
		loaded:    map[registries.ID]*registry.Registry{},
	}
}

func (s *search) find(kind registries.Kind, key string) ([]*described, error) {
	ids, err := registries.Find(s.ctx, s.lib, kind, key)
	if err != nil {
		return nil, err
	}
	return s.describe(ids)
}

func (s *search) describe(ids []registries.ID) ([]*described, error) {
	unread := slices.DeleteFunc(slices.Clone(ids), func(id registries.ID) bool { return s.described[id] != nil })
	summaries, err := registries.Summaries(s.ctx, s.lib, unread)
	if err != nil {
		return nil, err
	}
	for _, summary := range summaries {
		s.described[summary.Row] = describe(summary)
	}
	var all []*described
	for _, id := range ids {
		if d := s.described[id]; d != nil {
			all = append(all, d)
		}
	}
	return all, nil
}

func (s *search) load(d *described) (*registry.Registry, error) {
	if r := s.loaded[d.Row]; r != nil {
		return r, nil
	}
	r, err := registries.Load(s.ctx, s.lib, d.Row)
	s.loaded[d.Row] = r
	return r, err
}

// withWord returns the registries whose titles have one of a word's terms.
func (s *search) withWord(word registry.Word) ([]registries.ID, error) {
	var ids []registries.ID
	for _, term := range word {
		if _, known := s.byTerm[term]; !known {
			found, err := registries.Find(s.ctx, s.lib, registries.ByWord, term)
			if err != nil {
				return nil, err
			}
			s.byTerm[term] = found
		}
		ids = append(ids, s.byTerm[term]...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// withMostWords returns the registries whose titles have the most of the words. Generic words count only if there are no others.
func (s *search) withMostWords(words []registry.Word) ([]*described, error) {
	specific := specificWords(words)
	if len(specific) > 0 || s.isStrict {
		words = specific
	}
	counts := map[registries.ID]int{}
	most := 0
	for _, word := range words {
		ids, err := s.withWord(word)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			counts[id]++
			most = max(most, counts[id])
		}
	}
	maps.DeleteFunc(counts, func(_ registries.ID, count int) bool { return count < most })
	return s.describe(slices.Sorted(maps.Keys(counts)))
}

func specificWords(words []registry.Word) []registry.Word {
	return slices.DeleteFunc(slices.Clone(words), registry.Word.IsGeneric)
}

// withName returns the registries that have an entry of a name. A strict search also wants each specific word in their titles.
func (s *search) withName(r *reading) ([]*described, error) {
	needsTitle := s.isStrict && !isIdentifier(r.typed)
	specific := specificWords(r.context)
	if needsTitle && len(specific) == 0 {
		return nil, nil
	}
	ids, err := registries.Find(s.ctx, s.lib, registries.ByName, r.key)
	if err != nil {
		return nil, err
	}
	for _, word := range specific {
		if !needsTitle || len(ids) == 0 {
			break
		}
		titled, err := s.withWord(word)
		if err != nil {
			return nil, err
		}
		ids = slices.DeleteFunc(ids, func(id registries.ID) bool { return !slices.Contains(titled, id) })
	}
	return s.describe(ids)
}
