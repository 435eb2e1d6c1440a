// Package collection reads collections, the small JSON files that name a group
// of documents, and finds their documents in a library. schemas/collection.json
// describes the file.
package collection

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/base/versioned"
)

// Format is the version of the file's layout.
const Format = 1

// A Collection is the documents that its ids name and its selectors pass.
type Collection struct {
	Schema      string     `json:"$schema,omitempty"`
	Format      int        `json:"format,omitempty"`
	Name        string     `json:"name,omitempty"` // of the files made from it
	Title       string     `json:"title,omitempty"`
	Description string     `json:"description,omitempty"`
	IDs         Values     `json:"ids,omitempty"` // documents, series and ranges of RFC numbers
	Selectors   []Selector `json:"selectors,omitempty"`
	Exclude     Values     `json:"exclude,omitempty"`  // as IDs; applied last
	Current     bool       `json:"current,omitempty"`  // what obsoletes an id stands in for it
	History     bool       `json:"history,omitempty"`  // add all that the documents obsolete, to any depth
	Optional    bool       `json:"optional,omitempty"` // pass over ids and values that the library lacks
}

// A Selector passes the documents that match some value of each of its fields.
type Selector struct {
	Series          Values `json:"series,omitempty"` // "BCP", or one series: "BCP14"
	Status          Values `json:"status,omitempty"`
	Stream          Values `json:"stream,omitempty"`
	Area            Values `json:"area,omitempty"`
	WorkingGroup    Values `json:"working_group,omitempty"`
	Subject         Values `json:"subject,omitempty"`
	Author          Values `json:"author,omitempty"`
	Years           Values `json:"years,omitempty"`
	Title           Values `json:"title,omitempty"` // words that stand together in the title
	IncludeObsolete bool   `json:"include_obsolete,omitempty"`
}

// Values is written as a string or a number, or as a list of them.
type Values []string

// UnmarshalJSON implements json.Unmarshaler.
func (v *Values) UnmarshalJSON(data []byte) error {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	*v = Values{}
	for _, item := range list {
		text := strings.TrimSpace(fmt.Sprint(item))
		_, isString := item.(string)
		_, isNumber := item.(json.Number)
		if !isString && !isNumber || text == "" {
			return fmt.Errorf("%.100s is not a name, a number or a list of them", data)
		}
		*v = append(*v, text)
	}
	return nil
}

var safeName = lazy.Regexp(`^[\pL\pN][\pL\pN._+-]*$`)

const longestName = 100

// ValidName reports whether a collection may have this name, which is then safe as that of a file.
func ValidName(name string) bool {
	return safeName().MatchString(name) && utf8.RuneCountInString(name) <= longestName
}

// Parse reads a collection. It takes the given name if it has none of its own.
func Parse(name string, data []byte) (*Collection, error) {
	if err := checkKeys(data); err != nil {
		return nil, err
	}
	c := new(Collection)
	if err := versioned.Decode(data, Format, c); err != nil {
		return nil, err
	}
	c.Name = cmp.Or(c.Name, name)
	c.Title = cmp.Or(c.Title, c.Name)
	switch {
	case !ValidName(c.Name):
		return nil, fault.Hint(fmt.Errorf("%.100q cannot name a file", c.Name), `give the collection a "name" of letters, digits, dots and hyphens`)
	case len(c.IDs)+len(c.Selectors) == 0:
		return nil, errors.New(`it has neither "ids" nor "selectors"`)
	}
	return c, nil
}

// checkKeys refuses a key that would be passed over, and so change the collection unseen.
func checkKeys(data []byte) error {
	var top struct{ Selectors json.RawMessage }
	if err := versioned.Decode(data, Format, &top); err != nil {
		return err
	}
	if err := checkObject(usertext.UTF8(data), "key", keysOf[Collection]()); err != nil || top.Selectors == nil {
		return err
	}
	var selectors []json.RawMessage
	isList := json.Unmarshal(top.Selectors, &selectors) == nil
	isNoObject := func(s json.RawMessage) bool { return s[0] != '{' }
	if !isList || slices.ContainsFunc(selectors, isNoObject) {
		return errors.New(`"selectors" is not a list of objects`)
	}
	for _, selector := range selectors {
		if err := checkObject(selector, "selector key", keysOf[Selector]()); err != nil {
			return err
		}
	}
	return nil
}

// checkObject takes well-formed JSON.
func checkObject(object []byte, what string, known []string) error {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, err := decoder.Token()
	for seen := map[string]bool{}; err == nil && decoder.More(); {
		token, _ := decoder.Token()
		key, _ := token.(string)
		switch {
		case seen[key]:
			return fault.Hint(fmt.Errorf("the %s %q is there twice", what, key), "give it once, with a list of values")
		case slices.Contains(known, key):
			seen[key] = true
			err = decoder.Decode(new(json.RawMessage)) // skips its value
		case slices.Contains(keysOf[Selector](), key):
			return fault.Hint(fmt.Errorf("%q is a key of a selector", key), `write "selectors": [{%q: ...}]`, key)
		default:
			return fault.Unknown(what, key, known)
		}
	}
	return err
}

func keysOf[T any]() []string {
	var keys []string
	for field := range reflect.TypeFor[T]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, key)
	}
	return keys
}
