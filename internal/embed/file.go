// Package embed is the file of a graph's embeddings: vectors for each symbol
// that is worth finding by its meaning and for the project's words, at one
// byte a dimension.
//
//	header   "STRATAEM", the format version, the dimensions, the maker, the number of records
//	record   the symbol's row, a weight, the hash of the text, a scale, the vector
//	terms    a line for each of the first records, which are those of words
//	footer   the CRC-32C of all before it
//
// Numbers are little-endian. The records have one size, and their rows never fall.
package embed

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"strings"

	"github.com/edsrzf/mmap-go"
)

// Artifact is the name of the embeddings in a run. The model's files are kept beside them, under ModelPrefix.
const (
	Artifact    = "embeddings"
	ModelPrefix = "model/"
)

const (
	magic      = "STRATAEM\x01\x00\x00\x00"
	headerSize = len(magic) + 4 + 8 + 4
	labelSize  = 4 + 4 + 8
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	order      = binary.LittleEndian
)

// Record is the embedding of one text. A symbol's first record sums it up, and any others tell more.
type Record struct {
	// Row is that of the symbol in graph.Symbols and in the index, or graph.None for a word.
	Row int32
	// Weight says how likely the symbol is to be wanted, whatever is asked.
	Weight float32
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

// Write writes a file of embeddings. The first records are those of words, one for each of the search terms.
func Write(out io.Writer, header Header, terms []string, records []Record) error {
	checksum := crc32.New(castagnoli)
	both := io.MultiWriter(out, checksum)
	data := order.AppendUint64(order.AppendUint32([]byte(magic), uint32(header.Dimensions)), header.Maker)
	_, err := both.Write(order.AppendUint32(data, uint32(len(records))))
	for i := 0; i < len(records) && err == nil; i++ {
		data = order.AppendUint32(order.AppendUint32(data[:0], uint32(records[i].Row)), math.Float32bits(records[i].Weight))
		data = append(order.AppendUint64(data, records[i].Text), records[i].Vector...)
		_, err = both.Write(data)
	}
	if err == nil {
		_, err = io.WriteString(both, strings.Join(terms, "\n"))
	}
	if err == nil {
		_, err = out.Write(order.AppendUint32(nil, checksum.Sum32()))
	}
	return err
}

// File is a mapped file of embeddings.
type File struct {
	Header
	// Terms has the search term of each of the first records.
	Terms   []string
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
	if end < headerSize || string(f.data[:len(magic)]) != magic || crc32.Checksum(f.data[:end], castagnoli) != order.Uint32(f.data[end:]) {
		return false
	}
	header, rest := f.data[len(magic):], f.data[headerSize:end]
	f.Dimensions, f.Maker = int(order.Uint32(header)), order.Uint64(header[4:])
	count := int(order.Uint32(header[12:]))
	if count > len(rest)/f.recordSize() {
		return false
	}
	f.records = rest[:count*f.recordSize()]
	f.Terms = strings.Fields(string(rest[len(f.records):]))
	return len(f.Terms) <= count
}

func (f *File) recordSize() int { return labelSize + scaleSize + f.Dimensions }

// Close unmaps the file, and with it the vectors of its records.
func (f *File) Close() error { return f.data.Unmap() }

// Len returns the number of records.
func (f *File) Len() int { return len(f.records) / f.recordSize() }

// Record returns a record by its place in the file.
func (f *File) Record(i int) Record {
	data := f.records[i*f.recordSize():][:f.recordSize()]
	return Record{int32(order.Uint32(data)), math.Float32frombits(order.Uint32(data[4:])), order.Uint64(data[8:]), data[labelSize:]}
}
