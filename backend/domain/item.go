package domain

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Split is the part of the data that an item belongs to.
type Split string

// The splits. Nothing is ever chosen or fitted on Test.
const (
	Train Split = "train"
	Valid Split = "valid"
	Test  Split = "test"
)

// ParseSplit reads a split as people spell it.
func ParseSplit(text string) (Split, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "train", "training":
		return Train, nil
	case "valid", "validation", "val", "dev":
		return Valid, nil
	case "test", "testing":
		return Test, nil
	}
	return "", Errorf(Invalid, "%q is not a split. Use train, valid or test.", text)
}

// SplitOf deals cases 40/30/30 by a stable hash, so new data moves nothing.
func SplitOf(caseKey string) Split {
	switch lot := StableHash("split", caseKey) % 100; {
	case lot < 40:
		return Train
	case lot < 70:
		return Valid
	}
	return Test
}

// Message is one earlier turn of a conversation.
type Message struct {
	Role      string `json:"role"`
	Content   string `json:"content"`
	ToolCalls Value  `json:"tool_calls,omitempty"`
}

// Content is what an item says. Only its reference can ever change.
type Content struct {
	Inputs  Fields    `json:"inputs,omitempty"`
	History []Message `json:"history,omitempty"`
	// Output is nil for a test case. An empty output is an output.
	Output    *string `json:"output,omitempty"`
	Reference *string `json:"reference_output,omitempty"`
	Metadata  Fields  `json:"metadata,omitempty"`
	ToolCalls Value   `json:"tool_calls,omitempty"`
}

// Size is about how many bytes the content takes.
func (c Content) Size() int {
	size := len(c.ToolCalls)
	for _, field := range slices.Concat(c.Inputs, c.Metadata) {
		size += len(field.Value)
	}
	for _, turn := range c.History {
		size += len(turn.Content) + len(turn.ToolCalls)
	}
	for _, text := range []*string{c.Output, c.Reference} {
		if text != nil {
			size += len(*text)
		}
	}
	return size
}

// Item is one thing to judge.
type Item struct {
	ID int64 `json:"id"`
	// SourceID is the id that the item came with. It need not be unique.
	SourceID string `json:"source_id"`
	Case     string `json:"case"`
	Split    Split  `json:"split" enum:"train,valid,test"`
	Target   Target `json:"target,omitempty"`
	// Synthetic is set where a model wrote the inputs.
	Synthetic bool `json:"synthetic,omitempty"`
	// Step is set for live traffic.
	Step StepKind `json:"step,omitempty" enum:"completion,trace,tool,session"`
	Content
}

// DerivedCase names the case of an item that came without one: by its inputs
// and history, or else by its output.
func (c Content) DerivedCase() string {
	var prompt Content
	blank := len(c.History) == 0
	for _, field := range c.Inputs {
		given := field.Value.Text()
		text := asRead(given)
		if text != given || !field.Value.IsText() {
			field.Value = TextValue(text)
		}
		prompt.Inputs, blank = append(prompt.Inputs, Field{NameKey(field.Name), field.Value}), blank && text == ""
	}
	for _, turn := range c.History {
		prompt.History = append(prompt.History, Message{turn.Role, asRead(turn.Content), turn.ToolCalls})
	}
	parts := prompt.promptParts()
	if blank && c.Output != nil {
		parts = []string{"output", asRead(*c.Output)}
	}
	sum := digest(parts)
	return hex.EncodeToString(sum[:8])
}

// asRead drops differences that a reader cannot see, which would put one question in both train and test.
func asRead(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }

// Fingerprint identifies an item's id and unchanging content, whatever the order
// of its fields. A second import recognises a row by it.
func (item Item) Fingerprint() [16]byte {
	parts := append(item.promptParts(), "id", item.SourceID, "tool_calls", string(item.ToolCalls), "metadata")
	parts = appendSorted(parts, item.Metadata)
	if item.Output != nil {
		parts = append(parts, "output", *item.Output)
	}
	if item.Target != "" {
		parts = append(parts, "target", string(item.Target))
	}
	sum := digest(parts)
	return [16]byte(sum[:16])
}

func (c Content) promptParts() []string {
	parts := append(appendSorted(append(make([]string, 0, 24), "inputs"), c.Inputs), "history")
	for _, turn := range c.History {
		parts = append(parts, turn.Role, turn.Content, string(turn.ToolCalls))
	}
	return parts
}

func appendSorted(parts []string, fields Fields) []string {
	byName := func(a, b Field) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(fields, byName) {
		fields = slices.SortedStableFunc(slices.Values(fields), byName)
	}
	for _, field := range fields {
		parts = append(parts, field.Name, string(field.Value))
	}
	return parts
}

// StableHash is the same on every computer and in every release. Splits, broken
// ties and the order of labelling all rest on it.
func StableHash(parts ...string) uint64 {
	sum := digest(parts)
	return binary.BigEndian.Uint64(sum[:])
}

func digest(parts []string) [sha256.Size]byte {
	data := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(data)
	data.Reset()
	for _, part := range parts {
		data.Write(binary.BigEndian.AppendUint64(data.AvailableBuffer(), uint64(len(part))))
		data.WriteString(part)
	}
	return sha256.Sum256(data.Bytes())
}

// Dataset is a named set of items.
type Dataset struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Items int    `json:"items"`
}
