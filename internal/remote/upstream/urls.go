package upstream

import (
	"cmp"
	"os"
	"strings"
)

// A Service is an outside address, and the variable that moves it.
type Service struct{ Variable, Default string }

// The services that rfcpipe reads. The model hub follows its own convention, HF_ENDPOINT.
var (
	RFCEditor   = Service{"RFCPIPE_RFC_EDITOR_URL", "https://www.rfc-editor.org"}
	Taxonomy    = Service{"RFCPIPE_TAXONOMY_URL", "https://raw.githubusercontent.com/rfc-editor/rfc-subject-tags/main/taxonomy.yaml"}
	Tags        = Service{"RFCPIPE_TAGS_URL", "https://rfc-editor.github.io/rfc-subject-tags/rfc-tags.json"}
	Datatracker = Service{"RFCPIPE_DATATRACKER_URL", "https://datatracker.ietf.org"}
	Drafts      = Service{"RFCPIPE_DRAFTS_URL", "https://www.ietf.org/archive/id"}
	IANA        = Service{"RFCPIPE_IANA_URL", "https://www.iana.org/assignments"}
)

// URL returns the service's address, without a final slash.
func (s Service) URL() string { return cmp.Or(s.Override(), s.Default) }

// Override returns the address that the variable gives, or "".
func (s Service) Override() string {
	return strings.TrimRight(strings.TrimSpace(os.Getenv(s.Variable)), "/")
}
