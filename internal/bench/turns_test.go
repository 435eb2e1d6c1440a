//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
	"time"
)

func shell(t *testing.T, dir, script string) *contender {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = dir
	return &contender{cmd: cmd, turn: 20 * time.Millisecond}
}

func TestContendersThatWaitForEachOtherBothEnd(t *testing.T) {
	dir := t.TempDir()
	first := shell(t, dir, "until [ -e second ]; do sleep 0.01; done; touch first")
	second := shell(t, dir, "touch second; until [ -e first ]; do sleep 0.01; done")
	start := time.Now()
	if err := takeTurns(first, second); err != nil {
		t.Fatal(err)
	}
	if all := time.Since(start); first.ran+second.ran > all {
		t.Errorf("they ran for %v and %v, so some of the %v was counted twice", first.ran, second.ran, all)
	}
}

func TestAFailureEndsTheOtherContenders(t *testing.T) {
	dir := t.TempDir()
	endless := shell(t, dir, "while :; do sleep 0.01; done")
	err := takeTurns(endless, shell(t, dir, "echo no room; exit 3"))
	if err == nil || !strings.Contains(err.Error(), "no room") {
		t.Fatalf("got %v, want the command's own words", err)
	}
	if err := <-endless.exited; err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("the other one ended with %v", err)
	}
}
