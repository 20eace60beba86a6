// Package typescript reads TypeScript and JavaScript.
package typescript

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
