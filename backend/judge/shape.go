package judge

import (
	"slices"
	"strings"
)

// Presence is how many of a benchmark's items have something.
type Presence int

// The degrees of presence.
const (
	Never Presence = iota
	Sometimes
	Always
)

// Shape is what a benchmark's items have, and so what instructions can use.
type Shape struct {
	// Inputs are in every item, OptionalInputs only in some. A name in both is optional.
	Inputs, OptionalInputs, Metadata []string
	History, Reference, ToolCalls    Presence
}

func (s Shape) allInputs() []string {
	all := slices.Clone(s.Inputs)
	for _, name := range s.OptionalInputs {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// Variables lists what an editor should offer for items of this shape.
func Variables(s Shape) []string {
	var names []string
	addFields := func(root string, fields []string) {
		for _, field := range fields {
			if nameable(field) {
				names = append(names, root+"."+field)
			}
		}
	}
	add := func(name string, presence Presence) {
		if presence != Never {
			names = append(names, name)
		}
	}
	addFields(inputs, s.allInputs())
	add(history, s.History)
	add(toolCalls, s.ToolCalls)
	add(output, Always)
	add(reference, s.Reference)
	addFields(metadata, s.Metadata)
	return names
}

// nameable reports whether a field's name can be written inside a mustache tag.
func nameable(field string) bool {
	return field != "" && field == strings.TrimRight(strings.TrimSpace(field), "}") &&
		!strings.Contains(field, "}}") && !strings.Contains("."+field, "..")
}

// Unknown lists the variables in the instructions that no item of this shape
// has, each once. The error is for a template that cannot be read at all.
func Unknown(instructions string, s Shape) ([]string, error) {
	t, err := parseTemplate(instructions)
	if err != nil {
		return nil, err
	}
	known := Variables(s)
	if s.Reference != Never {
		known = append(known, referenceAlias)
	}
	if len(s.allInputs()) > 0 {
		known = append(known, inputs)
	}
	if len(s.Metadata) > 0 {
		known = append(known, metadata)
	}
	unknown := []string{}
	for _, name := range t.variables {
		// What lies within a field differs from item to item, so only the field is checked.
		within := func(field string) bool { return isField(field) && strings.HasPrefix(name, field+".") }
		if !slices.Contains(known, name) && !slices.ContainsFunc(known, within) {
			unknown = append(unknown, name)
		}
	}
	return unknown, nil
}
