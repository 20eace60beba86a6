// Package embed is the file of a graph's embeddings: a vector for each symbol
// that is worth finding by its meaning, at one byte a dimension.
//
//	header  "STRATAEM", the format version, the dimensions, the maker
//	record  the symbol's row, the hash of its text, a scale, the vector
//	footer  the CRC-32C of all before it
//
// Numbers are little-endian. The records have one size and rising rows.
package embed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"

	"github.com/edsrzf/mmap-go"
)

// Artifact is the name of the embeddings in a run. The model's files are kept beside them, under ModelPrefix.
const (
	Artifact    = "embeddings"
	ModelPrefix = "model/"
)

const (
	magic      = "STRATAEM\x01\x00\x00\x00"
	headerSize = len(magic) + 4 + 8
	labelSize  = 4 + 8
	scaleSize  = 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Vector is a float32 scale and then a signed byte for each dimension.
type Vector []byte

// Quantize rounds a vector so that its largest element is ±127. weight multiplies its similarities.
func Quantize(exact []float32, weight float32) Vector {
	var largest float32
	for _, x := range exact {
		largest = max(largest, x, -x)
	}
	scale := largest / 127
	if !(scale > 0) {
		return make(Vector, scaleSize+len(exact))
	}
	v := binary.LittleEndian.AppendUint32(make(Vector, 0, scaleSize+len(exact)), math.Float32bits(scale*weight))
	for _, x := range exact {
		v = append(v, byte(int8(math.Round(float64(x/scale)))))
	}
	return v
}

func (v Vector) scale() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(v)) }

// Similarity is the dot product of two vectors of one size, which for length 1 is the cosine.
func (v Vector) Similarity(other Vector) float32 {
	var sum int32
	a, b := v[scaleSize:], other[scaleSize:len(v)]
	for i, x := range a {
		sum += int32(int8(x)) * int32(int8(b[i]))
	}
	return float32(sum) * v.scale() * other.scale()
}

// Record is the embedding of one symbol.
type Record struct {
	// Row is that of the symbol in graph.Symbols and in the index.
	Row int32
	// Text is the hash of what was embedded.
	Text   uint64
	Vector Vector
}

// Header says what the vectors of a file can be compared with.
type Header struct {
	Dimensions int
	// Maker is a hash of the model's files.
	Maker uint64
}

// Write writes a file of embeddings.
func Write(out io.Writer, header Header, records []Record) error {
	checksum := crc32.New(castagnoli)
	both := io.MultiWriter(out, checksum)
	data := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32([]byte(magic), uint32(header.Dimensions)), header.Maker)
	_, err := both.Write(data)
	for i := 0; i < len(records) && err == nil; i++ {
		data = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(data[:0], uint32(records[i].Row)), records[i].Text)
		data = append(data, records[i].Vector...)
		_, err = both.Write(data)
	}
	if err == nil {
		_, err = out.Write(binary.LittleEndian.AppendUint32(nil, checksum.Sum32()))
	}
	return err
}

// File is a mapped file of embeddings.
type File struct {
	Header
	data    mmap.MMap
	records []byte
}

var errDamaged = errors.New("the embeddings are damaged or of another version")

// Open maps and checks the file at path.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	f := &File{}
	if f.data, err = mmap.Map(file, mmap.RDONLY, 0); err != nil {
		return nil, fmt.Errorf("cannot read the embeddings: %w", err)
	}
	if !f.decode() {
		return nil, errors.Join(errDamaged, f.Close())
	}
	return f, nil
}

func (f *File) decode() (whole bool) {
	end := len(f.data) - crc32.Size
	if end < headerSize || string(f.data[:len(magic)]) != magic ||
		crc32.Checksum(f.data[:end], castagnoli) != binary.LittleEndian.Uint32(f.data[end:]) {
		return false
	}
	f.Dimensions, f.Maker = int(binary.LittleEndian.Uint32(f.data[len(magic):])), binary.LittleEndian.Uint64(f.data[len(magic)+4:])
	f.records = f.data[headerSize:end]
	return len(f.records)%f.recordSize() == 0
}

func (f *File) recordSize() int { return labelSize + scaleSize + f.Dimensions }

// Close unmaps the file, and with it the vectors of its records.
func (f *File) Close() error { return f.data.Unmap() }

// Len returns the number of records.
func (f *File) Len() int { return len(f.records) / f.recordSize() }

// Record returns a record by its place in the file.
func (f *File) Record(i int) Record {
	data := f.records[i*f.recordSize():][:f.recordSize()]
	return Record{Row: int32(binary.LittleEndian.Uint32(data)), Text: binary.LittleEndian.Uint64(data[4:]), Vector: data[labelSize:]}
}
