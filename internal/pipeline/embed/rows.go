package embed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/parallel"
	"rfcpipe/internal/model/model2vec"
)

// WriteRows copies the JSON objects of the input called name to w, one a line,
// each with the "vector" of its "text" as the last field.
func WriteRows(ctx context.Context, w io.Writer, name string, r io.Reader, model *model2vec.Model, workers int) error {
	const batchSize = 256
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for done := 0; ; done += batchSize {
		rows, readErr := readRows(decoder, batchSize)
		convert := func(_ context.Context, i int) ([]byte, error) {
			row, err := withVector(rows[i], model)
			if err != nil {
				return nil, fmt.Errorf("%s, row %d: %w", name, done+i+1, err)
			}
			return row, nil
		}
		err := parallel.InOrder(ctx, len(rows), workers, convert, func(row []byte) error {
			_, err := w.Write(row)
			return err
		})
		switch {
		case err != nil:
			return err
		case readErr == nil:
		case !errors.Is(readErr, io.EOF):
			return fmt.Errorf("%s, row %d: %w", name, done+len(rows)+1, notARow(readErr))
		case done+len(rows) == 0:
			return fault.Hint(fmt.Errorf("%s holds no rows", name), "the stage or filter before this one failed or matched nothing")
		default:
			return nil
		}
	}
}

func readRows(decoder *json.Decoder, most int) (rows []json.RawMessage, err error) {
	for len(rows) < most {
		var row json.RawMessage
		if err := decoder.Decode(&row); err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func notARow(cause error) error {
	return fault.Hint(cause, `--rows reads one JSON object per line with a string "text", as rfc-segment --rows prints; for a set, leave --rows out`)
}

func withVector(row json.RawMessage, model *model2vec.Model) ([]byte, error) {
	var (
		fields map[string]json.RawMessage
		text   *string
	)
	if json.Unmarshal(row, &fields) != nil || json.Unmarshal(fields["text"], &text) != nil || text == nil {
		return nil, notARow(errors.New(`it has no string "text"`))
	}
	if fields["vector"] != nil {
		delete(fields, "vector")
		row, _ = json.Marshal(fields) // cannot fail: the fields were just read
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, row); err != nil {
		return nil, err
	}
	line := append(bytes.TrimSuffix(compact.Bytes(), []byte("}")), `,"vector":[`...)
	for i, x := range model.Embed(*text) {
		if i > 0 {
			line = append(line, ',')
		}
		line = strconv.AppendFloat(line, float64(x), 'g', -1, 32)
	}
	return append(line, "]}\n"...), nil
}
