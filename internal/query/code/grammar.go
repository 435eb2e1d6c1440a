package code

import (
	"cmp"
	"context"
	"errors"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/grammar"
	"rfcpipe/internal/rfc/record"
)

// Grammar returns the named rule of a passage's document, or without a name all the passage's
// rules, with all that they need. absent lists the RFCs that could not be searched for lack of their text.
func Grammar(ctx context.Context, v *shelf.View, p shelf.Passage, rule string) (g *grammar.Grammar, absent []string, err error) {
	source := &grammarSource{ctx: ctx, v: v, records: map[string]*record.Record{}}
	g, err = grammar.Closure(source, p.Document, p.Span, rule)
	return g, source.absent, cmp.Or(source.err, ctx.Err(), err)
}

// A grammarSource reads the documents at hand, and fetches none. It keeps its first failure.
type grammarSource struct {
	ctx     context.Context
	v       *shelf.View
	records map[string]*record.Record
	absent  []string // the RFCs asked for that have no text here
	err     error
}

func (s *grammarSource) fail(err error) {
	if s.err == nil && fault.KindOf(err) != fault.NotFound {
		s.err = err
	}
}

// Document implements grammar.Source.
func (s *grammarSource) Document(doc string) *document.Document {
	d, err := s.v.Holder(s.ctx, doc).Document(s.ctx, doc)
	switch {
	case err == nil:
		return d
	case errors.Is(err, library.ErrNoText):
		s.absent = append(s.absent, doc)
	default:
		s.fail(err)
	}
	return nil
}

func (s *grammarSource) recordOf(doc string) *record.Record {
	if s.records[doc] == nil {
		rec, err := s.v.Record(s.ctx, doc)
		if err != nil {
			s.fail(err)
			rec = &record.Record{}
		}
		s.records[doc] = rec
	}
	return s.records[doc]
}

// Updates implements grammar.Source.
func (s *grammarSource) Updates(doc string) []string { return s.recordOf(doc).Updates }

// UpdatedBy implements grammar.Source.
func (s *grammarSource) UpdatedBy(doc string) []string { return s.recordOf(doc).UpdatedBy }
