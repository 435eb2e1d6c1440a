package codebase

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
)

// Tell writes the warnings, the paths that could not be read, and how many were passed over for each reason.
func (s *Survey) Tell(log *progress.Log) {
	for _, warning := range s.Warnings {
		log.Warnf("%s", warning)
	}
	for _, skipped := range s.Skipped {
		log.Printf("%s: %s", skipped.File, skipped.Reason)
	}
	counts := map[string]int{}
	for _, passed := range s.PassedOver {
		counts[passed.Reason]++
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s (%d)", reason, counts[reason]))
	}
	if parts != nil {
		log.Printf("passed over %s: %s", progress.Plural(len(s.PassedOver), "path"), strings.Join(parts, ", "))
	}
}

// Incomplete returns an error if a path could not be read.
func (s *Survey) Incomplete() error {
	if len(s.Skipped) == 0 {
		return nil
	}
	return fault.Hint(fault.New(fault.Failed, "%s could not be read", progress.Plural(len(s.Skipped), "path")),
		"make each readable, or leave it out with --exclude")
}
