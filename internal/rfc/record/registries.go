package record

import "rfcpipe/internal/base/objectname"

// A RegistryGroup names the object that holds one of IANA's files. Package registry specifies it.
type RegistryGroup struct {
	Name    string          `json:"name"`              // "tls-parameters"
	Updated string          `json:"updated,omitempty"` // as the file states it: "2026-08-10"
	Object  objectname.Name `json:"object"`
}
