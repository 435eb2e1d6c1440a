package codebase

import (
	"path/filepath"
	"strings"
)

// A line is a line of a file, and its words: what is left without the signs that make it a comment.
type line struct {
	text    string
	start   int // of text in the file
	words   string
	wordsAt int    // offset of words in the file
	leader  string // the comment sign that opens the line, if any
	// opener is the sign that starts a comment on the line, and comment its offset in words; -1 if there is none.
	opener  string
	comment int
	// enclosed says that the line is inside a block comment or a docstring.
	enclosed bool
	// annotates says that the line belongs to one of duvet's annotations, and so to no passage.
	annotates bool
}

// leaders are the signs that open each line of a comment or a quotation, the longer first.
var leaders = []string{"///", "//!", "//", "/**", "/*", "<!--", "--", "##", "#", ";;", ";", "%%", "%", "*", ">", "!", "'''", `"""`, "' "}

// trailingOpeners start a comment after code.
var trailingOpeners = []string{"//", "/*", "# ", "-- ", "; "}

const blanks = " \t"

// cutLine returns the first line of a text, which may end in LF, CRLF or CR, and the text after it.
func cutLine(text string) (first, rest string) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, ""
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], text[end+2:]
	}
	return text[:end], text[end+1:]
}

// Lines returns the lines of a text, each with its end. They are the lines that a Position counts.
func Lines(text string) (lines []string) {
	for text != "" {
		_, rest := cutLine(text)
		lines = append(lines, text[:len(text)-len(rest)])
		text = rest
	}
	return lines
}

func readLines(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	closer := "" // of the block comment or docstring that is open
	for rest := text; rest != ""; {
		start := len(text) - len(rest)
		var first string
		first, rest = cutLine(rest)
		l := readLine(first, start)
		l.enclosed = closer != "" && !strings.HasPrefix(closer, inString)
		closer = l.closerAfter(closer)
		lines = append(lines, l)
	}
	return lines
}

func readLine(text string, start int) line {
	l := line{text: text, start: start}
	rest := strings.TrimLeft(text, blanks)
	for _, leader := range leaders {
		if rest != "" && rest[0] == leader[0] && strings.HasPrefix(rest, leader) {
			l.leader = leader
			rest = strings.TrimLeft(rest[len(leader):], blanks)
			break
		}
	}
	l.wordsAt = start + len(text) - len(rest)
	l.words = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(rest, blanks), "*/"), blanks)
	l.comment, l.opener = l.findComment()
	return l
}

func (l *line) findComment() (offset int, opener string) {
	if l.leader != "" {
		return 0, l.leader
	}
	for i := 1; i < len(l.words); i++ {
		switch l.words[i] {
		case '/', '#', '-', ';':
		default:
			continue
		}
		if !isOneOf(l.words[i-1], " \t;,") {
			continue
		}
		for _, opener := range trailingOpeners {
			if strings.HasPrefix(l.words[i:], opener) {
				return i, strings.TrimSpace(opener)
			}
		}
	}
	return -1, ""
}

// closerAfter returns what will end the block comment or docstring that is open after l, given what would before it.
func (l *line) closerAfter(closer string) string {
	rest := l.text
	if closer == "" {
		switch l.opener {
		case "/*", "/**":
			closer = "*/"
		case "<!--":
			closer = "-->"
		case `"""`, "'''":
			closer = l.opener
			rest = l.words
		default:
			return l.stringCloser()
		}
	}
	if strings.Contains(rest, strings.TrimPrefix(closer, inString)) {
		return ""
	}
	return closer
}

// inString starts the closer of a string of several lines, whose end must not be taken for the start of a docstring.
const inString = "string "

func (l *line) stringCloser() string {
	if l.leader == "" && strings.Count(l.text, `"""`)%2 == 1 {
		return inString + `"""`
	}
	return ""
}

// continues reports whether l carries on the comment or the text of the line before.
func (l *line) continues(before *line) bool {
	switch before.opener {
	case "/*", "/**":
		return (l.leader == "*" || l.leader == "") && !strings.Contains(before.text, "*/")
	case "*", "<!--", `"""`, "'''": // also a list item of Markdown
		return l.leader == before.opener || l.leader == "" && !strings.Contains(before.text, "*/")
	}
	return l.leader == before.opener
}

func (l *line) end() int { return l.wordsAt + len(l.words) }

// isQuoted reports whether the line is of a block quotation, in a comment or not.
func (l *line) isQuoted() bool { return l.leader == ">" || strings.HasPrefix(l.words, ">") }

// opensItem reports whether the line starts an item of a list, or a row of a table.
func (l *line) opensItem(prose bool) bool {
	if prose && l.leader == "*" && strings.Contains(l.text, "* ") {
		return true
	}
	return len(l.words) > 2 && isOneOf(l.words[0], "-*+|") && l.words[1] == ' '
}

// isInString reports whether an offset of the file, which is on l, follows a quotation mark that the line has not closed.
func (l *line) isInString(offset int) bool {
	const longestLine = 2000 // beyond it the line is generated, and counting would take quadratic time
	if offset-l.start > longestLine {
		return true
	}
	before := strings.TrimSuffix(l.text[:offset-l.start], `href="`)
	before = strings.ReplaceAll(before, `"""`, "")
	return (strings.Count(before, `"`)-strings.Count(before, `\"`))%2 == 1
}

// isProse reports whether a file is a document, all of which is read as a comment is.
func isProse(file string) bool {
	switch strings.ToLower(filepath.Ext(file)) {
	case "", ".md", ".markdown", ".mdx", ".txt", ".text", ".rst", ".adoc", ".html", ".htm", ".xml", ".tex", ".org", ".pod":
		return true
	}
	return false
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// isListed reports whether a word is in a list that has a space on each side of each word.
// Such a list, unlike a map, costs nothing when the program starts.
func isListed(word, list string) bool {
	return word != "" && strings.Contains(list, " "+word+" ")
}
