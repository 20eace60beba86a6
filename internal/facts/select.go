package facts

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"strata/internal/parallel"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// ReadFiles loads all the facts of a few files, by path, and opens only their
// shards. shards is indexed by artifact.ShardOf.
func ReadFiles(shards, paths []string) (map[string]*File, error) {
	files := make(map[string]*File, len(paths))
	if len(shards) == 0 {
		return files, nil
	}
	wanted, needed := make(map[string]bool, len(paths)), make([]bool, len(shards))
	for _, path := range paths {
		wanted[path], needed[artifact.ShardOf(path, len(shards))] = true, true
	}
	loaded := make([][]*File, len(shards))
	err := parallel.Try(len(shards), func(i int) (err error) {
		if needed[i] {
			loaded[i], err = readWanted(shards[i], wanted)
		}
		return err
	})
	for _, file := range slices.Concat(loaded...) {
		files[file.Path] = file
	}
	return files, err
}

func readWanted(shard string, wanted map[string]bool) (files []*File, err error) {
	data, err := artifact.Open(shard, &pb.FactShard{})
	if err != nil {
		return nil, err
	}
	err = artifact.EachField(data, func(number protowire.Number, field []byte) error {
		if number != filesField {
			return nil
		}
		head, err := decodeParts(artifact.Payload(field), func(string) Parts { return 0 })
		if err != nil || !wanted[head.Path] {
			return err
		}
		file, err := decodeParts(artifact.Payload(field), func(string) Parts { return Declarations | Bodies | Texts })
		if err == nil {
			files = append(files, file)
		}
		return err
	})
	return files, artifact.Damaged(shard, err)
}

// OffsetAt is the inverse of Position.
func (f *File) OffsetAt(line, column int32) uint32 { return f.LineStarts[line-1] + uint32(column-1) }
