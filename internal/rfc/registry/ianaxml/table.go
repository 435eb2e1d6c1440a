package ianaxml

import (
	"cmp"
	"slices"
	"strings"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/rfc/registry"
)

// A row is a record as IANA has it.
type row struct {
	columns         []string // that have text, in order
	cells           map[string]string
	references      []registry.Reference
	laterReferences []registry.Reference
}

// A table turns the rows of one registry into entries. IANA uses some 600 names
// for its columns, and "value", "type" and "name" each for both numbers and
// names, so the part that a column plays is read from its cells.
type table struct {
	id      string
	arc     string // the object identifier above the values, if any
	columns []string
	rows    []row
}

func (t *table) add(r row) {
	t.columns = lists.AppendNew(t.columns, r.columns...)
	t.rows = append(t.rows, r)
}

// The usual names of columns, the likeliest first.
var (
	valueColumns = []string{"value", "number", "code", "decimal", "id", "elementid", "label", "key", "type", "tag", "codepoint", "bit"}
	nameColumns  = []string{"name", "type", "code", "error", "summary", "sample", "semantics", "description", "meaning"}
	// keyColumns are for a registry of names.
	keyColumns = []string{"name", "value"}
	// aliasColumns hold a second name, by which programs know the entry.
	aliasColumns = []string{"mnemonic", "keyword", "acronym", "abbrev", "symbol", "shortname", "short", "shorthand", "claim", "alias", "jwt", "suffix", "argument", "flag"}
)

var (
	// valueColumnForm matches other names of a column of values, and not "length" or "version".
	valueColumnForm = lazy.Regexp(`val|num|code|type|id$|^dec|^hex|addr|prefix`)
	// remarkColumnForm matches columns of free text or of citations. They name people, so they are read and not kept.
	remarkColumnForm = lazy.Regexp(`note|comment|^ref|^spec|_ref$|^rfc$|publication|additional|unauthorized|considerations|^ipr$|^file$|date`)
	// codeForm matches values that are neither numbers nor names: "4.04", "X.1.1", "224.0.0.251", "ff02::fb".
	codeForm = lazy.Regexp(`^(?:[\dX]+(?:\.[\d{]+)+|[\dA-Fa-fX]+:[\dA-Fa-f]*:|\d+/\d+$|[01x ]+$|(?:[\dA-F]{2}-){2})`)
	// bareHexForm matches hex that IANA writes without "0x".
	bareHexForm = lazy.Regexp(`^[\dA-Fa-f]{4,6}(?:-[\dA-Fa-f]{4,6})?$`)
)

// holdsMostly reports whether most rows have a cell in the column that passes the test.
func (t *table) holdsMostly(column string, test func(cell string) bool) bool {
	passed := 0
	for i, r := range t.rows {
		isSettled := 2*passed > len(t.rows) || 2*(i-passed) >= len(t.rows)
		if isSettled {
			break
		}
		if cell := r.cells[column]; cell != "" && test(cell) {
			passed++
		}
	}
	return 2*passed > len(t.rows)
}

func isValue(cell string) bool {
	return registry.Ranges(cell) != nil || codeForm().MatchString(cell)
}

// inOrder returns the table's columns with the preferred ones first, and then those that pass the test.
func (t *table) inOrder(preferred []string, test func(column string) bool) []string {
	var columns []string
	for _, column := range preferred {
		if slices.Contains(t.columns, column) {
			columns = append(columns, column)
		}
	}
	for _, column := range t.columns {
		if test(column) && !remarkColumnForm().MatchString(column) {
			columns = lists.AppendNew(columns, column)
		}
	}
	return columns
}

// valueColumn returns "" for a registry of names.
func (t *table) valueColumn() string {
	mayHoldValues := func(column string) bool { return column == t.columns[0] || valueColumnForm().MatchString(column) }
	columns := t.inOrder(valueColumns, mayHoldValues)
	// Where a value is given in bits too, people ask by the number. Bare hex comes last, since names such as "AF11" look like it.
	for _, test := range []func(string) bool{
		func(cell string) bool { return isValue(cell) && !isBits(cell) },
		func(cell string) bool { return isValue(cell) || bareHexForm().MatchString(cell) },
	} {
		if i := slices.IndexFunc(columns, func(column string) bool { return t.holdsMostly(column, test) }); i >= 0 {
			return columns[i]
		}
	}
	return ""
}

func isBits(cell string) bool { return len(cell) > len("111") && strings.Trim(cell, "01x ") == "" }

// nameOrder returns the columns to take a name from, the best first.
func (t *table) nameOrder(valueColumn string) []string {
	preferred := nameColumns
	if valueColumn == "" {
		preferred = keyColumns
	}
	var distinct, repetitive []string
	for _, column := range t.inOrder(preferred, func(column string) bool { return column != "status" }) {
		switch {
		case column == valueColumn || t.holdsMostly(column, isValue):
		case t.isRepetitive(column) && (column != "name" || valueColumn == ""): // a port's name comes once for each protocol
			repetitive = append(repetitive, column)
		default:
			distinct = append(distinct, column)
		}
	}
	return append(distinct, repetitive...)
}

// isRepetitive reports whether a column sorts the entries into a few classes, as a data type does.
func (t *table) isRepetitive(column string) bool {
	const leastRowsPerClass = 2
	cells := 0
	classes := map[string]bool{}
	for _, r := range t.rows {
		if cell := r.cells[column]; cell != "" && statusOfName(cell) == registry.Assigned {
			cells++
			classes[cell] = true
		}
	}
	return cells > leastRowsPerClass*len(classes)
}

