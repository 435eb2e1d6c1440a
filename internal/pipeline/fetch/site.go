package fetch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/remote/datatracker"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A site is the RFC Editor's, or a mirror with the same paths.
type site struct {
	client *upstream.Client
	base   string
}

func newSite(client *upstream.Client, location string) *site {
	return &site{client, strings.TrimRight(strings.TrimSuffix(location, "/"+indexFile), "/")}
}

// links returns where a file may be, the likeliest address first.
func (s *site) links(file string) []string {
	switch {
	case file == indexFile:
		return []string{s.base + "/" + file, s.base + "/rfc/" + file}
	case file == errataFile:
		return []string{s.base + "/api/v1/" + file, s.base + "/" + file}
	case file == taxonomyFile || file == tagsFile:
		return []string{s.base + "/" + file}
	case ref.IsDraft(file):
		return []string{upstream.Drafts.URL() + "/" + file}
	}
	return []string{s.base + "/rfc/" + file}
}

func (s *site) read(ctx context.Context, req request) (reply, error) {
	var first error
	for _, address := range s.links(req.file) {
		got, err := link{s.client, address}.read(ctx, req)
		if !errors.Is(err, upstream.ErrNotFound) {
			return got, err
		}
		if first == nil {
			first = err
		}
	}
	return reply{}, first
}

func (s *site) describe() record.Source {
	return record.Source{Kind: "http", Location: upstream.Redact(s.base)}
}
func (s *site) address(file string) string { return upstream.Redact(s.links(file)[0]) }
func (*site) costly() bool                 { return true }
func (*site) fingerprint() string          { return "" }
func (*site) close()                       {}

// unlisted takes any draft, and asks the Datatracker for the latest revision of one that names none.
func (*site) unlisted(ctx context.Context, name string) (string, error) {
	if !ref.IsDraft(name) {
		return "", nil
	}
	if _, revision := ref.SplitDraft(name); revision != "" {
		return name, nil
	}
	draft, err := datatracker.New(upstream.Datatracker.URL(), filepath.Join(home.Dir(), "datatracker")).Draft(ctx, name)
	if err != nil {
		return "", fault.Hint(fmt.Errorf("find the latest revision: %w", err), "check the name, or give a revision, as in %s-00", name)
	}
	return draft.Doc(), nil
}

// A link reads one address, whichever file is asked for.
type link struct {
	client  *upstream.Client
	address string
}

func (l link) read(ctx context.Context, req request) (reply, error) {
	resp, err := l.client.Get(ctx, upstream.Request{URL: l.address, ETag: req.validator, Limit: req.limit, Check: req.check})
	return reply{resp.Body, resp.ETag, resp.NotModified}, err
}
