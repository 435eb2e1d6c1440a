package tools

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library/registries"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codepoint"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/registry"
)

func registryTool() *Tool {
	return define(Tool{
		Name:    "registry",
		Summary: "look up a code point in IANA's registries, with the section that defines it",
		Description: `IANA code points, with the sections that define them today. Ask "HTTP status 425", "port 853", "text/csv", ` +
			"a name for its number, or a registry's name for its list.",
		Examples: []string{
			"what a number is", `rfc-serve registry "TLS cipher suite 0x1301"`,
			"which number a name has", `rfc-serve registry "DNS record type CAA"`,
			"a whole registry, for a program", `rfc-serve registry "HTTP status codes" --json | jq -r '.entries[] | [.value, .name] | @tsv'`,
			"what one RFC has registered", "rfc-serve registry RFC8470",
		},
	}, lookUpRegistry)
}

// RegistryInput is the arguments of registry.
type RegistryInput struct {
	Query string `json:"query" operand:"required" help:"value, name or registry"`
	Paging
}

// RegistryResult is the entries that answer a question, best first, or those of one registry in IANA's order.
type RegistryResult struct {
	Query   string          `json:"query"`
	Listing *Registry       `json:"listing,omitempty"` // the registry that Entries list
	Notes   []string        `json:"notes"`
	Entries []RegistryEntry `json:"entries"`
	// Registries are others that the question may mean.
	Registries []Registry `json:"registries"`
	Page
}

// A Registry is one of IANA's tables.
type Registry struct {
	ID      string   `json:"id"` // as a query, it lists the registry
	Title   string   `json:"title"`
	Within  []string `json:"within"` // the titles above it, outermost first
	Entries int      `json:"entries"`
	Updated string   `json:"updated"`
	URL     string   `json:"url"`
}

// A RegistryEntry is a row of a registry, with where it is defined.
type RegistryEntry struct {
	Registry    string            `json:"registry"` // its title
	RegistryID  string            `json:"registry_id"`
	Within      []string          `json:"within"`
	Value       string            `json:"value"`             // as IANA writes it
	Decimal     string            `json:"decimal,omitempty"` // the number or range, if IANA writes it otherwise
	Name        string            `json:"name"`
	Description string            `json:"description,omitempty"`
	Status      registry.Status   `json:"status"`
	Fields      map[string]string `json:"fields,omitempty"` // the other columns
	Refs        []ref.Ref         `json:"refs"`             // the defining sections, today's first
	Cites       []string          `json:"cites"`            // IANA's own references: refs and URLs
	Notes       []string          `json:"notes"`

	isListed bool // under its registry's name, which it need not repeat
}

// mostDefined bounds the entries of one reply whose RFCs are searched for the defining section.
const mostDefined = 100

func lookUpRegistry(ctx context.Context, v *shelf.View, in RegistryInput) (*RegistryResult, error) {
	answer, err := codepoint.Lookup(ctx, v.Main, in.Query)
	if err != nil {
		return nil, err
	}
	r := &RegistryResult{Query: in.Query, Notes: registryNotes(answer), Registries: []Registry{}}
	for _, related := range answer.Related {
		r.Registries = append(r.Registries, registryOf(related))
	}
	if answer.Listed != nil {
		r.Listing = new(registryOf(answer.Listed))
	}
	if in.MaxChars > 0 {
		in.most = mostDefined
	}
	definer := codepoint.NewDefiner(v)
	r.Entries, r.Page, err = paginate(in.Paging, joinLines(r.header(), r.related()), len(answer.Matches), func(i int) (RegistryEntry, error) {
		entry := registryEntryOf(answer.Matches[i])
		entry.isListed = answer.Listed != nil
		if i-in.Offset >= mostDefined {
			return entry, nil
		}
		return entry, entry.define(ctx, definer, answer.Matches[i])
	})
	if len(r.Entries) > mostDefined {
		r.Notes = append(r.Notes, fmt.Sprintf("after the first %d entries, refs are as IANA cites them; go on with offset %d, or ask for one entry", mostDefined, in.Offset+mostDefined))
	}
	return r, err
}

func registryNotes(answer *codepoint.Answer) []string {
	notes := []string{}
	if answer.Lacking != nil {
		notes = append(notes, fmt.Sprintf("that value is not in %s", registryOf(answer.Lacking).Text()))
	}
	if answer.Ignored > 0 {
		notes = append(notes, fmt.Sprintf("%s of the question did not fit; check that this is the registry you mean", progress.Plural(answer.Ignored, "word")))
	}
	isEmpty := len(answer.Matches)+len(answer.Related) == 0 && answer.Lacking == nil
	if isEmpty && answer.Cited != "" {
		notes = append(notes, "IANA cites "+answer.Cited+" nowhere; once an RFC is replaced, IANA cites its successor")
	} else if isEmpty {
		notes = append(notes, `nothing matches; name the protocol and the kind of value, as in "HTTP status 425" or "DNS record type CAA"`)
	}
	return notes
}

