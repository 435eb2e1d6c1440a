// Package lists holds the operations on slices that package slices lacks.
package lists

import "slices"

// AppendNew appends the items that the list does not hold yet.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
