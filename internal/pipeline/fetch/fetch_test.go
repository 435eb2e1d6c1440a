package fetch

import (
	"bytes"
	"compress/gzip"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/pipeline/set"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/record"
)

// A user has a home of their own, and sees what each run printed.
type user struct {
	*testing.T
	st  *store.Store
	log bytes.Buffer
}

func newUser(t *testing.T) *user {
	t.Setenv("RFCPIPE_HOME", filepath.Join(t.TempDir(), "a hôme"))
	t.Setenv("RFCPIPE_NETWORK", "")
	for _, service := range []upstream.Service{upstream.RFCEditor, upstream.Drafts, upstream.Datatracker} {
		t.Setenv(service.Variable, "http://127.0.0.1:9")
	}
	t.Setenv(upstream.Taxonomy.Variable, "")
	t.Setenv(upstream.Tags.Variable, "")
	st, err := store.Open(t.Context(), home.Store())
	must(t, err)
	t.Cleanup(func() { st.Close() })
	return &user{T: t, st: st}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func quickClient() *upstream.Client {
	return upstream.New(upstream.Options{Backoff: time.Millisecond, Attempts: 2})
}

func (u *user) context() context.Context {
	u.log.Reset()
	return progress.With(u.Context(), progress.NewLog(&u.log, "rfc-fetch"))
}

func (u *user) output() string {
	return filepath.Join(filepath.Dir(u.st.Dir()), "sets", "documents.jsonl")
}

func (u *user) try(opt Options, operands ...string) error {
	opt.Output, opt.Client = u.output(), quickClient()
	if err := opt.AddOperands(operands); err != nil {
		return err
	}
	return Run(u.context(), u.st, opt)
}

func (u *user) fetch(opt Options, operands ...string) []record.Record {
	u.Helper()
	must(u.T, u.try(opt, operands...))
	records, err := set.Read(u.output())
	must(u.T, err)
	return records
}

func (u *user) wantLog(parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(u.log.String(), part) {
			u.Errorf("the log lacks %q:\n%s", part, &u.log)
		}
	}
}

func (u *user) wantError(err error, part string) {
	u.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		u.Errorf("got %v, want an error with %q", err, part)
	}
}

func (u *user) wantSame(got, want []record.Record) {
	u.Helper()
	if a, b := logical(got), logical(want); a != b {
		u.Errorf("got\n%swant\n%s", a, b)
	}
}

// snapshot returns the date of each file in the home.
func (u *user) snapshot() map[string]time.Time {
	dates := map[string]time.Time{}
	must(u.T, filepath.WalkDir(filepath.Dir(u.st.Dir()), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			dates[path] = info.ModTime()
		}
		return err
	}))
	return dates
}

func (u *user) removeObject(name objectname.Name) {
	must(u.T, u.st.Objects(func(other objectname.Name, path string) error {
		if other != name {
			return nil
		}
		return os.Remove(path)
	}))
	must(u.T, u.st.ClearStamps())
}

func logical(records []record.Record) string {
	records = slices.Clone(records)
	for i := range records {
		records[i] = records[i].Logical()
	}
	return string(set.Encode(records))
}

// outline lists the documents, each with "+t" for a text and "+x" for XML.
func outline(records []record.Record) string {
	var docs []string
	for _, l := range records {
		doc := l.Doc
		if l.Objects.Text != "" {
			doc += "+t"
		}
		if l.Objects.XML != "" {
			doc += "+x"
		}
		docs = append(docs, doc)
	}
	return strings.Join(docs, " ")
}

const whole = "RFC8 RFC20+t RFC2100+t RFC9000+t+x RFC10001+t+x"

func find(records []record.Record, doc string) record.Record {
	return records[slices.IndexFunc(records, func(l record.Record) bool { return l.Doc == doc })]
}

func zip(data []byte) []byte {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}
