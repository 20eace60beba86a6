package resolve

import (
	"errors"
	"slices"

	"strata/internal/columns"
	"strata/internal/parallel"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// Memo names the files in which one run leaves its batches for the next. Either may be empty.
//
// A batch is reused if its own files are unchanged, and so is all else that its
// session could read: the tables of the Program, every outline, and the units
// that it entered. The result is therefore that of a run with no memo.
type Memo struct {
	// Previous must come from the same executable. One that cannot be read is passed over.
	Previous string
	Next     string
}

// The field numbers of pb.Memo and pb.Batch.
const (
	referencesField = 3
	typeUsesField   = 7
	batchesField    = 8
	batchFilesField = 2
)

var readTable = columns.In[row](&pb.Batch{}, "reads")

func (b *batch) store() {
	b.stored = artifact.Entry(batchesField, 1, func(wire []byte) []byte {
		wire = readTable.Append(wire, b.reads)
		for i := range b.found {
			wire = artifact.AppendNested(wire, batchFilesField, b.found[i].append)
		}
		return wire
	})
}

func (b *batch) restore() error {
	wire, err := b.stored.Keep()
	for err == nil && len(wire) > 0 {
		number, content, rest, problem := artifact.NextField(wire)
		switch wire, err = rest, problem; {
		case err != nil:
		case number == batchFilesField:
			b.found = append(b.found, findings{})
			err = b.found[len(b.found)-1].decode(content)
		default:
			b.reads, err = readTable.Decode(content)
		}
	}
	if err == nil && len(b.found) != len(b.files) {
		return errors.New("the batch has other files")
	}
	return err
}

func (p *Program) remember(path string, batches []*batch) error {
	memo := &pb.Memo{Program: uint64(p.shared), CodeHashes: mapped(p.files, func(f *file) uint64 { return f.CodeHash })}
	var frames []artifact.Frame
	for _, b := range batches {
		memo.FrameCounts = append(memo.FrameCounts, uint32(len(b.references)), uint32(len(b.typeUses)))
		frames = append(append(append(frames, b.stored), b.references...), b.typeUses...)
		b.stored = artifact.Frame{}
	}
	return artifact.Write(path, memo, "", frames...)
}

// recall fills in the batches that can be taken from a memo, and returns the others.
func (p *Program) recall(path string, batches []*batch) (stale []*batch, err error) {
	if codeHashes, usable := p.restoreAll(path, batches); usable {
		if changes, confined := p.changesSince(codeHashes, batches); confined {
			return keep(batches, changes.affect), nil
		}
	}
	// Every file will be read, and loading them first keeps sessions from waiting for one another.
	return batches, parallel.Try(len(p.files), func(i int) error { return p.files[i].loadBodies() })
}

func (p *Program) restoreAll(path string, batches []*batch) (codeHashes []uint64, usable bool) {
	var memo pb.Memo
	entries, err := artifact.Open(path, &memo)
	if err != nil || memo.Program != uint64(p.shared) || len(memo.CodeHashes) != len(p.files) ||
		len(entries[batchesField]) != len(batches) || len(memo.FrameCounts) != 2*len(batches) {
		return nil, false
	}
	references, typeUses := entries[referencesField], entries[typeUsesField]
	for i, b := range batches {
		referenceCount, typeUseCount := int(memo.FrameCounts[2*i]), int(memo.FrameCounts[2*i+1])
		if referenceCount > len(references) || typeUseCount > len(typeUses) {
			return nil, false
		}
		b.stored = entries[batchesField][i]
		b.references, references = references[:referenceCount], references[referenceCount:]
		b.typeUses, typeUses = typeUses[:typeUseCount], typeUses[typeUseCount:]
	}
	return memo.CodeHashes, parallel.Try(len(batches), func(i int) error { return batches[i].restore() }) == nil
}

// changes says for each file which of its units have changed. It is nil for a file that has not changed at all.
type changes [][]bool

// changesSince compares the files with a memo's. They are confined if no outline has changed.
func (p *Program) changesSince(codeHashes []uint64, batches []*batch) (c changes, confined bool) {
	before := make([][]hash, len(p.files))
	for _, b := range batches {
		for i, f := range b.files {
			before[f.id] = b.found[i].fingerprints
		}
	}
	c = make(changes, len(p.files))
	return c, nil == parallel.Try(len(p.files), func(i int) error {
		f := p.files[i]
		if f.CodeHash == codeHashes[i] {
			return nil
		} else if err := f.loadBodies(); err != nil {
			return err
		}
		now := f.fingerprints()
		if len(now) != len(before[i]) || now[0] != before[i][0] {
			return errors.New("the outline has changed")
		}
		for u := range now[1:] {
			c[i] = append(c[i], now[1+u] != before[i][1+u])
		}
		return nil
	})
}

func (c changes) affect(b *batch) bool {
	return slices.ContainsFunc(b.files, func(f *file) bool { return c[f.id] != nil }) ||
		slices.ContainsFunc(b.reads, func(read row) bool {
			units := c[read.file]
			return units != nil && (units[topUnit] || units[read.id])
		})
}
