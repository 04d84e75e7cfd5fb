package domain

import "iter"

// Part is one of the parts of an item's content.
type Part string

// The parts. Inputs and metadata have named fields, and each target counts as one; the others are a field each.
const (
	InputsPart    Part = "inputs"
	MetadataPart  Part = "metadata"
	HistoryPart   Part = "history"
	ReferencePart Part = "reference_output"
	ToolCallsPart Part = "tool_calls"
	TargetPart    Part = "target"
)

// FieldCount says how many items have a field.
type FieldCount struct {
	Part  Part   `json:"part" enum:"inputs,metadata,history,reference_output,tool_calls,target"`
	Name  string `json:"name"`
	Items int    `json:"items"`
}

// Inventory is what a benchmark's items have, in the order that the fields first came.
type Inventory struct {
	Items  int          `json:"items"`
	Fields []FieldCount `json:"fields"`
}

// Names lists the fields of a part.
func (inv Inventory) Names(part Part) []string {
	var names []string
	for _, field := range inv.Fields {
		if field.Part == part {
			names = append(names, field.Name)
		}
	}
	return names
}

// Has reports whether any item has the part.
func (inv Inventory) Has(part Part) bool { return len(inv.Names(part)) > 0 }

// Present goes through the fields that the item has, by part and name.
func (item Item) Present() iter.Seq2[Part, string] {
	return func(yield func(Part, string) bool) {
		more := true
		offer := func(has bool, part Part, name string) { more = more && (!has || yield(part, name)) }
		for _, field := range item.Inputs {
			offer(field.Value != None, InputsPart, field.Name)
		}
		offer(len(item.History) > 0, HistoryPart, "")
		offer(item.Reference != nil, ReferencePart, "")
		offer(item.ToolCalls != None, ToolCallsPart, "")
		offer(item.Target != "", TargetPart, string(item.Target))
		for _, field := range item.Metadata {
			offer(field.Value != None, MetadataPart, field.Name)
		}
	}
}
