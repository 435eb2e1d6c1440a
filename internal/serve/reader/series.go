package reader

import (
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

var seriesNames = map[string]string{"STD": "Internet Standards", "BCP": "Best Current Practices", "FYI": "For Your Information"}

type seriesData struct {
	Prefix, Name string
	Numbers      []seriesNumber
	// Uncertain says that the library holds some chosen RFCs, and knows nothing of the other members.
	Uncertain bool
}

type seriesNumber struct {
	Doc     string
	Members []member
}

// A member is an RFC of a series.
type member struct {
	record.Member
	Record *record.Record // nil if the library lacks it
}

func (r *request) newSeriesData(prefix string) (seriesData, error) {
	data := seriesData{Prefix: prefix, Name: seriesNames[prefix], Uncertain: true}
	for _, lib := range r.catalogs() {
		knowsAll, err := lib.KnowsAllMembers(r.ctx)
		if err != nil {
			return data, err
		}
		data.Uncertain = data.Uncertain && !knowsAll
	}
	return data, nil
}

// numbersOf groups members by their series, and looks them up.
func (r *request) numbersOf(members []record.Member) (numbers []seriesNumber, err error) {
	for _, m := range members {
		rec, err := r.view.Record(r.ctx, m.Doc)
		if err != nil && fault.KindOf(err) != fault.NotFound {
			return nil, err
		}
		if len(numbers) == 0 || numbers[len(numbers)-1].Doc != m.Series {
			numbers = append(numbers, seriesNumber{Doc: m.Series})
		}
		last := &numbers[len(numbers)-1]
		last.Members = append(last.Members, member{m, rec})
	}
	return numbers, nil
}

// Held returns how many of the members the library has.
func (n seriesNumber) Held() (count int) {
	for _, m := range n.Members {
		if m.Record != nil {
			count++
		}
	}
	return count
}

// seriesIndex lists the numbers of one series of which the library holds an RFC.
func seriesIndex(r *request) (reply, error) {
	data, err := r.newSeriesData(strings.ToUpper(r.PathValue("series")))
	if err != nil {
		return reply{}, err
	}
	if data.Name == "" {
		return reply{}, fault.New(fault.NotFound, "there is no series %.40q: the series are STD, BCP and FYI", data.Prefix)
	}
	all, err := r.view.AllMembers(r.ctx)
	if err != nil {
		return reply{}, err
	}
	var members []record.Member
	for _, m := range all {
		if strings.HasPrefix(m.Series, data.Prefix) {
			members = append(members, m)
		}
	}
	numbers, err := r.numbersOf(members)
	for _, number := range numbers {
		if number.Held() > 0 {
			data.Numbers = append(data.Numbers, number)
		}
	}
	return reply{template: "series", title: data.Name, data: data}, err
}

// seriesPage shows the RFCs that make up one BCP, STD or FYI.
func seriesPage(r *request, doc string) (reply, error) {
	prefix, _ := ref.Split(doc)
	data, err := r.newSeriesData(prefix)
	if err != nil {
		return reply{}, err
	}
	members, err := r.view.Series(r.ctx, doc)
	if err != nil {
		return reply{}, err
	}
	data.Numbers, err = r.numbersOf(members)
	return reply{template: "members", title: render.Name(doc), data: data}, err
}
