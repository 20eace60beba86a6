// Package columns moves a table between a slice of Go structs and a protobuf
// message with one repeated field per struct field.
//
// Fields are paired by name, ignoring case. A string is stored as an index
// into a table of Strings, and a column of zeros is left out.
package columns

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"unsafe"
)

// maxEmptyRows bounds a table whose columns are all left out, since nothing
// else in a damaged message would limit its row count.
const maxEmptyRows = 1 << 16

// Strings interns the text of an artifact. The zero value is ready for use.
type Strings struct {
	list  []string
	index map[string]uint32
}

// Intern returns the index of text, which is 0 for the empty string.
func (s *Strings) Intern(text string) uint32 {
	if s.index == nil {
		s.list, s.index = []string{""}, map[string]uint32{"": 0}
	}
	id, ok := s.index[text]
	if !ok {
		id = uint32(len(s.list))
		s.index[text], s.list = id, append(s.list, text)
	}
	return id
}

// List returns the interned strings by index.
func (s *Strings) List() []string { return s.list }

// column pairs a field of a row with a repeated field of a message.
type column struct {
	name        string
	row, values uintptr
	size        uintptr
	text        bool
}

type layout struct {
	count   uintptr
	columns []column
}

var layouts sync.Map

func layoutOf[Message, Row any]() *layout {
	key := [2]reflect.Type{reflect.TypeFor[Message](), reflect.TypeFor[Row]()}
	if known, ok := layouts.Load(key); ok {
		return known.(*layout)
	}
	message, row := key[0], key[1]
	count, _ := message.FieldByName("Rows")
	found := &layout{count: count.Offset}
	for field := range row.Fields() {
		values, ok := message.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, field.Name) })
		text := field.Type.Kind() == reflect.String
		wide := !text && field.Type.Size() == 8
		if !ok || count.Type == nil || values.Type.Kind() != reflect.Slice || wide != (values.Type.Elem().Size() == 8) {
			panic(fmt.Sprintf("columns: %v has no column for %v.%s", message, row, field.Name))
		}
		found.columns = append(found.columns, column{field.Name, field.Offset, values.Offset, field.Type.Size(), text})
	}
	layouts.Store(key, found)
	return found
}

// Pack returns rows as a message. table may be nil if Row holds no string.
func Pack[Message, Row any](rows []Row, table *Strings) *Message {
	message, layout := new(Message), layoutOf[Message, Row]()
	*(*uint32)(unsafe.Add(unsafe.Pointer(message), layout.count)) = uint32(len(rows))
	for _, c := range layout.columns {
		values := unsafe.Add(unsafe.Pointer(message), c.values)
		switch {
		case c.text:
			interned := make([]uint32, len(rows))
			for i := range rows {
				interned[i] = table.Intern(*cell[string](&rows[i], c.row))
			}
			*(*[]uint32)(values) = gather[uint32, uint32](interned, 0)
		case c.size == 1:
			*(*[]uint32)(values) = gather[uint8, uint32](rows, c.row)
		case c.size == 2:
			*(*[]uint32)(values) = gather[uint16, uint32](rows, c.row)
		case c.size == 4:
			*(*[]uint32)(values) = gather[uint32, uint32](rows, c.row)
		default:
			*(*[]uint64)(values) = gather[uint64, uint64](rows, c.row)
		}
	}
	return message
}

// Unpack returns the rows of a message, which may be nil.
func Unpack[Row, Message any](message *Message, table []string) ([]Row, error) {
	if message == nil {
		return nil, nil
	}
	layout := layoutOf[Message, Row]()
	count := int(*(*uint32)(unsafe.Add(unsafe.Pointer(message), layout.count)))
	filled := false
	for _, c := range layout.columns {
		length := len(*(*[]uint32)(unsafe.Add(unsafe.Pointer(message), c.values)))
		if length != 0 && length != count {
			return nil, fmt.Errorf("column %s has %d of %d rows", c.name, length, count)
		}
		filled = filled || length != 0
	}
	if !filled && count > maxEmptyRows {
		return nil, fmt.Errorf("a table of %d rows has no columns", count)
	}
	rows := make([]Row, count)
	for _, c := range layout.columns {
		values := unsafe.Add(unsafe.Pointer(message), c.values)
		switch {
		case c.text:
			for i, id := range *(*[]uint32)(values) {
				if int(id) >= len(table) {
					return nil, fmt.Errorf("column %s names string %d of %d", c.name, id, len(table))
				}
				*cell[string](&rows[i], c.row) = table[id]
			}
		case c.size == 1:
			scatter[uint8](rows, c.row, *(*[]uint32)(values))
		case c.size == 2:
			scatter[uint16](rows, c.row, *(*[]uint32)(values))
		case c.size == 4:
			scatter[uint32](rows, c.row, *(*[]uint32)(values))
		default:
			scatter[uint64](rows, c.row, *(*[]uint64)(values))
		}
	}
	return rows, nil
}

// Into unpacks a message into rows and keeps the first failure, so that the
// tables of an artifact can be read with one check at the end.
func Into[Row, Message any](rows *[]Row, message *Message, table []string, failure *error) {
	if *failure == nil {
		*rows, *failure = Unpack[Row](message, table)
	}
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

func cell[Cell, Row any](row *Row, offset uintptr) *Cell {
	return (*Cell)(unsafe.Add(unsafe.Pointer(row), offset))
}

func gather[Cell, Value unsigned, Row any](rows []Row, offset uintptr) []Value {
	var values []Value
	for i := range rows {
		if value := *cell[Cell](&rows[i], offset); value != 0 {
			if values == nil {
				values = make([]Value, len(rows))
			}
			values[i] = Value(value)
		}
	}
	return values
}

func scatter[Cell, Value unsigned, Row any](rows []Row, offset uintptr, values []Value) {
	for i, value := range values {
		*cell[Cell](&rows[i], offset) = Cell(value)
	}
}
