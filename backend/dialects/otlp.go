package dialects

import (
	"cmp"
	"encoding/json"
	"errors"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"assize/backend/domain"
)

// OTLP is one of the protocol's two encodings, named by its media type.
type OTLP string

// The encodings.
const (
	Protobuf OTLP = "application/x-protobuf"
	JSON     OTLP = "application/json"
)

const (
	// remoteParent is the flag of a span whose parent is in another service.
	remoteParent = 0x200
	// mostHops ends a walk up parents that form a ring.
	mostHops = 100
)

// Steps translates a request's spans, and passes over those that tell of no model, agent or tool.
func (encoding OTLP) Steps(body []byte) ([]domain.Step, error) {
	traces, err := encoding.decode(body)
	if err != nil {
		return nil, domain.Errorf(domain.Invalid, "The body is not OTLP's traces as %s (%s). Check the exporter's protocol.", encoding, domain.Excerpt(err.Error(), 200))
	}
	spans := spansIn(traces)
	byID, sessions := map[string]span{}, map[string]string{}
	for _, s := range spans {
		byID[s.id(s.SpanID())], sessions[s.trace()] = s, cmp.Or(sessions[s.trace()], s.session())
	}
	var steps []domain.Step
	for _, s := range spans {
		kind := s.kind()
		if kind == "" {
			continue
		}
		parent := parentOf(s, byID)
		if kind == chain && parent == "" {
			kind = domain.Trace
		} else if kind == chain {
			kind = domain.Tool
		}
		step := s.step(kind)
		step.Parent, step.Session = parent, cmp.Or(s.session(), sessions[s.trace()])
		steps = append(steps, step)
	}
	return steps, nil
}

func (encoding OTLP) decode(body []byte) (ptrace.Traces, error) {
	if encoding == Protobuf {
		return new(ptrace.ProtoUnmarshaler).UnmarshalTraces(body)
	}
	// The library's reader of JSON has no limit on nesting, and this has.
	if !json.Valid(body) {
		return ptrace.Traces{}, errors.New("it is not valid JSON")
	}
	return new(ptrace.JSONUnmarshaler).UnmarshalTraces(body)
}

func spansIn(traces ptrace.Traces) (spans []span) {
	for _, source := range traces.ResourceSpans().All() {
		resource := attributesOf(source.Resource().Attributes())
		for _, scope := range source.ScopeSpans().All() {
			for _, s := range scope.Spans().All() {
				spans = append(spans, spanOf(s, resource))
			}
		}
	}
	return spans
}

// parentOf is the id of the nearest span above that is a step, or may be one in a later request.
func parentOf(s span, byID map[string]span) string {
	for range mostHops {
		id := s.id(s.ParentSpanID())
		parent, sent := byID[id]
		switch {
		case id == "" || !sent && s.Flags()&remoteParent != 0:
			return ""
		case !sent || parent.kind() != "":
			return id
		}
		s = parent
	}
	return ""
}
