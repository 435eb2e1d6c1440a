package record

// A Corpus is what belongs to the RFC series as a whole.
type Corpus struct {
	NotIssued  []int           `json:"not_issued,omitempty"` // RFC numbers, in order
	Subjects   []Subject       `json:"subjects,omitempty"`   // by slug
	Registries []RegistryGroup `json:"registries,omitempty"` // by name
	// Members is, in a pack, the RFCs of each BCP, STD and FYI that the pack leaves out.
	Members []Member `json:"members,omitempty"`
}

// A Subject is a node of the RFC Editor's subject tree.
type Subject struct {
	Slug        string `json:"slug"`
	Name        string `json:"name"`
	Parent      string `json:"parent,omitempty"` // a slug
	Kind        string `json:"kind,omitempty"`   // "topic" or "technology"
	Description string `json:"description,omitempty"`
}

// DraftsKind is the kind of a Source that holds Internet-Drafts, and no RFC.
const DraftsKind = "drafts"

// A Source is where rfc-fetch read the corpus.
type Source struct {
	Kind     string `json:"kind"`     // "http", "rsync", "folder", "debian", "files" or DraftsKind
	Location string `json:"location"` // what --source, or --drafts, takes to read it again
}
