package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// columns is a table: entry i of every column is row i. Its lists of numbers
// and of strings are packed apart from the JSON, which would cost five times as much.
type columns map[string]any

// deltas is a column whose neighbours are close, so that their differences are shorter than they are.
type deltas []int32

// texts is a column of strings in the form in which it is packed: each ends with a zero byte.
type texts []byte

func (t texts) add(text string) texts {
	if strings.IndexByte(text, 0) >= 0 {
		text = strings.ReplaceAll(text, "\x00", "\uFFFD")
	}
	return append(append(t, text...), 0)
}

// A packed section is two gzip streams in base64, parted by a space. The first
// holds a line of JSON, the head, and then the columns of text. The second holds
// the columns of numbers, as zigzag varints. page/unpack.js reads them.
type head struct {
	Value   any    `json:"value"`
	Columns []slot `json:"columns"`
}

// A slot says where in the value a packed column belongs.
type slot struct {
	Path []string `json:"path"`
	// Form is texts, numbers or deltas. Size counts the bytes of the first and the rows of the others.
	Form string `json:"form"`
	Size int    `json:"size"`
}

type packer struct {
	slots   []slot
	texts   [][]byte
	numbers []byte
	// Numbers seldom repeat in runs, so they are not searched for any.
	forText, forNumbers *gzip.Writer
	compressed          bytes.Buffer
}

var packers = sync.Pool{New: func() any {
	// The levels are valid.
	forText, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	forNumbers, _ := gzip.NewWriterLevel(nil, gzip.HuffmanOnly)
	return &packer{forText: forText, forNumbers: forNumbers}
}}

// pack returns the script element that holds a section.
func pack(name string, value any) ([]byte, error) {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	p.slots, p.texts, p.numbers = []slot{}, nil, p.numbers[:0]
	if table, isTable := value.(columns); isTable {
		value = p.takeColumns(table, nil)
	}
	line, err := json.Marshal(head{value, p.slots})
	if err != nil {
		return nil, err
	}
	p.compressed.Reset()
	p.compress(p.forText, append([][]byte{line, {'\n'}}, p.texts...)...)
	split := p.compressed.Len()
	p.compress(p.forNumbers, p.numbers)
	both := p.compressed.Bytes()
	const markup = 100
	out := make([]byte, 0, base64.StdEncoding.EncodedLen(len(both))+markup)
	out = append(out, `<script type="application/gzip" id="section-`+name+`">`...)
	out = append(base64.StdEncoding.AppendEncode(out, both[:split]), ' ')
	return append(base64.StdEncoding.AppendEncode(out, both[split:]), "</script>\n"...), nil
}

// compress writes to a buffer, which cannot fail.
func (p *packer) compress(w *gzip.Writer, parts ...[]byte) {
	w.Reset(&p.compressed)
	for _, part := range parts {
		_, _ = w.Write(part)
	}
	_ = w.Close()
}

// takeColumns packs the columns of a table and returns what is left of it.
func (p *packer) takeColumns(table columns, path []string) columns {
	rest := columns{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		at := append(slices.Clip(path), name)
		switch column := table[name].(type) {
		case columns:
			rest[name] = p.takeColumns(column, at)
		case texts:
			p.slots, p.texts = append(p.slots, slot{at, "texts", len(column)}), append(p.texts, column)
		case []int32:
			p.slots, p.numbers = append(p.slots, slot{at, "numbers", len(column)}), appendNumbers(p.numbers, column, false)
		case deltas:
			p.slots, p.numbers = append(p.slots, slot{at, "deltas", len(column)}), appendNumbers(p.numbers, column, true)
		default:
			rest[name] = column
		}
	}
	return rest
}

func appendNumbers(packed []byte, column []int32, asDeltas bool) []byte {
	// Most take one byte or two.
	packed, base := slices.Grow(packed, 2*len(column)), int32(0)
	for _, number := range column {
		n := number - base
		packed = binary.AppendUvarint(packed, uint64(uint32(n<<1^n>>31)))
		if asDeltas {
			base = number
		}
	}
	return packed
}
