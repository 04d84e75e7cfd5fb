package dialects

import (
	"encoding/binary"
	"strconv"
	"strings"

	"assize/backend/domain"
)

// The replies have three fields in all, and the library's types for them would bring in gRPC.
// A tag is a field's number, then three bits for its form: 0 for a number, 2 for bytes.
const (
	rejectedSpansTag  = 1 << 3
	partialSuccessTag = 1<<3 | 2
	messageTag        = 2<<3 | 2
)

// Accepted is an ExportTraceServiceResponse. It tells of the spans that were refused, if any were.
func (encoding OTLP) Accepted(refused int, why string) []byte {
	switch {
	case encoding == JSON && refused == 0:
		return []byte("{}")
	case encoding == JSON:
		partial := map[string]string{"rejectedSpans": strconv.Itoa(refused), "errorMessage": why}
		return []byte(domain.JSON(map[string]any{"partialSuccess": partial}))
	case refused == 0:
		return nil
	}
	partial := append(binary.AppendUvarint([]byte{rejectedSpansTag}, uint64(refused)), messageField(why)...)
	return delimited(partialSuccessTag, partial)
}

// Failed is a google.rpc.Status.
func (encoding OTLP) Failed(why string) []byte {
	if encoding == JSON {
		return []byte(domain.JSON(map[string]string{"message": why}))
	}
	return messageField(why)
}

func messageField(text string) []byte {
	return delimited(messageTag, []byte(strings.ToValidUTF8(text, "?")))
}

func delimited(tag byte, content []byte) []byte {
	return append(binary.AppendUvarint([]byte{tag}, uint64(len(content))), content...)
}
