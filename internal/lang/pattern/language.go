// Package pattern reads other languages by pattern.
package pattern

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
