package main

// The depths of a document. quick holds layers 1 and 4, standard adds 2 and deep adds 3.
const (
	auto     = "auto"
	quick    = "quick"
	standard = "standard"
	deep     = "deep"
)

func depthOf(asked string, sourceFiles int) string {
	switch {
	case asked != auto:
		return asked
	case sourceFiles < 100:
		return quick
	case sourceFiles <= 500:
		return standard
	}
	return deep
}
