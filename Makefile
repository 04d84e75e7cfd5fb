# Needs Go and Node, and Python for test-clients. The window also needs GTK and WebKit on Linux; without them the app opens in a browser.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PREFIX  ?= $(HOME)/.local
GOEXE   := $(shell go env GOEXE)
BINARY  := build/bin/assize$(GOEXE)
MODULES := frontend/node_modules/.package-lock.json
SCREENS := frontend/dist/index.html
PYTHON  := backend/sandbox/engine/python.wasm
LINTER  := build/tools/golangci-lint$(GOEXE)
PYTHON3 ?= python3
VENV    := build/tools/clients

ifeq ($(shell go env GOOS),linux)
  TAGS ?= $(shell pkg-config --exists gtk+-3.0 webkit2gtk-4.1 2>/dev/null && echo desktop,production,webkit2_41)
else
  TAGS ?= desktop,production
endif
ifeq ($(shell go env GOOS),darwin)
  export CGO_CFLAGS += -O2 -mmacosx-version-min=12.0
  export CGO_LDFLAGS += -framework UniformTypeIdentifiers -mmacosx-version-min=12.0
  PACKAGES ?= mac
endif
PACKAGES ?= deb archive windows

.PHONY: run build install package test test-go test-browser test-clients test-window lint types bench

run: build
	$(BINARY)

build: $(SCREENS) $(PYTHON)
	$(if $(TAGS),,CGO_ENABLED=0) go build -tags "$(TAGS)" -ldflags "-s -w -X main.version=$(VERSION)" -o $(BINARY) .

install: build
	install -d "$(PREFIX)/bin"
	install $(BINARY) "$(PREFIX)/bin/"
	@echo "Installed $(PREFIX)/bin/assize"

package: $(SCREENS) $(PYTHON)
	build/package.sh $(VERSION) $(PACKAGES)

test: test-go test-browser test-clients test-window

test-go: $(SCREENS) $(PYTHON)
	@test -n "$$ASSIZE_TEST_DATA" || echo "SKIP tests on published data: ASSIZE_TEST_DATA does not name its folder."
	if scripts/test-ollama.sh true; then scripts/test-ollama.sh go test . ./backend/...; \
	else echo "SKIP the contract test: a real model could not be set up."; go test . ./backend/...; fi

test-browser: build
	go build -o build/tools/ ./backend/llm/llmtest/scripted-ollama
	cd frontend && node e2e/run.js

test-clients: build $(VENV)/installed
	$(VENV)/bin/pytest -q -p no:cacheprovider clients/tests

test-window: build
	go test -count=1 -v -tags window -run Window .

lint: $(LINTER) $(SCREENS)
	$(LINTER) run --config build/golangci.yml --build-tags "$(TAGS),window" . ./backend/...
	cd frontend && npm run check
	cd backend && ../frontend/node_modules/.bin/biome ci .
	cd clients && ../frontend/node_modules/.bin/biome ci .
	cd frontend && npm run tsc -- --project ../clients
	go run ./backend/api/openapi | (cd frontend && npx openapi-typescript) | diff - frontend/src/api/schema.d.ts \
		|| (echo "The API's types are out of date: run make types"; exit 1)

types: $(MODULES)
	go run ./backend/api/openapi | (cd frontend && npx openapi-typescript) > frontend/src/api/schema.d.ts

bench: $(PYTHON)
	go test -run '^$$' -bench . ./backend/...

$(MODULES): frontend/package-lock.json
	cd frontend && npm ci --no-audit --no-fund

$(SCREENS): $(MODULES) frontend/index.html frontend/vite.config.ts $(shell find frontend/src -type f)
	cd frontend && npm run build

$(PYTHON): $(MODULES) backend/sandbox/pack/main.go
	go generate ./backend/sandbox

$(VENV)/installed: clients/tests/requirements.txt clients/python/pyproject.toml $(wildcard clients/python/src/assize/*.py)
	$(PYTHON3) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r clients/tests/requirements.txt ./clients/python
	touch $@

$(LINTER):
	GOBIN="$(CURDIR)/build/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
