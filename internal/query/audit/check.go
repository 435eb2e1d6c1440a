package audit

import (
	"context"
	"fmt"
	"slices"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// sureOutline is the least confidence in an outline at which a section that it lacks does not exist.
const sureOutline = 80

func finding(kind Kind, see []ref.Ref, format string, args ...any) Finding {
	return Finding{Kind: kind, See: see, Message: fmt.Sprintf(format, args...)}
}

// check returns all that is the matter with citing r, without saying where it is cited.
func check(ctx context.Context, v *shelf.View, r ref.Ref) ([]Finding, error) {
	if ref.IsDraft(r.Doc) {
		rfc, err := v.Main.Published(ctx, r.Doc)
		if err != nil || rfc == "" {
			return nil, err
		}
		return []Finding{finding(Obsoleted, []ref.Ref{{Doc: rfc}}, "%s was published as %s", r.Doc, rfc)}, nil
	}
	rec, err := v.Record(ctx, r.Doc)
	if fault.KindOf(err) == fault.NotFound {
		return absent(ctx, v, r, err)
	} else if err != nil {
		return nil, err
	}
	if r.Whole() {
		return obsoleteDocument(ctx, v, rec)
	}
	outline, err := standing.Outline(ctx, v, r.Doc)
	if err != nil {
		return nil, err
	}
	if outline != nil {
		if i := outline.FindSection(r.Section); i >= 0 {
			return checkSection(ctx, v, rec, outline, i)
		}
	}
	obsolete, err := obsoleteDocument(ctx, v, rec)
	return append([]Finding{missingSection(r, outline)}, obsolete...), err
}

// absent blames a citation only for a number that is known to have been skipped:
// the library may be older than the RFC, or hold only some.
func absent(ctx context.Context, v *shelf.View, r ref.Ref, why error) ([]Finding, error) {
	kind := Unknown
	skipped, err := v.Main.NotIssued(ctx, r.Doc)
	if skipped {
		kind = NoSuchRFC
	}
	return []Finding{finding(kind, nil, "%v", why)}, err
}

func missingSection(r ref.Ref, outline *document.Document) Finding {
	switch {
	case outline == nil:
		return finding(Unknown, nil, "%s cannot be checked: the library lacks the text", r)
	case outline.Confidence < sureOutline || outline.Method != document.MethodXML && outline.Method != document.MethodNumbered:
		return finding(Unknown, nil, "%s was not found, but the outline of %s is unsure", r, r.Doc)
	}
	return finding(NoSuchSection, nil, "%s has no section %s; the nearest are %s", r.Doc, r.Section, outline.Neighbours(r.Section))
}

func obsoleteDocument(ctx context.Context, v *shelf.View, rec *record.Record) ([]Finding, error) {
	if len(rec.ObsoletedBy) == 0 {
		return nil, nil
	}
	docs, err := v.Main.CurrentDocs(ctx, rec.Doc)
	current := make([]ref.Ref, len(docs))
	for i, doc := range docs {
		current[i] = ref.Ref{Doc: doc}
	}
	message := rec.Doc + " is obsoleted by " + joined(rec.ObsoletedBy)
	if len(docs) > 0 && !slices.Equal(docs, rec.ObsoletedBy) {
		message += "; current: " + joined(docs)
	}
	return []Finding{finding(Obsoleted, current, "%s", message)}, err
}

// checkCurrency says where a section of an obsolete RFC went, or what changes one of a current RFC.
func checkCurrency(ctx context.Context, v *shelf.View, rec *record.Record, r ref.Ref) ([]Finding, error) {
	answer, err := standing.OfRef(ctx, v, r)
	if err != nil {
		return nil, err
	}
	var see []ref.Ref
	switch answer.Verdict {
	case succession.Updated:
		for _, a := range answer.Amendments {
			if !slices.Contains(see, a.Ref) {
				see = append(see, a.Ref)
			}
		}
		return []Finding{finding(Updated, see, "%s is changed by %s", r, joined(see))}, nil
	case succession.Moved:
		for _, s := range answer.Successors {
			see = append(see, s.Ref)
		}
		return []Finding{finding(Obsoleted, see, "%s is obsolete; now %s", r, joined(see))}, nil
	}
	findings, err := obsoleteDocument(ctx, v, rec)
	for i := range findings {
		if answer.Verdict == succession.Dropped {
			findings[i].Message += "; §" + r.Section + " was dropped"
		} else {
			findings[i].Message += "; where §" + r.Section + " went is unsure"
		}
	}
	return findings, err
}

func checkSection(ctx context.Context, v *shelf.View, rec *record.Record, outline *document.Document, i int) ([]Finding, error) {
	r := outline.SectionRef(i)
	findings, err := checkCurrency(ctx, v, rec, r)
	if err != nil {
		return nil, err
	}
	all, err := v.Errata(ctx, r.Doc)
	for _, e := range all {
		if place, ok := e.In(outline.Sections[i].Span); ok && e.Status == record.Verified && e.Type == record.Technical {
			f := finding(Erratum, []ref.Ref{place.Ref}, "%s has verified technical erratum %d", r, e.ID)
			if f.Erratum = e.ID; place.Ref != r {
				f.Message += ", at " + place.Ref.String()
			}
			findings = append(findings, f)
		}
	}
	return findings, err
}
