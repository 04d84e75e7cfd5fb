package fit

import "assize/backend/domain"

// TextSignals measures an output by itself and against each of its Sources. It
// needs no model, and sees no other item and no metadata.
func TextSignals(c domain.Content) Signals {
	text := string(c.ToolCalls)
	if c.Output != nil && *c.Output != "" {
		text = *c.Output
	}
	output, sources := read(text).indexed(), Sources(c)
	signals := make(Signals, len(outputMeasures)+len(sources)*len(overlapMeasures))
	for _, m := range outputMeasures {
		signals[Text+":"+m.name] = m.of(output.passage)
	}
	for _, source := range sources {
		o := output.against(read(source.Text))
		for _, m := range overlapMeasures {
			signals[Text+":"+m.name+":"+source.Name] = m.of(o)
		}
	}
	return signals
}
