package main

import (
	"slices"
	"strings"
	"unicode"
)

// table maps each word of a list to the list's phase.
func table(lists map[phase]string) map[string]phase {
	byWord := map[string]phase{}
	for p, list := range lists {
		for word := range strings.FieldsSeq(list) {
			byWord[word] = p
		}
	}
	return byWord
}

// functionVerbs say what a function does to its argument.
var functionVerbs = table(map[phase]string{
	validate:  "validate verify check",
	store:     "save store persist insert put set cache register",
	serialize: "serialize serialise marshal encode dump stringify pickle write",
	destroy:   "destroy free dispose release close",
})

// trailingVerbs follow their object, as in C's parser_free.
var trailingVerbs = table(map[phase]string{
	validate:  "validate verify check",
	serialize: "serialize serialise encode dump",
	destroy:   "destroy free delete dispose release close",
})

// methodVerbs say what a method does to its receiver, when they are its whole name.
var methodVerbs = table(map[phase]string{
	validate: "validate verify check isvalid checkvalid fullclean",
	store:    "save persist",
	serialize: `serialize serialise marshal encode dump dumps encodeto writeto writeobject writeexternal getstate jsonserialize
		marshaljson marshalyaml marshalxml marshaltext marshalbinary gobencode tojson toxml toyaml tobytes asjson`,
	destroy: "destroy free dispose disposeasync release close destruct finalize deinit unsubscribe",
})

// changingVerbs start the names of methods that change their receiver.
var changingVerbs = strings.Fields("set add append push pop insert remove delete clear reset update put unmarshal decode")

// formats may follow a verb without naming another object.
var formats = strings.Fields("json xml yaml toml binary bytes to all")

// subject is a type's name, for matching against the names of functions.
type subject struct {
	name  string
	words []string
}

func newSubject(name string) subject { return subject{strings.ToLower(name), wordsOf(name)} }

// performs reports whether the type is the one who does the verb, as an Encoder is, and not the one to whom it is done.
func performs(typeName, verb string) bool {
	stem := strings.TrimSuffix(verb, "e")
	return strings.Contains(typeName, stem+"er") || strings.Contains(typeName, stem+"or") || strings.Contains(typeName, stem+"ler")
}

// ownMethod guesses what a method does to the value that it is called on.
func (s subject) ownMethod(name, language string) (phase, bool) {
	if strings.HasPrefix(name, "~") || name == "__del__" || name == "drop" && language == "rust" {
		return destroy, true
	}
	words := wordsOf(name)
	if len(words) == 0 || performs(s.name, words[0]) {
		return 0, false
	}
	if p, isVerb := methodVerbs[strings.Join(words, "")]; isVerb {
		return p, true
	}
	return mutate, slices.Contains(changingVerbs, words[0])
}

// function guesses what a function does to an argument of the type. Its name
// must be a verb with the type as its object, or the verb alone.
func (s subject) function(name, parent string) (phase, bool) {
	words := wordsOf(name)
	// What checkAndSave does in the end is to save.
	words = words[slices.Index(words, "and")+1:]
	if len(words) > 1 && len(s.words) > 0 {
		if p, isVerb := trailingVerbs[words[len(words)-1]]; isVerb && words[len(words)-2] == s.words[len(s.words)-1] {
			return p, true
		}
	}
	if len(words) == 0 {
		return 0, false
	}
	p, isVerb := functionVerbs[words[0]]
	object := slices.DeleteFunc(words[1:], func(word string) bool { return slices.Contains(formats, word) })
	if !isVerb || s.isTool(words[0]) && len(object) == 0 {
		return 0, false
	}
	if len(object) > 0 {
		return p, len(s.words) > 0 && object[len(object)-1] == s.words[len(s.words)-1]
	}
	// A bare method may act on its own receiver, with the argument as a tool.
	return p, parent == "" || p == store || performs(strings.ToLower(parent), words[0])
}

// makers are the words that name a function which makes a value.
var makers = strings.Fields("new create alloc make")

func isMaker(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(makers, word) })
}

// tools are what is handed to a function for it to work with, not to work on.
var tools = strings.Fields("encoder decoder writer reader stream buffer context options config storer storage transaction")

func (s subject) isTool(verb string) bool {
	return performs(s.name, verb) || slices.ContainsFunc(tools, func(tool string) bool { return strings.Contains(s.name, tool) })
}

// wordsOf splits an identifier at underscores and capitals, into lower case.
func wordsOf(name string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters, start := []rune(part), 0
		for i := 1; i < len(letters); i++ {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
				words, start = append(words, strings.ToLower(string(letters[start:i]))), i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}
