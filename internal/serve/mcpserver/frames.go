package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// maxLine bounds one message on standard input, in bytes.
const maxLine = 4 << 20

// sift copies the well-formed messages of in to accepted, and answers every other
// line on replies. The SDK would end the session at the first of those.
func sift(in io.Reader, accepted, replies io.Writer) error {
	lines := bufio.NewReaderSize(in, maxLine)
	for {
		line, err := lines.ReadSlice('\n')
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		var failure error
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = lines.ReadSlice('\n')
			}
			failure = refuse(replies, nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf("a message has at most %d bytes", maxLine)})
		} else if len(line) > 0 {
			if flaw := flawOf(line); flaw != nil {
				failure = refuse(replies, line, flaw)
			} else {
				_, failure = fmt.Fprintf(accepted, "%s\n", line)
			}
		}
		if failure != nil {
			return failure
		} else if err != nil {
			return err
		}
	}
}

// flawOf says why a line is neither a message nor a batch of them; nil if it is one.
func flawOf(line []byte) *jsonrpc.Error {
	if !json.Valid(line) {
		return &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "this line is not JSON: send one JSON-RPC message on each line"}
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		batch = []json.RawMessage{line}
	}
	seen := map[jsonrpc.ID]bool{}
	for _, raw := range batch {
		message, err := jsonrpc.DecodeMessage(raw)
		if err != nil {
			return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "this is not a JSON-RPC 2.0 message: " + err.Error()}
		}
		if request, ok := message.(*jsonrpc.Request); ok {
			if seen[request.ID] {
				return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "each request of a batch needs an id of its own"}
			}
			seen[request.ID] = true
		}
	}
	return nil
}

// refuse answers a line under its id, or under null if it shows none.
func refuse(replies io.Writer, line []byte, flaw *jsonrpc.Error) error {
	var asked struct{ ID any }
	_ = json.Unmarshal(line, &asked)
	if _, err := jsonrpc.MakeID(asked.ID); err != nil {
		asked.ID = nil
	}
	return json.NewEncoder(replies).Encode(map[string]any{"jsonrpc": "2.0", "id": asked.ID, "error": flaw})
}

// A sharedWriter keeps each write whole, and its destination open.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(p)
}

func (*sharedWriter) Close() error { return nil }
