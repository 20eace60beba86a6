package layers

import "strings"

// Runtime is the kind of an import, or of a cycle, that takes effect when a program starts.
const Runtime = "runtime"

// Loop spells the members of a cycle as "a → b → a".
func Loop(members []string) string { return strings.Join(members, " → ") + " → " + members[0] }
