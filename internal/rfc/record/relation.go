package record

// A Relation ties an RFC to an older one, or to a series.
type Relation struct {
	Doc   string `json:"doc"`
	Kind  string `json:"kind"`
	Other string `json:"other"`
}

// The kinds of Relation. Each reads as "Doc Kind Other".
const (
	Obsoletes = "obsoletes"
	Updates   = "updates"
	BelongsTo = "belongs to"
)

// Relations returns those that the record states. Both ends of one spell it alike.
func (r *Record) Relations() []Relation {
	var all []Relation
	for _, older := range r.Obsoletes {
		all = append(all, Relation{r.Doc, Obsoletes, older})
	}
	for _, newer := range r.ObsoletedBy {
		all = append(all, Relation{newer, Obsoletes, r.Doc})
	}
	for _, older := range r.Updates {
		all = append(all, Relation{r.Doc, Updates, older})
	}
	for _, newer := range r.UpdatedBy {
		all = append(all, Relation{newer, Updates, r.Doc})
	}
	for _, series := range r.Series {
		all = append(all, Relation{r.Doc, BelongsTo, series})
	}
	return all
}
