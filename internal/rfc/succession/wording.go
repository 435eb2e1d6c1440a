package succession

import (
	"regexp"
	"strings"
)

// A phrasing is the words of a sentence before and after its citation of a section, in lower case.
type phrasing struct{ before, after string }

var changeStems = strings.Fields("updat replac amend modif chang supersed deprecat revis overrid relax extend remov delet obsolet clarif correct augment alter rescind loosen tighten redefin")

const (
	changed = `(updated|replaced|amended|modified|changed|superseded|deprecated|revised|overridden|relaxed|extended|removed|deleted|obsoleted?|` +
		`clarified|corrected|augmented|altered|rescinded|redefined|rewritten|added|appended|inserted)`
	edit    = `(replace|add|append|insert|delete|remove|change|update|modify|amend)`
	thisOne = `\b(this (document|memo|specification|section|rfc|update|text|appendix|extension)|we|it|these (rules|procedures|changes)|the following( \w+){0,2})`
)

var (
	changeVerb = `(` + strings.Join(changeStems, "|") + `)`
	// changeCues is what a sentence must hold for the patterns of change to be worth trying.
	changeCues = append(strings.Fields("add append insert rewritten longer read"), changeStems...)
	// "this document updates the rule in", "replace the last paragraph of", "is added to", "an update to"
	changeBefore = regexp.MustCompile(thisOne + `\b.{0,80}?\b(` + changeVerb + `(e|es|s|y|ies)?|adds?)\b|` +
		`\b(updates|replaces|amends|modifies|supersedes|overrides|relaxes|deprecates|updating|amending)\b.{0,100}$|(^\W*(\w\W+)?|; )` + edit + `\b|` +
		`\b(is|are|be|been) (\w+ )?` + changed + ` (to|in|at|after|before|from|into)\b|\b(update|change|amendment|modification|addition|replacement|correction)s? (to|of|for)( \S+){0,4}$|` +
		`\bthis( \w+)? (is|represents|constitutes) an (update|amendment) to\b.{0,100}$`)
	// "is replaced by", "is hereby updated", ", replace the text", "no longer applies"
	changeAfter = regexp.MustCompile(`^.{0,160}?\b((is|are|be|been) (\w+ )?` + changed + `\b|no longer appl|now reads?|should (now )?read|` +
		thisOne + ` (\w+ )?` + changeVerb + `(es|s|ies)\b)|^[^,:]{0,60}[,:] ` + edit + `\b`)
	changeAtOnce = regexp.MustCompile(`^\W*(is|are|has been|have been) (\w+ )?` + changed + `\b`)
	changeAsNoun = regexp.MustCompile(`\b(for|of|and|the|to|any|such|future|dynamic|routing) (updates|changes)\b`)
	byAnother    = regexp.MustCompile(`^(note that )?(rfc ?\d+|\[\S+\]| )+ (also )?(updates|replaces|amends|modifies)\b`)
	unchanged    = regexp.MustCompile(`\b(not|n't|nor|neither|without|no|nothing)( \w+){0,3} ` + changeVerb + `|\bun(changed|modified|altered)\b`)

	pointer     = regexp.MustCompile(`\b(see|per|cf|according to|accordance with|following|using|as in|as( \w+){1,2} (in|by))( also)?\W*$`)
	inPassing   = regexp.MustCompile(`(\(|\b(is|are) (defined|given|described|specified|discussed|found)( in detail)? in)$`)
	ownSection  = regexp.MustCompile(`^\W*(of this|in this|below|above)\b`)
	textObject  = regexp.MustCompile(`\b(paragraphs?|sentences?|text|bullets?|end|item|step|table|figure)( \w+){0,2} (of|in|to|from)$|^(in|replace|update|to)$`)
	report      = regexp.MustCompile(`^\W*(\w+ )?(states|says|reads|specifies|requires|mandates|prohibits|forbids|recommends)\b`)
	selfChange  = regexp.MustCompile(`\bthis (document|memo|specification|section) (\w+ )?(updates|replaces|amends|modifies|changes|relaxes|removes|overrides)\b|\b(text|sentence|paragraph|requirement|restriction|rule) is (\w+ )?` + changed)
	wholeChange = regexp.MustCompile(`(?i)\b(replaces?|supersedes?|obsoletes|deprecates)( all of| the whole of| the entire)? (sections?|appendix)\b|` +
		`(^|entire )(sections?|appendix) [\dA-Z][\d.]*( of \S+( \d+)?( \S+)?)? (is|are) (\w+ )?(replaced|superseded|obsoleted?|deprecated)|in (its|their) entirety`)
)

// changes reports whether the sentence says that the section is changed.
func (p phrasing) changes() bool {
	whole := p.before + " " + p.after
	switch {
	case !containsAny(whole, changeCues) || unchanged.MatchString(whole) || byAnother.MatchString(p.before):
		return false
	case p.onlyPoints():
		return changeAtOnce.MatchString(p.after)
	case strings.HasSuffix(p.before, "("):
		return changeAtOnce.MatchString(p.after) || selfChange.MatchString(p.before)
	}
	return changeBefore.MatchString(changeAsNoun.ReplaceAllString(p.before, "")) || changeAfter.MatchString(p.after)
}

// onlyPoints reports whether the sentence just sends the reader to the section.
func (p phrasing) onlyPoints() bool { return pointer.MatchString(p.before[max(len(p.before)-40, 0):]) }

// citesInPassing reports whether the section is beside the point of the sentence.
func (p phrasing) citesInPassing() bool { return p.onlyPoints() || inPassing.MatchString(p.before) }

// reports tells whether the sentence gives what the section says.
func (p phrasing) reports() bool { return report.MatchString(p.after) }

// meansOwnSection reports whether the sentence places the section in its own document.
func (p phrasing) meansOwnSection() bool { return ownSection.MatchString(p.after) }

// editsText reports whether the sentence is an instruction to edit the section's text.
func (p phrasing) editsText() bool {
	return textObject.MatchString(p.before) || p.before == "" && changeAfter.MatchString(p.after)
}

// announcesChange reports whether a text says that its document, or some rule, changes something.
func announcesChange(text string) bool { return selfChange.MatchString(strings.ToLower(text)) }

// ReplacesWhole reports whether a sentence that amends a section amends its subsections too.
func ReplacesWhole(sentence string) bool { return wholeChange.MatchString(sentence) }
