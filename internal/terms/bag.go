package terms

import "strings"

const (
	// maxTerms bounds the distinct terms of one field, against tables of data.
	maxTerms = 400
	// maxCount is the highest frequency that is stored; it takes one digit.
	maxCount = 9
	// maxCached bounds the identifiers whose terms are remembered between files.
	maxCached = 1 << 16
	// bodyMark stands between the terms of the doc comment and those of the code.
	bodyMark = "|"
)

// Each calls visit for every term that Describe stored in a DefText. inDoc
// tells the doc comment's terms from those of the code.
func Each(stored string, visit func(term string, count int, inDoc bool)) {
	inDoc := true
	for term := range strings.SplitSeq(stored, " ") {
		switch last := len(term) - 1; {
		case term == "":
		case term == bodyMark:
			inDoc = false
		case last > 1 && term[last-1] == '*':
			visit(term[:last-1], int(term[last]-'0'), inDoc)
		default:
			visit(term, 1, inDoc)
		}
	}
}

// bag counts the terms of one field. It splits and stems each identifier once.
type bag struct {
	ofIdentifier map[string][]int32
	numbers      map[string]int32
	terms        []string
	counts       []uint8
	seen         []int32
}

// reset forgets the cached identifiers once there are too many.
func (b *bag) reset() {
	if b.numbers == nil || len(b.ofIdentifier) > maxCached {
		*b = bag{ofIdentifier: map[string][]int32{}, numbers: map[string]int32{}}
	}
}

func (b *bag) addIdentifier(identifier []byte) {
	if len(identifier) < 2 || len(b.seen) >= maxTerms || identifier[0] <= '9' && len(identifier) > longestNumber {
		return
	}
	numbers, known := b.ofIdentifier[string(identifier)]
	if !known {
		numbers = b.learn(string(identifier))
	}
	for _, number := range numbers {
		if b.counts[number] == 0 {
			b.seen = append(b.seen, number)
		}
		b.counts[number] = min(b.counts[number]+1, maxCount)
	}
}

func (b *bag) learn(identifier string) []int32 {
	var numbers []int32
	for _, word := range Split(identifier) {
		if isNoise(word) {
			continue
		}
		number, known := b.numbers[word]
		if !known {
			number = b.number(Stem(word))
			b.numbers[word] = number
		}
		numbers = append(numbers, number)
	}
	b.ofIdentifier[identifier] = numbers
	return numbers
}

// number interns a stem. Its key starts with a space, as a stem's own stem may differ from it.
func (b *bag) number(stem string) int32 {
	key := " " + stem
	number, known := b.numbers[key]
	if !known {
		number = int32(len(b.terms))
		b.numbers[key], b.terms, b.counts = number, append(b.terms, stem), append(b.counts, 0)
	}
	return number
}

func (b *bag) addProse(text []byte) {
	for i := 0; i < len(text) && len(b.seen) < maxTerms; {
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

// drain appends the terms in the order of their first use, and empties the bag.
func (b *bag) drain(out []byte) []byte {
	for _, number := range b.seen {
		if len(out) > 0 {
			out = append(out, ' ')
		}
		out = append(out, b.terms[number]...)
		if count := b.counts[number]; count > 1 {
			out = append(out, '*', '0'+count)
		}
		b.counts[number] = 0
	}
	b.seen = b.seen[:0]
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
		case c >= 0x80, c == '_', c >= '0' && c <= '9', c|0x20 >= 'a' && c|0x20 <= 'z':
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
