package standing

import (
	"context"

	"rfcpipe/internal/library/currency"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// Gists returns, by section key, the gist of each section of a document that is obsolete or amended.
func Gists(ctx context.Context, v *shelf.View, doc string) (map[string]succession.Gist, error) {
	return currency.Gists(ctx, v.Main, doc)
}

// GistOf returns one of the Gists of a document, or else the zero Gist.
func GistOf(ctx context.Context, v *shelf.View, section ref.Ref) (succession.Gist, error) {
	return currency.GistOf(ctx, v.Main, section)
}
