package columns

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"

	"strata/pipeline/artifact"
)

// maxEmptyRows bounds a table whose columns are all left out, since nothing
// else in a damaged message would limit its row count.
const maxEmptyRows = 1 << 16

// Decode returns the rows of one entry. Their strings point into wire.
func (t *Table[Row]) Decode(wire []byte) ([]Row, error) {
	count, rest, err := countRows(wire)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, count)
	return rows, t.fill(rows, rest)
}

func countRows(wire []byte) (count int, rest []byte, err error) {
	number, content, rest, err := artifact.NextField(wire)
	rows, size := binary.Uvarint(content)
	switch {
	case err != nil || number != rowsField || size <= 0:
		return 0, nil, errors.New("a table does not count its rows")
	case rows > uint64(max(maxEmptyRows, len(rest))):
		return 0, nil, fmt.Errorf("a table of %d rows has only %d bytes", rows, len(rest))
	}
	return int(rows), rest, nil
}

// fill sets the columns that wire has, and leaves the other fields of the rows as they are.
func (t *Table[Row]) fill(rows []Row, wire []byte) error {
	l := t.laidOut()
	var known []string
	for len(wire) > 0 {
		number, content, rest, err := artifact.NextField(wire)
		if err != nil {
			return err
		}
		whole := true
		switch c := l.column(number); {
		case number == l.dictionary && l.hasText:
			known = append(known, shared(content))
		case c == nil:
		case len(rows) == 0:
			whole = false
		case c.encoding == text:
			rest, whole = fillTexts(cellsOf(rows, c), number, wire)
		case c.encoding == interned:
			whole = fillInterned(cellsOf(rows, c), content, known)
		case c.encoding == fixed:
			whole = fillFixed(cellsOf(rows, c), content)
		case c.size == 1:
			whole = fillNumbers[uint8](cellsOf(rows, c), content, false)
		case c.size == 2:
			whole = fillNumbers[uint16](cellsOf(rows, c), content, false)
		default:
			whole = fillNumbers[uint32](cellsOf(rows, c), content, c.encoding == signed)
		}
		if !whole {
			return fmt.Errorf("column %s does not hold %d sound rows", l.column(number).name, len(rows))
		}
		wire = rest
	}
	return nil
}

func (l *layout) column(number protowire.Number) *column {
	for i := range l.columns {
		if l.columns[i].number == number {
			return &l.columns[i]
		}
	}
	return nil
}

func shared(content []byte) string {
	if len(content) == 0 {
		return ""
	}
	return unsafe.String(&content[0], len(content))
}

func fillNumbers[Cell number](values cells, packed []byte, zigzag bool) bool {
	// With sign 1 the decoding of zigzag numbers happens, and with 0 it changes nothing.
	var sign uint32
	if zigzag {
		sign = 1
	}
	if len(packed) == values.count {
		var seen byte
		for row, part := range packed {
			seen |= part
			*at[Cell](values, row) = Cell(uint32(part)>>(sign&1) ^ -(uint32(part) & sign))
		}
		return seen < 0x80
	}
	// Numbers of mixed lengths defeat branch prediction, and each would wait for the
	// length of the one before. So the ends of all in a block are found first.
	const block = 64
	row, next := 0, 0
	for next+block+8 <= len(packed) {
		window := (*[block + 8]byte)(packed[next:])
		var ends uint64
		for i := 0; i < block; i += 8 {
			// The product gathers the top bits of the eight bytes.
			ends |= (^binary.LittleEndian.Uint64(window[i:]) & 0x8080808080808080) * 0x02040810204081 >> 56 << i
		}
		if ends == 0 || row+bits.OnesCount64(ends) > values.count {
			return false
		}
		start, cell := 0, unsafe.Pointer(at[Cell](values, row))
		row += bits.OnesCount64(ends)
		for {
			word := binary.LittleEndian.Uint64(window[start&(block-1):])
			stop := ^word & 0x8080808080808080
			word &= stop ^ (stop - 1)
			value := uint32(word&0x7f | word>>1&0x3f80 | word>>2&0x1fc000 | word>>3&0xfe00000 | word>>4&0xf0000000)
			*(*Cell)(cell) = Cell(value>>(sign&1) ^ -(value & sign))
			start = bits.TrailingZeros64(ends) + 1
			if ends &= ends - 1; ends == 0 {
				break
			}
			cell = unsafe.Add(cell, values.stride)
		}
		next += start
	}
	for ; row < values.count; row++ {
		long, size := binary.Uvarint(packed[next:])
		if size <= 0 {
			return false
		}
		next += size
		*at[Cell](values, row) = Cell(uint32(long)>>(sign&1) ^ -(uint32(long) & sign))
	}
	return next == len(packed)
}

func fillFixed(values cells, packed []byte) bool {
	if len(packed) != 8*values.count {
		return false
	}
	for row := range values.count {
		*at[uint64](values, row) = binary.LittleEndian.Uint64(packed[8*row:])
	}
	return true
}

func fillInterned(values cells, packed []byte, known []string) bool {
	for row := range values.count {
		index, size := binary.Uvarint(packed)
		if size <= 0 || index >= uint64(len(known)) {
			return false
		}
		*at[string](values, row), packed = known[index], packed[size:]
	}
	return len(packed) == 0
}

// fillTexts takes one field for each row off wire.
func fillTexts(values cells, field protowire.Number, wire []byte) (rest []byte, whole bool) {
	wanted := protowire.EncodeTag(field, protowire.BytesType)
	for row := range values.count {
		tag, head := protowire.ConsumeVarint(wire)
		if head < 0 || tag != wanted {
			return nil, false
		}
		content, size := protowire.ConsumeBytes(wire[head:])
		if size < 0 {
			return nil, false
		}
		*at[string](values, row), wire = shared(content), wire[head+size:]
	}
	return wire, true
}
