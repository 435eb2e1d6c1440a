// Package catalog reads what the RFC Editor says about its documents: the index,
// rfcN.json, errata and subjects, each in the forms from before and after May
// 2026. Every form of the same facts gives the same values. A document that no
// catalog lists is described by its title page.
package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"rfcpipe/internal/base/ascii"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A Catalog lists documents.
type Catalog struct {
	Documents map[string]record.Metadata // by id
	NotIssued []int                      // RFC numbers, in order
}

// Members returns the RFCs of a BCP, STD or FYI, in order.
func (c Catalog) Members(series string) []string {
	var docs []string
	for doc, m := range c.Documents {
		if slices.Contains(m.Series, series) {
			docs = append(docs, doc)
		}
	}
	slices.SortFunc(docs, ref.CompareDocs)
	return docs
}

// InferSuccessors gives the documents in titled, whose title pages cannot know
// what came later, the reverse of the other documents' relations.
func (c Catalog) InferSuccessors(titled []string) {
	obsoletedBy, updatedBy := map[string][]string{}, map[string][]string{}
	for doc, m := range c.Documents {
		for _, old := range m.Obsoletes {
			obsoletedBy[old] = append(obsoletedBy[old], doc)
		}
		for _, old := range m.Updates {
			updatedBy[old] = append(updatedBy[old], doc)
		}
	}
	for _, doc := range titled {
		m := c.Documents[doc]
		m.ObsoletedBy, m.UpdatedBy = ids(obsoletedBy[doc], isRFC), ids(updatedBy[doc], isRFC)
		c.Documents[doc] = m
	}
}

// ErrHTML is the error for a web page, such as a bot challenge, in place of a file.
var ErrHTML = errors.New("an HTML page came in its place")

// IsHTML reports whether data is a web page. Text that only quotes HTML is not.
func IsHTML(data []byte) bool {
	head := bytes.ToLower(bytes.TrimLeft(data[:min(len(data), 1024)], "\ufeff \t\r\n"))
	for _, prologue := range [][2]string{{"<?xml", "?>"}, {"<!--", "-->"}} {
		for bytes.HasPrefix(head, []byte(prologue[0])) {
			_, head, _ = bytes.Cut(head, []byte(prologue[1]))
			head = bytes.TrimSpace(head)
		}
	}
	return slices.ContainsFunc([]string{"<!doctype html", "<html", "<head", "<body", "<title", "<meta", "<script", "<div", "<h1"},
		func(tag string) bool { return bytes.HasPrefix(head, []byte(tag)) })
}

// decode returns the text of a file, or says why it holds no data.
func decode(data []byte) ([]byte, error) {
	data = usertext.UTF8(data)
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("it is empty")
	case IsHTML(data):
		return nil, ErrHTML
	}
	return data, nil
}

func decodeJSON(data []byte, into any) error {
	data, err := decode(data)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d has an unexpected %s", lineAt(data, mismatch.Offset), strings.TrimSpace(mismatch.Field+" "+mismatch.Value))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", lineAt(data, syntax.Offset), err)
	}
	return err
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
}

// A scalar is a JSON string, number or null, of which upstream has used each for the same key.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || ascii.IsDigit(data[0]) {
		*s = scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

// tidy puts metadata in its one spelling.
func tidy(doc string, m record.Metadata) record.Metadata {
	for _, field := range []*string{&m.Title, &m.Status, &m.PublicationStatus, &m.Stream, &m.Area, &m.WorkingGroup, &m.Draft, &m.DOI} {
		*field = squeeze(*field)
	}
	m.Status, m.PublicationStatus = strings.ToUpper(m.Status), strings.ToUpper(m.PublicationStatus)
	if strings.EqualFold(m.WorkingGroup, "NON WORKING GROUP") {
		m.WorkingGroup = ""
	}
	m.DOI = unpadDOI(m.DOI)
	m.Authors = squeezeAll(m.Authors)
	m.Keywords = squeezeAll(m.Keywords)
	m.Formats = formats(m.Formats)
	for _, relation := range []*[]string{&m.Obsoletes, &m.ObsoletedBy, &m.Updates, &m.UpdatedBy} {
		*relation = ids(*relation, func(other string) bool { return isRFC(other) && other != doc })
	}
	m.Series = ids(m.Series, ref.IsSeries)
	return m
}

// unpadDOI spells an RFC's DOI as the index has since mid-2026. The form with leading zeros resolves too.
func unpadDOI(doi string) string {
	const prefix = "10.17487/RFC"
	if digits, ok := strings.CutPrefix(strings.ToUpper(doi), prefix); ok {
		return prefix + strings.TrimLeft(digits, "0")
	}
	return doi
}

func squeeze(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' || r == '\u00a0' }), " ")
}

func squeezeAll(values []string) []string {
	var kept []string
	for _, value := range values {
		value = squeeze(value)
		if value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}

func formats(names []string) []string {
	names = squeezeAll(names)
	for i, name := range names {
		names[i] = strings.ToUpper(name)
		if names[i] == "ASCII" || names[i] == "TEXT" {
			names[i] = "TXT"
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isRFC(doc string) bool { return ref.Number(doc) > 0 }

// ids returns, in order and once each, the ids that keep accepts. Old series such as IEN have none.
func ids(spelled []string, keep func(doc string) bool) []string {
	var docs []string
	for _, s := range spelled {
		if doc, ok := ref.ParseDoc(s); ok && keep(doc) {
			docs = append(docs, doc)
		}
	}
	slices.SortFunc(docs, ref.CompareDocs)
	return slices.Compact(docs)
}

// date returns "2022-06" or "1990-04-01", the year alone for an unknown month, and "" for an unknown year.
func date(year, month, day string) string {
	year = strings.TrimSpace(year)
	if len(year) != 4 || toNumber(year) == 0 {
		return ""
	}
	m := toNumber(month)
	if name := strings.TrimSpace(month); len(name) >= 3 {
		if t, err := time.Parse("Jan", name[:3]); err == nil {
			m = int(t.Month())
		}
	}
	switch d := toNumber(day); {
	case m < 1 || m > 12:
		return year
	case d < 1 || d > 31:
		return fmt.Sprintf("%s-%02d", year, m)
	default:
		return fmt.Sprintf("%s-%02d-%02d", year, m, d)
	}
}

// toNumber returns 0 for what is not a number.
func toNumber(s string) int {
	n, err := strconv.Atoi(strings.TrimSpace(s))
	if err != nil {
		return 0
	}
	return n
}
