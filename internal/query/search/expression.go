package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lazy"
)

// An expression is a query in exact mode: FTS5's syntax, except that a word with
// punctuation in it, such as "Content-Type" or "802.11", is a phrase without being quoted.
type expression struct {
	fts     string    // as FTS5 takes it
	phrases []literal // those that a hit may hold: not the ones after NOT
	// excludes says that it has a NOT or a column, so that a section can satisfy it where its document does not.
	excludes bool
}

// A literal is a word or quoted phrase.
type literal struct {
	text     string
	isPrefix bool
}

var (
	lexeme  = lazy.Regexp(`^(?:"(?:[^"]|"")*"|-?(?i:title|content) *:|-?\{(?i: *title| *content)+ *\} *:|NEAR *\(|[(),*+^]|[^\s"(),*]+)`)
	column  = lazy.Regexp(`^-?(?i:title|content|\{.*\}) *:$`)
	smart   = strings.NewReplacer("“", `"`, "”", `"`, "\x00", " ")
	integer = lazy.Regexp(`^\d{1,6}$`)
)

func syntaxError(cause, fix string, args ...any) error {
	return fault.Hint(fault.New(fault.Usage, "exact mode cannot read the query: %s", cause), fix+"; or leave mode out, to search for the words as they are", args...)
}

// A parser reads an expression by FTS5's grammar, and writes it again with every phrase quoted and every AND spelled out.
type parser struct {
	expression
	query   string
	lexemes []string
	negated bool
	depth   int

	wordCount, prefixCount int
}

func parseExpression(query string) (*expression, error) {
	p := &parser{query: strings.TrimSpace(smart.Replace(query))}
	for rest := p.query; rest != ""; {
		next := lexeme().FindString(rest)
		if next == "" {
			return nil, syntaxError("a quote is not closed", `close it: %s"`, p.query)
		}
		p.lexemes = append(p.lexemes, next)
		rest = strings.TrimSpace(rest[len(next):])
	}
	fts, err := p.sequence()
	if err != nil {
		return nil, err
	}
	if len(p.lexemes) > 0 {
		return nil, syntaxError(`a ")" closes nothing`, `remove it, or quote the words: %s`, p.quoted())
	}
	p.fts = fts
	return &p.expression, nil
}

// Bounds on the work of one expression. FTS5 reads every occurrence of each word, and
// of every word that starts with a prefix: for one letter, that is a tenth of the corpus.
const (
	maxExactWords  = 200
	maxPrefixes    = 8
	shortestPrefix = 2 // characters
)

// count holds one more phrase to those bounds.
func (p *parser) count(phrase literal) error {
	tokens := ftsTokens(phrase.text)
	last := tokens[len(tokens)-1].text
	p.wordCount += len(tokens)
	if phrase.isPrefix {
		p.prefixCount++
	}
	switch {
	case p.wordCount > maxExactWords:
		return fault.Hint(fault.New(fault.Usage, "exact mode takes at most %d words", maxExactWords), "keep the rarest ones, or leave mode out")
	case p.prefixCount > maxPrefixes:
		return fault.Hint(fault.New(fault.Usage, "exact mode takes at most %d prefixes", maxPrefixes), "write some of the words in full")
	case phrase.isPrefix && utf8.RuneCountInString(last) < shortestPrefix:
		return fault.Hint(fault.New(fault.Usage, "the prefix %s* is too short: it needs at least %d characters", last, shortestPrefix), "give more of the word, as in retrans*")
	}
	return nil
}

// quoted returns the whole query as one phrase.
func (p *parser) quoted() string { return `"` + strings.ReplaceAll(p.query, `"`, "") + `"` }

func (p *parser) peek() string {
	if len(p.lexemes) == 0 {
		return ""
	}
	return p.lexemes[0]
}

func (p *parser) take() string {
	next := p.peek()
	p.lexemes = p.lexemes[min(1, len(p.lexemes)):]
	return next
}

func (p *parser) accept(lexeme string) bool { return p.peek() == lexeme && p.take() != "" }

func isOperator(lexeme string) bool { return lexeme == "AND" || lexeme == "OR" || lexeme == "NOT" }

