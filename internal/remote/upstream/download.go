package upstream

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"

	"rfcpipe/internal/base/progress"
)

// Download completes the file at target, which may hold the start of the size bytes
// at address. It keeps what has arrived even if it fails, and goes on for as long
// as tries bring more. The caller checks the content, which may also be short.
func (c *Client) Download(ctx context.Context, address, target string, size int64) error {
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	d := &download{file: file, size: size, header: http.Header{"Accept-Encoding": {"identity"}}}
	d.have, err = file.Seek(0, io.SeekEnd)
	if err == nil {
		err = d.run(ctx, c, address)
	}
	return errors.Join(err, file.Close())
}

type download struct {
	file       *os.File
	have, size int64
	header     http.Header // of the next try
	from       int64       // where the body of this try belongs
}

func (d *download) run(ctx context.Context, c *Client, address string) error {
	name := path.Base(Redact(address))
	req := Request{URL: address, Limit: d.size, Header: d.header, Seen: func(h http.Header) {
		_, _ = fmt.Sscanf(h.Get("Content-Range"), "bytes %d-", &d.from) // a whole answer has none
	}}
	for d.have < d.size {
		before := d.have
		d.askForRest()
		_, err := c.Stream(ctx, req, func(body io.Reader, _ int64) error {
			meter := progress.From(ctx).Bytes("downloading "+name, d.size)
			defer meter.Close()
			defer d.askForRest()
			return d.take(body, meter)
		})
		if refusal, ok := errors.AsType[*StatusError](err); ok && refusal.Code == http.StatusRequestedRangeNotSatisfiable && d.have > 0 {
			return nil // the server has no more than is here
		}
		if !worthGoingOn(err, d.have-before) {
			return err
		}
	}
	return nil
}

// worthGoingOn reports whether a transfer that ended with err had gained enough to be resumed.
func worthGoingOn(err error, gained int64) bool {
	const leastBeforeAStall = 1 << 20 // a server that only drips always gains a little
	if _, stalled := errors.AsType[stall](err); stalled {
		return gained >= leastBeforeAStall
	}
	_, brokeOff := errors.AsType[transient](err)
	return brokeOff && gained > 0
}

func (d *download) askForRest() {
	d.from = 0
	if d.have > 0 && d.have < d.size {
		d.header.Set("Range", fmt.Sprintf("bytes=%d-", d.have))
	} else {
		d.header.Del("Range")
	}
}

// take writes a body in its place, which is the start if the server knows no ranges.
func (d *download) take(body io.Reader, meter *progress.Meter) error {
	if d.from < 0 || d.from > d.have {
		return fmt.Errorf("the server answered from byte %d, not %d", d.from, d.have)
	}
	if err := d.file.Truncate(d.from); err != nil {
		return err
	}
	meter.Add(d.from)
	n, err := io.Copy(io.MultiWriter(io.NewOffsetWriter(d.file, d.from), meter), body)
	d.have = d.from + n
	return err
}
