package lang

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles a pattern on its first use. Every stage links all
// languages, and would otherwise pay for their patterns each time it starts.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
