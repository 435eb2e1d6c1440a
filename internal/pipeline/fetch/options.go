package fetch

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/home"
	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/remote/upstream"
	"rfcpipe/internal/rfc/ref"
)

// Content says which documents' files are fetched. Each chosen document gets its line regardless.
type Content string

// The values of Content.
const (
	All     Content = "all"
	Current Content = "current" // not those that are obsoleted
	None    Content = "none"
)

// DefaultWorkers is how many files are fetched at once.
const DefaultWorkers = 8

// Options say what to fetch, and how. The zero value prints every RFC of the RFC Editor's site.
type Options struct {
	Source   string // a URL, a folder, an rsync address or "debian"
	Fallback bool   // turn to Debian's snapshot if the source cannot be reached
	Drafts   string // a folder or an rsync address, whose active Internet-Drafts are added to the chosen documents
	IANA     string // a URL, a folder or an rsync address with IANA's registries, or AutoIANA

	// The chosen documents are those named and those in the range; with neither, all.
	Docs     []string // ids of RFCs, series and drafts, and spans such as "9110-9114"
	Files    []string // local texts
	From, To int      // 0 leaves that end open
	Content  Content

	Output     string // "" is standard output
	PlainDir   string // also receives the files as they are
	Revalidate bool   // ask again for files that are in the store
	Strict     bool   // an unreadable document fails the run

	Workers int
	Timeout time.Duration    // for a server that is silent, or drips
	Client  *upstream.Client // by default, a new one with Timeout
	Now     func() time.Time // by default, time.Now
}

func (o Options) withDefaults() Options {
	o.IANA = o.resolveIANA()
	o.Source = cmp.Or(o.Source, upstream.RFCEditor.URL())
	o.Content = cmp.Or(o.Content, All)
	o.Workers = cmp.Or(o.Workers, DefaultWorkers)
	o.Timeout = cmp.Or(o.Timeout, upstream.DefaultTimeout)
	if o.Client == nil {
		o.Client = upstream.New(upstream.Options{Timeout: o.Timeout})
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	return o
}

func (o Options) hasRange() bool { return o.From > 0 || o.To > 0 }

// everything reports whether nothing narrows the choice of documents.
func (o Options) everything() bool { return len(o.Docs)+len(o.Files) == 0 && !o.hasRange() }

// filesOnly reports whether local files are all that was asked for, so that no source is needed.
func (o Options) filesOnly() bool {
	return len(o.Files) > 0 && len(o.Docs) == 0 && !o.hasRange() && o.Source == ""
}

// movesUnseen reports whether the set can change while the source does not: with a local file, or a draft's latest revision.
func (o Options) movesUnseen() bool {
	return len(o.Files) > 0 || slices.ContainsFunc(o.Docs, func(doc string) bool {
		_, revision := ref.SplitDraft(doc)
		return ref.IsDraft(doc) && revision == ""
	})
}

// mirrors returns the folder that holds the copies of rsync modules and of Debian's snapshot.
func mirrors() string { return filepath.Join(home.Dir(), "mirrors") }

var (
	spanForm   = lazy.Regexp(`(?i)^(?:rfc)?(\d{1,9})(?:-|\.\.)(?:rfc)?(\d{1,9})$`)
	seriesWord = lazy.Regexp(`(?i)^(?:rfc|bcp|std|fyi)$`)
	fileForm   = lazy.Regexp(`(?i)[/\\]|\.(?:txt|text|xml|json|gz|pdf|html?)$`)
)

// span returns the ends of a span of RFC numbers.
func span(s string) (from, to int, ok bool) {
	m := spanForm().FindStringSubmatch(s)
	if m == nil {
		return 0, 0, false
	}
	from, _ = strconv.Atoi(m[1])
	to, _ = strconv.Atoi(m[2])
	return from, to, from <= to && to > 0
}

// AddOperands sorts what a user typed into Docs and Files. It takes "9110",
// "RFC 9110" as two words, "9110,9111", "9110-9114", "BCP14", drafts, URLs and paths.
func (o *Options) AddOperands(args []string) error {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if seriesWord().MatchString(arg) && i+1 < len(args) {
			i++
			arg += " " + args[i]
		}
		if docs, ok := parseDocs(arg); ok {
			o.Docs = append(o.Docs, docs...)
			continue
		}
		switch info, err := os.Stat(arg); {
		case err == nil && info.IsDir():
			return fault.Hint(fault.New(fault.Usage, "%s is a folder", arg), "read it with --source %s", arg)
		case err == nil:
			o.Files = append(o.Files, arg)
		case fileForm().MatchString(arg) && !strings.Contains(arg, "://"):
			return fault.Hint(err, "name a file that exists, or a document such as 9110")
		default:
			return fault.Hint(fault.New(fault.Usage, "%q is neither a document nor a file", arg), "write 9110, 9110-9114, BCP14, draft-name-00 or a path; a source goes after --source")
		}
	}
	return nil
}

func parseDocs(arg string) (docs []string, ok bool) {
	if strings.Contains(arg, "://") {
		r, err := ref.Parse(arg)
		return []string{r.Doc}, err == nil
	}
	if fileForm().MatchString(arg) {
		return nil, false
	}
	for part := range strings.SplitSeq(strings.Trim(arg, ", "), ",") {
		part = strings.TrimSpace(part)
		if _, _, isSpan := span(part); isSpan {
			docs = append(docs, part)
			continue
		}
		doc, isDoc := ref.ParseDoc(part)
		if !isDoc {
			return nil, false
		}
		docs = append(docs, doc)
	}
	return docs, true
}
