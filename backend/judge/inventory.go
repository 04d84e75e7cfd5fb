package judge

import "assize/backend/domain"

// ShapeOf is the shape of the items that an inventory counts.
func ShapeOf(inventory domain.Inventory) Shape {
	var shape Shape
	for _, field := range inventory.Fields {
		presence := Sometimes
		if field.Items == inventory.Items {
			presence = Always
		}
		switch field.Part {
		case domain.InputsPart:
			if shape.Inputs = append(shape.Inputs, field.Name); presence == Sometimes {
				shape.OptionalInputs = append(shape.OptionalInputs, field.Name)
			}
		case domain.MetadataPart:
			shape.Metadata = append(shape.Metadata, field.Name)
		case domain.HistoryPart:
			shape.History = presence
		case domain.ReferencePart:
			shape.Reference = presence
		case domain.ToolCallsPart:
			shape.ToolCalls = presence
		}
	}
	return shape
}
