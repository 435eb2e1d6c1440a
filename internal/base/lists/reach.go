package lists

// Reach returns the starts and all that next leads to from them, to any depth:
// each once, the nearest first. It ends on a cycle too.
func Reach[T comparable](starts []T, next func(T) []T) []T {
	var reached []T
	seen := map[T]bool{}
	add := func(items []T) {
		for _, item := range items {
			if !seen[item] {
				seen[item] = true
				reached = append(reached, item)
			}
		}
	}
	add(starts)
	for i := 0; i < len(reached); i++ {
		add(next(reached[i]))
	}
	return reached
}
