package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/registry"
	"rfcpipe/internal/rfc/registry/ianaxml"
)

// AutoIANA is the value of Options.IANA that means IANA's own site if the RFCs come from the RFC Editor's, and else none.
const AutoIANA = "auto"

// maxGroupSize is eight times the largest of IANA's files, that of the port numbers.
const maxGroupSize = 32 << 20

// resolveIANA returns the source of the registries, or "" for none.
func (o Options) resolveIANA() string {
	if o.IANA != AutoIANA {
		return o.IANA
	}
	// One who has moved the RFC Editor's address does not expect calls to another outside host.
	isMirrored := upstream.RFCEditor.Override() != "" && upstream.IANA.Override() == ""
	if o.Source != "" || isMirrored || o.filesOnly() {
		return ""
	}
	return upstream.IANA.URL()
}

// An ianaRun is the part of a run that reads the registries. IANA's files name
// people, so no copy of them is kept: only the objects made from them. Its journal
// has an entry for each group, whose SHA256 is the group's object.
type ianaRun struct {
	*run
	source  groupSource
	journal *journal
	// outage is the first error that says that the source is down, after which no more is asked.
	outage atomic.Pointer[error]
}

// fetchRegistries sets r.registries. A source that is down costs a warning, and the last good copy stands in.
func (r *run) fetchRegistries(ctx context.Context) error {
	if r.IANA == "" {
		return nil
	}
	i := &ianaRun{run: r, journal: openJournal(r.st, record.Source{Location: "registries in " + ianaLocation(r.IANA)})}
	defer i.journal.close()
	err := i.readAll(ctx)
	if ctx.Err() != nil || fault.KindOf(err) == fault.Usage {
		return cmp.Or(ctx.Err(), err)
	}
	r.registries = i.groups()
	if err == nil {
		return nil
	}
	err = fmt.Errorf("read IANA's registries: %w", err)
	if len(r.registries) == 0 {
		r.registries = i.previousGroups()
	}
	switch {
	case r.Strict:
		return fault.Hint(err, "without --strict the rest is built")
	case len(r.registries) > 0:
		r.log.Warnf("%v; keeping the last good copy", err)
	case isFolderLocation(r.IANA): // more likely a slip than an outage
		return fault.Hint(err, "give --iana a folder laid out as IANA's: tls-parameters/tls-parameters.xml; or a URL, an rsync address or none")
	default:
		r.log.Warnf("%v; building without registries", err)
	}
	return nil
}

func (i *ianaRun) readAll(ctx context.Context) (err error) {
	inheritance := i.inheritance()
	if !isFolderLocation(i.IANA) {
		i.adopt(inheritance)
	}
	known := i.knownNames()
	i.source, err = i.openGroupSource(ctx, known)
	if err != nil {
		return err
	}
	defer i.source.close()
	names := i.source.groups()
	// A folder is its owner's choice of groups, so what it lacks is no loss.
	i.adopt(slices.DeleteFunc(inheritance, func(g record.RegistryGroup) bool { return !slices.Contains(names, g.Name) }))
	problems := make([]error, len(names))
	err = parallel.Each(ctx, len(names), i.Workers, func(ctx context.Context, n int) (err error) {
		problems[n], err = i.readGroup(ctx, names[n])
		return err
	})
	if err != nil {
		return err
	}
	if outage := i.outage.Load(); outage != nil {
		return *outage
	}
	gone := slices.DeleteFunc(known, func(name string) bool { return slices.Contains(names, name) })
	var malformed []string
	found := 0
	for n, problem := range problems {
		switch {
		case errors.Is(problem, upstream.ErrNotFound) && i.has(names[n]):
			gone = append(gone, names[n])
		case errors.Is(problem, upstream.ErrNotFound): // IANA's pages also link to registries that have no XML
		case problem != nil:
			malformed = append(malformed, names[n])
			i.warnOfGroup(names[n], problem, len(malformed))
		default:
			found++
		}
	}
	if len(malformed) > maxWarnings {
		i.log.Warnf("%d files of registries could not be read: %s", len(malformed), progress.Some(malformed, 4*maxWarnings))
	}
	return i.settle(found, gone, malformed)
}

