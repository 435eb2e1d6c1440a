package schemas_test

import (
	"testing"

	"rfcpipe/internal/pipeline/index/report"
	"rfcpipe/internal/pipeline/stage"
	"rfcpipe/internal/testkit/libtest"
)

func TestReport(t *testing.T) {
	before, after := libtest.Kettles(t), libtest.Kettles(t)
	r := libtest.Must(report.Compare(t.Context(), before.Library(), after.Library()))(t)
	r.Work = append(r.Work, stage.Work{Stage: "fetch", Summary: stage.Summary{Documents: 1, Unreadable: []string{"RFC8"}}})
	holds(t, "report.json", "What a build changed, from rfc-index --report. docs/pipeline.md explains it.", r)
}
