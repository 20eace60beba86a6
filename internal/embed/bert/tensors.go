package bert

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// tensorFile is a mapped safetensors file: the length of a JSON header, the header, and the numbers.
type tensorFile struct {
	data    mmap.MMap
	numbers []byte
	tensors map[string]tensor
	// err is the first failure of a look-up.
	err error
}

type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

var errNotTensors = errors.New("it is not a whole safetensors file")

func openTensors(path string) (*tensorFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || info.Size() < 8 {
		return nil, cmp.Or(err, errNotTensors)
	}
	f := &tensorFile{}
	if f.data, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, err
	}
	size, rest := binary.LittleEndian.Uint64(f.data), f.data[8:]
	if size > uint64(len(rest)) || json.Unmarshal(rest[:size], &f.tensors) != nil {
		return nil, errors.Join(errNotTensors, f.data.Unmap())
	}
	f.numbers = rest[size:]
	return f, nil
}

func (f *tensorFile) find(name string) tensor {
	if t, found := f.tensors[name]; found {
		return t
	}
	return f.tensors["bert."+name]
}

func (f *tensorFile) vector(name string, size int) []float32 { return f.floats(name, size) }

func (f *tensorFile) matrix(name string, rows, columns int) []float32 {
	return f.floats(name, rows, columns)
}

// table is a matrix that may have more rows than are needed.
func (f *tensorFile) table(name string, rows, columns int) []float32 {
	if shape := f.find(name).Shape; len(shape) > 0 {
		rows = max(rows, shape[0])
	}
	return f.matrix(name, rows, columns)
}

func (f *tensorFile) floats(name string, shape ...int) []float32 {
	t := f.find(name)
	from, to, size := t.Offsets[0], t.Offsets[1], 4.0
	for _, length := range shape {
		size *= float64(length) // An int could overflow.
	}
	switch {
	case t.Type != "F32" || !slices.Equal(t.Shape, shape):
		f.err = cmp.Or(f.err, fmt.Errorf("it has no %s of type F32 and shape %v", name, shape))
	case from < 0 || to < from || to > len(f.numbers) || float64(to-from) != size:
		f.err = cmp.Or(f.err, errNotTensors)
	default:
		return asFloats(f.numbers[from:to])
	}
	return nil
}

// asFloats copies only what the processor cannot read in place.
func asFloats(data []byte) []float32 {
	start := unsafe.Pointer(unsafe.SliceData(data))
	if uintptr(start)%4 == 0 && binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return unsafe.Slice((*float32)(start), len(data)/4)
	}
	floats := make([]float32, len(data)/4)
	_, _ = binary.Decode(data, binary.LittleEndian, floats) // The sizes agree.
	return floats
}
