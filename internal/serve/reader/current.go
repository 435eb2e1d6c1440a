package reader

import (
	"html/template"
	"slices"

	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/changes"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
	"rfcpipe/internal/serve/tools"
)

type currentData struct {
	*tools.CurrentResult
	Obsolete   bool    // the document is, or is a draft
	Compared   ref.Ref // the successor in Comparison
	Comparison template.HTML
	Levels     []tools.Change // of requirements
}

// currentPage gives the evidence of what became of a section, and its diff with a successor.
func currentPage(r *request) (reply, error) {
	found, err := call[*tools.CurrentResult](r, "current", r.arguments("ref"))
	if err != nil {
		return reply{}, err
	}
	data := currentData{CurrentResult: found, Obsolete: ref.IsDraft(found.Ref.Doc)}
	if rec, err := r.view.Record(r.ctx, found.Ref.Doc); err == nil && len(rec.ObsoletedBy) > 0 {
		data.Obsolete = true
	}
	if err := data.Compared.UnmarshalText([]byte(r.query.Get("to"))); err != nil {
		return reply{}, err
	}
	if data.Compared.Doc == "" && found.Verdict == succession.Moved && len(found.Successors) > 0 && !found.Ref.Whole() {
		data.Compared = found.Successors[0].Ref
	}
	if data.Compared.Doc != "" && !found.Ref.Whole() {
		err = data.compare(r)
	}
	return reply{template: "current", title: "What became of " + render.Label(found.Ref), data: data}, err
}

// compare sets the own texts of the two sections side by side.
func (data *currentData) compare(r *request) error {
	old, err := r.view.Passage(r.ctx, data.Ref)
	if err != nil {
		return err
	}
	new, err := r.view.Passage(r.ctx, data.Compared)
	if err != nil {
		return err
	}
	data.Compared = new.Document.SectionRef(new.Section)
	data.Comparison = render.Comparison(old.Document, old.Document.Own(old.Section), new.Document, new.Document.Own(new.Section))
	found, err := call[*tools.DiffResult](r, "diff", map[string]any{"ref": data.Ref, "to": data.Compared})
	if err == nil {
		data.Levels, _ = splitLevels(found.Changes)
	}
	return err
}

// splitLevels parts the changes of a requirement's level, which come first, from the rest.
func splitLevels(all []tools.Change) (levels, rest []tools.Change) {
	i := slices.IndexFunc(all, func(c tools.Change) bool { return c.Kind != changes.Level })
	if i < 0 {
		return all, nil
	}
	return all[:i], all[i:]
}

type changesData struct {
	*masthead
	To               []ref.Ref
	Levels, Sections []tools.Change
}

// changesPage lists how the documents that stand for an obsolete one differ from it.
func changesPage(r *request) (reply, error) {
	m, err := r.about("changes")
	if err != nil {
		return reply{}, err
	}
	found, err := call[*tools.DiffResult](r, "diff", map[string]any{"ref": m.Record.Doc})
	if err != nil {
		return reply{}, err
	}
	data := changesData{masthead: m, To: found.To}
	data.Levels, data.Sections = splitLevels(found.Changes)
	return reply{template: "changes", title: "Changes since " + m.title(), data: data}, nil
}
