package app

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"rfcpipe/internal/base/fault"
	"rfcpipe/internal/base/progress"
)

//go:embed built
var built embed.FS

const enginePackage = "rfcpipe/internal/publish/app/engine"

// An Engine is the compiled part of the app.
type Engine struct {
	Module []byte // WebAssembly
	Loader []byte // wasm_exec.js, of the Go release that compiled Module
}

// FindEngine returns the engine that `make` built into this program. A program
// built by Go alone has none, and compiles one if its source is at hand.
func FindEngine(ctx context.Context) (Engine, error) {
	module, noModule := built.ReadFile("built/engine.wasm")
	loader, noLoader := built.ReadFile("built/wasm_exec.js")
	if noModule == nil && noLoader == nil {
		return Engine{module, loader}, nil
	}
	program, _ := os.Executable() // without it, both folders are the current one
	for _, dir := range []string{filepath.Dir(program), "."} {
		if name, _ := runGo(ctx, dir, "list", "-m"); name == "rfcpipe" {
			progress.From(ctx).Printf("compiling the app's engine; the first time takes a minute or two")
			return CompileEngine(ctx, dir)
		}
	}
	return Engine{}, fault.Hint(fault.New(fault.Unavailable, "this rfc-pack was built without the app's engine"),
		"build it with `make tools` or `make install`, or run it in rfcpipe's source folder with Go on PATH")
}

// CompileEngine compiles the engine from the source that dir is in, as the Makefile does.
func CompileEngine(ctx context.Context, dir string) (Engine, error) {
	scratch, err := os.MkdirTemp("", "rfc-pack-")
	if err != nil {
		return Engine{}, err
	}
	defer os.RemoveAll(scratch)
	modulePath := filepath.Join(scratch, "engine.wasm")
	if _, err := runGo(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", modulePath, enginePackage); err != nil {
		return Engine{}, err
	}
	module, err := os.ReadFile(modulePath)
	if err != nil {
		return Engine{}, err
	}
	root, err := runGo(ctx, dir, "env", "GOROOT")
	if err != nil {
		return Engine{}, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return Engine{module, loader}, err
}

// runGo runs the go command for the browser's platform, and returns what it printed.
func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}
