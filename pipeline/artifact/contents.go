package artifact

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// A file ends with its contents, in a frame that zstd skips: the field, rows and
// size of each frame as varints, then the checksum and the length of those.
const (
	skippableMagic = 0x184D2A50
	skippableHead  = 8
	contentsTail   = 8
)

var errNoContents = errors.New("its table of contents is missing or wrong")

func contentsOf(frames []Frame) []byte {
	var list []byte
	for _, frame := range frames {
		for _, value := range []int{int(frame.Field), frame.Rows, len(frame.Data)} {
			list = binary.AppendUvarint(list, uint64(value))
		}
	}
	contents := binary.LittleEndian.AppendUint32(nil, skippableMagic)
	contents = append(binary.LittleEndian.AppendUint32(contents, uint32(len(list)+contentsTail)), list...)
	contents = binary.LittleEndian.AppendUint32(contents, crc32.ChecksumIEEE(list))
	return binary.LittleEndian.AppendUint32(contents, uint32(len(list)))
}

// extent is a frame that has not been read.
type extent struct {
	field       protowire.Number
	rows        int
	start, size int64
}

func readContents(file io.ReaderAt, size int64) ([]extent, error) {
	var tail [contentsTail]byte
	if _, err := file.ReadAt(tail[:], size-contentsTail); err != nil {
		return nil, errNoContents
	}
	length := int64(binary.LittleEndian.Uint32(tail[4:]))
	end := size - contentsTail - length - skippableHead
	if end < 0 {
		return nil, errNoContents
	}
	list := make([]byte, length)
	if _, err := file.ReadAt(list, end+skippableHead); err != nil || crc32.ChecksumIEEE(list) != binary.LittleEndian.Uint32(tail[:]) {
		return nil, errNoContents
	}
	var extents []extent
	var start int64
	for len(list) > 0 {
		var values [3]uint64
		for i := range values {
			value, used := binary.Uvarint(list)
			if used <= 0 || value > math.MaxInt32 {
				return nil, errNoContents
			}
			values[i], list = value, list[used:]
		}
		extents = append(extents, extent{protowire.Number(values[0]), int(values[1]), start, int64(values[2])})
		start += int64(values[2])
	}
	if start != end || len(extents) == 0 || extents[0].field != headerField {
		return nil, errNoContents
	}
	return extents, nil
}

// readFrames reads the frames of the wanted fields, with one read for each run of them.
func readFrames(file io.ReaderAt, extents []extent, wanted func(protowire.Number) bool) ([]Frame, error) {
	var frames []Frame
	for len(extents) > 0 {
		count := 0
		for count < len(extents) && wanted(extents[count].field) {
			count++
		}
		if count == 0 {
			extents = extents[1:]
			continue
		}
		first, last := extents[0], extents[count-1]
		data := make([]byte, last.start+last.size-first.start)
		if _, err := file.ReadAt(data, first.start); err != nil {
			return nil, err
		}
		for _, e := range extents[:count] {
			frames, data = append(frames, Frame{e.field, e.rows, data[:e.size:e.size]}), data[e.size:]
		}
		extents = extents[count:]
	}
	return frames, nil
}
