// Package golang reads Go.
package golang

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
