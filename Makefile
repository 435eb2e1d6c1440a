# `make` builds the commands into bin/, then the library. pipeline.mk lists the
# variables of that build, and docs/operations.md the other targets.

.PHONY: all tools test test-corpus test-peers lint install dist clean
all: rfc-welcome

RFCPIPE_BIN := $(CURDIR)/bin
include pipeline.mk
rfc-documents: tools

GO ?= go
PREFIX ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
export GO PREFIX DESTDIR PLATFORMS

# One set of flags for every build and test, so that they share Go's cache.
export CGO_ENABLED := 0
export GOFLAGS := $(filter-out -trimpath -buildvcs=%,$(GOFLAGS)) -trimpath -buildvcs=false

# rfc-pack embeds the offline app's engine, so that comes first.
tools:
	@command -v $(GO) >/dev/null || { echo "make: Go is needed to build the commands; see https://go.dev/dl" >&2; exit 1; }
	GOOS=js GOARCH=wasm $(GO) build -ldflags=-s -o internal/publish/app/built/engine.wasm ./internal/publish/app/engine
	@cp -f "$$($(GO) env GOROOT)/lib/wasm/wasm_exec.js" internal/publish/app/built/
	$(GO) build -o bin/ ./cmd/...

test:
	$(GO) test ./...

# The tests that need the real corpus or outside programs; see docs/development.md.
test-corpus: export RFCPIPE_TEST_KILLS ?= 10
export RFCPIPE_TEST_HOME ?= $(CURDIR)/.cache/home
test-corpus: tools
	@[ -d "$$RFCPIPE_TEST_MIRROR/site" ] || { echo "make: set RFCPIPE_TEST_MIRROR to a mirror; see docs/development.md" >&2; exit 1; }
	@[ -e "$$RFCPIPE_TEST_HOME/library.db" ] || $(MAKE) --no-print-directory rfc-library RFCPIPE_HOME="$$RFCPIPE_TEST_HOME" SOURCE="$$RFCPIPE_TEST_MIRROR/site" IANA="$$RFCPIPE_TEST_MIRROR/iana"
	$(GO) test -tags corpus,peers ./...

# The tests that need outside programs, and no corpus.
test-peers: tools
	$(GO) test -tags peers ./...

lint:
	$(GO) vet -tags corpus,peers,fit ./...
	GOOS=js GOARCH=wasm $(GO) vet ./internal/publish/app/engine
	golangci-lint run ./...
	@for script in .ci/lint-*; do echo "$$script"; "$$script" || exit; done

install: tools
	@deploy/install bin "$$DESTDIR$$PREFIX"

dist: tools
	@deploy/dist dist $$PLATFORMS

clean:
	rm -rf bin dist internal/publish/app/built/engine.wasm internal/publish/app/built/wasm_exec.js

# The figures of docs/performance.md. PEER is the path of higebu/rfc-mcp, PREVIOUS that of an earlier rfc-serve; STEPS may add tenfold.
.PHONY: bench
bench: tools
	PATH="$$PWD/bin:$$PATH" $(GO) run ./internal/bench --questions testdata/eval/questions.jsonl --rephrased testdata/eval/plain-words.jsonl \
		--model "$(MODEL)" --peer "$(PEER)" --previous "$(PREVIOUS)" $(if $(STEPS),--steps "$(STEPS)")

# The packages whose work is shared between goroutines. The race detector alone needs cgo.
# It makes SQLite ten times as slow, so of the long runs of nights it plays one.
.PHONY: test-race
test-race:
	CGO_ENABLED=1 $(GO) test -race -skip 'TestManyNights|TestRandomNights/seed_[1-9]' $(addprefix ./internal/,base/parallel pipeline/stage pipeline/store remote/upstream pipeline/fetch pipeline/embed pipeline/index library query/search serve/tools serve/mcpserver serve/httpserver)

# The labelled cases of testdata/eval, on the library in RFCPIPE_TEST_HOME. UPDATE=1 records today's grades.
.PHONY: eval eval-signals fit
eval:
	@[ -e "$$RFCPIPE_TEST_HOME/library.db" ] || { echo "make: set RFCPIPE_TEST_HOME to a folder with a library.db of every RFC" >&2; exit 1; }
	$(GO) test -tags corpus -count 1 -v ./internal/e2e/eval $(if $(UPDATE),-update)

# The figures of docs/search.md, with what each group of signals adds. `fit` writes the ranking's weights anew.
eval-signals:
	$(GO) test -tags corpus -count 1 -v -run 'TestEval|TestHardCases|TestRepliesAnswer' ./internal/query/search

fit:
	$(GO) test -tags corpus,fit -count 1 -run TestFitSignals ./internal/query/search
	$(GO) test -tags corpus,fit -count 1 -v -run TestFitStories ./internal/query/search
