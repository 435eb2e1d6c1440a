package succession

import (
	"strings"

	"rfcpipe/internal/rfc/document"
)

// A phrasing is the words of a sentence before and after its citation of a section, in lower case.
type phrasing struct{ before, after string }

const (
	changeVerb = `(updat|replac|amend|modif|chang|supersed|deprecat|revis|overrid|relax|extend|remov|delet|obsolet|clarif|correct|augment|alter|` +
		`rescind|loosen|tighten|redefin|upgrad|qualif|expand|refin|rais)`
	changed = `(updated|replaced|amended|modified|changed|superseded|deprecated|revised|overridden|relaxed|extended|removed|deleted|obsoleted?|` +
		`clarified|corrected|augmented|altered|rescinded|redefined|rewritten|added|appended|inserted|lifted)`
	edit    = `(replace|add|append|insert|delete|remove|change|update|modify|amend)`
	thisOne = `\b(this (document|memo|specification|section|rfc|update|text|appendix|extension)|we|it|these (rules|procedures|changes)|the following( \w+){0,2})`
)

var (
	changeStems = strings.Split(strings.Trim(changeVerb, "()"), "|")
	// changeCues is what a sentence must hold for the patterns of change to be worth trying.
	changeCues      = append(strings.Fields("add append insert rewritten longer read instead lifted"), changeStems...)
	selfChangeCues  = []string{"this document", "this memo", "this spec", "this section", "this rfc", "text", "sentence", "paragraph", "requirement", "restriction", "rule", "definition", "limit", "hereby", "now ", "as follows"}
	wholeChangeCues = strings.Fields("replace supersede obsolete deprecate entirety")
)

// The words of change that may stand before a citation, and after one.
var (
	changeBefore = newPattern(
		thisOne+`\b.{0,80}?\b(`+changeVerb+`(e|es|s|y|ies)?|adds?)\b`, // "this document updates the rule in"
		`\b(updates|replaces|amends|modifies|supersedes|overrides|relaxes|deprecates|updating|amending)\b.{0,100}$`,
		`(^\W*(\w\W+)?|; )`+edit+`\b`,                                               // "replace the last paragraph of"
		`\b(is|are|be|been) (\w+ )?`+changed+` (to|in|at|after|before|from|into)\b`, // "is inserted after the table in"
		`\b(added|appended) to$`,
		`\b(update|change|amendment|modification|addition|replacement|correction)s? (to|of|for)( \S+){0,4}$`,
		`\bthis( \w+)? (is|represents|constitutes) an (update|amendment) to\b.{0,100}$`)
	changeAfter = newPattern(
		`^.{0,160}?\b(is|are|be|been) (\w+ )?`+changed+`\b`, // "is hereby updated"
		`^.{0,160}?\b(no longer appl|now reads?|should (now )?read)`,
		`^.{0,160}?`+thisOne+` ((\w+ )?`+changeVerb+`(es|s|ies)|instead)\b`,
		`^[^,:]{0,60}[,:] `+edit+`\b`) // ", replace the text"
	changeAtOnce = newPattern(`^\W*(is|are|has been|have been) (\w+ )?` + changed + `\b`)
	ban          = newPattern(`\b(must|shall|should) not (use|implement|support|negotiate) .{0,60}\b(defined|specified|described) in$`)
)

// The words that take the force from those of change.
var (
	changeAsNoun = newPattern(`\b(for|of|and|the|to|any|such|future|dynamic|routing) (updates|changes)\b`)
	byAnother    = newPattern(`^(note that )?(rfc ?\d+|\[\S+\]| )+ (also )?(updates|replaces|amends|modifies)\b`)
	unchanged    = newPattern(`\b(not|n't|nor|neither|without|no|nothing)( \w+){0,3} `+changeVerb, `\bun(changed|modified|altered)\b`)
	pointer      = newPattern(`\b(see|per|cf|according to|accordance with|following|using|as in|as( \w+){1,2} (in|by))( also)?\W*$`)
	inPassing    = newPattern(`(\(|\b(is|are) (defined|given|described|specified|discussed|found)( in detail)? in)$`)
	ownSection   = newPattern(`^\W*(of this|in this|below|above)\b`)
)

