package columns

import (
	"bytes"
	"errors"
	"reflect"
	"strconv"
	"testing"

	"github.com/parquet-go/parquet-go"
)

type row struct {
	Line  int32  `parquet:"line,delta"`
	Hash  uint64 `parquet:"hash"`
	Title string `parquet:"title"`
}

func readerOf[T any](t *testing.T, rows []T) *Reader {
	t.Helper()
	var object bytes.Buffer
	const smallPage = 256
	if err := parquet.Write(&object, rows, parquet.PageBufferSize(smallPage)); err != nil {
		t.Fatal(err)
	}
	f, err := Open(object.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return &Reader{Left: f.RowGroups()[0].ColumnChunks()}
}

func TestColumnsOfManyPagesAreReadInOrder(t *testing.T) {
	want := make([]row, 3000)
	for i := 1; i < len(want); i++ {
		want[i] = row{int32(i - 9), ^uint64(i), strconv.Itoa(i)}
	}
	got := make([]row, len(want))
	r := readerOf(t, want)
	r.Ints(func(i, line int) { got[i].Line = int32(line) })
	r.Hashes(func(i int, hash uint64) { got[i].Hash = hash })
	r.Bytes(func(i int, title []byte) { got[i].Title = string(title) })
	if r.Err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v; the last row is %v, want %v", r.Err, got[len(got)-1], want[len(want)-1])
	}
}

func TestOtherColumnsAreAnErrorAndGiveNoValues(t *testing.T) {
	type indexed struct {
		Line int32 `parquet:"line,dict"`
	}
	type text struct{ Title string }
	for name, r := range map[string]*Reader{
		"another type": readerOf(t, []text{{"lid"}}),
		"a dictionary": readerOf(t, []indexed{{7}}),
		"too few":      {},
	} {
		r.Ints(func(_, value int) { t.Errorf("%s gives the value %d", name, value) })
		if !errors.Is(r.Err, ErrOtherColumns) {
			t.Errorf("%s gives the error %v", name, r.Err)
		}
	}
}
