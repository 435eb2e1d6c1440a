package record

// An Erratum is one report against an RFC. Its texts use "\n" for line ends.
type Erratum struct {
	ID        int    `json:"id"`
	Status    string `json:"status"`
	Type      string `json:"type"`
	Section   string `json:"section"` // free text, as the reporter typed it
	Original  string `json:"original"`
	Corrected string `json:"corrected"`
	Notes     string `json:"notes,omitempty"`
	Submitter string `json:"submitter,omitempty"`
	Submitted string `json:"submitted,omitempty"` // "2012-07-13"
	Verifier  string `json:"verifier,omitempty"`
	Updated   string `json:"updated,omitempty"` // the day of the last change
}

// The statuses and types of an erratum, as the RFC Editor spells them.
const (
	Verified = "Verified"
	Held     = "Held for Document Update"
	Reported = "Reported"
	Rejected = "Rejected"

	Technical = "Technical"
	Editorial = "Editorial"
)
