package jvm

import "strings"

// IsTestPath reports whether a file lies where Maven, Gradle or sbt keeps tests.
func IsTestPath(file string) bool {
	if strings.HasPrefix(file, "test/") || strings.HasPrefix(file, "tests/") {
		return true
	}
	_, below, _ := strings.Cut("/"+file, "/src/")
	set, _, nested := strings.Cut(below, "/")
	return nested && (set == "it" || strings.HasPrefix(set, "test") || strings.HasSuffix(set, "Test"))
}
