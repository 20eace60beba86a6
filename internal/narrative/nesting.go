package narrative

import (
	"fmt"
	"regexp"
	"strings"
)

// The JSON and TOML parsers recurse without a limit, and the TOML one needs
// memory far beyond linear in the depth. So absurd nesting is refused first.
const (
	maxJSONBrackets = 100_000
	maxTOMLDepth    = 32
)

func checkJSONNesting(text string) error {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxJSONBrackets {
		return fmt.Errorf("it opens over %d brackets", maxJSONBrackets)
	}
	return nil
}

var tomlStringOrComment = regexp.MustCompile(`(?s:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*`)

func checkTOMLNesting(text string) error {
	brackets, keyParts := 0, 0
	for _, char := range tomlStringOrComment.ReplaceAllString(text, "") {
		switch char {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		case '.':
			keyParts++
		case ',', '\n':
			keyParts = 0
		}
		if brackets+keyParts > maxTOMLDepth {
			return fmt.Errorf("it nests deeper than %d levels", maxTOMLDepth)
		}
	}
	return nil
}
