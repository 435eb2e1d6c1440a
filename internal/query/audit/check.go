package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/lists"
	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/query/standing"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/quote"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
	"rfcpipe/internal/rfc/succession"
)

// sureOutline is the least confidence in an outline at which a section that it lacks does not exist.
const sureOutline = 80

func finding(kind Kind, see []ref.Ref, format string, args ...any) Finding {
	return Finding{Kind: kind, See: see, Message: fmt.Sprintf(format, args...)}
}

// A checker asks the library about each ref and each name once.
type checker struct {
	v        *shelf.View
	findings map[ref.Ref][]Finding
	names    map[[2]string]bool // whether a document uses a word
}

func newChecker(v *shelf.View) *checker {
	return &checker{v: v, findings: map[ref.Ref][]Finding{}, names: map[[2]string]bool{}}
}

// checkCitation returns all that is the matter with a citation, but for its quote, without saying where it stands.
func (k *checker) checkCitation(ctx context.Context, c *codebase.Citation) (found []Finding, err error) {
	if !c.Repeat {
		r := c.Ref
		if ref.IsDraft(r.Doc) { // all that is asked of one is whether it was published
			r = ref.Ref{Doc: r.Doc}
		}
		if _, known := k.findings[r]; !known {
			k.findings[r], err = checkRef(ctx, k.v, r)
			if err != nil {
				return nil, err
			}
		}
		found = slices.Clone(k.findings[r])
	}
	if c.Label.Doc != "" {
		f := finding(MismatchedLink, []ref.Ref{c.Label}, "the label says %s, but the link leads to %s", c.Label, c.Target)
		f.Ref = c.Target
		found = append(found, f)
	}
	if c.Finer.Doc != "" {
		missing, err := checkFiner(ctx, k.v, c.Finer)
		return append(found, missing...), err
	}
	return found, nil
}

// doubt says why a citation may be of another project's RFC, or returns "". A name before
// "RFC" is taken for the RFC's subject if its text uses the word, as in "Kerberos RFC 1510".
func (k *checker) doubt(ctx context.Context, c *codebase.Citation) (string, error) {
	if c.Name == "" {
		return c.Doubt, nil
	}
	key := [2]string{c.Ref.Doc, c.Name}
	if _, known := k.names[key]; !known {
		used, err := usesWord(ctx, k.v, c.Ref.Doc, c.Name)
		if err != nil {
			return "", err
		}
		k.names[key] = used
	}
	if k.names[key] {
		return "", nil
	}
	return "it follows the name " + c.Name, nil
}

func usesWord(ctx context.Context, v *shelf.View, doc, word string) (bool, error) {
	d, err := heldText(ctx, v, doc)
	if err != nil {
		return false, err
	}
	if d == nil {
		rec, err := v.Record(ctx, doc)
		if fault.KindOf(err) == fault.NotFound {
			return false, nil
		} else if err != nil {
			return false, err
		}
		d = &document.Document{Lines: []string{rec.Title, rec.Abstract}}
	}
	return len(quote.NewText(d, d.All()).Exact(quote.Parse(strings.ToLower(word)))) > 0, nil
}

// heldOutline returns the outline of a document whose text is here, and else nil. It fetches nothing.
func heldOutline(ctx context.Context, v *shelf.View, doc string) (*document.Document, error) {
	outline, err := v.Outline(ctx, doc)
	if fault.KindOf(err) == fault.NotFound {
		return nil, nil
	}
	return outline, err
}

// heldText is heldOutline with the lines.
func heldText(ctx context.Context, v *shelf.View, doc string) (*document.Document, error) {
	outline, err := heldOutline(ctx, v, doc)
	if outline == nil || err != nil {
		return nil, err
	}
	return v.Document(ctx, doc)
}

// checkFiner reports a line, page, paragraph, table or figure that is sure not to exist.
func checkFiner(ctx context.Context, v *shelf.View, r ref.Ref) ([]Finding, error) {
	d, err := heldText(ctx, v, r.Doc)
	if d == nil || err != nil {
		return nil, err
	}
	// Only RFCXML numbers paragraphs and captions; in plain text, ours are a reading.
	isCounted := r.First > 0 || strings.HasPrefix(r.Anchor, "page-") && len(d.Furniture) > 0 || d.Method == document.MethodXML
	lacksSection := r.Section != "" && d.FindSection(r.Section) < 0 // a finding of its own
	if !isCounted || lacksSection {
		return nil, nil
	}
	_, missing := d.Resolve(r)
	if fault.KindOf(missing) != fault.NotFound {
		return nil, missing
	}
	f := finding(NoSuchPlace, nil, "%v", missing)
	f.Ref = r
	return []Finding{f}, nil
}

// checkRef returns all that is the matter with citing a document or section.
func checkRef(ctx context.Context, v *shelf.View, r ref.Ref) ([]Finding, error) {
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
	outline, err := outlineOf(ctx, v, rec)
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

// outlineOf fetches the text of an obsolete RFC, to say where its section went. It fetches
// no other, so that whether a run passes never depends on the network.
func outlineOf(ctx context.Context, v *shelf.View, rec *record.Record) (*document.Document, error) {
	if len(rec.ObsoletedBy) > 0 {
		return standing.Outline(ctx, v, rec.Doc)
	}
	return v.Outline(ctx, rec.Doc)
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
	if outline == nil {
		return finding(Unknown, nil, "%s cannot be checked: the library lacks the text", r)
	}
	isNumbered := outline.Method == document.MethodXML || outline.Method == document.MethodNumbered
	if !isNumbered || outline.Confidence < sureOutline {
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

// checkStanding says where a section of an obsolete RFC went, or what changes one of a current RFC.
func checkStanding(ctx context.Context, v *shelf.View, rec *record.Record, r ref.Ref) ([]Finding, error) {
	answer, err := standing.OfRef(ctx, v, r)
	if err != nil {
		return nil, err
	}
	var see []ref.Ref
	switch answer.Verdict {
	case succession.Updated:
		for _, a := range answer.Amendments {
			see = lists.AppendNew(see, a.Ref)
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
	findings, err := checkStanding(ctx, v, rec, r)
	if err != nil {
		return nil, err
	}
	all, err := v.Errata(ctx, r.Doc)
	for _, e := range all {
		place, isHere := e.In(outline.Sections[i].Span)
		if !isHere || e.Status != record.Verified || e.Type != record.Technical {
			continue
		}
		f := finding(Erratum, []ref.Ref{place.Ref}, "%s has verified technical erratum %d", r, e.ID)
		f.Erratum = e.ID
		if place.Ref != r {
			f.Message += ", at " + place.Ref.String()
		}
		findings = append(findings, f)
	}
	return findings, err
}
