package document

import "strings"

// A Range is the bytes from Start up to End of a Flow's text.
type Range struct{ Start, End int }

// Sentences splits flowed text into sentences, without the spaces between them.
func Sentences(text string) []Range {
	var sentences []Range
	start := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != '.' && c != '?' && c != '!' {
			continue
		}
		end := i + 1
		for end < len(text) && strings.IndexByte(`"')]`, text[end]) >= 0 {
			end++
		}
		next := end
		for next < len(text) && text[next] == ' ' {
			next++
		}
		if next > end && next < len(text) && endsSentence(text[start:i], next-end, text[next]) {
			sentences = append(sentences, Range{start, end})
			start = next
		}
		i = next - 1
	}
	if start < len(text) {
		sentences = append(sentences, Range{start, len(text)})
	}
	return sentences
}

// endsSentence judges a stop by the text before it, the gap after it and the next letter.
func endsSentence(before string, gap int, next byte) bool {
	space := strings.LastIndexAny(before, " (")
	word := before[space+1:]
	switch {
	case space < 0 && len(word) <= 3 && strings.Trim(word, "0123456789ivx") == "", len(before) == 1:
		return false // the number of a list item
	case len(word) <= 6 && abbreviations[strings.ToLower(word)]:
		return false
	case gap > 1:
		return true
	case len(word) == 1 && word[0] >= 'A' && word[0] <= 'Z':
		return strings.HasSuffix(before, "ppendix "+word) // else an initial
	}
	return next < 'a' || next > 'z'
}

var abbreviations = map[string]bool{
	"e.g": true, "i.e": true, "cf": true, "vs": true, "viz": true, "sec": true, "sect": true,
	"fig": true, "al": true, "ed": true, "pp": true, "vol": true, "resp": true, "approx": true,
}

// Context returns the sentence that holds a citation, on one line.
func (d *Document) Context(c Citation) string {
	block := d.Blocks[c.Block]
	if c.Start.Line < block.First {
		return d.Sections[d.SectionAt(c.Start.Line)].Heading()
	}
	if !block.Kind.Flows() {
		return Squeeze(d.Flow(Span{c.Start.Line, c.End.Line}).Text)
	}
	flow := d.Flow(block.Span)
	if d.Sections[block.Section].Role == RoleReferences {
		return Squeeze(flow.Text)
	}
	around := Range{flow.Offset(c.Start), flow.Offset(c.End)}
	for _, s := range Sentences(flow.Text) {
		if s.End > around.Start && s.Start < around.End {
			around = Range{min(around.Start, s.Start), max(around.End, s.End)}
		}
	}
	return Squeeze(flow.Text[around.Start:around.End])
}
