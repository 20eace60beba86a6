package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"
)

func inflate(t *testing.T, packed string) []byte {
	t.Helper()
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// unpack does what page/unpack.js does.
func unpack(t *testing.T, packed string) any {
	t.Helper()
	first, second, _ := strings.Cut(packed, " ")
	line, text, _ := bytes.Cut(inflate(t, first), []byte("\n"))
	numbers := inflate(t, second)
	var h head
	if err := json.Unmarshal(line, &h); err != nil {
		t.Fatal(err)
	}
	for _, s := range h.Columns {
		column := []any{}
		if s.Form == "texts" {
			for entry := range bytes.SplitSeq(text[:s.Size], []byte{0}) {
				column = append(column, string(entry))
			}
			column, text = column[:len(column)-1], text[s.Size:]
		}
		for base := int32(0); s.Form != "texts" && len(column) < s.Size; {
			n, size := binary.Varint(numbers)
			column, numbers = append(column, float64(base+int32(n))), numbers[size:]
			base += bit(int32(n), s.Form == "deltas")
		}
		table := h.Value.(map[string]any)
		for _, name := range s.Path[:len(s.Path)-1] {
			table = table[name].(map[string]any)
		}
		table[s.Path[len(s.Path)-1]] = column
	}
	return h.Value
}

func TestColumnsSurvivePacking(t *testing.T) {
	extremes := []int32{0, -1, math.MaxInt32, math.MinInt32, 64}
	packed, err := pack("s", columns{
		"inner": columns{"plain": extremes, "deltas": deltas(extremes), "none": []int32(nil)},
		"texts": texts{}.add("").add("a\n\x00图"), "noTexts": texts{}, "other": "line\nbreak",
	})
	if err != nil {
		t.Fatal(err)
	}
	const numbers = `[0, -1, 2147483647, -2147483648, 64]`
	wantData(t, string(packed), map[string]string{
		"s.inner.plain": numbers, "s.inner.deltas": numbers, "s.inner.none": `[]`,
		"s.texts": `["", "a\n\ufffd图"]`, "s.noTexts": `[]`, "s.other": `"line\nbreak"`,
	})
}
