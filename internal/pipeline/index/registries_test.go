package index_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"rfcpipe/internal/pipeline/index"
	"rfcpipe/internal/testkit/libtest"
	"rfcpipe/internal/testkit/nighttest"
	"rfcpipe/internal/testkit/registrytest"
)

func TestAnUpdateReplacesTheGroupsThatChanged(t *testing.T) {
	h := libtest.NewHome(t)
	docs := registrytest.Docs(t)
	records := h.Records(t, docs...)
	build(t, t.Context(), h.Store, records, index.Options{Path: h.Library()})
	cold := filepath.Join(h.Dir, "cold.db")
	groups := registrytest.Groups(t)
	for _, night := range []struct {
		name    string
		change  func()
		warning string
	}{
		{"the first registries", func() {}, ""},
		{"one entry", func() { groups["ports"] = bytes.ReplaceAll(groups["ports"], []byte("ubp-old"), []byte("ubp-older")) }, ""},
		{"a group goes", func() { delete(groups, "ubp-parameters") }, ""},
		{"all go", func() { clear(groups) }, "the set has none"},
	} {
		night.change()
		registrytest.Add(t, h, groups)
		oldRecords := records
		records = h.Records(t, docs...)
		log := build(t, t.Context(), storeOfTheNight(t, h.Store, oldRecords, records), records, index.Options{Path: h.Library()})
		if !strings.Contains(log, night.warning) || night.warning == "" && log != "" {
			t.Errorf("%s: the update logged %q", night.name, log)
		}
		build(t, t.Context(), h.Store, records, index.Options{Path: cold, Cold: true})
		nighttest.WantSame(t, h.Library(), cold, nil)
	}
}
