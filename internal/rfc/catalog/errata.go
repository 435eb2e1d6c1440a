package catalog

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

type erratumJSON struct {
	ID        scalar `json:"errata_id"`
	Doc       scalar `json:"doc-id"`
	Status    string `json:"errata_status_code"`
	Type      string `json:"errata_type_code"`
	Section   scalar `json:"section"`
	Original  string `json:"orig_text"`
	Corrected string `json:"correct_text"`
	Notes     string `json:"notes"`
	Submitted string `json:"submit_date"`
	Submitter string `json:"submitter_name"`
	Verifier  string `json:"verifier_name"`
	Updated   string `json:"update_date"`
}

// Errata are the reports against each RFC, in order of id.
type Errata struct {
	ByDoc   map[string][]record.Erratum
	Skipped int // records that name no RFC or have no id
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// LackStatus reports whether there are errata and none has a status, as when upstream renames that field.
func (e Errata) LackStatus() bool {
	for _, list := range e.ByDoc {
		if slices.ContainsFunc(list, func(erratum record.Erratum) bool { return erratum.Status != "" }) {
			return false
		}
	}
	return len(e.ByDoc) > 0
}

// ParseErrata reads errata.json.
func ParseErrata(data []byte) (Errata, error) {
	var records []erratumJSON
	if err := decodeJSON(data, &records); err != nil {
		return Errata{}, err
	}
	errata := Errata{ByDoc: map[string][]record.Erratum{}}
	for _, r := range records {
		doc, _ := ref.ParseDoc(string(r.Doc))
		if e := r.erratum(); isRFC(doc) && e.ID > 0 {
			errata.ByDoc[doc] = append(errata.ByDoc[doc], e)
		} else {
			errata.Skipped++
		}
	}
	if errata.Skipped > 0 && len(errata.ByDoc) == 0 {
		return Errata{}, errors.New(`no record has an "errata_id" and a "doc-id"`)
	}
	for doc, list := range errata.ByDoc {
		slices.SortStableFunc(list, func(a, b record.Erratum) int { return cmp.Compare(a.ID, b.ID) })
		errata.ByDoc[doc] = slices.CompactFunc(list, func(a, b record.Erratum) bool { return a.ID == b.ID })
	}
	return errata, nil
}

func (r erratumJSON) erratum() record.Erratum {
	return record.Erratum{
		ID:        toNumber(string(r.ID)),
		Status:    spelling(r.Status, record.Verified, record.Held, record.Reported, record.Rejected),
		Type:      spelling(r.Type, record.Technical, record.Editorial),
		Section:   squeeze(string(r.Section)),
		Original:  lineEnds.Replace(r.Original),
		Corrected: lineEnds.Replace(r.Corrected),
		Notes:     strings.TrimSpace(lineEnds.Replace(r.Notes)),
		Submitter: squeeze(r.Submitter),
		Submitted: squeeze(r.Submitted),
		Verifier:  squeeze(r.Verifier),
		Updated:   day(r.Updated),
	}
}

// day returns the date of a time such as "2019-09-10 16:09:03".
func day(moment string) string {
	moment = squeeze(moment)
	return moment[:min(len(moment), len(time.DateOnly))]
}

// spelling returns the known word that s is in another case, or else s.
func spelling(s string, known ...string) string {
	s = squeeze(s)
	if i := slices.IndexFunc(known, func(word string) bool { return strings.EqualFold(s, word) }); i >= 0 {
		return known[i]
	}
	return s
}
