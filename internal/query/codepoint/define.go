package codepoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
	"rfcpipe/internal/rfc/succession"
)

// A Definition says where an entry is defined.
type Definition struct {
	// Refs are today's first. One is a whole document if no section of it stands out.
	Refs []ref.Ref
	// Notes say where Refs differ from what IANA cites, and why.
	Notes []string
}

// A Definer finds definitions in the texts that a view has. It fetches none.
type Definer struct {
	view  *shelf.View
	texts *lru.Cache[string, *registry.Text]
	// earlier has, for an RFC that the library lacks, the one in which an entry of it was last found.
	earlier  map[string]string
	searches int
}

// mostSearches keeps a listing quick, in which many entries may cite what the library lacks.
const mostSearches = 8

// NewDefiner returns a Definer for one call.
func NewDefiner(v *shelf.View) *Definer {
	// Neighbours in a listing tend to cite the same few documents.
	const keptTexts = 8
	texts, _ := lru.New[string, *registry.Text](keptTexts) // fails only for a size below 1
	return &Definer{view: v, texts: texts, earlier: map[string]string{}}
}

// A lead is a place that may define an entry.
type lead struct {
	ref      ref.Ref
	score    float64
	obsolete bool
	assigns  bool
	isFound  bool // in the text, and not just taken on IANA's word
}

// The scores of leads that no text was searched for, on the scale of registry.Definition.
const (
	statedByIANA = 50.0
	// wholeDocument is for one that IANA cites, whose text is not at hand or has other words for the entry.
	// It yields to a section with more than a few mentions.
	wholeDocument   = 3.0
	clearDefinition = 10.0
	// listedOnly divides the scores of definitions from those of IANA Considerations.
	listedOnly = -50.0
	nothing    = -1000.0
	// perReference favours IANA's first reference: later ones mostly amend it.
	perReference = -2.0
)

// Define finds the sections that define an entry.
func (d *Definer) Define(ctx context.Context, m Match) (Definition, error) {
	t := trail{Definer: d, ctx: ctx, Match: m}
	for i, reference := range m.Entry.References {
		before := len(t.leads)
		if err := t.follow(reference); err != nil {
			return Definition{}, err
		}
		for j := before; j < len(t.leads); j++ {
			t.leads[j].score += perReference * float64(i)
		}
	}
	if len(m.Entry.References) == 0 && !m.Entry.Status.Vacant() {
		if err := t.followRegistry(); err != nil {
			return Definition{}, err
		}
	}
	isDefined := slices.ContainsFunc(t.leads, func(l lead) bool { return l.isFound && l.score > 0 && !l.obsolete })
	citesNothing := len(m.Entry.References) == 0 && len(t.leads) == 0
	if (len(t.absent) > 0 || citesNothing) && !isDefined && !m.Entry.Status.Vacant() {
		if err := t.findEarlier(); err != nil {
			return Definition{}, err
		}
	}
	return t.definition(), nil
}

// A trail is the search for one entry's definition.
type trail struct {
	*Definer
	Match
	ctx        context.Context
	leads      []lead
	absent     []string // RFCs that IANA cites and the library lacks
	others     []string // what it cites that is no RFC
	notes      []string
	isSearched bool // a lead comes from a search of the library
}

func (t *trail) follow(reference registry.Reference) (err error) {
	doc := reference.Doc
	if ref.IsDraft(doc) {
		doc, err = t.view.Main.Published(t.ctx, doc)
		if err != nil {
			return err
		}
	}
	if doc == "" {
		t.others = append(t.others, cmp.Or(reference.Doc, reference.URL))
		return nil
	}
	entry, err := t.view.Main.Entry(t.ctx, doc)
	if fault.KindOf(err) == fault.NotFound {
		t.absent = lists.AppendNew(t.absent, doc)
		return nil
	} else if err != nil {
		return err
	}
	found, err := t.leadIn(doc, reference.Section)
	if err != nil {
		return err
	}
	found.obsolete = entry.Obsolete
	t.leads = append(t.leads, found)
	if entry.Obsolete {
		return t.followToToday(found)
	}
	return nil
}

// followRegistry is for an entry that cites nothing, as those often do that came with
// their registry. It keeps a document of the registry's only if that has the entry.
func (t *trail) followRegistry() error {
	for _, reference := range t.Registry.References {
		attempt := trail{Definer: t.Definer, Match: t.Match, ctx: t.ctx}
		if err := attempt.follow(registry.Reference{Doc: reference.Doc}); err != nil {
			return err
		}
		if slices.ContainsFunc(attempt.leads, func(l lead) bool { return l.assigns }) {
			t.leads = attempt.leads
			t.notes = append(attempt.notes, fmt.Sprintf("IANA cites %s for the registry, and nothing for this entry", reference.Doc))
			return nil
		}
	}
	return nil
}

