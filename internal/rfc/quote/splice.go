package quote

import "strings"

// A force is what a clause does to its verb: "must", "may not", "not", or "" for nothing.
type force string

func (f force) isNegative() bool { return strings.HasSuffix(string(f), "not") }

// modals gives the force of each word that sets one, in any letter case, since early RFCs have no capitals.
var modals = map[string]force{
	"must": "must", "shall": "must", "required": "must",
	"should": "should", "recommended": "should",
	"may": "may", "optional": "may",
}

// An omission is the words that an ellipsis stands for, from first up to end.
type omission struct{ first, end int }

// splices reports whether an ellipsis makes a rule that the text does not have.
// The words quoted before it start at from, and those after it end at to.
func (t *Text) splices(from int, o omission, to int) bool {
	if o.first == o.end {
		return false
	}
	if t.endsKeyword(o.first) {
		return true
	}
	resumed := t.sentenceStart(o.end, o.first)
	if resumed == o.end && t.startsSentence(o.end) {
		return false // the quote goes on with a sentence of its own
	}
	var quoted force
	if t.isUnfinished(o.first) {
		quoted = t.forceOf(t.sentenceStart(o.first-1, from), o.first)
	}
	skipped := t.forceOf(resumed, o.end)
	following := t.forceOf(o.end, t.sentenceEnd(o.end, to))

	joinsSentences := t.isUnfinished(o.first) && resumed > o.first
	if joinsSentences {
		keepsSubject := o.end == resumed+1 && (t.key(resumed) == "it" || t.key(resumed) == "they") && quoted == ""
		return !keepsSubject && quoted+skipped+following != ""
	}
	if skipped == "" || skipped == quoted || t.restatesForce(o, to) || t.isAside(o) {
		return false
	}
	if skipped == "not" {
		return true // even after a keyword: "MUST ensure that it does not send"
	}
	return skipped.isNegative() || quoted != ""
}

// forceOf returns the force that the words from first up to end leave in effect.
// Words in parentheses do not count, and a bare negation reaches only to the end of its clause.
func (t *Text) forceOf(first, end int) force {
	var modal, outside force
	negated := false
	for i := first; i < end; i++ {
		if i > first && strings.Contains(t.punctuation(i), "(") {
			outside = modal
		}
		switch own := t.modalAt(i); {
		case own != "":
			modal = own
			negated = false
		case t.isNegation(i) && t.modalAt(i-1) != "" && i > first:
			modal += " not"
		case t.isNegation(i):
			negated = true
		}
		after := t.gap(i + 1)
		if strings.Contains(after, ")") && t.opensParenthesis(first, i) {
			modal = outside
		}
		if strings.ContainsAny(after, ",;:)") {
			negated = false
		}
	}
	if negated {
		return "not"
	}
	return modal
}

// opensParenthesis reports whether a parenthesis opens before one of the words from first to last.
func (t *Text) opensParenthesis(first, last int) bool {
	for i := first; i <= last; i++ {
		if strings.Contains(t.punctuation(i), "(") {
			return true
		}
	}
	return false
}

// modalAt returns the force of word i. "required" and its like are mere adjectives unless in capitals.
func (t *Text) modalAt(i int) force {
	if i < 0 {
		return ""
	}
	modal := modals[t.key(i)]
	isAdjective := len(t.key(i)) > len("should")
	switch {
	case modal == "" || isAdjective && !isKeyword(t.spelling(i)):
		return ""
	case isAdjective && i > 0 && t.isNegation(i-1):
		return modal + " not"
	}
	return modal
}

func (t *Text) isNegation(i int) bool {
	switch t.key(i) {
	case "not", "no", "never", "neither", "nor", "cannot", "without", "unless", "except":
		return true
	case "t": // of "can't"
		return t.inseparable(i)
	}
	return false
}

// restatesForce reports whether the words after an omission start a clause with a keyword
// of its own. They do not if they finish a clause: "... be sent and MUST be ignored".
func (t *Text) restatesForce(o omission, to int) bool {
	const longestSubject = 4 // words
	followsForce := t.modalAt(o.end-1) != "" || t.isNegation(o.end-1)
	if followsForce {
		return false
	}
	for i := o.end; i < min(t.sentenceEnd(o.end, to), o.end+longestSubject+1); i++ {
		if t.modalAt(i) != "" {
			return true
		}
		isConjunction := t.key(i) == "and" || t.key(i) == "or" || t.key(i) == "but"
		if isConjunction && i > o.end {
			break
		}
	}
	return false
}

// isAside reports whether an omission is one whole clause that only adds a remark: ", which MAY be empty,".
func (t *Text) isAside(o omission) bool {
	isRelative := t.key(o.first) == "which" || t.key(o.first) == "who"
	return isRelative && strings.Contains(t.gap(o.end), ",")
}

// startsSentence reports whether word i is the first of a sentence or block.
func (t *Text) startsSentence(i int) bool {
	if t.continues(i) {
		return false
	}
	if i == 0 || i >= len(t.words) || !t.sameBlock(i-1, i) {
		return true
	}
	isAbbreviation := t.gap(i-1) == "." && len(t.key(i-1)) == 1 && !t.betweenDigits(i-1) // "e.g."
	return !isAbbreviation
}

// isUnfinished reports whether the sentence before word i goes on with that word.
func (t *Text) isUnfinished(i int) bool { return !t.startsSentence(i) }

// sentenceStart returns the first word of the sentence of word i, but no word before least.
func (t *Text) sentenceStart(i, least int) int {
	for i > least && !t.startsSentence(i) {
		i--
	}
	return i
}

// sentenceEnd returns the end of the sentence of word i, but no more than most.
func (t *Text) sentenceEnd(i, most int) int {
	end := i + 1
	for end < most && !t.startsSentence(end) {
		end++
	}
	return end
}
