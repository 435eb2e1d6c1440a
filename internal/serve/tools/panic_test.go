package tools

import (
	"context"
	"strings"
	"testing"

	"rfcpipe/internal/library/shelf"
	"rfcpipe/internal/testkit/libtest"
)

func TestAPanicEndsOnlyItsCall(t *testing.T) {
	s := libtest.Kettles(t).Shelf(t)
	broken := define(Tool{Name: "broken"}, func(context.Context, *shelf.View, struct{}) (*StatusResult, error) { panic("oops") })
	for range 200 { // more than the calls that may run at once, so a turn that leaked would show
		if _, err := broken.Call(t.Context(), s, nil); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Fatalf("error = %v", err)
		}
	}
	if _, err := statusTool().Call(t.Context(), s, nil); err != nil {
		t.Error(err)
	}
}
