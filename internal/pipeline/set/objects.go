package set

import (
	"encoding/json"
	"fmt"

	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// PutJSON stores errata, a Corpus or a Source.
func PutJSON(st *store.Store, value any) (objectname.Name, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return st.PutCompressed(data)
}

// GetJSON reads what PutJSON stored. An absent name gives the zero value.
func GetJSON[T []record.Erratum | record.Corpus | record.Source](st *store.Store, name objectname.Name) (value T, err error) {
	if name == "" {
		return value, nil
	}
	data, err := st.Get(name)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("object %s does not hold a %T: %w", name, value, err)
	}
	return value, nil
}
