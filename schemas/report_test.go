package schemas_test

import (
	"testing"
	"time"

	"rfcpipe/internal/library/history"
	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/testkit/libtest"
)

func TestReport(t *testing.T) {
	before, after := libtest.Kettles(t), libtest.Kettles(t)
	r := libtest.Must(report.Compare(t.Context(), before.Library(), after.Library()))(t)
	r.Work = append(r.Work, stage.Work{Stage: "fetch", Summary: stage.Summary{Documents: 1, Unreadable: []string{"RFC8"}}})
	holds(t, "report.json", "What a build changed, from rfc-index --report. docs/pipeline.md explains it.", r)
	holds(t, "history-line.json", "One line of a library's history. docs/changes.md explains it.", history.Night{
		Time: time.Now(), Digest: r.Digest, Changes: []history.Change{{Kind: history.New, Doc: "RFC8", Text: "RFC8 is new"}},
	})
}
