package audit

import (
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/query/codebase"
)

// A Kind is what is the matter with a citation.
type Kind string

// The kinds of finding.
const (
	NoSuchRFC      Kind = "no-such-rfc"
	NoSuchSection  Kind = "no-such-section"
	NoSuchPlace    Kind = "no-such-place"
	MismatchedLink Kind = "mismatched-link"
	AbsentQuote    Kind = "absent-quote"
	AlteredQuote   Kind = "altered-quote"
	MisplacedQuote Kind = "misplaced-quote"
	Obsoleted      Kind = "obsoleted"
	Updated        Kind = "updated"
	Erratum        Kind = "erratum"
	Unknown        Kind = "unknown"
)

// Kinds is every kind, the gravest first.
var Kinds = []Kind{NoSuchRFC, NoSuchSection, NoSuchPlace, MismatchedLink, AbsentQuote, AlteredQuote, MisplacedQuote, Obsoleted, Updated, Erratum, Unknown}

// explain returns what a kind means, and what to do about it.
func (k Kind) explain() (meaning, remedy string) {
	switch k {
	case NoSuchRFC:
		return "The cited RFC was never issued.", "Correct the number."
	case NoSuchSection:
		return "The cited RFC has no such section.", "Correct the number; rfc-serve outline lists the sections."
	case NoSuchPlace:
		return "The cited RFC has no such line, page, paragraph, table, figure or anchor.", "Cite the section instead."
	case MismatchedLink:
		return "The label of a link cites one thing and its URL another.", "Correct whichever is wrong."
	case AbsentQuote:
		return "No RFC has the quoted words.", "Quote the RFC's own words, or drop the quotation marks."
	case AlteredQuote:
		return "The quoted words differ from the RFC's.", "Quote the RFC's own words, with ... for what is left out."
	case MisplacedQuote:
		return "The quoted words are in another section or RFC.", "Cite the one that has them."
	case Obsoleted:
		return "The cited RFC is obsolete, or the cited draft became an RFC.", "Read its successor; rfc-serve audit --fix rewrites the citation where that is sure."
	case Updated:
		return "A later RFC changes the cited section.", "Read the change; rfc-serve current shows it."
	case Erratum:
		return "The cited section has a verified technical erratum.", "Read the erratum; rfc-serve errata shows it."
	}
	return "The library cannot check the citation.", "Pull or build a newer library."
}

// DefaultFailOn is the kinds that fail a run unless others are chosen. It never grows, so that a run which passes goes on passing.
const DefaultFailOn = "no-such-rfc,no-such-section,obsoleted"

// FailOn says which findings fail a run.
type FailOn struct {
	Kinds []Kind
	// Obscured extends them to the citations that show only once markup is undone.
	Obscured bool
}

// ParseFailOn reads a list, separated by commas, of kinds and of the words "default", "quotes",
// "obscured", "all" and "none". "all" leaves out Unknown, which says nothing against a citation.
func ParseFailOn(list string) (f FailOn, err error) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch kind := Kind(strings.TrimSpace(name)); kind {
		case "none":
		case "default":
			f.Kinds = append(f.Kinds, NoSuchRFC, NoSuchSection, Obsoleted)
		case "quotes":
			f.Kinds = append(f.Kinds, AbsentQuote, AlteredQuote, MisplacedQuote)
		case "obscured":
			f.Obscured = true
		case "all":
			f.Kinds = append(f.Kinds, Kinds[:len(Kinds)-1]...)
			f.Obscured = true
		default:
			if !slices.Contains(Kinds, kind) {
				return f, fault.Hint(fault.New(fault.Usage, "%q is not a kind of finding", name),
					"list some of %s, or say default, quotes, obscured, all or none", joined(Kinds))
			}
			f.Kinds = append(f.Kinds, kind)
		}
	}
	return f, nil
}

func (f FailOn) covers(kind Kind, obscurity codebase.Obscurity) bool {
	if !slices.Contains(f.Kinds, kind) {
		return false
	}
	switch kind {
	case NoSuchRFC, Obsoleted: // the RFC's number is all that these need
		return f.Obscured || obscurity != codebase.WhollyObscured
	case NoSuchSection, Updated, Erratum, Unknown:
		return f.Obscured || obscurity == codebase.Clear
	}
	return true
}
