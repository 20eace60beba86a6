package terms

import (
	"bytes"
	"strings"
)

const (
	// maxWords bounds the distinct words of one field, against tables of data.
	maxWords = 400
	slots    = 1024
	// maxCount is the highest frequency that is stored; it takes one digit.
	maxCount = 9
	// bodyMark stands between the words of the doc comment and those of the code.
	bodyMark = "|"
)

// Each calls visit for every word that Describe stored in a DefText. The words
// are not stemmed: the index does that once, where parse would do it in every
// shard. inDoc tells the doc comment's words from those of the code.
func Each(stored string, visit func(word string, count int, inDoc bool)) {
	inDoc := true
	for word := range strings.SplitSeq(stored, " ") {
		switch last := len(word) - 1; {
		case word == "":
		case word == bodyMark:
			inDoc = false
		case last > 1 && word[last-1] == '*':
			visit(word[:last-1], int(word[last]-'0'), inDoc)
		default:
			visit(word, 1, inDoc)
		}
	}
}

// bag counts the words of one field, in a table small enough to stay in the processor's cache.
type bag struct {
	// table holds 1 + the index in words, by hash and linear probing.
	table   [slots]uint16
	words   []counted
	letters []byte
}

type counted struct {
	start, end, slot uint16
	count            uint8
}

// addIdentifier adds the words that Split would give.
func (b *bag) addIdentifier(identifier []byte) {
	if len(identifier) < 2 || len(b.words) >= maxWords || identifier[0] <= '9' && len(identifier) > longestNumber {
		return
	}
	var union byte
	for _, c := range identifier {
		union |= c
	}
	if union >= 0x80 {
		for _, word := range Split(string(identifier)) {
			b.addWord([]byte(word))
		}
		return
	}
	start := 0
	for i, c := range identifier {
		if c == '_' {
			b.addWord(identifier[start:i])
			start = i + 1
		} else if isUpper(c) && i > start && (!isUpper(identifier[i-1]) || endsAcronym(identifier[i+1:])) {
			b.addWord(identifier[start:i])
			start = i
		}
	}
	b.addWord(identifier[start:])
}

func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 }

// endsAcronym is startsWord for ASCII, given what follows the capital.
func endsAcronym(rest []byte) bool {
	return len(rest) > 0 && isLower(rest[0]) && (rest[0] != 's' || len(rest) > 1 && isLower(rest[1]))
}

func (b *bag) addWord(word []byte) {
	if len(word) < 2 || len(word) > longestWord || len(b.words) >= maxWords {
		return
	}
	start, hash := len(b.letters), uint32(0)
	for _, c := range word {
		if isUpper(c) {
			c += 'a' - 'A'
		}
		b.letters, hash = append(b.letters, c), (hash+uint32(c))*0x9E3779B1
	}
	slot := hash >> 22
	for ; b.table[slot] != 0; slot = (slot + 1) % slots {
		if known := &b.words[b.table[slot]-1]; bytes.Equal(b.letters[known.start:known.end], b.letters[start:]) {
			known.count, b.letters = min(known.count+1, maxCount), b.letters[:start]
			return
		}
	}
	b.words = append(b.words, counted{start: uint16(start), end: uint16(len(b.letters)), slot: uint16(slot), count: 1})
	b.table[slot] = uint16(len(b.words))
}

func (b *bag) addProse(text []byte) {
	for i := 0; i < len(text) && len(b.words) < maxWords; {
		switch {
		case classes[text[i]] == wordByte:
			end := wordEnd(text, i)
			b.addIdentifier(text[i:end])
			i = end
		case text[i] == '\\':
			i += 2 // The letter of an escape is no part of the next word.
		default:
			i++
		}
	}
}

// drain appends the words in the order of their first use, and empties the bag.
func (b *bag) drain(out []byte) []byte {
	for _, w := range b.words {
		b.table[w.slot] = 0
		word := b.letters[w.start:w.end]
		if isNoise(string(word)) {
			continue
		}
		if len(out) > 0 {
			out = append(out, ' ')
		}
		if out = append(out, word...); w.count > 1 {
			out = append(out, '*', '0'+w.count)
		}
	}
	b.words, b.letters = b.words[:0], b.letters[:0]
	return out
}

const (
	otherByte = iota
	spaceByte
	wordByte
)

var classes = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c <= ' ':
			table[c] = spaceByte
		case c >= 0x80, c == '_', c >= '0' && c <= '9', isLower(byte(c)), isUpper(byte(c)):
			table[c] = wordByte
		}
	}
	return table
}()

func wordEnd(text []byte, i int) int {
	for i < len(text) && classes[text[i]] == wordByte {
		i++
	}
	return i
}