var (
	textObject = newPattern(`\b(paragraphs?|sentences?|text|bullets?|end|item|step|table|figure)( \w+){0,2} (of|in|to|from)$`, `^(in|replace|update|to)$`)
	report     = newPattern(`^\W*(\w+ )?(states|says|reads|specifies|requires|mandates|prohibits|forbids|recommends)\b`)
	selfChange = newPattern(
		`\bthis (document|memo|specification|section|rfc) (\w+ )?(`+changeVerb+`(es|s|ies))\b`,
		`\b(text|sentence|paragraph|requirement|restriction|rule|definition|limit)s? (is|are) (\w+ )?`+changed,
		`\b(is|are) (hereby |now )`+changed, `\b(is|are) `+changed+` as follows`)
	wholeChange = newPattern(
		`(?i)\b(replaces?|supersedes?|obsoletes|deprecates)( all of| the whole of| the entire)? (sections?|appendix)\b`,
		`(^|entire )(sections?|appendix) [\dA-Z][\d.]*( of \S+( \d+)?( \S+)?)? (is|are) (\w+ )?(replaced|superseded|obsoleted?|deprecated)`,
		`in (its|their) entirety`)
)

// changes reports whether the sentence says that the section is changed.
func (p phrasing) changes() bool {
	whole := p.before + " " + p.after
	switch {
	case !containsAny(whole, changeCues) || unchanged.matches(whole) || byAnother.matches(p.before):
		return false
	case p.onlyPoints():
		return changeAtOnce.matches(p.after)
	case strings.HasSuffix(p.before, "("):
		return changeAtOnce.matches(p.after) || selfChange.matches(whole) || changeBefore.matches(p.before) && strings.HasPrefix(p.before, "this document")
	}
	return changeBefore.matches(changeAsNoun.removeFrom(p.before)) || changeAfter.matches(p.after)
}

// bans reports whether the sentence forbids what the section defines.
func (p phrasing) bans() bool { return strings.Contains(p.before, " not ") && ban.matches(p.before) }

// onlyPoints reports whether the sentence just sends the reader to the section.
func (p phrasing) onlyPoints() bool {
	const longestPointer = 40 // bytes
	return pointer.matches(p.before[max(len(p.before)-longestPointer, 0):])
}

// citesInPassing reports whether the section is beside the point of the sentence.
func (p phrasing) citesInPassing() bool { return p.onlyPoints() || inPassing.matches(p.before) }

// isOnSection reports whether the section is what the sentence is about: it stands first, or nearly.
func (p phrasing) isOnSection() bool {
	const fewWords = 20 // bytes
	return len(p.before) <= fewWords
}

// reports tells whether the sentence gives what the section says.
func (p phrasing) reports() bool { return report.matches(p.after) }

// meansOwnSection reports whether the sentence places the section in its own document.
func (p phrasing) meansOwnSection() bool { return ownSection.matches(p.after) }

// editsText reports whether the sentence is an instruction to edit the section's text.
func (p phrasing) editsText() bool {
	return textObject.matches(p.before) || p.before == "" && changeAfter.matches(p.after)
}

// announcement returns the first sentence of a text that says that its document changes something, or that a rule is changed.
func announcement(text string) string {
	for _, s := range document.Sentences(text) {
		sentence := plain(text[s.Start:s.End])
		if containsAny(sentence, selfChangeCues) && containsAny(sentence, changeCues) && selfChange.matches(sentence) && !unchanged.matches(sentence) {
			return text[s.Start:s.End]
		}
	}
	return ""
}

func announcesChange(text string) bool { return announcement(text) != "" }

// replacesWhole reports whether a sentence that amends a section amends its subsections too.
func replacesWhole(sentence string) bool {
	return containsAny(strings.ToLower(sentence), wholeChangeCues) && wholeChange.matches(sentence)
}
