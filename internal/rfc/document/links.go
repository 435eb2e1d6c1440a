package document

// Links returns the citations that say something new: the first from each
// section to each target, and an entry of a bibliography only where the
// document cites that work nowhere else.
func (s *Structure) Links() []Citation {
	inBibliography := func(c Citation) bool { return s.Sections[s.Blocks[c.Block].Section].Role == RoleReferences }
	citedInText := map[string]bool{}
	for _, c := range s.Citations {
		if !inBibliography(c) {
			citedInText[c.Doc] = true
		}
	}
	type link struct {
		from         int
		doc, section string
	}
	var links []Citation
	seen := map[link]bool{}
	for _, c := range s.Citations {
		key := link{s.Blocks[c.Block].Section, c.Doc, c.Section}
		if !seen[key] && (!inBibliography(c) || !citedInText[c.Doc]) {
			links, seen[key] = append(links, c), true
		}
	}
	return links
}
