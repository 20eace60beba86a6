// Package bazel holds the Starlark of the code_graph rule. Its only Go is the
// test that `make bazel-test` runs.
package bazel
