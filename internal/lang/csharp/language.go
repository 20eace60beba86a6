// Package csharp reads C#.
package csharp

import "strata/internal/lang"

// Languages lists what this package reads.
var Languages []*lang.Language
