package grammar

import (
	"fmt"
	"slices"
	"strings"
)

// mergeTwins makes one rule of those that have the same name and match the same strings.
func (b *builder) mergeTwins() {
	var kept []*rule
	twins := map[*rule]*rule{}
	byName := map[string][]*rule{}
	for _, r := range b.rules {
		namesakes := byName[key(r.name)]
		isTwin := func(other *rule) bool { return b.same(r, other, map[[2]*rule]bool{}) }
		if i := slices.IndexFunc(namesakes, isTwin); i >= 0 {
			twins[r] = namesakes[i]
		} else {
			kept = append(kept, r)
			byName[key(r.name)] = append(namesakes, r)
		}
	}
	for n, r := range b.targets {
		if twin := twins[r]; twin != nil {
			b.targets[n] = twin
		}
	}
	b.rules = kept
}

// same reports whether two rules are written alike, and so are all that they need. It assumes so of the pairs being compared.
func (b *builder) same(x, y *rule, assumed map[[2]*rule]bool) bool {
	if x == y || assumed[[2]*rule{x, y}] {
		return true
	}
	if x == nil || y == nil || !slices.EqualFunc(x.definitions, y.definitions, (*definition).isLike) {
		return false
	}
	assumed[[2]*rule{x, y}] = true
	return slices.EqualFunc(b.needs(x), b.needs(y), func(x, y *rule) bool { return b.same(x, y, assumed) })
}

func (b *builder) needs(r *rule) (needs []*rule) {
	r.leaves(func(n *node) { needs = append(needs, b.targets[n]) })
	return needs
}

func (r *rule) leaves(visit func(*node)) {
	for _, def := range r.definitions {
		def.body.leaves(visit)
	}
}

func (r *rule) doc() string { return r.definitions[0].in.d.ID }

// nameRules gives a new name to each rule whose own is taken, or is used for a rule that was not found, and says so.
// A core rule always keeps its name, since parsers have it built in.
func (b *builder) nameRules() (notes []string) {
	taken := map[string]bool{}
	for n, target := range b.targets {
		if n.kind == name && target == nil {
			taken[key(n.text)] = true
		}
	}
	isCoreRule := func(r *rule) bool { return r.doc() == coreDocument && isCore(r.name) }
	for _, r := range b.rules {
		if isCoreRule(r) {
			taken[key(r.name)] = true
		}
	}
	var renamed []string
	for _, r := range b.rules {
		if own := r.name; taken[key(own)] && !isCoreRule(r) {
			r.name = own + "-" + strings.ToLower(r.doc())
			for n := 2; taken[key(r.name)]; n++ {
				r.name = fmt.Sprintf("%s-%s-%d", own, strings.ToLower(r.doc()), n)
			}
			renamed = append(renamed, fmt.Sprintf("%s of %s is %s", own, r.doc(), r.name))
		}
		taken[key(r.name)] = true
	}
	return listNote("renamed, since different rules share a name (case does not count)", renamed)
}
