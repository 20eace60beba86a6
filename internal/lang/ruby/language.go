// Package ruby reads Ruby.
package ruby

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
