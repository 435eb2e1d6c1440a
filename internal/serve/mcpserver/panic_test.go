package mcpserver

import (
	"context"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestAPanicOutsideAToolEndsOnlyItsRequest(t *testing.T) {
	handle := survivePanics(func(context.Context, string, mcp.Request) (mcp.Result, error) { panic("boiled dry") })
	if _, err := handle(t.Context(), "completion/complete", nil); err == nil || !strings.Contains(err.Error(), "completion/complete failed: boiled dry") {
		t.Errorf("error = %v", err)
	}
}
