package requirement

import (
	"slices"
	"strings"
)

// A Role is a party to a protocol, such as "proxy" or "origin server": a noun, perhaps after a word that narrows it.
type Role struct{ kind, noun string }

// ParseRole reads a role, in any case and in singular or plural.
func ParseRole(typed string) Role {
	words := append([]string{"", ""}, wordsOf(typed)...)
	return Role{words[len(words)-2], singular(words[len(words)-1])}.spelledOut()
}

func (r Role) spelledOut() Role {
	if r == (Role{"user", "agent"}) {
		return Role{noun: "ua"}
	}
	return r
}

func singular(word string) string {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	if word == "switches" {
		return "switch"
	}
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

var (
	// generic are the nouns that may stand for any party.
	generic = strings.Fields("sender recipient receiver implementation implementer implementor endpoint peer node party entity participant system device element")
	// specific are the other nouns known to name a party. Each has the wider roles that it also plays.
	specific = map[string]string{
		"client": "ua", "ua": "client", "uac": "ua client", "uas": "ua server", "browser": "ua client", "server": "", "origin": "server",
		"proxy": "intermediary", "gateway": "intermediary", "tunnel": "intermediary", "relay": "intermediary", "intermediary": "proxy gateway", "cache": "",
		"host": "", "router": "", "switch": "", "bridge": "", "resolver": "", "validator": "", "signer": "", "verifier": "", "initiator": "", "responder": "",
		"encoder": "", "decoder": "", "parser": "", "generator": "", "producer": "", "consumer": "", "publisher": "", "subscriber": "", "notifier": "",
		"registrar": "", "offerer": "", "answerer": "", "issuer": "", "agent": "", "manager": "", "authenticator": "", "collector": "", "exporter": "",
		"speaker": "", "operator": "", "ca": "",
	}
	// kinds are the words that tell parties with one noun apart.
	kinds = strings.Fields("origin proxy authorization resource authoritative recursive stub primary secondary shared private user relay home foreign")
	// prepositions make the party after them an object.
	prepositions = strings.Fields("to from of with for on at by")
	opposites    = map[string]string{"sender": "recipient receiver", "recipient": "sender", "receiver": "sender"}
)

// IsKnown reports whether the role's noun names a party in many protocols.
func (r Role) IsKnown() bool {
	_, ok := specific[r.noun]
	return ok || slices.Contains(generic, r.noun)
}

// IsNamedIn reports whether a text has the role's noun.
func (r Role) IsNamedIn(text string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return singular(word) == r.noun })
}

// Binds reports whether a requirement may bind the role. It errs towards yes: it
// says no only if each keyword has a subject, and that is some other party.
func (r Role) Binds(req Requirement) bool {
	found := keywords(req.Body, true)
	for _, k := range found {
		subjects := r.subjects(strings.Join(req.Lead, " ")+" "+req.Body[:k.Start], req.Body[k.End:])
		if len(subjects) == 0 || slices.ContainsFunc(subjects, r.plays) {
			return true
		}
	}
	return len(found) == 0
}

// plays reports whether what binds the other role binds r too.
func (r Role) plays(other Role) bool {
	switch {
	case other.noun == r.noun:
		return r.kind == "" || other.kind == "" || r.kind == other.kind
	case other.kind == r.noun && slices.Contains([]string{"proxy", "origin", "relay"}, r.noun): // a proxy server is a proxy
		return true
	case slices.Contains(generic, other.noun):
		return !slices.Contains(strings.Fields(opposites[r.noun]), other.noun)
	}
	return slices.Contains(strings.Fields(specific[r.noun]), other.noun)
}

// subjects returns the parties that a keyword between two texts may address; none if that is not plain.
func (r Role) subjects(before, after string) []Role {
	after, _, _ = strings.Cut(after, "\n")
	verb := wordsOf(after)
	isPassive := slices.Contains(verb[:min(2, len(verb))], "be")
	isImpersonal := len(verb) == 0 || slices.Contains([]string{"that", "to", "for"}, verb[0]) // "it is RECOMMENDED that"
	if isPassive || isImpersonal {
		if _, agent, ok := strings.Cut(after, " by "); ok {
			words := wordsOf(agent)
			return r.parties(words[:min(len(words), 5)])
		}
		return nil
	}
	clause := wordsOf(before[strings.LastIndexAny(before, ",;:.")+1:])
	if lacksSubject(clause) {
		return r.parties(wordsOf(before)) // the subject is further back
	}
	return r.parties(clause)
}

// lacksSubject reports whether the words before a keyword have only a pronoun or a conjunction in place of one.
func lacksSubject(clause []string) bool {
	if len(clause) == 0 || clause[0] == "or" || clause[0] == "and" {
		return true
	}
	return slices.Contains([]string{"it", "they", "and", "but", "or", "then", "which"}, clause[len(clause)-1])
}

// parties returns the roles among some words, but for those after a preposition.
func (r Role) parties(words []string) (parties []Role) {
	for i, word := range words {
		party := Role{noun: singular(word)}
		if !party.IsKnown() && party.noun != r.noun {
			continue
		}
		start := i
		if i > 0 && (slices.Contains(kinds, words[i-1]) || words[i-1] == r.kind) {
			party.kind, start = words[i-1], i-1
		}
		if start > 0 && slices.Contains([]string{"a", "an", "the", "its"}, words[start-1]) {
			start--
		}
		if start == 0 || !slices.Contains(prepositions, words[start-1]) {
			parties = append(parties, party.spelledOut())
		}
	}
	return parties
}
