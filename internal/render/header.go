package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/rfc/errata"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Name spells an id as people write it: "RFC 9000".
func Name(doc string) string {
	if series, number := ref.Split(doc); series != "" {
		return series + " " + strconv.Itoa(number)
	}
	return doc
}

// Label spells a place for people: "RFC 9000 §9.6". A section without a number is left to its title.
func Label(r ref.Ref) string {
	if number, _, _ := strings.Cut(r.Section, "~"); ref.IsSectionNumber(number) {
		return Name(r.Doc) + " §" + number
	}
	return Name(r.Doc)
}

// Date spells a date of the catalog: "June 2022", "1 April 1990".
func Date(date string) string {
	for _, form := range [][2]string{{"2006-01", "January 2006"}, {time.DateOnly, "2 January 2006"}} {
		if t, err := time.Parse(form[0], date); err == nil {
			return t.Format(form[1])
		}
	}
	return date
}

func (w *writer) header(rec *record.Record, unplaced []errata.Placed) {
	w.printf(`<header class="title"><p class="identity"><b>%s</b>`, Name(rec.Doc))
	for _, series := range rec.Series {
		w.raw(" <span>")
		w.link(link{href: w.Path(series)}, Name(series))
		w.raw("</span>")
	}
	for _, fact := range []string{record.StatusName(rec.Status), Date(rec.Date)} {
		if fact != "" {
			w.printf(" <span>%s</span>", fact)
		}
	}
	w.printf("</p>\n<h1>%s</h1>\n", cmp.Or(rec.Title, Name(rec.Doc)))
	if len(rec.Authors) > 0 {
		w.printf(`<p class="authors">%s</p>`, strings.ReplaceAll(strings.Join(rec.Authors, "\u00a0· "), ". ", ".\u00a0"))
	}
	if isUnreliable(rec) {
		w.raw(`<p class="banner">`)
		w.warning(rec, false)
		w.raw("</p>")
	}
	w.relations(rec)
	if len(unplaced) > 0 {
		w.fold(progress.Plural(len(unplaced), "erratum/errata") + " on the document as a whole")
		for _, e := range unplaced {
			w.erratum(note{Placed: e}, w.Unfolded || e.Status == record.Verified)
		}
		w.raw("</details>")
	}
	w.raw("</header>\n")
}

func isUnreliable(rec *record.Record) bool {
	return len(rec.ObsoletedBy) > 0 || rec.Status == "HISTORIC" || ref.IsDraft(rec.Doc)
}

// warning says why a document is not to be relied on, if it is not. A brief one names only what is current.
func (w *writer) warning(rec *record.Record, brief bool) {
	switch {
	case len(rec.ObsoletedBy) > 0:
		w.obsoleteWarning(rec, brief)
	case rec.Status == "HISTORIC":
		w.raw(`<b>Historic.</b> No longer recommended, though no RFC replaces it.`)
	case ref.IsDraft(rec.Doc):
		w.raw(`<b>Internet-Draft.</b> A work in progress, not a standard.`)
		published, err := w.View.Main.Published(w.ctx, rec.Doc)
		w.fail(err)
		if published != "" {
			w.raw(" Published as ")
			w.documents([]string{published})
			w.raw(".")
		}
	}
}

func (w *writer) obsoleteWarning(rec *record.Record, brief bool) {
	current, err := w.View.Main.CurrentDocs(w.ctx, rec.Doc)
	w.fail(unlessNotFound(err))
	w.raw("<b>Obsolete.</b> ")
	sentence := func(lead literal, docs []string) {
		w.raw(lead)
		w.documents(docs)
		w.raw(".")
	}
	switch {
	case err == nil && len(current) == 0:
		sentence("Nothing current replaces it. Obsoleted by ", rec.ObsoletedBy)
	case err != nil || slices.Equal(current, rec.ObsoletedBy):
		sentence("Replaced by ", rec.ObsoletedBy)
	case brief:
		sentence("Current today: ", current)
	default:
		sentence("Replaced by ", rec.ObsoletedBy)
		sentence(" Current today: ", current)
	}
}

func (w *writer) relations(rec *record.Record) {
	for _, relation := range []struct {
		name string
		docs []string
	}{{"Updated by", rec.UpdatedBy}, {"Obsoletes", rec.Obsoletes}, {"Updates", rec.Updates}} {
		if len(relation.docs) > 0 {
			w.printf(`<p class="relation"><b>%s</b> <span>`, relation.name)
			w.documents(relation.docs)
			w.raw("</span></p>\n")
		}
	}
}

func (w *writer) documents(docs []string) {
	for i, doc := range docs {
		if i > 0 {
			w.raw(", ")
		}
		w.link(w.linkTo(target{doc: doc}), strings.ReplaceAll(Name(doc), " ", "\u00a0"))
	}
}
