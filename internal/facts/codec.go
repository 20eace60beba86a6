package facts

import (
	"errors"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"strata/internal/columns"
	"strata/internal/parallel"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// Parts selects what to load of a file besides its path, language and flags.
type Parts uint8

// The parts of a File. Bodies and Texts are of no use without Declarations.
const (
	Declarations Parts = 1 << iota
	Bodies
	Texts
)

// The field numbers of FactShard.
const (
	filesField     = 2
	documentsField = 3
)

// Set is the content of all shards, each list sorted by path.
type Set struct {
	Sources []*File
	// Stubs are the files of library signatures.
	Stubs     []*File
	Documents []*pb.Document
}

// Encode returns the file as a message.
func (f *File) Encode() *pb.FileFacts {
	lengths := make([]uint32, len(f.LineStarts)-1)
	for i := range lengths {
		lengths[i] = f.LineStarts[i+1] - f.LineStarts[i]
	}
	lists := make([]int32, len(f.Lists))
	for i, id := range f.Lists {
		lists[i] = int32(id)
	}
	var table columns.Strings
	texts := &pb.Texts{
		Defs:     columns.Pack[pb.DefTextColumns](f.Texts, &table),
		Comments: columns.Pack[pb.SpanColumns](f.Comments, nil),
		Literals: columns.Pack[pb.SpanColumns](f.Literals, nil),
	}
	texts.Strings = table.List()
	return &pb.FileFacts{
		Path: f.Path, Language: f.Language, Digest: f.Digest, Flags: uint32(f.Flags), Warnings: f.Warnings,
		Declarations: &pb.Declarations{
			Strings:     f.Strings,
			LineLengths: lengths,
			Scopes:      columns.Pack[pb.ScopeColumns](f.Scopes, nil),
			Defs:        columns.Pack[pb.DefColumns](f.Defs, nil),
			Imports:     columns.Pack[pb.ImportColumns](f.Imports, nil),
			Relations:   columns.Pack[pb.RelationColumns](f.Relations, nil),
		},
		Bodies: &pb.Bodies{
			Exprs: columns.Pack[pb.ExprColumns](f.Exprs, nil),
			Lists: lists,
			Binds: columns.Pack[pb.BindColumns](f.Binds, nil),
		},
		Texts: texts,
	}
}

// Decode is the inverse of Encode. A part that the message lacks stays empty.
func Decode(message *pb.FileFacts) (*File, error) {
	f := &File{
		Path: message.Path, Language: message.Language, Digest: message.Digest,
		Flags: FileFlags(message.Flags), Warnings: message.Warnings,
	}
	var err error
	if part := message.Declarations; part != nil {
		f.Strings = part.Strings
		f.LineStarts = make([]uint32, len(part.LineLengths)+1)
		for i, length := range part.LineLengths {
			f.LineStarts[i+1] = f.LineStarts[i] + length
		}
		columns.Into(&f.Scopes, part.Scopes, nil, &err)
		columns.Into(&f.Defs, part.Defs, nil, &err)
		columns.Into(&f.Imports, part.Imports, nil, &err)
		columns.Into(&f.Relations, part.Relations, nil, &err)
		if err == nil && (len(f.Strings) == 0 || len(f.Scopes) == 0 || len(f.Defs) == 0) {
			err = errors.New("a file has no module")
		}
	}
	if part := message.Bodies; part != nil {
		f.Lists = make([]ExprID, len(part.Lists))
		for i, id := range part.Lists {
			f.Lists[i] = ExprID(id)
		}
		columns.Into(&f.Exprs, part.Exprs, nil, &err)
		columns.Into(&f.Binds, part.Binds, nil, &err)
	}
	if part := message.Texts; part != nil {
		columns.Into(&f.Texts, part.Defs, part.Strings, &err)
		columns.Into(&f.Comments, part.Comments, nil, &err)
		columns.Into(&f.Literals, part.Literals, nil, &err)
	}
	if err == nil && message.Declarations != nil {
		err = f.Validate()
	}
	return f, err
}

// Read loads the same parts of every file in the shards.
func Read(shards []string, parts Parts) (*Set, error) {
	return ReadByLanguage(shards, func(string) Parts { return parts })
}

// ReadByLanguage loads of each file the parts that its language needs.
func ReadByLanguage(shards []string, partsOf func(language string) Parts) (*Set, error) {
	loaded := make([]Set, len(shards))
	err := parallel.Try(len(shards), func(i int) error {
		data, err := artifact.Open(shards[i], &pb.FactShard{})
		if err != nil {
			return err
		}
		return artifact.Damaged(shards[i], artifact.EachField(data, func(number protowire.Number, field []byte) error {
			return loaded[i].add(number, artifact.Payload(field), partsOf)
		}))
	})
	if err != nil {
		return nil, err
	}
	set := &Set{}
	for _, shard := range loaded {
		set.Sources = append(set.Sources, shard.Sources...)
		set.Stubs = append(set.Stubs, shard.Stubs...)
		set.Documents = append(set.Documents, shard.Documents...)
	}
	byPath := func(a, b *File) int { return strings.Compare(a.Path, b.Path) }
	slices.SortFunc(set.Sources, byPath)
	slices.SortFunc(set.Stubs, byPath)
	slices.SortFunc(set.Documents, func(a, b *pb.Document) int { return strings.Compare(a.Path, b.Path) })
	return set, nil
}

func (s *Set) add(number protowire.Number, payload []byte, partsOf func(string) Parts) error {
	switch number {
	case documentsField:
		document := &pb.Document{}
		s.Documents = append(s.Documents, document)
		return proto.Unmarshal(payload, document)
	case filesField:
		file, err := decodeParts(payload, partsOf)
		if err != nil {
			return err
		}
		if file.Flags.Has(Library) {
			s.Stubs = append(s.Stubs, file)
		} else {
			s.Sources = append(s.Sources, file)
		}
	}
	return nil
}

func decodeParts(payload []byte, partsOf func(string) Parts) (*File, error) {
	names := []string{"declarations", "bodies", "texts"}
	var head, message pb.FileFacts
	if err := artifact.Unmarshal(payload, &head, names...); err != nil {
		return nil, err
	}
	parts := partsOf(head.Language)
	var skipped []string
	for bit, name := range names {
		if parts&(1<<bit) == 0 {
			skipped = append(skipped, name)
		}
	}
	if err := artifact.Unmarshal(payload, &message, skipped...); err != nil {
		return nil, err
	}
	return Decode(&message)
}
