// Package php reads PHP.
package php

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
