package codebase

import (
	"strings"

	"rfcpipe/internal/rfc/ref"
)

// A directive holds for its line, and for the next line too if it opens a comment.
const (
	// OptOut silences all citations.
	OptOut = "rfcpipe:ignore"
	// Accept, followed by a kind of finding and perhaps a ref, silences that finding alone.
	Accept = "rfcpipe:accept"
)

const directivePrefix = "rfcpipe:"

// An Acceptance is what follows Accept.
type Acceptance struct {
	Kind string
	Ref  ref.Ref // the zero Ref for any
}

// Covers reports whether a finding of a kind, on a ref, is the accepted one. A document covers its sections.
func (a Acceptance) Covers(kind string, r ref.Ref) bool {
	return a.Kind == kind && (a.Ref.Doc == "" || a.Ref == r || a.Ref == ref.Ref{Doc: r.Doc})
}

// directives is what one line directs.
type directives struct {
	ignores  bool
	accepted []Acceptance
}

// takeDirectives reads the directives of a line, and blots their refs out of its words: those cite nothing.
func (l *line) takeDirectives() (d directives) {
	d.ignores = strings.Contains(l.text, OptOut)
	for rest := l.words; strings.Contains(rest, Accept); {
		_, rest, _ = strings.Cut(rest, Accept)
		kind, afterKind, _ := strings.Cut(strings.TrimLeft(rest, blanks), " ")
		a := Acceptance{Kind: strings.ToLower(strings.Trim(kind, ":,."))}
		afterKind = strings.TrimLeft(afterKind, blanks)
		word, _, _ := strings.Cut(afterKind, " ")
		if r, err := ref.Parse(strings.TrimRight(word, ":")); err == nil && mayCite(word) {
			a.Ref = r
			start := len(l.words) - len(afterKind)
			l.words = l.words[:start] + strings.Repeat("x", len(word)) + l.words[start+len(word):]
		}
		d.accepted = append(d.accepted, a)
	}
	return d
}

// takeDirectives returns the directives of a file by line number.
func (s *source) takeDirectives() map[int]directives {
	byLine := map[int]directives{}
	if !strings.Contains(s.text, directivePrefix) {
		return byLine
	}
	for i := range s.lines {
		if strings.Contains(s.lines[i].text, directivePrefix) {
			byLine[i+1] = s.lines[i].takeDirectives()
		}
	}
	return byLine
}

func (s *source) applyDirectives(byLine map[int]directives) {
	for i := range s.citations {
		c := &s.citations[i]
		for n := max(c.Start.Line-1, 1); n <= c.End.Line; n++ {
			if n >= c.Start.Line || strings.HasPrefix(s.lines[n-1].words, directivePrefix) {
				c.Ignored = c.Ignored || byLine[n].ignores
				c.Accepted = append(c.Accepted, byLine[n].accepted...)
			}
		}
	}
}
