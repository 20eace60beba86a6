package graph

import (
	"errors"
	"slices"

	"strata/internal/columns"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// SymbolPatch turns the symbols of an earlier run into those of this one, for
// the price of the frames that change. Each file must keep its number of symbols.
type SymbolPatch struct {
	Files []SourceFile
	// CodeHashes and Counts are by file. The caller updates the hashes.
	CodeHashes []uint64
	Counts     []uint32

	entries artifact.Entries
	// decoded holds the rows of the frames that are being changed.
	decoded map[int][]Symbol
}

var symbolTables = []*columns.Table[Symbol]{symbolTable, symbolIDTable, symbolDocTable}

var errCannotPatch = errors.New("the symbols cannot be patched")

// OpenSymbolPatch starts from the output of the symbols stage at path.
func OpenSymbolPatch(path string) (*SymbolPatch, error) {
	var message pb.Symbols
	entries, err := artifact.Open(path, &message)
	p := &SymbolPatch{CodeHashes: message.CodeHashes, Counts: message.Counts, entries: entries, decoded: map[int][]Symbol{}}
	if symbolFileTable.Load(&p.Files, entries, &err); err == nil && (len(p.CodeHashes) != len(p.Files) || len(p.Counts) != len(p.Files)) {
		err = errCannotPatch
	}
	return p, err
}

// Replace puts items in place of the rows from first on.
func (p *SymbolPatch) Replace(first int, items []Symbol) error {
	for len(items) > 0 {
		rows, err := p.frame(first / columns.RowsPerFrame)
		if err != nil || first%columns.RowsPerFrame >= len(rows) {
			return errors.Join(errCannotPatch, err)
		}
		copied := copy(rows[first%columns.RowsPerFrame:], items)
		first, items = first+copied, items[copied:]
	}
	return nil
}

func (p *SymbolPatch) frame(index int) (rows []Symbol, err error) {
	if rows = p.decoded[index]; rows != nil {
		return rows, nil
	}
	for _, table := range symbolTables {
		frames := p.entries[table.Field()]
		if index >= len(frames) {
			return nil, errCannotPatch
		}
		table.Load(&rows, artifact.Entries{table.Field(): frames[index : index+1]}, &err)
	}
	p.decoded[index] = rows
	return rows, err
}

// Write stores the result at path, as Symbols.Write would.
func (p *SymbolPatch) Write(path, scan string) error {
	frames := slices.Clone(p.entries[symbolFileTable.Field()])
	for _, table := range symbolTables {
		for index, rows := range p.decoded {
			p.entries[table.Field()][index] = table.Frames(rows)[0]
		}
		frames = append(frames, p.entries[table.Field()]...)
	}
	return artifact.Write(path, &pb.Symbols{CodeHashes: p.CodeHashes, Counts: p.Counts}, scan, frames...)
}
