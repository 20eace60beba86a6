package index

import "encoding/binary"

// builder puts a section together, one entry after another.
type builder struct {
	name       string
	ends, data []byte
}

func (b *builder) size(n int) { b.data = binary.AppendUvarint(b.data, uint64(n)) }

func (b *builder) numbers(values ...int32) {
	for _, value := range values {
		b.data = binary.AppendVarint(b.data, int64(value))
	}
}

func (b *builder) text(values ...string) {
	for _, value := range values {
		b.size(len(value))
		b.data = append(b.data, value...)
	}
}

func bit(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

// end closes the current entry.
func (b *builder) end() { b.ends = binary.LittleEndian.AppendUint32(b.ends, uint32(len(b.data))) }

// whole adds an entry that is the given bytes and nothing else.
func (b *builder) whole(entry string) {
	b.data = append(b.data, entry...)
	b.end()
}

// series ends the entry with numbers, each stored as its step from the one before.
func (b *builder) series(values []int32) {
	var previous int32
	for _, value := range values {
		b.numbers(value - previous)
		previous = value
	}
	b.end()
}

// reader takes apart an entry that a builder made.
type reader struct{ data []byte }

func (r *reader) more() bool { return len(r.data) > 0 }

func (r *reader) size() int {
	value, n := binary.Uvarint(r.data)
	if n <= 0 {
		panic(damage("an entry is cut short"))
	}
	r.data = r.data[n:]
	return int(value)
}

// count reads the number of things that follow, each of at least one byte.
func (r *reader) count() int {
	n := r.size()
	if n < 0 || n > len(r.data) {
		panic(damage("an entry is cut short"))
	}
	return n
}

func (r *reader) number() int32 {
	zigzag := uint64(r.size())
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}

func (r *reader) text() string {
	n := r.count()
	text := string(r.data[:n])
	r.data = r.data[n:]
	return text
}

func (r *reader) series() []int32 {
	var values []int32
	for value := int32(0); r.more(); values = append(values, value) {
		value += r.number()
	}
	return values
}

// Groups arranges the rows of a table by a key, keeping their order within each key.
type Groups struct{ starts, rows []int32 }

// Group sorts the rows below count by a key below keys. A row with a negative key is left out.
func Group(keys, count int, keyOf func(row int) int32) Groups {
	starts := make([]int32, keys+2)
	for row := range count {
		if key := keyOf(row); key >= 0 {
			starts[key+2]++
		}
	}
	for key := range keys {
		starts[key+2] += starts[key+1]
	}
	rows := make([]int32, starts[keys+1])
	for row := range count {
		if key := keyOf(row); key >= 0 {
			rows[starts[key+1]] = int32(row)
			starts[key+1]++
		}
	}
	return Groups{starts: starts[:keys+1], rows: rows}
}

// Of returns the rows that have a key.
func (g Groups) Of(key int32) []int32 { return g.rows[g.starts[key]:g.starts[key+1]] }

// site is a symbol and a line in its file. In a list, each is stored as its step from the one before.
type site struct{ symbol, line int32 }

func (b *builder) site(previous *site, symbol, line int32) {
	b.numbers(symbol-previous.symbol, line-previous.line)
	*previous = site{symbol, line}
}

func (r *reader) site(current *site) {
	current.symbol += r.number()
	current.line += r.number()
}

// grouped makes a section with an entry for each key, in which write puts each of that key's rows.
func grouped(name string, groups Groups, write func(b *builder, previous *site, row int32)) *builder {
	keys := len(groups.starts) - 1
	b := &builder{name: name, ends: make([]byte, 0, 4*keys), data: make([]byte, 0, 7*len(groups.rows))}
	var previous site
	for key := range int32(keys) {
		previous = site{symbol: key}
		for _, row := range groups.Of(key) {
			write(b, &previous, row)
		}
		b.end()
	}
	return b
}

// rowsOf reads an entry that grouped made.
func rowsOf[Row any](s *section, key int32, read func(r *reader, at site) Row) []Row {
	r, at := reader{s.entry(int(key))}, site{symbol: key}
	var rows []Row
	for r.more() {
		r.site(&at)
		rows = append(rows, read(&r, at))
	}
	return rows
}
