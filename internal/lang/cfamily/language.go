// Package cfamily reads C and C++.
package cfamily

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
