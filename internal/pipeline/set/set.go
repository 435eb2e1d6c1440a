// Package set reads and writes sets, through which the stages meet.
//
// A set is JSON Lines, one line per document, ordered by ref.CompareDocs. A line
// stands alone, so grep and jq filter a set, split shards it and cat merges it.
// schemas/set-line.json describes a line.
package set

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/term"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/usertext"
	"rfcpipe/internal/rfc/record"
	"rfcpipe/internal/rfc/ref"
)

// A File is the bytes of a set, and its name for messages.
type File struct {
	Name string
	Data []byte
}

// Load reads the files at paths. No path, or "-", is standard input.
func Load(paths ...string) ([]File, error) {
	if len(paths) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, fault.Hint(fault.New(fault.Usage, "no set to read"), "name a set file, or pipe one in, as in: rfc-fetch 9110 | rfc-segment")
		}
		paths = []string{"-"}
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		var err error
		files[i].Name = path
		if path == "-" {
			files[i].Name = "standard input"
			files[i].Data, err = io.ReadAll(os.Stdin)
		} else {
			files[i].Data, err = os.ReadFile(path)
		}
		if err != nil {
			return nil, fault.Hint(fmt.Errorf("read the set: %w", err), "name a file that rfc-fetch or a later stage wrote")
		}
	}
	return files, nil
}

// Hash identifies the bytes of the files, so that a stage can tell an unchanged input without parsing it.
func Hash(files []File) string {
	var names []byte
	for _, f := range files {
		names = append(names, objectname.Of(f.Data)...)
	}
	return string(objectname.Of(names))
}

// Lines counts the lines of the files, which is about the number of their documents.
func Lines(files []File) (count int) {
	for _, f := range files {
		count += bytes.Count(f.Data, []byte("\n"))
	}
	return count
}

// Read is Load and Parse.
func Read(paths ...string) ([]record.Record, error) {
	files, err := Load(paths...)
	if err != nil {
		return nil, err
	}
	return Parse(files...)
}

// Parse merges the files into one set: sorted, identical lines once. It rejects
// an empty file, two different lines for a document, and vectors of two models.
// Line ends, blank lines, byte order marks, key order and jq's indenting do not matter.
func Parse(files ...File) ([]record.Record, error) {
	var records []record.Record
	for _, f := range files {
		before := len(records)
		var err error
		records, err = appendLines(records, f)
		if err != nil {
			return nil, err
		}
		if len(records) == before {
			return nil, fault.Hint(fmt.Errorf("%s holds no documents", f.Name), "the stage or filter before this one failed or matched nothing")
		}
	}
	slices.SortStableFunc(records, func(a, b record.Record) int { return ref.CompareDocs(a.Doc, b.Doc) })
	for i := 1; i < len(records); i++ {
		if records[i-1].Doc == records[i].Doc && !bytes.Equal(Encode(records[i-1:i]), Encode(records[i:i+1])) {
			return nil, fault.Hint(fmt.Errorf("the input has two different lines for %s", records[i].Doc),
				"merge only sets from the same fetch and stage, or filter one of the lines out")
		}
	}
	records = slices.CompactFunc(records, func(a, b record.Record) bool { return a.Doc == b.Doc })
	return records, checkOneModel(records)
}

// appendLines decodes the parts of a large file side by side, since every stage starts with this.
func appendLines(records []record.Record, f File) ([]record.Record, error) {
	const partSize = 1 << 20
	var (
		data  = usertext.UTF8(f.Data)
		parts = make([][]record.Record, len(data)/partSize+1)
		group errgroup.Group
	)
	for i, rest := 0, data; len(rest) > 0; i++ {
		end := min(partSize, len(rest))
		if next := bytes.Index(rest[end:], []byte("\n{")); next >= 0 {
			end += next
		} else {
			end = len(rest)
		}
		part := rest[:end]
		group.Go(func() (err error) { parts[i], err = decodeLines(f.Name, part); return err })
		rest = rest[end:]
	}
	if group.Wait() != nil { // the whole tells the first fault and its line, or that a cut fell inside an object
		whole, err := decodeLines(f.Name, data)
		return append(records, whole...), err
	}
	return append(records, slices.Concat(parts...)...), nil
}

func decodeLines(name string, data []byte) (records []record.Record, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		start := int(decoder.InputOffset())
		var rec record.Record
		err := decoder.Decode(&rec)
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			err = notALine(err)
		} else {
			err = check(&rec)
		}
		if err != nil {
			start = len(data) - len(bytes.TrimLeft(data[start:], " \t\r\n"))
			return nil, fmt.Errorf("%s, line %d: %w", name, 1+bytes.Count(data[:start], []byte("\n")), err)
		}
		records = append(records, rec)
	}
}

// notALine puts the decoder's error in the user's terms.
func notALine(err error) error {
	hint := "a set has one JSON object per line, as rfc-fetch prints; give a text to rfc-fetch first"
	switch wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		err, hint = errors.New("it is cut short"), "make the set again"
	case mistyped && wrong.Field == "":
		err, hint = fmt.Errorf("it is a JSON %s", wrong.Value), "a set has one JSON object per line; in jq, filter with select(...), and unpack an array with .[]"
	case mistyped:
		field := strings.TrimPrefix(wrong.Field, "Metadata.")
		err, hint = fmt.Errorf("%q cannot be a JSON %s", field, wrong.Value), "leave each value as rfc-fetch prints it"
	}
	return fault.Hint(fmt.Errorf("not a line of a set: %w", err), "%s", hint)
}

func check(l *record.Record) error {
	switch doc, ok := ref.ParseDoc(l.Doc); {
	case l.Format > record.Format:
		return fault.Hint(fmt.Errorf("set format %d is newer than format %d, which this release reads", l.Format, record.Format), "upgrade rfcpipe")
	case l.Format < 1 || l.Doc == "":
		return fault.Hint(errors.New(`not a line of a set: it lacks "doc" or "format"`), "pass whole lines of a set, not --rows output; in jq, filter with select(...)")
	case !ok || doc != l.Doc || ref.IsSeries(doc):
		return fault.Hint(fmt.Errorf("%q is not a document's id", l.Doc), `write it as "RFC9000" or "draft-name-00"`)
	}
	for _, name := range l.Objects.Names() {
		if !name.Valid() {
			return fault.Hint(fmt.Errorf("%s: %q is not the name of an object", l.Doc, name), "a name is 64 lower-case hex digits; make the set again")
		}
	}
	return nil
}

func checkOneModel(records []record.Record) error {
	var first *record.Record
	for i := range records {
		switch l := &records[i]; {
		case l.Objects.Model == "":
		case first == nil:
			first = l
		case l.Objects.Model != first.Objects.Model:
			return fault.Hint(fmt.Errorf("%s and %s have vectors from different models", first.Doc, l.Doc), "run rfc-embed on each part with the same --model")
		}
	}
	return nil
}

// Encode returns the bytes of a set. The same lines give the same bytes.
func Encode(records []record.Record) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	for i := range records {
		_ = encoder.Encode(&records[i]) // strings and numbers always encode
	}
	return b.Bytes()
}

// Write prints an encoded set if path is "" or "-". Otherwise it replaces that
// file atomically, or leaves it untouched if it already holds these bytes.
func Write(path string, data []byte) error {
	if IsStdout(path) {
		_, err := os.Stdout.Write(data)
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			return nil
		}
	}
	return fault.Hint(atomicfile.WriteOutput(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}), "check the path, and its folder's free space and permissions; any old file is unchanged")
}

// IsStdout reports whether an output path means standard output.
func IsStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }
