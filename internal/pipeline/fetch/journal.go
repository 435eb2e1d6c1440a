package fetch

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"rfcpipe/internal/base/atomicfile"
	"rfcpipe/internal/base/objectname"
	"rfcpipe/internal/base/zstdcodec"
	"rfcpipe/internal/pipeline/store"
	"rfcpipe/internal/rfc/record"
)

// A journal remembers what one source's files held when they were last good:
//
//	STORE/fetch/SOURCE/*.jsonl       entries; for one file, the highest serial counts
//	STORE/fetch/SOURCE/FILE.zst      the copy of a catalog file
//	STORE/fetch/SOURCE/rota-*.json   how far revalidating has got; see share
//
// Each run appends to a log of its own, so a killed run loses nothing and stores
// merge by copying; closing folds the logs into one. It is a cache: what cannot
// be read or written is asked for again. It is safe for concurrent use.
type journal struct {
	dir     string
	mu      sync.Mutex
	entries map[string]entry
	logs    []string // that entries covers
	log     *os.File // this run's, once there is news
}

type entry struct {
	File      string          `json:"file"`
	SHA256    objectname.Name `json:"sha256,omitempty"` // none if the source has no such file
	Validator string          `json:"validator,omitempty"`
	Checked   string          `json:"checked,omitempty"` // see body.expectation
	Serial    int             `json:"serial,omitempty"`

	// Of one of IANA's files, which is not stored itself. SHA256 is then the object made from it.
	Input   objectname.Name `json:"input,omitempty"`   // the file's hash
	Version int             `json:"version,omitempty"` // of the parser
	Updated string          `json:"updated,omitempty"`
}

func openJournal(st *store.Store, source record.Source) *journal {
	j := &journal{dir: filepath.Join(st.Dir(), "fetch", string(objectname.Of([]byte(source.Location))[:16])), entries: map[string]entry{}}
	j.logs = filesIn(j.dir, ".jsonl")
	for _, log := range j.logs {
		data, _ := os.ReadFile(log)
		for line := range bytes.Lines(data) {
			var e entry
			if json.Unmarshal(line, &e) == nil && e.Serial >= j.entries[e.File].Serial {
				j.entries[e.File] = e
			}
		}
	}
	return j
}

// filesIn returns, in order, the paths of the files in dir that have the extension.
func filesIn(dir, extension string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir) // a folder that is missing has none
	for _, e := range entries {
		if filepath.Ext(e.Name()) == extension {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

func (j *journal) get(file string) (entry, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	e, ok := j.entries[file]
	return e, ok
}

func (j *journal) put(e entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	old, known := j.entries[e.File]
	e.Serial = old.Serial
	if e == old {
		return
	}
	if known {
		e.Serial++
	}
	j.entries[e.File] = e
	if j.log == nil && j.dir != "" && os.MkdirAll(j.dir, 0o777) == nil {
		j.log, _ = os.CreateTemp(j.dir, "run-*.jsonl")
	}
	if j.log != nil {
		_ = json.NewEncoder(j.log).Encode(e)
	}
}

func (j *journal) encode() []byte {
	j.mu.Lock()
	defer j.mu.Unlock()
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	for _, file := range slices.Sorted(maps.Keys(j.entries)) {
		_ = encoder.Encode(j.entries[file]) // strings and numbers always encode
	}
	return b.Bytes()
}

// hash identifies the entries.
func (j *journal) hash() string { return string(objectname.Of(j.encode())) }

func (j *journal) close() {
	if j.log != nil {
		_ = j.log.Close()
		j.logs = append(j.logs, j.log.Name())
	} else if len(j.logs) <= 1 {
		return
	}
	data := j.encode()
	folded := filepath.Join(j.dir, string(objectname.Of(data)[:16])+".jsonl")
	if atomicfile.WriteBytes(folded, data) != nil {
		return
	}
	for _, log := range j.logs {
		if log != folded {
			_ = os.Remove(log)
		}
	}
}

func (j *journal) copyPath(file string) string { return filepath.Join(j.dir, file+".zst") }

// keepCopy makes data the last good copy of a catalog file.
func (j *journal) keepCopy(e entry, data []byte) {
	_ = atomicfile.WriteBytes(j.copyPath(e.File), zstdcodec.CompressFast(data)) // lastCopy notices a failure
	j.put(e)
}

// lastCopy returns the last good copy of a catalog file, if it is intact.
func (j *journal) lastCopy(file string) ([]byte, bool) {
	e, _ := j.get(file)
	data, err := os.ReadFile(j.copyPath(file))
	if err == nil {
		data, err = zstdcodec.Decompress(data)
	}
	return data, err == nil && objectname.Of(data) == e.SHA256
}
