package reader

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/render"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

// A problem is an error as a page shows it. An error's own hint is written for
// the command line, so a page has links in its place.
type problem struct {
	Cause  string
	Advice string
	Near   []way // sections that may be the one meant
	Ways   []way
	// ForOperator is the hint of an error that only whoever runs the server can mend.
	ForOperator string
}

// A way is a link that leads on from a problem.
type way struct{ Text, Href string }

func errorReply(err error, p *problem) reply {
	status := fault.HTTPStatus(err)
	titles := map[int]string{http.StatusNotFound: "Not found", http.StatusBadRequest: "That cannot be shown", http.StatusServiceUnavailable: "Not available now"}
	title, known := titles[status]
	if !known {
		title = "Something went wrong"
	}
	return reply{template: "error", title: title, data: p, status: status}
}

// formProblem reports a wrong value in a form. The form is the way on, and the hint says what to write in it.
func formProblem(err error) *problem {
	p := &problem{Cause: err.Error()}
	// After ", or" a hint goes on to what a command could do about it.
	hint, _, _ := strings.Cut(fault.HintOf(err), ", or build ")
	if fault.KindOf(err) == fault.Usage {
		p.Advice = hint
	}
	return p
}

// explainFailure reports an error that is not the request's fault.
func (s *site) explainFailure(err error) *problem {
	p := &problem{Cause: err.Error(), Ways: []way{{"Go to the home page", "/"}, {"Read at the RFC Editor", "https://www.rfc-editor.org/"}}}
	if s.packs != nil {
		p.Ways[0] = way{"Install a pack, or install it again", "/" + PacksPath}
	} else {
		p.ForOperator = fault.HintOf(err)
	}
	return p
}

// A missingPlace is the error for a place that a document does not have.
type missingPlace struct {
	error
	document *document.Document
	asked    ref.Ref
}

func (m missingPlace) Unwrap() error { return m.error }

// explain reports a request for what does not exist, or cannot be done.
func (r *request) explain(err error) *problem {
	p := &problem{Cause: err.Error()}
	if missing, ok := errors.AsType[missingPlace](err); ok {
		d := missing.document
		for _, s := range d.Nearest(missing.asked) {
			p.Near = append(p.Near, way{cmp.Or(s.Heading(), "The title page"), href(ref.Ref{Doc: d.ID, Section: s.Key})})
		}
		p.Ways = []way{{"Read " + render.Name(d.ID) + " from its start", documentPath(d.ID)}}
		return p
	}
	if r.asked.Doc == "" {
		words := r.query.Get("ref")
		if words == "" {
			words = strings.ReplaceAll(path.Base(r.URL.Path), "-", " ")
		}
		p.Ways = []way{{fmt.Sprintf("Search for “%.60s”", words), searchPath(words)}, {"Browse all RFCs", "/browse"}}
		return p
	}
	name := render.Name(r.asked.Doc)
	if r.knows(r.asked.Doc) {
		p.Ways = []way{{"Open " + name, documentPath(r.asked.Doc)}}
		return p
	}
	if r.inApp {
		p.Cause = name + " is not in your packs"
		p.Ways = []way{{"See the packs on offer", "/" + PacksPath}}
	}
	p.Ways = append(p.Ways, officialWay(r.asked), way{"Search for what mentions it", searchPath(`"` + name + `"`)}, way{"Browse all RFCs", "/browse"})
	return p
}

// knows reports whether a document or series has a page.
func (r *request) knows(doc string) bool {
	if ref.IsSeries(doc) {
		_, err := r.view.Series(r.ctx, doc)
		return err == nil
	}
	_, err := r.view.Record(r.ctx, doc)
	return err == nil
}

func officialWay(asked ref.Ref) way {
	official := asked.URL()
	host := "the official site"
	if parsed, err := url.Parse(official); err == nil {
		host = strings.TrimPrefix(parsed.Host, "www.")
	}
	return way{"Look for " + render.Label(asked) + " at " + host, official}
}