// text returns nil for a document whose text is not at hand.
func (t *trail) text(doc string) (*registry.Text, error) {
	if text, ok := t.texts.Get(doc); ok {
		return text, nil
	}
	d, err := t.view.Holder(t.ctx, doc).Document(t.ctx, doc)
	if errors.Is(err, library.ErrNoText) || fault.KindOf(err) == fault.NotFound {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entry, err := t.view.Holder(t.ctx, doc).Entry(t.ctx, doc)
	if err != nil {
		return nil, err
	}
	text := registry.NewText(d)
	text.IsForIANA = strings.Contains(entry.Title, "IANA Registr") // those on "IANA Considerations" often define things too
	t.texts.Add(doc, text)
	return text, nil
}

// leadIn returns the best place in one document. stated is the section that IANA names, and hints are those that succeed an obsolete definition.
func (t *trail) leadIn(doc, stated string, hints ...ref.Ref) (lead, error) {
	text, err := t.text(doc)
	if err != nil || text == nil {
		return lead{ref: ref.Ref{Doc: doc, Section: stated}, score: wholeDocument}, err
	}
	var hinted []int
	for _, hint := range hints {
		if hint.Doc == doc && hint.Section != "" {
			hinted = append(hinted, text.FindSection(hint.Section))
		}
	}
	found := text.Define(t.Registry.Header, t.Entry, hinted...)
	if section := text.FindSection(stated); stated != "" && section >= 0 && !registry.IsIANASection(&text.Structure, section) {
		isNarrower := found.Section >= 0 && text.Sections[section].Contains(text.Sections[found.Section].First)
		if isNarrower {
			section = found.Section
		}
		return lead{ref: text.SectionRef(section), score: statedByIANA, assigns: true, isFound: true}, nil
	}
	if found.Section < 0 {
		return lead{ref: ref.Ref{Doc: doc}, score: wholeDocument}, nil
	}
	return lead{ref: text.SectionRef(found.Section), score: found.Score, assigns: found.Assigns && text.IsAbout(t.Registry.Header), isFound: true}, nil
}

// followToToday looks for the definition in the documents that replaced an obsolete one.
func (t *trail) followToToday(old lead) error {
	current, err := t.view.Main.CurrentDocs(t.ctx, old.ref.Doc)
	if err != nil {
		return err
	}
	gist, err := standing.GistOf(t.ctx, t.view, old.ref)
	if err != nil {
		return err
	}
	var successors []ref.Ref
	if gist.Verdict == succession.Moved {
		successors = gist.Successors[:min(len(gist.Successors), 1)]
	}
	best := lead{score: nothing}
	for _, doc := range current {
		found, err := t.leadIn(doc, "", successors...)
		if err != nil {
			return err
		}
		// Of an entry that the old text has, a successor that is silent has dropped it.
		isSilent := !found.isFound && old.isFound
		if found.score > best.score && !isSilent {
			best = found
		}
	}
	switch {
	case best.takesOver(old):
		t.leads = append(t.leads, best)
		t.notes = lists.AppendNew(t.notes, fmt.Sprintf("%s is obsolete; today's text is %s", old.ref.Doc, best.ref))
	case len(current) > 0:
		t.notes = lists.AppendNew(t.notes, fmt.Sprintf("%s is obsolete, and no definition was found in %s", old.ref.Doc, strings.Join(current, ", ")))
	default:
		t.notes = lists.AppendNew(t.notes, fmt.Sprintf("%s is obsolete, and nothing replaces it", old.ref.Doc))
	}
	return nil
}

// takesOver reports whether a successor has what the old text had, and does not just list it or mention it in passing.
func (l lead) takesOver(old lead) bool {
	// The shares of the old score that a successor needs. It needs more if the value is no longer beside the name.
	const (
		leastShare             = 0.3
		leastShareWithoutValue = 0.7
	)
	oldScore := min(old.score, clearDefinition)
	switch {
	case old.score < 0:
		return l.score > nothing
	case old.assigns && !l.assigns:
		return l.score >= leastShareWithoutValue*oldScore
	}
	return l.score >= leastShare*oldScore
}

func (t *trail) definition() Definition {
	slices.SortStableFunc(t.leads, func(a, b lead) int {
		return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(b.score, a.score))
	})
	d := Definition{Refs: []ref.Ref{}}
	for _, l := range t.leads {
		d.Refs = lists.AppendNew(d.Refs, l.ref)
	}
	for _, doc := range t.absent {
		why := "is not in the library"
		if ref.CompareDocs(doc, t.view.Main.Status.Newest) > 0 {
			why = "is newer than the library"
		}
		d.Notes = append(d.Notes, fmt.Sprintf("IANA cites %s, which %s", doc, why))
	}
	citesNoRFC := len(t.absent) == 0 && (len(t.leads) == 0 || t.isSearched)
	switch {
	case citesNoRFC && len(t.others) > 0:
		d.Notes = append(d.Notes, "IANA cites no RFC, but "+strings.Join(t.others, ", "))
	case citesNoRFC && !t.Entry.Status.Vacant():
		d.Notes = append(d.Notes, "IANA cites no RFC")
	}
	d.Notes = append(d.Notes, t.notes...)
	return d
}

// tier puts definitions before mere listings, and among each today's before obsolete ones.
func (l lead) tier() int {
	tier := 0
	if l.score < listedOnly {
		tier += 2
	}
	if l.obsolete {
		tier++
	}
	return tier
}
