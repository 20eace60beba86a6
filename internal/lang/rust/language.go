// Package rust reads Rust.
package rust

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
