package audit

import (
	"slices"
	"strconv"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/ref"
)

var (
	// locator is a section or the like that no citation accounts for. It would keep its old number.
	locator = lazy.Regexp(`(?i)(?:§|\b(?:sec(?:tion)?s?|appendix|paragraph|para|page|table|figure|step|item|bullet|lines?)\b\.?)[\s/#*-]*(?:\d|(?-i:[A-Z])\b)|` +
		`\b(?:first|second|third|last|final) (?:paragraph|bullet)|(?:^|[\s(])\d+\.\d+\.\d`)
	history = lazy.Regexp(`(?i)\b(?:obsolet|supersed|deprecat|replaced|updated by|former|previous|earlier|original|legacy|historic|older\b|unlike\b|no longer|used to\b)`)
	// pointer is what may follow a whole RFC that is pointed to. A noun there makes it a name, "RFC 822 date",
	// and most verbs a claim that the successor may not bear out, "RFC 7540 allows".
	pointer       = lazy.Regexp(`^(?:\s*$|\s*[^\w\s'’/#*-]|\s+(?:-|\*/|(?:for|and|or|to|in|on|as|when|defines|specifies|describes)\b))`)
	dateOrErratum = lazy.Regexp(`\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:19|20)\d\d\b|\((?:19|20)\d\d\)|\b[Ee]rrat(?:um|a)\b`)
	headingSign   = lazy.Regexp(`^(?:#{1,6}|={1,6}) `)
	underline     = lazy.Regexp(`^(?:={3,}|-{3,}|~{3,}|\^{3,})[ \t]*(?:[\r\n]|$)`)
	changeLog     = lazy.Regexp(`(?i)^(?:change|news|history|release)`)
	anyURL        = lazy.Regexp(`https?://[^\s<>()\[\]"']+`)
	// officialURL is of a site that has every RFC under the same names.
	officialURL = lazy.Regexp(`^https?://(?:(?:www\.)?rfc-editor\.org|(?:www\.|tools\.|datatracker\.)?ietf\.org)/[\w/.-]+(?:#(?:section|appendix)-[\dA-Z.]+)?[.,;:]?$`)
)

// objectToSetting finds what in the file or in the form of a citation forbids changing it.
func (e *editor) objectToSetting(g *group) string {
	if e.barred != "" {
		return e.barred
	}
	for _, c := range g.members {
		switch {
		case isSilenced(c):
			return "another citation of it on the line is accepted"
		case c.Setting == codebase.InCode:
			return "it is in a string or in code, where a change may alter what the program does"
		case c.Label.Doc != "":
			return "its label and its URL disagree"
		case c.Anchor != "":
			return "its URL names an anchor, which its successor may lack"
		case c.Finer.Doc != "":
			return "it names a line, page, paragraph, table or figure"
		case c.Annotation != nil && !anyURL().MatchString(slice(e.text, c.Bytes)):
			return "it names a local copy"
		case e.isReferenceLabel(c):
			return "it is the label of a link that is defined elsewhere in the file"
		case e.isInHeading(c):
			return "it is in a heading, which links may lead to by its words"
		}
	}
	number := strconv.Itoa(ref.Number(g.doc()))
	for _, link := range anyURL().FindAllString(slice(e.text, e.lines(g.first, g.last)), -1) {
		if strings.Contains(link, number) && !officialURL().MatchString(strings.TrimRight(link, "`_}")) {
			return "its successor may have no URL of that form"
		}
	}
	return ""
}

// isReferenceLabel reports whether a citation is in the brackets of Markdown's [RFC 822] and "[RFC 822]: URL", or of
// reStructuredText's `RFC 822`_, which must stay alike throughout the file.
func (e *editor) isReferenceLabel(c *codebase.Citation) bool {
	lines := slice(e.text, e.lines(c.Start.Line, c.End.Line))
	number := strconv.Itoa(ref.Number(c.Ref.Doc))
	for _, bracketed := range strings.Split(lines, "[")[1:] {
		label, _, _ := strings.Cut(bracketed, "]")
		if strings.Contains(label, number) && strings.Contains(e.text, "["+label+"]:") {
			return true
		}
	}
	return strings.HasPrefix(e.text[c.Bytes.End:], "`_") || strings.Contains(lines, ".. _") || strings.Contains(lines, `\cite`) || strings.Contains(lines, "<xref")
}

// isInHeading reports whether a citation in a document is on a line that "#" opens, or that is underlined.
func (e *editor) isInHeading(c *codebase.Citation) bool {
	if c.Setting != codebase.InProse {
		return false
	}
	line := e.lines(c.Start.Line, c.Start.Line)
	return headingSign().MatchString(slice(e.text, line)) || underline().MatchString(e.text[line.End:])
}

// objectToWording finds words around a citation that a new number would make untrue.
func (e *editor) objectToWording(g *group) string {
	if locator().MatchString(slice(e.uncited, e.surroundings(g))) {
		return "the text around it names a section or the like, which would keep its old number"
	}
	sentence := e.sentence(g)
	if history().MatchString(slice(e.text, sentence)) {
		return "its sentence tells history"
	}
	if dateOrErratum().MatchString(slice(e.uncited, sentence)) {
		return "its sentence gives a date or an erratum, which may be the old RFC's"
	}
	for _, to := range g.to {
		if len(numbers(e.text, sentence, ref.Number(to.Doc))) > 0 {
			return "its sentence names " + to.Doc + " too"
		}
	}
	return ""
}

// surroundings returns a group's passage, or of a long one the lines that a reader would connect with it.
func (e *editor) surroundings(g *group) document.Range {
	const reach = 12 // lines
	near := e.lines(max(g.first-reach, 1), min(g.last+reach, len(e.lineStarts)-1))
	passage := g.members[0].Passage
	return document.Range{Start: max(near.Start, passage.Start), End: min(near.End, passage.End)}
}

// sentence returns a group's lines, with the one before and the one after where its sentence may run on there.
func (e *editor) sentence(g *group) document.Range {
	passage := g.members[0].Passage
	runsOn := func(line int) bool {
		text := strings.TrimSpace(slice(e.text, e.lines(line, line)))
		return !strings.HasSuffix(text, ".")
	}
	first, last := g.first, g.last
	if e.lineStarts[first-1] > passage.Start && runsOn(first-1) {
		first--
	}
	if e.lineStarts[last] < passage.End && runsOn(last) {
		last++
	}
	return e.lines(first, last)
}

// objectToWhole is stricter with a citation of a whole RFC, since nothing shows that the part it means lives on.
func (e *editor) objectToWhole(g *group) string {
	if !g.isWhole() {
		return ""
	}
	successor := g.to[ref.Ref{Doc: g.doc()}].Doc
	if slices.ContainsFunc(e.citations, func(c codebase.Citation) bool { return c.Ref.Doc == successor }) {
		return "the file cites " + successor + " too, and may mean to tell them apart"
	}
	for _, c := range g.members {
		const reach = 80
		after := e.text[c.Bytes.End:min(c.Passage.End, c.Bytes.End+reach)]
		if before, wrapped, ok := strings.Cut(after, "\n"); ok && strings.TrimSpace(before) == "" && c.Annotation == nil {
			after = " " + strings.TrimLeft(wrapped, " \t/#*;-%!>")
		}
		isLink := anyURL().MatchString(slice(e.text, c.Bytes))
		if !isLink && !pointer().MatchString(after) && !strings.HasPrefix(strings.TrimSpace(after), "http") {
			return "it names a thing after the RFC, or says what is in it, and cites no section"
		}
	}
	return ""
}
