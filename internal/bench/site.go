//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"rfcpipe/internal/rfc/ref"
)

// copyStride is added to the numbers of each further copy of the corpus.
const copyStride = 20_000

var (
	bodyName = regexp.MustCompile(`^rfc(\d+)\.(txt|xml)$`)
	rfcID    = regexp.MustCompile(`<doc-id>RFC\d+`)
	rfcEntry = regexp.MustCompile(`(?s)<rfc-entry>.*?</rfc-entry>`)
)

// copySite lays out the corpus in dir, and further renumbered copies of it.
func (b *bench) copySite(dir string, copies int) error {
	if err := b.copyBodies(filepath.Join(dir, "rfc"), copies); err != nil {
		return err
	}
	return editCatalog(b.site, dir, func(index []byte, errata []erratum) ([]byte, []erratum) {
		entries, all := bytes.Join(rfcEntry.FindAll(index, -1), nil), errata
		for n := 1; n < copies; n++ {
			index = addEntries(index, renumber(entries, n*copyStride))
			for _, e := range errata {
				all = append(all, e.copy(n*copyStride))
			}
		}
		return index, all
	})
}

// copyBodies gives each renumbered text a last line of its own, so that no stage finds its work done.
func (b *bench) copyBodies(dir string, copies int) error {
	entries, err := os.ReadDir(filepath.Join(b.site, "rfc"))
	if err := errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	for _, entry := range entries {
		m := bodyName.FindStringSubmatch(entry.Name())
		for n := 0; m != nil && n < copies; n++ {
			number, _ := strconv.Atoi(m[1])
			if err := copyBody(filepath.Join(b.site, "rfc"), dir, number, n*copyStride, m[2]); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyBody(from, to string, number, offset int, extension string) error {
	data, err := os.ReadFile(filepath.Join(from, fmt.Sprintf("rfc%d.%s", number, extension)))
	switch {
	case err != nil:
		return err
	case offset > 0 && extension == "txt":
		data = fmt.Appendf(data, "\n   Copy %d.\n", number+offset)
	case offset > 0:
		data = bytes.Replace(data, fmt.Appendf(nil, ` number="%d"`, number), fmt.Appendf(nil, ` number="%d"`, number+offset), 1)
	}
	return os.WriteFile(filepath.Join(to, fmt.Sprintf("rfc%d.%s", number+offset, extension)), data, 0o644)
}

func renumber(entries []byte, offset int) []byte {
	return rfcID.ReplaceAllFunc(entries, func(id []byte) []byte {
		return fmt.Appendf(nil, "<doc-id>RFC%d", numberIn(id)+offset)
	})
}

func numberIn(entry []byte) int { return ref.Number(string(rfcID.Find(entry)[len("<doc-id>"):])) }

func addEntries(index, entries []byte) []byte {
	const end = "</rfc-index>"
	return bytes.Replace(index, []byte(end), append(entries, end...), 1)
}

type erratum map[string]any

func (e erratum) copy(offset int) erratum {
	id, _ := strconv.Atoi(fmt.Sprint(e["errata_id"]))
	moved := maps.Clone(e)
	moved["errata_id"], moved["doc-id"] = strconv.Itoa(id+offset), ref.RFC(ref.Number(fmt.Sprint(e["doc-id"]))+offset)
	return moved
}

func editCatalog(from, to string, edit func(index []byte, errata []erratum) ([]byte, []erratum)) error {
	index, indexErr := os.ReadFile(filepath.Join(from, "rfc-index.xml"))
	data, err := os.ReadFile(filepath.Join(from, "errata.json"))
	var errata []erratum
	if err := errors.Join(indexErr, err, json.Unmarshal(data, &errata)); err != nil {
		return err
	}
	index, errata = edit(index, errata)
	data, err = json.Marshal(errata)
	return errors.Join(err, os.WriteFile(filepath.Join(to, "rfc-index.xml"), index, 0o644), os.WriteFile(filepath.Join(to, "errata.json"), data, 0o644))
}
