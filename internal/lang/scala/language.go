// Package scala reads Scala.
package scala

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