// sequence reads operands and the operators between them. Operands side by side bind tightest, as in FTS5.
func (p *parser) sequence() (string, error) {
	const maxDepth = 30
	p.depth++
	if p.depth > maxDepth {
		return "", syntaxError("its brackets are nested too deeply", "use no more than %d levels", maxDepth)
	}
	outer := p.negated
	defer func() {
		p.negated = outer
		p.depth--
	}()
	fts := "("
	for {
		operand, err := p.operand()
		if err != nil {
			return "", err
		}
		fts += operand
		for p.accept(",") { // as typed between words, it means nothing
		}
		switch next := p.peek(); {
		case next == "" || next == ")":
			return fts + ")", nil
		case !isOperator(next):
			fts += " AND "
		default:
			p.take()
			if next == "AND" && p.accept("NOT") {
				next = "NOT"
			}
			isNot := next == "NOT"
			fts += ") " + next + " ("
			p.negated = outer != isNot
			p.excludes = p.excludes || isNot
		}
	}
}

func (p *parser) operand() (string, error) {
	var filter string
	if column().MatchString(p.peek()) {
		filter = p.take() + " "
		p.excludes = true
	}
	switch next := p.peek(); {
	case p.accept("("):
		inner, err := p.sequence()
		if err == nil && !p.accept(")") {
			err = syntaxError(`a "(" is not closed`, "close it: %s)", p.query)
		}
		return filter + "(" + inner + ")", err
	case strings.HasPrefix(next, "NEAR") && strings.HasSuffix(next, "("):
		group, err := p.near()
		return filter + group, err
	case p.accept("^"):
		filter += "^"
	}
	phrase, err := p.phrase()
	return filter + phrase, err
}

func (p *parser) near() (string, error) {
	wrong := syntaxError("NEAR takes words or phrases, and perhaps a distance", `write it as NEAR(idle "connection close", 10)`)
	var phrases []string
	p.take()
	for p.peek() != ")" && p.peek() != "," {
		phrase, err := p.phrase()
		if err != nil {
			return "", wrong
		}
		phrases = append(phrases, phrase)
	}
	distance := ""
	if p.accept(",") {
		number := p.take()
		if !integer().MatchString(number) {
			return "", wrong
		}
		distance = ", " + number
	}
	if !p.accept(")") || len(phrases) == 0 {
		return "", wrong
	}
	return "NEAR(" + strings.Join(phrases, " ") + distance + ")", nil
}

// phrase reads a word or a quoted phrase, and any that "+" joins to it.
func (p *parser) phrase() (string, error) {
	next := p.take()
	switch {
	case next == "NOT":
		return "", syntaxError("NOT needs something on each side", "write cache NOT proxy to exclude a word, or quote it: %s", p.quoted())
	case isOperator(next) || next == "" || next == ")":
		return "", syntaxError("an operator, bracket or column lacks its word", "give it one, as in title:cache AND (stale OR fresh), or quote the words: %s", p.quoted())
	case next == "NEAR" || strings.HasPrefix(next, "NEAR/"):
		return "", syntaxError("NEAR goes before its words", "write it as NEAR(idle timeout, 10)")
	case len(ftsTokens(next)) == 0 || column().MatchString(next) || strings.HasSuffix(next, "("):
		return "", syntaxError(next+" is not a word to find here", "punctuation is not indexed, and * ends a word, as in retrans*")
	}
	text := literal{strings.ReplaceAll(next, `"`, " "), p.accept("*")}
	if err := p.count(text); err != nil {
		return "", err
	}
	if !p.negated {
		p.phrases = append(p.phrases, text)
	}
	fts := `"` + strings.TrimSpace(text.text) + `"`
	if text.isPrefix {
		fts += "*"
	}
	if !p.accept("+") {
		return fts, nil
	}
	more, err := p.phrase()
	return fts + " + " + more, err
}

// words returns the text by which the sections that satisfy the expression are ranked.
func (e *expression) words() string {
	var words []string
	for _, phrase := range e.phrases {
		words = append(words, phrase.text)
	}
	return strings.Join(words, " ")
}

func (e *expression) prefixes() (prefixes []string) {
	for _, phrase := range e.phrases {
		if tokens := ftsTokens(phrase.text); phrase.isPrefix && !slices.Contains(prefixes, tokens[len(tokens)-1].text) {
			prefixes = append(prefixes, tokens[len(tokens)-1].text)
		}
	}
	return prefixes
}
