package index

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"rfcpipe/internal/library"
	"rfcpipe/internal/pipeline/index/part"
)

// Ids are positions, which keeps every reader simple and every array dense. The price is
// paid here: a document that fills a gap moves all that follow it. New RFCs have high
// numbers, so on most nights few rows move.

// A renumberer moves the rows of the copy from the old library's ids to the new one's.
type renumberer struct {
	*part.Build
	tx               *sql.Tx // in which the old library is attached as "old"
	oldFirstSections []int
	firstMoved       map[string]int // the lowest id that changes, by what it numbers
}

// The tables whose ids are positions.
const (
	ofDocuments = "documents"
	ofSections  = "sections"
)

const nothingMoves = math.MaxInt32

// A column is a column of a table. If it holds an id, numbers says of what.
type column struct{ name, numbers string }

// A table is one whose rows belong to documents.
type table struct {
	name    string
	columns []column
	ids     []column // those of them that hold ids; the first says whose row it is
}

func (r *renumberer) run(ctx context.Context, stale []part.Stale) error {
	tables, err := ownedTables(ctx, r.Old)
	if err != nil {
		return err
	}
	if err := r.listMoves(); err != nil {
		return err
	}
	for _, t := range tables {
		dropped := maps.Clone(r.Reread)
		for _, s := range stale {
			if slices.Contains(s.Tables, t.name) {
				maps.Copy(dropped, s.Docs)
			}
		}
		if err := r.renumber(t, dropped); err != nil {
			return fmt.Errorf("renumber %s: %w", t.name, err)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// ownedTables asks the schema which columns hold ids.
func ownedTables(ctx context.Context, lib *library.Library) ([]table, error) {
	type row struct {
		table string
		column
	}
	rows, err := library.Collect(ctx, lib, func(r *row) []any { return []any{&r.table, &r.name, &r.numbers} },
		`SELECT t.name, c.name, CASE WHEN t.name = 'sections' AND c.name = 'id' THEN 'sections' ELSE coalesce(k."table", '') END
		FROM sqlite_schema t JOIN pragma_table_info(t.name) c
		LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name AND k."table" IN ('documents', 'sections')
		WHERE t.type = 'table' ORDER BY t.name, c.cid`)
	var tables []table
	for _, r := range rows {
		if len(tables) == 0 || tables[len(tables)-1].name != r.table {
			tables = append(tables, table{name: r.table})
		}
		t := &tables[len(tables)-1]
		t.columns = append(t.columns, r.column)
		if r.numbers != "" {
			t.ids = append(t.ids, r.column)
		}
	}
	return slices.DeleteFunc(tables, func(t table) bool { return len(t.ids) == 0 }), err
}

// A move takes the ids from First up to End, and adds Shift to them.
type move struct{ First, End, Shift int }

// listMoves fills the temporary tables moved_documents and moved_sections with the ids that change.
func (r *renumberer) listMoves() error {
	moves := map[string][]move{}
	add := func(numbers string, m move) {
		if m.Shift != 0 && m.First < m.End {
			moves[numbers] = append(moves[numbers], m)
		}
	}
	for old := range r.OldRecords {
		doc := r.OldRecords[old].Doc
		if r.Reread[doc] {
			continue
		}
		position, _ := r.Position(doc)
		first := r.oldFirstSections[old]
		add(ofDocuments, move{old + 1, old + 2, position - old})
		add(ofSections, move{first, r.oldFirstSections[old+1], r.FirstSections[position] - first})
	}
	r.firstMoved = map[string]int{}
	for _, numbers := range []string{ofDocuments, ofSections} {
		r.firstMoved[numbers] = nothingMoves
		if len(moves[numbers]) > 0 {
			r.firstMoved[numbers] = moves[numbers][0].First
		}
		err := r.exec(`CREATE TEMP TABLE moved_%[1]s (old_id INTEGER PRIMARY KEY, new_id INTEGER)`, numbers)
		if err != nil {
			return err
		}
		_, err = r.tx.Exec(fmt.Sprintf(`WITH moves AS MATERIALIZED (SELECT value ->> 'First' AS first, value ->> 'End' AS end_id, value ->> 'Shift' AS shift FROM json_each(?))
			INSERT INTO moved_%[1]s SELECT id, id + shift FROM moves CROSS JOIN old.%[1]s ON id >= first AND id < end_id`, numbers), jsonList(moves[numbers]))
		if err != nil {
			return err
		}
	}
	return nil
}

func jsonList[T int | move](list []T) string {
	if len(list) == 0 {
		return "[]"
	}
	data, _ := json.Marshal(list) // numbers always encode
	return string(data)
}

func (r *renumberer) exec(format string, args ...any) error {
	_, err := r.tx.Exec(fmt.Sprintf(format, args...))
	return err
}

// oldIDs returns the ids that documents, or their sections, have in the old library.
func (r *renumberer) oldIDs(docs map[string]bool, numbers string) (ids []int) {
	for old := range r.OldRecords {
		switch {
		case !docs[r.OldRecords[old].Doc]:
		case numbers == ofDocuments:
			ids = append(ids, old+1)
		default:
			for id := r.oldFirstSections[old]; id < r.oldFirstSections[old+1]; id++ {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

const inList = `IN (SELECT value FROM json_each(?))`

// renumber deletes a table's rows of the dropped documents, and gives the others their new ids.
// A row that moves is deleted and copied in again from the old library, since ids that are
// changed in place would collide on the way.
func (r *renumberer) renumber(t table, dropped map[string]bool) error {
	owner := t.ids[0]
	droppedIDs := r.oldIDs(dropped, owner.numbers)
	isDropped := fmt.Sprintf(`%q %s`, owner.name, inList)
	var conditions, values []string
	for _, c := range t.columns {
		value := fmt.Sprintf(`%q`, c.name)
		if c.numbers != "" {
			// The plus keeps the rows in their order, and so the pages as full as they were.
			conditions = append(conditions, fmt.Sprintf(`%s >= %d AND +%[1]s IN (SELECT old_id FROM moved_%[3]s)`, value, r.firstMoved[c.numbers], c.numbers))
			value = fmt.Sprintf(`coalesce((SELECT new_id FROM moved_%s WHERE old_id = %s), %[2]s)`, c.numbers, value)
		}
		values = append(values, value)
	}
	moves := strings.Join(conditions, " OR ")
	if t.name == ofSections { // spares a scan of the largest table
		moves = fmt.Sprintf(`id >= %d AND (%s)`, r.firstMovedRow(), moves)
	}

	if len(droppedIDs) > 0 {
		if _, err := r.tx.Exec(fmt.Sprintf(`DELETE FROM main.%q WHERE %q >= %d AND %s`, t.name, owner.name, droppedIDs[0], isDropped), jsonList(droppedIDs)); err != nil {
			return err
		}
	}
	for _, c := range t.ids[1:] {
		if err := r.checkTargets(t, c); err != nil {
			return err
		}
	}
	if r.firstMovedRow() == nothingMoves {
		return nil
	}
	if err := r.exec(`DELETE FROM main.%q WHERE %s`, t.name, moves); err != nil {
		return err
	}
	_, err := r.tx.Exec(fmt.Sprintf(`INSERT INTO main.%q SELECT %s FROM old.%[1]q NOT INDEXED WHERE (%[3]s) AND NOT %[4]s`,
		t.name, strings.Join(values, ", "), moves, isDropped), jsonList(droppedIDs))
	return err
}

// firstMovedRow returns the first section whose id, or whose document's id, changes.
func (r *renumberer) firstMovedRow() int {
	first := r.firstMoved[ofSections]
	if document := r.firstMoved[ofDocuments]; document != nothingMoves {
		first = min(first, r.oldFirstSections[document-1])
	}
	return first
}

// checkTargets fails if a row that is kept points into a text that is not. That would be a part's mistake.
func (r *renumberer) checkTargets(t table, c column) error {
	replaced := r.oldIDs(r.Reread, c.numbers)
	if t.name == ofSections || len(replaced) == 0 {
		return nil
	}
	var dangles bool
	err := r.tx.QueryRow(fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM main.%q WHERE %q %s)`, t.name, c.name, inList), jsonList(replaced)).Scan(&dangles)
	if err == nil && dangles {
		return fmt.Errorf("its column %s points into a document that has changed", c.name)
	}
	return err
}
