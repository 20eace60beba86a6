GO ?= go
# Without paths or a commit in them, the same code gives the same executables,
# and their digests key the cache.
GO_BUILD := $(GO) build -trimpath -buildvcs=false

.PHONY: build graph test lint golden proto

build:
	$(GO_BUILD) -o bin/ ./cmd/strata $(addprefix ./,$(wildcard stages/*))

graph: build
	bin/strata graph $(if $(DEPTH),--depth "$$DEPTH") $(if $(OUT),--out "$$OUT") $(if $(REPO),-- "$$REPO")

test: build
	STRATA_TEST_BIN="$(CURDIR)/bin" $(GO) test ./...

golden: build
	STRATA_TEST_BIN="$(CURDIR)/bin" STRATA_UPDATE_GOLDEN=1 $(GO) test -count=1 ./...

lint:
	golangci-lint run ./...

proto:
	$(GO) run ./tools/protogen