// inheritance returns the last good copies for a source that was never read
// here, as on a runner that was seeded from a release.
func (i *ianaRun) inheritance() []record.RegistryGroup {
	if len(i.knownNames()) > 0 {
		return nil
	}
	return i.previousGroups()
}

// adopt enters groups in the journal. They have no validator, so each is read again.
func (i *ianaRun) adopt(groups []record.RegistryGroup) {
	for _, g := range groups {
		i.journal.put(entry{File: g.Name, SHA256: g.Object, Updated: g.Updated})
	}
}

// settle forgets the groups that are gone, unless so many are that the source must be at fault.
func (i *ianaRun) settle(found int, gone, malformed []string) error {
	// IANA merges a few files a year.
	const ordinaryLoss = 10
	switch source := upstream.Redact(i.IANA); {
	case found == 0:
		return fmt.Errorf("%s has none that can be read", source)
	case len(gone) > max(ordinaryLoss, found):
		return fmt.Errorf("%s has only %d of the %d files that it had", source, found, found+len(gone))
	}
	for _, name := range gone {
		i.journal.put(entry{File: name})
	}
	if i.Strict && len(malformed) > 0 {
		return fmt.Errorf("%s could not be read", progress.Some(malformed, maxWarnings))
	}
	return nil
}

func (i *ianaRun) warnOfGroup(name string, problem error, count int) {
	remedy := "leaving it out"
	if i.has(name) {
		remedy = "keeping its last good copy"
	}
	if count <= maxWarnings {
		i.log.Warnf("registry %s: %v; %s", name, problem, remedy)
	}
}

// readGroup brings one group's entry in the journal up to date. A problem costs only this group; an error ends the run.
func (i *ianaRun) readGroup(ctx context.Context, name string) (problem, err error) {
	if i.outage.Load() != nil {
		return nil, nil
	}
	known, _ := i.journal.get(name)
	isUsable := known.Version == ianaxml.Version && (known.SHA256 == "" || i.st.Has(known.SHA256))
	if !isUsable {
		known = entry{}
	}
	got, problem := i.source.read(ctx, name, known.Validator)
	if isOutage(problem) {
		i.outage.CompareAndSwap(nil, &problem)
	}
	if problem != nil || got.unchanged {
		return problem, nil
	}
	fresh := known
	fresh.File = name
	fresh.Version = ianaxml.Version
	fresh.Validator = got.validator
	fresh.Input = objectname.Of(got.data)
	if fresh.Input != known.Input {
		registries, problem := ianaxml.Parse(name, got.data)
		if problem != nil {
			return problem, nil
		}
		fresh.SHA256 = ""
		if len(registries) > 0 {
			fresh.Updated = registries[0].Updated
			fresh.SHA256, err = i.st.PutCompressed(registry.Encode(registries))
		}
	}
	if err == nil {
		i.journal.put(fresh)
	}
	return nil, err
}

// isOutage reports whether an error is the whole source's, and not one file's.
func isOutage(err error) bool {
	status, isStatus := errors.AsType[*upstream.StatusError](err)
	isRefusal := isStatus && (status.Code == http.StatusServiceUnavailable || status.Code == http.StatusTooManyRequests)
	return isRefusal || outOfReach(err)
}

// has reports whether the store has a good copy of a group.
func (i *ianaRun) has(name string) bool {
	e, _ := i.journal.get(name)
	return e.SHA256 != "" && i.st.Has(e.SHA256)
}

// knownNames returns, in order, the groups of which the store has a good copy.
func (i *ianaRun) knownNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(i.journal.entries)), func(name string) bool { return !i.has(name) })
}

func (i *ianaRun) groups() []record.RegistryGroup {
	var groups []record.RegistryGroup
	for _, name := range i.knownNames() {
		e, _ := i.journal.get(name)
		groups = append(groups, record.RegistryGroup{Name: name, Updated: e.Updated, Object: e.SHA256})
	}
	return groups
}

// previousGroups returns the groups of the home's sets, which may have come with a published release.
func (i *ianaRun) previousGroups() []record.RegistryGroup {
	groups, _ := set.RegistryGroups(i.st, slices.Collect(maps.Values(i.previous()))) // what is damaged is no good copy
	return slices.DeleteFunc(groups, func(g record.RegistryGroup) bool { return !i.st.Has(g.Object) })
}
