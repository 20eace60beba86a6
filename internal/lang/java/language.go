// Package java reads Java.
package java

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
