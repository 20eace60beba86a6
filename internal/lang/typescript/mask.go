package typescript

import (
	"regexp"
	"sync"

	"strata/internal/syntax"
)

// rewrite overwrites the first group of each match of a form that the grammars cannot read.
type rewrite struct {
	form  *regexp.Regexp
	apply func(text []byte)
}

func fill(with string) func([]byte) {
	return func(text []byte) {
		syntax.Blank(text)
		copy(text, with)
	}
}

// asName turns text into one identifier. The walker finds what it stood for in the source.
func asName(text []byte) {
	for i := range text {
		text[i] = '$'
	}
}

var rewrites = sync.OnceValue(func() []rewrite {
	form := regexp.MustCompile
	return []rewrite{
		{form(`\bexport\s+(type)\s*\*`), syntax.Blank},
		{form(`[<,]\s*(in\s+out|in|out)\s+[A-Z]\w*\s*(?:[,>=]|extends\b)`), syntax.Blank},
		{form(`(?m)(?:^|[;{(])\s*((?:await +)?using) +[\w$]+\s*(?:[=:]|of\b)`), fill("const")},
		{form(`\bimport\s+(defer)\s*\*`), syntax.Blank},
		{form(`\b(accessor) +[#\w$]+\s*[=:;!?]`), syntax.Blank},
		{form(`["'] *((?:with|assert) *\{[^{}\n]*\})`), syntax.Blank},
		{form(`\b(import\(["'][^"'\n]+["']\))\.[A-Z]`), asName},
		{form(`\btypeof\s+(import\(["'][^"'\n]+["']\))`), asName},
		{form(`\b(abstract) +new *[(<]`), syntax.Blank},
		{form(`\bimport +(typeof) `), fill("type")},
		{form(`(?m)^((?:<{7}|>{7}|\|{7}) .*|={7})\r?$`), syntax.Blank},
	}
})

// mask rewrites syntax that is newer than the grammars, and conflict markers.
func mask(text []byte) {
	for _, r := range rewrites() {
		for _, match := range r.form.FindAllSubmatchIndex(text, -1) {
			r.apply(text[match[2]:match[3]])
		}
	}
}
