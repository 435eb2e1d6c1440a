package hub

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/progress"
	"rfcpipe/internal/remote/upstream"
)

const maxFileSize = 2 << 30

// unknownCommit names the snapshot from a mirror that does not say which commit it serves.
const unknownCommit = "0000000000000000000000000000000000000000"

// A download fetches the files of one commit of a repo.
type download struct {
	Repo
	commit string // "" until the hub has said what the revision means
	client *upstream.Client
}

func (d *download) firstLayout(ctx context.Context, layouts [][]string) (first error) {
	for _, files := range layouts {
		var err error
		for i := 0; i < len(files) && err == nil; i++ {
			if d.commit == "" || !d.holds(d.commit, files[i]) {
				err = d.file(ctx, files[i])
			}
		}
		if !errors.Is(err, upstream.ErrNotFound) || d.SHA256 != nil {
			return err
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (d *download) file(ctx context.Context, file string) error {
	revision := d.Revision
	if d.commit != "" && d.commit != unknownCommit {
		revision = d.commit
	}
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	request := upstream.Request{
		URL:    fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint, d.Name, revision, file),
		Limit:  maxFileSize,
		Header: http.Header{},
		Seen: func(header http.Header) {
			d.commit = cmp.Or(d.commit, commitPattern.FindString(header.Get("X-Repo-Commit")))
		},
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	_, err := d.client.Stream(ctx, request, func(body io.Reader, size int64) error {
		peeked := bufio.NewReader(body)
		if head, _ := peeked.Peek(512); strings.HasPrefix(http.DetectContentType(head), "text/html") {
			return errors.New("the answer is a web page, not a model's file")
		}
		return d.save(ctx, file, peeked, size)
	})
	return err
}

func (d *download) save(ctx context.Context, file string, body io.Reader, size int64) error {
	d.commit = cmp.Or(d.commit, unknownCommit)
	log := progress.From(ctx)
	log.Printf("downloading %s of %s", file, d.Name)
	meter := log.Bytes(file, size)
	defer meter.Close()
	return atomicfile.Write(d.path("snapshots", d.commit, file), func(w io.Writer) error {
		return d.copyChecked(io.MultiWriter(w, meter), body, file)
	})
}
