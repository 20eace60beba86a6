# Checks of the pages. They need Node 20, and test-pages also Chromium (on PATH
# or in $CHROMIUM); build and test need neither.

.PHONY: lint-pages test-pages

PAGE_TOOLS := stages/report/node_modules/go.mod

# The empty go.mod hides the Go files of npm packages from ./...
$(PAGE_TOOLS): stages/report/package-lock.json
	cd stages/report && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

lint-pages: $(PAGE_TOOLS) ## Type-check and lint the report's page; needs Node
	cd stages/report && npm run --silent lint

test-pages: build $(PAGE_TOOLS) ## Test the pages in a browser; needs Node and Chromium
	cd stages/report && STRATA_TEST_BIN="$$PWD/../../bin" npm run --silent test
