// Package artifact reads and writes the files that stages exchange:
// zstd-compressed protobuf messages whose first field is a Header.
package artifact

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"strata/internal/atomicfile"
	pb "strata/proto"
)

// Version is the format that this build reads and writes.
const Version = 1

const (
	headerField = 1
	rebuild     = "run `strata graph --no-cache` to build it again"
)

// Message is a top-level artifact.
type Message interface {
	proto.Message
	GetHeader() *pb.Header
}

// The options are constant and valid, so neither constructor can fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<17))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(4<<30))
		return d
	})
)

// Write stamps message with its header and replaces path with it. scan is the
// content digest of the scan it derives from. A path that ends in ".json"
// gets the message as JSON, which is for people: no stage reads it back.
func Write(path string, message Message, scan string) error {
	reflected := message.ProtoReflect()
	header := &pb.Header{Kind: kindOf(message), Version: Version, Scan: scan}
	reflected.Set(reflected.Descriptor().Fields().ByNumber(headerField), protoreflect.ValueOfMessage(header.ProtoReflect()))
	encode := compress
	if strings.HasSuffix(path, ".json") {
		encode = JSON
	}
	data, err := encode(message)
	if err != nil {
		return fmt.Errorf("cannot encode %s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}

func compress(message proto.Message) ([]byte, error) {
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	return encoder().EncodeAll(data, nil), nil
}

// JSON renders a message with stable spacing, which protojson does not promise.
func JSON(message proto.Message) ([]byte, error) {
	data, err := protojson.Marshal(message)
	if err != nil {
		return nil, err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, "", "  "); err != nil {
		return nil, err
	}
	return append(indented.Bytes(), '\n'), nil
}

// Read fills message from path, passing over the fields named in skipped.
func Read(path string, message Message, skipped ...string) error {
	data, err := Open(path, message)
	if err != nil {
		return err
	}
	return Damaged(path, Unmarshal(data, message, skipped...))
}

// Open returns the wire form of the artifact at path, once its header shows
// that it is of this version and of the same kind as like.
func Open(path string, like Message) ([]byte, error) {
	compressed, err := os.ReadFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w; %s", path, pathErr.Err, rebuild)
	} else if err != nil {
		return nil, err
	}
	data, err := decoder().DecodeAll(compressed, nil)
	if err != nil {
		return nil, Damaged(path, err)
	}
	header, err := headerOf(data)
	switch {
	case err != nil:
		return nil, Damaged(path, err)
	case header.Version != Version:
		return nil, fmt.Errorf("%s has format version %d and this Strata reads version %d; %s", path, header.Version, Version, rebuild)
	case header.Kind != kindOf(like):
		return nil, fmt.Errorf("%s holds %q where %s is expected; pass the output of the right stage", path, header.Kind, kindOf(like))
	}
	return data, nil
}

func headerOf(data []byte) (*pb.Header, error) {
	number, kind, size := protowire.ConsumeTag(data)
	if size < 0 || number != headerField || kind != protowire.BytesType {
		return nil, errors.New("it has no header")
	}
	encoded, size := protowire.ConsumeBytes(data[size:])
	if size < 0 {
		return nil, protowire.ParseError(size)
	}
	header := &pb.Header{}
	return header, proto.Unmarshal(encoded, header)
}

// Damaged explains that the artifact at path cannot be used. It returns nil for a nil cause.
func Damaged(path string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%s is damaged (%w); %s", path, cause, rebuild)
}

// SameScan fails unless all of a stage's inputs derive from one scan.
func SameScan(scans ...string) error {
	for _, scan := range scans {
		if scan != scans[0] {
			return fmt.Errorf("the inputs come from different scans (%.12s and %.12s); %s", scans[0], scan, rebuild)
		}
	}
	return nil
}

func kindOf(message proto.Message) string {
	return string(message.ProtoReflect().Descriptor().Name())
}
