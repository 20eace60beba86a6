package artifact

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// Unmarshal decodes data into message without paying for the fields named in skipped.
func Unmarshal(data []byte, message proto.Message, skipped ...string) error {
	if len(skipped) == 0 {
		return proto.Unmarshal(data, message)
	}
	fields := message.ProtoReflect().Descriptor().Fields()
	merge := proto.UnmarshalOptions{Merge: true}
	// A run of wanted fields is decoded in one go, when a skipped one ends it.
	start, end := 0, 0
	err := EachField(data, func(number protowire.Number, field []byte) error {
		end += len(field)
		if known := fields.ByNumber(number); known == nil || !slices.Contains(skipped, string(known.Name())) {
			return nil
		}
		run := data[start : end-len(field)]
		start = end
		return merge.Unmarshal(run, message)
	})
	if err != nil {
		return err
	}
	return merge.Unmarshal(data[start:], message)
}

// EachField calls visit with each field of an encoded message, tag included.
func EachField(data []byte, visit func(number protowire.Number, field []byte) error) error {
	for len(data) > 0 {
		number, _, size := protowire.ConsumeField(data)
		if size < 0 {
			return protowire.ParseError(size)
		}
		if err := visit(number, data[:size]); err != nil {
			return err
		}
		data = data[size:]
	}
	return nil
}

// Payload returns the content of a length-delimited field that EachField gave.
func Payload(field []byte) []byte {
	_, _, size := protowire.ConsumeTag(field)
	payload, _ := protowire.ConsumeBytes(field[size:])
	return payload
}
