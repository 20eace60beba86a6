package layers

import "strings"

// The kinds of import, and so of cycle.
const (
	// Runtime takes effect when the program starts.
	Runtime = "runtime"
	// Test is needed only by tests.
	Test = "test"
)

// CycleKinds lists the kinds of import that can close a cycle, the strongest first.
var CycleKinds = []string{Runtime, "same-package", "deferred", "type-only", Test}

// Loop spells the members of a cycle as "a → b → a".
func Loop(members []string) string { return strings.Join(members, " → ") + " → " + members[0] }
