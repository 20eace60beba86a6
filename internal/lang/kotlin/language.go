// Package kotlin reads Kotlin.
package kotlin

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
