package codebase

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	for _, line := range splitLines(usertext.UTF8(data)) {
		glob := strings.TrimRight(line, " ")
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		if glob == "" || glob[0] == '#' {
			continue
		}
		rule := ignoreRule{base: strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator)}
		glob, rule.keeps = strings.CutPrefix(glob, "!")
		glob, rule.folderOnly = strings.CutSuffix(glob, "/")
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		} else if strings.HasSuffix(glob, "/**") { // what is in the folder, and not the folder
			glob += "/*"
		}
		rule.glob = literalBraces.Replace(strings.TrimPrefix(glob, "/"))
		rules = append(rules, rule)
	}
	return rules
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
		folder, above = parent, append(above, parent)
	}
	for _, folder := range slices.Backward(above) {
		rules = rules.enter(folder)
	}
	return rules
}
