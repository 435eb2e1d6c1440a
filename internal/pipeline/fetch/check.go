package fetch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"rfcpipe/internal/base/lazy"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/catalog"
	"rfcpipe/internal/rfc/document"
	"rfcpipe/internal/rfc/record"
)

// checkText says why data is no text at all.
func checkText(data []byte) error {
	if catalog.IsHTML(data) {
		return catalog.ErrHTML
	}
	return document.CheckText("it", data)
}

// checkXML says why data is no whole RFCXML file.
func checkXML(data []byte) error {
	switch {
	case catalog.IsHTML(data):
		return catalog.ErrHTML
	case bytes.LastIndex(usertext.UTF8(data), []byte("</rfc")) < 0:
		return errors.New("it is cut short, or is not RFCXML")
	}
	return nil
}

// checkBody says why data is not the file of the document that rec describes.
// last is the file's last good copy, if there is one.
func (r *run) checkBody(rec *record.Record, b body, data []byte, last objectname.Name) error {
	if err := b.check(data); err != nil {
		return err
	}
	if b.isText() {
		data = withLineFeeds(data)
	}
	if err := r.checkNotCut(data, last); err != nil {
		return err
	}
	if rec.Number == 0 {
		return nil // the index says nothing of a draft
	}
	if r.source.costly() { // only a site answers with one file when asked for another
		if err := checkIdentity(rec, b, data); err != nil {
			return err
		}
		if err := r.checkNotAnother(rec, b, data, last); err != nil {
			return err
		}
	}
	if b.isText() {
		return catalog.CheckWhole(rec.Metadata, utf8View(data))
	}
	return nil
}

// checkNotCut tells a file that is just the start of its last good copy from a reissue.
func (r *run) checkNotCut(data []byte, last objectname.Name) error {
	if last == "" {
		return nil
	}
	old, _ := r.st.Get(last) // a damaged copy is as good as none
	lostMuch := len(data) < len(old)*9/10
	if lostMuch && bytes.HasPrefix(old, data) {
		return fmt.Errorf("it is cut short at %d of %d bytes", len(data), len(old))
	}
	return nil
}

// checkNotAnother keeps a stored file from being replaced by that of another document.
// Many early RFCs have no header by which checkIdentity could tell.
func (r *run) checkNotAnother(rec *record.Record, b body, data []byte, last objectname.Name) error {
	if last == "" {
		return nil
	}
	name := objectname.Of(data)
	if name == last {
		return nil
	}
	for doc, old := range r.previous() {
		if doc != rec.Doc && b.object(&old) == name {
			return fmt.Errorf("%s came in its place", doc)
		}
	}
	return nil
}

var xmlNumber = lazy.Regexp(`<rfc\s(?:[^>]*\s)?number=["']0*(\d+)["']`)

func checkIdentity(rec *record.Record, b body, data []byte) error {
	if b.isText() {
		if isMessage(data, rec.Number) {
			return fmt.Errorf("a message came in its place: %.80q", bytes.TrimSpace(data))
		}
		return catalog.CheckIdentity(rec.Number, rec.Metadata, utf8View(data))
	}
	const rootSize = 4 << 10
	stated := xmlNumber().FindSubmatch(data[:min(len(data), rootSize)])
	if stated != nil && string(stated[1]) != strconv.Itoa(rec.Number) {
		return fmt.Errorf("RFC %s came in its place", stated[1])
	}
	return nil
}

// isMessage reports whether data is an error that a site sent with status 200: JSON,
// or one line that does not give the RFC's number. Some real RFCs are as short, at two lines.
func isMessage(data []byte, number int) bool {
	const maxMessageSize = 1024
	if len(data) > maxMessageSize {
		return false
	}
	data = bytes.TrimSpace(data)
	isOneLine := !bytes.Contains(data, []byte("\n"))
	return json.Valid(data) || isOneLine && !bytes.Contains(data, []byte(strconv.Itoa(number)))
}

// utf8View is usertext.UTF8 without its copy, for the usual text that has no NUL and so is not UTF-16.
func utf8View(text []byte) []byte {
	if bytes.IndexByte(text, 0) < 0 {
		return text
	}
	return usertext.UTF8(text)
}

// endsLinesWithCR reports whether a text has the line ends of the old Mac OS: more lone CRs than line feeds.
func endsLinesWithCR(text []byte) bool {
	if bytes.IndexByte(text, '\r') < 0 {
		return false
	}
	text = utf8View(text)
	lone := bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
	return lone > bytes.Count(text, []byte("\n"))
}

// withLineFeeds mends a text whose lines end with CR alone, since every later
// stage, and each line number, goes by line feeds. Any other text stays as it is.
func withLineFeeds(text []byte) []byte {
	if !endsLinesWithCR(text) {
		return text
	}
	text = bytes.ReplaceAll(utf8View(text), []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
