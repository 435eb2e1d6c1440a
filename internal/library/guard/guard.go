// Package guard keeps a library from being replaced by one that has lost part of
// its content: through a filtered set, a cut-off file, or a field that upstream
// renamed. A build, a publish and a pull all ask it.
package guard

import (
	"context"
	"fmt"
	"strings"

	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/library"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// Counts are the amounts that are guarded. All but Drafts are of RFCs alone, so
// that drafts neither trip the guard as they expire nor hide a loss as they arrive.
type Counts struct {
	RFCs      int
	Texts     int
	Embedded  int // texts with vectors
	Statuses  int // RFCs that have one
	Relations int // obsoletions, updates and memberships of a series
	Errata    int
	Drafts    int
}

// OfRecords counts a set. The number of errata is not in its lines, so the caller gives it.
func OfRecords(records []record.Record, errata int) Counts {
	counts := Counts{Errata: errata}
	relations := map[record.Relation]bool{} // one that both ends state counts once
	for i := range records {
		rec := &records[i]
		if ref.IsDraft(rec.Doc) {
			counts.Drafts++
			continue
		}
		counts.RFCs++
		if rec.Objects.Text != "" {
			counts.Texts++
		}
		if rec.Objects.Vectors != "" {
			counts.Embedded++
		}
		if rec.Status != "" {
			counts.Statuses++
		}
		for _, relation := range rec.Relations() {
			relations[relation] = true
		}
	}
	counts.Relations = len(relations)
	return counts
}

// OfLibrary counts a library.
func OfLibrary(ctx context.Context, lib *library.Library) Counts {
	records, err := lib.Records(ctx)
	if err != nil {
		records = nil
	}
	return OfKnown(lib.Status, records)
}

// OfKnown counts a library whose records have been read. One too damaged to list any is taken at its own word.
func OfKnown(status library.Status, records []record.Record) Counts {
	if records == nil {
		return Counts{RFCs: status.Documents, Texts: status.WithText, Errata: status.Errata}
	}
	return OfRecords(records, status.Errata)
}

// OfFile counts the library at path. One that cannot be opened has nothing to lose.
func OfFile(ctx context.Context, path string) Counts {
	lib, err := library.Open(ctx, path)
	if err != nil {
		return Counts{}
	}
	defer lib.Close()
	return OfLibrary(ctx, lib)
}

// Check returns an error that names each amount that has fallen further than an
// ordinary night explains. target is what would be replaced. The caller adds the hint.
func Check(target string, old, next Counts) error {
	var losses []string
	check := func(noun string, old, next, ordinaryLoss int) {
		if old-next > ordinaryLoss {
			losses = append(losses, fmt.Sprintf("%s in place of %d", progress.Plural(next, noun), old))
		}
	}
	check("document", old.RFCs, next.RFCs, onePercent(old.RFCs))
	check("text", old.Texts, next.Texts, onePercent(old.Texts))
	if len(losses) == 0 { // or these would only repeat that loss
		check("text with vectors/texts with vectors", old.Embedded, next.Embedded, onePercent(old.Embedded))
		check("RFC with a status/RFCs with a status", old.Statuses, next.Statuses, onePercent(old.Statuses))
		check("relation", old.Relations, next.Relations, corrections(old.Relations))
		check("erratum/errata", old.Errata, next.Errata, corrections(old.Errata))
		check("draft", old.Drafts, next.Drafts, expiries(old.Drafts))
	}
	if len(losses) == 0 {
		return nil
	}
	return fmt.Errorf("not replacing %s, which would have %s", target, strings.Join(losses, ", "))
}

// aFew is how many errata, relations or drafts may go in one night, even from a small library.
const aFew = 10

func onePercent(count int) int { return count / 100 }

// corrections returns how many errata or relations upstream may withdraw. In a
// small library one is already over 1%, so a few may go, but not most.
func corrections(count int) int {
	half := (count + 1) / 2
	return max(onePercent(count), min(aFew, half))
}

// expiries returns how many drafts may go. They expire daily, so only the loss of most is suspect.
func expiries(count int) int { return max(aFew, count/2) }
