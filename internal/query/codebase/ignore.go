package codebase

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/usertext"
)

// An ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	base       string // the absolute folder that it applies under, ending in a separator
	glob       string
	keeps      bool // it starts with "!"
	folderOnly bool
}

// ignoreRules are in order of precedence, the strongest last.
type ignoreRules []ignoreRule

var literalBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// with returns the rules, and those of a file that apply under folder. As for Git, a file that cannot be read has none.
func (rules ignoreRules) with(folder, file string) ignoreRules {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return rules
	}
	data, _ := os.ReadFile(file)
	rules = slices.Clip(rules)
	for _, line := range Lines(usertext.String(data)) {
		line = strings.TrimRight(line, "\r\n")
		pattern := strings.TrimRight(line, " ")
		if strings.HasSuffix(pattern, `\`) && pattern != line { // an escaped space stays
			pattern += " "
		}
		if pattern != "" && pattern[0] != '#' {
			rules = append(rules, newRule(folder, literalBraces.Replace(pattern)))
		}
	}
	return rules
}

func newRule(folder, pattern string) ignoreRule {
	const separator = string(filepath.Separator)
	rule := ignoreRule{base: strings.TrimSuffix(folder, separator) + separator}
	pattern, rule.keeps = strings.CutPrefix(pattern, "!")
	pattern, rule.folderOnly = strings.CutSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	} else if strings.HasSuffix(pattern, "/**") { // what is in the folder, and not the folder
		pattern += "/*"
	}
	rule.glob = strings.TrimPrefix(pattern, "/")
	return rule
}

// exclusions returns the rules that patterns make for an absolute path that the user named.
// They hold in the working folder, and also in the named one, which may lie outside it.
func exclusions(patterns []string, named string, isFolder bool) (rules ignoreRules, err error) {
	working, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if !isFolder {
		named = filepath.Dir(named)
	}
	for _, pattern := range patterns {
		if pattern == "" || !doublestar.ValidatePattern(filepath.ToSlash(pattern)) {
			return nil, fault.Hint(fault.New(fault.Usage, "%q is not a pattern to exclude", pattern), "write it as in a .gitignore: vendor/, *.txt or docs/**/old.md")
		}
		slashed := filepath.ToSlash(pattern)
		if filepath.IsAbs(pattern) || strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../") { // a path, as a shell completes it
			absolute, err := filepath.Abs(pattern)
			if err != nil {
				return nil, err
			}
			volume := filepath.VolumeName(absolute)
			rules = append(rules, newRule(volume, filepath.ToSlash(absolute[len(volume):])))
		}
		rules = append(rules, newRule(working, slashed))
		if isFolder || !strings.Contains(slashed, "/") {
			rules = append(rules, newRule(named, slashed))
		}
	}
	return rules, nil
}

// ignoreAnyPart reports whether the rules ignore an absolute path, or a folder on the way to it.
func (rules ignoreRules) ignoreAnyPart(path string, isFolder bool) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if rules.ignore(path, isFolder) {
			return true
		}
		isFolder = true
	}
	return false
}

// ignore reports whether the last rule that matches an absolute path ignores it.
func (rules ignoreRules) ignore(path string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		relative, under := strings.CutPrefix(path, rule.base)
		if under && (isFolder || !rule.folderOnly) && doublestar.MatchUnvalidated(rule.glob, filepath.ToSlash(relative)) {
			return !rule.keeps
		}
	}
	return false
}

func isRepository(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// enter returns the rules that hold inside an absolute folder. A repository starts afresh.
func (rules ignoreRules) enter(folder string) ignoreRules {
	if isRepository(folder) {
		rules = ignoreRules(nil).with(folder, filepath.Join(folder, ".git", "info", "exclude"))
	}
	return rules.with(folder, filepath.Join(folder, ".gitignore"))
}

// rulesAbove returns the rules that an absolute folder inherits from the repository that it is in, if any.
func rulesAbove(folder string) (rules ignoreRules) {
	var above []string
	for !isRepository(folder) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return nil
		}
		folder = parent
		above = append(above, parent)
	}
	for _, folder := range slices.Backward(above) {
		rules = rules.enter(folder)
	}
	return rules
}

// Root returns the root of the repository that holds the working folder, or else that folder.
func Root() (string, error) {
	working, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for folder := working; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if isRepository(folder) {
			return folder, nil
		}
	}
	return working, nil
}
