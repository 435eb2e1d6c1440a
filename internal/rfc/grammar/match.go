package grammar

import (
	"context"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
)

const (
	// MaxText is the most bytes that Match takes.
	MaxText = 8000
	// maxSteps bounds the time and memory of one match, which an ambiguous grammar makes cubic in the text.
	maxSteps = 4_000_000
)

// An Outcome says whether a text matches a rule.
type Outcome struct {
	Matches bool
	// Undecided names the rules in prose, or without a definition, on which the answer depends.
	Undecided []string
	// Offset is the first byte that no way of reading the text gets past.
	Offset int
	// Expected is what could have stood there: terminals, core rules, or EndOfText.
	Expected []string
}

// EndOfText is expected where the rule is complete and the text goes on.
const EndOfText = "the end of the text"

// Match says whether the whole of text matches the first of the rules.
// The text is taken as code points if the rules name one above 255, and else as octets.
func Match(ctx context.Context, rules []Rule, text string) (Outcome, error) {
	if len(text) > MaxText {
		err := fault.New(fault.Usage, "the text to match has %d bytes, over the limit of %d", len(text), MaxText)
		return Outcome{}, fault.Hint(err, "match a part of it against a smaller rule")
	}
	c := newCompiler(rules)
	root := c.add(&pattern{kind: sequence, parts: []*pattern{c.rule(rules[0].Name, "")}})
	characters, offsets := split(text, c.greatest > 0xFF)

	c.findNullable(false)
	strict := &chart{root: root, text: characters}
	if err := strict.run(ctx); err != nil || strict.matches() {
		return Outcome{Matches: err == nil, Offset: len(text)}, err
	}
	outcome := Outcome{Offset: offsets[strict.furthest], Expected: strict.expected()}
	if strict.proseMet == nil {
		return outcome, nil
	}

	// If the text fails even where prose stands for anything, the answer is no.
	c.findNullable(true)
	lenient := &chart{root: root, text: characters, proseTakesAll: true}
	err := lenient.run(ctx)
	if lenient.matches() {
		outcome.Undecided = strict.proseMet
	}
	return outcome, err
}

// split returns the characters of text, and the offset of each and of the end.
func split(text string, asCodePoints bool) (characters []rune, offsets []int) {
	if asCodePoints {
		for offset, r := range text {
			characters = append(characters, r)
			offsets = append(offsets, offset)
		}
	} else {
		for offset, octet := range []byte(text) {
			characters = append(characters, rune(octet))
			offsets = append(offsets, offset)
		}
	}
	return characters, append(offsets, len(text))
}

// A chart is one run of Earley's algorithm, which follows every reading of a text
// at once, and so copes with ambiguity and left recursion.
type chart struct {
	root          *pattern
	text          []rune
	proseTakesAll bool

	columns  []column // by position in the text
	furthest int      // the last position that has items
	steps    int
	proseMet []string
}

// An item is a pattern that began at origin, and has matched some of its parts or rounds.
type item struct {
	*pattern
	origin, done int32
}

// A column holds the items that have got as far as one position.
type column struct {
	items   []item
	seen    map[item]bool
	waiting map[*pattern][]item // those that go on with a pattern from here
}

func (c *chart) add(position int, it item) {
	col := &c.columns[position]
	if col.seen == nil {
		col.seen = map[item]bool{}
	}
	c.steps++
	if !col.seen[it] {
		col.seen[it] = true
		col.items = append(col.items, it)
	}
}

func (c *chart) run(ctx context.Context) error {
	c.columns = make([]column, len(c.text)+1)
	c.add(0, item{pattern: c.root})
	for position := range c.columns {
		col := &c.columns[position]
		if col.items == nil {
			continue
		}
		if position > c.furthest { // only the latest column needs its items
			c.columns[c.furthest] = column{waiting: c.columns[c.furthest].waiting}
		}
		c.furthest = position
		col.waiting = map[*pattern][]item{}
		for i := 0; i < len(col.items); i++ {
			c.process(position, col.items[i])
			if c.steps > maxSteps {
				return fault.Hint(fault.New(fault.Usage, "matching takes more than the limit of %d steps: the text is long, and the grammar reads it in many ways", maxSteps),
					"match a shorter text, or a part of it against a smaller rule")
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (c *chart) process(position int, it item) {
	// An empty match needs no completing: predict has already stepped over what is nullable.
	if it.isComplete() && int(it.origin) < position {
		for _, parent := range c.columns[it.origin].waiting[it.pattern] {
			c.add(position, parent.advanced())
		}
	}
	if it.kind == prose && position < len(c.text) {
		c.add(position+1, it)
	}
	for _, part := range it.next() {
		c.predict(position, it, part)
	}
}

// predict starts a part of an item at a position.
func (c *chart) predict(position int, it item, part *pattern) {
	if part.nullable && it.kind != repetition {
		c.add(position, it.advanced())
	}
	if part.kind == terminal {
		if len(part.values) > 0 && part.startsText(c.text[position:]) {
			c.add(position+len(part.values), it.advanced())
		}
		return
	}
	if part.kind == prose && !c.proseTakesAll {
		c.proseMet = lists.AppendNew(c.proseMet, part.label)
		return
	}
	waiting := c.columns[position].waiting
	waiting[part] = append(waiting[part], it)
	c.add(position, item{pattern: part, origin: int32(position)})
}

// next returns the parts with which an item may go on.
func (it item) next() []*pattern {
	done := int(it.done)
	switch {
	case it.kind == sequence && done < len(it.parts):
		return it.parts[done : done+1]
	case it.kind == alternatives && done == 0:
		return it.parts
	case it.kind == repetition && (it.max == unbounded || done < it.max):
		return it.parts
	}
	return nil
}

// advanced counts one more part or round. Rounds beyond the least of an unbounded repetition are all alike.
func (it item) advanced() item {
	hasEnough := it.kind == repetition && it.max == unbounded && int(it.done) >= it.min
	if !hasEnough {
		it.done++
	}
	return it
}

func (it item) isComplete() bool {
	switch it.kind {
	case sequence:
		return int(it.done) == len(it.parts)
	case repetition:
		return int(it.done) >= it.min || it.parts[0].nullable
	case alternatives:
		return it.done > 0
	}
	return true
}

// rootIsComplete reports whether the rule matches the text up to the furthest position.
func (c *chart) rootIsComplete() bool {
	return c.columns[c.furthest].seen[item{pattern: c.root, done: 1}]
}

func (c *chart) matches() bool { return c.furthest == len(c.text) && c.rootIsComplete() }

// expected returns what could have come at the furthest position.
func (c *chart) expected() (labels []string) {
	for _, it := range c.columns[c.furthest].items {
		for _, part := range it.next() {
			if part.kind == terminal && len(part.values) > 0 {
				labels = append(labels, part.label)
			}
		}
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)
	if c.rootIsComplete() {
		labels = append(labels, EndOfText)
	}
	return labels
}
