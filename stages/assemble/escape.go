package main

import (
	"encoding/binary"
	"unicode/utf8"
)

// appendEscaped appends the inside of a JSON string. A byte that is not UTF-8 becomes U+FFFD.
func appendEscaped(buffer []byte, text string) []byte {
	start := len(buffer)
	if buffer = append(buffer, text...); isPlain(buffer[start:]) {
		return buffer
	}
	return appendWithEscapes(buffer[:start], text)
}

// isPlain reports whether text is ASCII that needs no escape, as nearly all is. It looks at eight bytes at a time.
func isPlain(text []byte) bool {
	const each, highBits = 0x0101010101010101, 0x8080808080808080
	// A byte gets its high bit from the subtraction that it is too small for.
	suspects := func(word uint64) uint64 {
		return word | (word - ' '*each) | ((word ^ '"'*each) - each) | ((word ^ '\\'*each) - each)
	}
	if len(text) < 8 {
		word := uint64('a' * each)
		for _, b := range text {
			word = word<<8 | uint64(b)
		}
		return suspects(word)&highBits == 0
	}
	found := suspects(binary.LittleEndian.Uint64(text[len(text)-8:]))
	for ; len(text) > 8; text = text[8:] {
		found |= suspects(binary.LittleEndian.Uint64(text))
	}
	return found&highBits == 0
}

func appendWithEscapes(buffer []byte, text string) []byte {
	const hex = "0123456789abcdef"
	start := 0
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b >= ' ' && b < utf8.RuneSelf && b != '"' && b != '\\' {
			continue
		}
		if r, size := utf8.DecodeRuneInString(text[i:]); r >= utf8.RuneSelf && size > 1 {
			i += size - 1
			continue
		}
		buffer, start = append(buffer, text[start:i]...), i+1
		switch {
		case b >= utf8.RuneSelf:
			buffer = utf8.AppendRune(buffer, utf8.RuneError)
		case b >= '\b' && b <= '\r' && b != '\v':
			buffer = append(buffer, '\\', "btn fr"[b-'\b'])
		case b < ' ':
			buffer = append(buffer, '\\', 'u', '0', '0', hex[b>>4], hex[b&0xF])
		default:
			buffer = append(buffer, '\\', b)
		}
	}
	return append(buffer, text[start:]...)
}
