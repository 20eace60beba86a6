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
// session read: the topics that it asked about, the outlines that those led to,
// and the units that it entered. The result is therefore that of a run with no memo.
type Memo struct {
	// Previous must come from the same executable. One that cannot be read is passed over.
	Previous string
	Next     string
}

// The field numbers of pb.Memo, pb.Batch and pb.Questions.
const (
	referencesField = 3
	typeUsesField   = 7
	batchesField    = 8
	questionsField  = 13
	batchFilesField = 2
	filterField     = 1
)

var (
	readTable   = columns.In[row](&pb.Batch{}, "reads")
	censusTable = columns.PlainIn[uint64](&pb.Memo{}, "census")

	errOtherProgram = errors.New("the memo is of another program")
)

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
		return errOtherProgram
	}
	return err
}

func (set *topics) frame() artifact.Frame {
	return artifact.PlainEntry(questionsField, 1, func(wire []byte) []byte {
		return artifact.AppendNested(wire, filterField, func(wire []byte) []byte { return append(wire, set[:]...) })
	})
}

// askedAbout reports whether the batch may have asked about any of the topics.
func (b *batch) askedAbout(some []topic) bool {
	wire, _ := b.questions.Keep()
	_, filter, _, _ := artifact.NextField(wire)
	return len(filter) != len(topics{}) || slices.ContainsFunc(some, (*topics)(filter).mayHave)
}

// remember writes a memo. census may be nil, if it is still to be taken.
func (p *Program) remember(path string, batches []*batch, census []artifact.Frame) error {
	memo := &pb.Memo{Program: uint64(p.shared), Names: p.namesSum(), SymbolCounts: p.symbolCounts}
	for _, f := range p.files {
		memo.CodeHashes, memo.Settings = append(memo.CodeHashes, f.CodeHash), append(memo.Settings, uint64(f.setting))
	}
	frames := slices.Clip(census)
	if frames == nil {
		frames = censusTable.Frames(p.census())
	}
	for _, b := range batches {
		memo.Sizes = append(memo.Sizes, &pb.BatchSize{
			FirstFile: uint32(b.files[0].id), Files: uint32(len(b.files)), References: uint32(len(b.references)), TypeUses: uint32(len(b.typeUses)),
		})
		frames = append(append(append(frames, b.stored, b.questions), b.references...), b.typeUses...)
		b.stored, b.questions = artifact.Frame{}, artifact.Frame{}
	}
	return artifact.Write(path, memo, "", frames...)
}

// recollection is a memo that fits the program, with its batches restored.
type recollection struct {
	*pb.Memo
	entries artifact.Entries
	batches []*batch
}

// recollect reads a memo of a pass over the same files.
func (p *Program) recollect(path string, files []*file) (*recollection, error) {
	m := &recollection{Memo: &pb.Memo{}}
	entries, err := artifact.Open(path, m.Memo)
	if err != nil {
		return nil, err
	}
	m.entries = entries
	if m.Program != uint64(p.shared) || len(m.CodeHashes) != len(p.files) || len(m.Settings) != len(p.files) || len(m.SymbolCounts) != len(p.symbolCounts) ||
		len(entries[batchesField]) != len(m.Sizes) || len(entries[questionsField]) != len(m.Sizes) {
		return nil, errOtherProgram
	}
	references, typeUses := entries[referencesField], entries[typeUsesField]
	for i, size := range m.Sizes {
		if size.Files == 0 || int(size.Files) > len(files) || uint32(files[0].id) != size.FirstFile || int(size.References) > len(references) || int(size.TypeUses) > len(typeUses) {
			return nil, errOtherProgram
		}
		m.batches = append(m.batches, &batch{
			files: files[:size.Files], stored: entries[batchesField][i], questions: entries[questionsField][i],
			references: references[:size.References], typeUses: typeUses[:size.TypeUses],
		})
		files, references, typeUses = files[size.Files:], references[size.References:], typeUses[size.TypeUses:]
	}
	return m, parallel.Try(len(m.batches), func(i int) error { return m.batches[i].restore() })
}

// recall replaces those of the batches that a memo has as they would be now. It returns the frames of the program's census.
func (p *Program) recall(path string, files []*file, batches []*batch) ([]artifact.Frame, error) {
	m, err := p.recollect(path, files)
	if err != nil {
		return nil, err
	}
	changed, err := p.changesSince(m)
	frames := m.entries[censusTable.Field()]
	// All but the names come from the outlines.
	if err == nil && (slices.Contains(changed.outlines, true) || m.Names != p.namesSum()) {
		var before []uint64
		censusTable.Load(&before, m.entries, &err)
		now := p.census()
		changed.topics, frames = now.differences(before), censusTable.Frames(now)
	}
	if err != nil {
		return nil, err
	}
	byFirstFile := map[*file]*batch{}
	for _, b := range m.batches {
		byFirstFile[b.files[0]] = b
	}
	rows := renumberingOf(m.SymbolCounts, p.symbolCounts)
	parallel.For(len(batches), func(i int) {
		old := byFirstFile[batches[i].files[0]]
		if old != nil && len(old.files) == len(batches[i].files) && !changed.affect(old) && (rows == nil || rows.moveBatch(old) == nil) {
			batches[i] = old
		}
	})
	return frames, nil
}
