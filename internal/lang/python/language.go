// Package python reads Python.
package python

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
