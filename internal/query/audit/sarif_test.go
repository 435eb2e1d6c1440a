package audit_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rfcpipe/internal/query/audit"
	"rfcpipe/internal/query/codebase"
	"rfcpipe/internal/testkit/libtest"
)

type message struct{ Text string }

// sarifRun is what GitHub's code scanning requires of a run.
type sarifRun struct {
	Tool struct {
		Driver struct {
			Rules []struct {
				ID                                      string
				ShortDescription, FullDescription, Help message
			}
		}
	}
	Invocations []struct {
		ExecutionSuccessful        bool
		ExitCode                   int
		ToolExecutionNotifications []struct {
			Level   string
			Message message
		}
	}
	Results []struct {
		RuleID, Level       string
		RuleIndex           int
		Message             message
		PartialFingerprints struct{ PrimaryLocationLineHash string }
		Locations           []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           region
			}
		}
	}
}

type region struct{ StartLine, StartColumn, EndLine, EndColumn int }

func sarifOf(t *testing.T, r *audit.Report) sarifRun {
	t.Helper()
	var log struct{ Runs []sarifRun }
	if err := json.Unmarshal(libtest.Must(json.Marshal(r.SARIF()))(t), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	s := widgetShelf(t)
	log := sarifOf(t, run(t, s, "my notes.md", misquote+"\n\né RFC\n10, and\nRFC 10", audit.DefaultFailOn))
	for _, rule := range log.Tool.Driver.Rules {
		if rule.ShortDescription.Text == "" || rule.FullDescription.Text == "" || rule.Help.Text == "" {
			t.Errorf("rule %+v lacks a text", rule)
		}
	}
	if call := log.Invocations[0]; !call.ExecutionSuccessful || call.ExitCode != 3 {
		t.Errorf("findings made the invocation %+v", call)
	}
	first, second := log.Results[0], log.Results[1]
	last := log.Results[2]
	at := first.Locations[0].PhysicalLocation
	if first.Level != "error" || log.Tool.Driver.Rules[first.RuleIndex].ID != "obsoleted" || at.ArtifactLocation.URI != "my%20notes.md" || at.Region != (region{3, 3, 4, 3}) {
		t.Errorf("the first result is %+v", first)
	}
	if last.Level != "note" || !strings.Contains(last.Message.Text, "[-nine-] {{+ten+}}") {
		t.Errorf("the last result is %+v", last)
	}
	moved := sarifOf(t, run(t, s, "my notes.md", "RFC 10", audit.DefaultFailOn)).Results[0]
	if first.PartialFingerprints == second.PartialFingerprints || first.PartialFingerprints != moved.PartialFingerprints {
		t.Errorf("fingerprints: %v, of its twin %v, once moved %v", first.PartialFingerprints, second.PartialFingerprints, moved.PartialFingerprints)
	}
}

func TestSARIFKeepsTheWorstWithinTheLimit(t *testing.T) {
	r := &audit.Report{Findings: slices.Repeat([]audit.Finding{{File: "a", Kind: audit.Erratum}}, 25_000)}
	r.Findings = append(r.Findings, audit.Finding{File: "z", Kind: audit.Obsoleted, Fails: true})
	r.Skipped = []codebase.Skipped{{File: "b", Reason: "permission denied"}}
	log := sarifOf(t, r)
	call := log.Invocations[0]
	if len(log.Results) != 25_000 || log.Results[0].RuleID != "obsoleted" || !strings.Contains(call.ToolExecutionNotifications[1].Message.Text, "25000 of 25001") {
		t.Errorf("%d results, the first %s; invocation %+v", len(log.Results), log.Results[0].RuleID, call)
	}
	if call.ExecutionSuccessful || call.ToolExecutionNotifications[0].Level != "error" {
		t.Errorf("an unreadable file made the invocation %+v", call)
	}
}