func registryOf(s *registries.Summary) Registry {
	return Registry{ID: s.Path(), Title: s.Title, Within: orEmpty(s.Parents), Entries: s.Entries, Updated: s.Updated, URL: s.URL()}
}

// registryEntryOf returns an entry whose Refs are the RFCs that IANA cites.
func registryEntryOf(m codepoint.Match) RegistryEntry {
	e := m.Entry
	entry := RegistryEntry{
		Registry: m.Registry.Title, RegistryID: m.Registry.Path(), Within: orEmpty(m.Registry.Parents),
		Value: e.Value, Decimal: e.Decimal(), Name: e.Name, Description: e.Description, Status: e.Status, Fields: e.Fields,
		Refs: []ref.Ref{}, Cites: []string{}, Notes: []string{},
	}
	for _, reference := range e.References {
		cited := ref.Ref{Doc: reference.Doc, Section: reference.Section}
		entry.Cites = append(entry.Cites, cited.String()+reference.URL)
		if ref.Number(cited.Doc) > 0 {
			entry.Refs = append(entry.Refs, cited)
		}
	}
	return entry
}

func (e *RegistryEntry) define(ctx context.Context, definer *codepoint.Definer, m codepoint.Match) error {
	definition, err := definer.Define(ctx, m)
	e.Refs = orEmpty(definition.Refs)
	e.Notes = orEmpty(definition.Notes)
	return err
}

// Text implements Result.
func (r *RegistryResult) Text() string {
	return joinLines(listText(r.header(), r.Entries, r.Page), r.related())
}

func (r *RegistryResult) header() string {
	if r.Listing == nil {
		return noteLines(r.Notes)
	}
	return joinLines(r.Listing.Text(), noteLines(r.Notes))
}

func (r *RegistryResult) related() string {
	// mostNamed keeps a group of hundreds of registries from filling the reply.
	const mostNamed = 40
	if len(r.Registries) == 0 {
		return ""
	}
	lines := []string{"Registries; ask for one by the id in brackets:"}
	for _, related := range r.Registries[:min(len(r.Registries), mostNamed)] {
		lines = append(lines, "  "+related.Text())
	}
	if len(r.Registries) > mostNamed {
		lines = append(lines, fmt.Sprintf("  and %d more; add words of the title", len(r.Registries)-mostNamed))
	}
	return joinLines(lines...)
}

// Text implements Result.
func (r Registry) Text() string {
	about := joinSome(", ", progress.Plural(r.Entries, "entry/entries"), field("updated", r.Updated))
	return fmt.Sprintf("%s [%s] (%s)", registryTitle(r.Within, r.Title), r.ID, about)
}

// registryTitle puts the group's title before one such as "Response Codes", which does not say whose they are.
func registryTitle(within []string, title string) string {
	if len(within) == 0 || within[0] == title {
		return title
	}
	shared := slices.ContainsFunc(registry.Abbreviations(title), func(word string) bool { return strings.Contains(within[0], word) })
	if shared {
		return title
	}
	return within[0] + " > " + title
}

// label returns the value, name and status.
func (e RegistryEntry) label() string {
	label := e.Value
	if e.Decimal != "" {
		label += " (" + e.Decimal + ")"
	}
	if e.Name != e.Value {
		label = joinSome(" ", label, e.Name)
	}
	if protocol := e.Fields[registry.FieldProtocol]; protocol != "" {
		label += ", " + protocol
	}
	if e.Status != registry.Assigned && !strings.EqualFold(e.Name, string(e.Status)) {
		label += " [" + string(e.Status) + "]"
	}
	return label
}

// Text implements Result.
func (e RegistryEntry) Text() string {
	if e.isListed {
		refs := ref.Join(e.Refs, ", ")
		if refs == "" {
			refs = field("cites", e.Cites...)
		}
		return joinSome("  ", e.label(), refs)
	}
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(e.Fields)) {
		if name != registry.FieldProtocol {
			fields = append(fields, field(name, e.Fields[name]))
		}
	}
	details := joinLines(
		fmt.Sprintf("in %s [%s]", registryTitle(e.Within, e.Registry), e.RegistryID),
		joinSome("; ", append([]string{e.Description}, fields...)...),
		field("defined in", ref.Join(e.Refs, ", ")),
		noteLines(e.Notes))
	return joinLines(e.label(), indent("   ", details))
}