// isBareHex reports whether a column has hex without "0x". One letter among its digits gives that away.
func (t *table) isBareHex(column string) bool {
	hasLetter := func(r row) bool {
		return bareHexForm().MatchString(r.cells[column]) && strings.ContainsAny(r.cells[column], "abcdefABCDEF")
	}
	return t.holdsMostly(column, bareHexForm().MatchString) && slices.ContainsFunc(t.rows, hasLetter)
}

// isMnemonic reports whether a cell is one word with capitals or underscores, as programs name constants.
func isMnemonic(cell string) bool {
	const shortest = 3 // "Y" and "No" are answers
	return len(cell) >= shortest && !strings.Contains(cell, " ") && (cell == strings.ToUpper(cell) || strings.Contains(cell, "_"))
}

// isExplainedBy reports whether one column has the names of constants, and the other says in words what they mean.
func (t *table) isExplainedBy(constants, words string) bool {
	isPhrase := func(cell string) bool { return strings.Contains(cell, " ") }
	return !slices.Contains(aliasColumns, constants) && !t.isRepetitive(constants) && t.holdsMostly(constants, isMnemonic) && t.holdsMostly(words, isPhrase)
}

func (t *table) entries() []registry.Entry {
	if len(t.columns) == 0 {
		return nil
	}
	valueColumn := t.valueColumn()
	nameOrder := t.nameOrder(valueColumn)
	if len(nameOrder) > 1 && t.isExplainedBy(nameOrder[1], nameOrder[0]) {
		nameOrder[0], nameOrder[1] = nameOrder[1], nameOrder[0]
	}
	isBareHex := t.isBareHex(valueColumn)
	// The registries of media types hold subtypes, and only the paths of their templates have the whole name.
	holdsSubtypes := t.holdsMostly("file", func(path string) bool { return strings.HasPrefix(path, t.id+"/") }) && valueColumn == "" && len(t.columns) == 2
	remarkColumns := slices.DeleteFunc(slices.Clone(t.columns), func(column string) bool { return !remarkColumnForm().MatchString(column) })
	entries := make([]registry.Entry, 0, len(t.rows))
	for _, r := range t.rows {
		e := r.entry(valueColumn, nameOrder, remarkColumns)
		if isBareHex && bareHexForm().MatchString(e.Value) {
			e.Value = "0x" + e.Value
		}
		if holdsSubtypes && e.Name != "" {
			subtype, remark, _ := strings.Cut(e.Name, " ")
			e.Name = t.id + "/" + subtype
			e.Value = e.Name
			e.Description = strings.Trim(remark, "-() ")
		}
		if _, isNumber := registry.ParseNumber(e.Value); isNumber && t.arc != "" {
			e.Fields[registry.FieldOID] = t.arc + "." + e.Value
		}
		if e.Value != "" || e.Name != "" {
			entries = append(entries, e)
		}
	}
	return entries
}

// maxField bounds the cells that are kept beside the name. Longer ones are the prose of a registration form.
const maxField = 200

func (r row) entry(valueColumn string, nameOrder, remarkColumns []string) registry.Entry {
	e := registry.Entry{Value: r.cells[valueColumn], Fields: map[string]string{}}
	nameColumn := ""
	if i := slices.IndexFunc(nameOrder, r.hasName); i >= 0 {
		nameColumn = nameOrder[i]
	}
	e.Name = r.cells[nameColumn]
	e.Status = r.status(e.Name)
	e.References = r.allReferences()
	e.Name = cmp.Or(strings.TrimSpace(citationInName().ReplaceAllString(e.Name, "")), e.Name)
	for _, column := range r.columns {
		switch cell := r.cells[column]; {
		case column == valueColumn || column == nameColumn || len(cell) > maxField || slices.Contains(remarkColumns, column):
		case slices.Contains(aliasColumns, column):
			e.Aliases = append(e.Aliases, cell)
		case column == "description":
			e.Description = cell
		default:
			e.Fields[column] = cell
		}
	}
	if valueColumn == "" {
		e.Value = e.Name
	}
	// Where the name is a description, the mnemonic is the part that programs use.
	if len(e.Aliases) > 0 && valueColumn != "" && isMnemonicOf(e.Aliases[0], e.Name) {
		e.Name += " (" + e.Aliases[0] + ")"
	}
	return e
}

// isMnemonicOf reports whether an alias is one word, and adds something to a name of several.
func isMnemonicOf(alias, name string) bool {
	isPhrase := strings.ContainsAny(name, " /")
	return isPhrase && !strings.Contains(alias, " ") && alias != "N/A" && !strings.Contains(registry.Fold(name), registry.Fold(alias))
}

// hasName passes over a column that only tells rows of one value apart, such as the "tcp" of an unassigned port.
func (r row) hasName(column string) bool {
	return r.cells[column] != "" && column != registry.FieldProtocol
}

// citationInName matches the end of "URI; see Section 3.4.5.3".
var citationInName = lazy.Regexp(`(?i)[;,] see section .*$`)

// allReferences gives a section that some cell names to the row's only RFC.
func (r row) allReferences() []registry.Reference {
	references := slices.Clone(r.references)
	for _, later := range r.laterReferences {
		if later.Doc == "" || later.Section != "" || !registry.Cites(references, later.Doc) {
			references = lists.AppendNew(references, later)
		}
	}
	if len(references) == 1 && references[0].Doc != "" {
		for _, column := range r.columns {
			references[0].Section = cmp.Or(references[0].Section, sectionIn(r.cells[column]))
		}
	}
	return references
}
