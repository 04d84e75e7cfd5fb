package dialects

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// Freeplay is the body of a call from Freeplay's SDK.
type Freeplay struct{ body gjson.Result }

// ReadFreeplay refuses what is not a JSON object.
func ReadFreeplay(body []byte) (Freeplay, error) {
	if json.Valid(body) && gjson.ParseBytes(body).IsObject() {
		return Freeplay{gjson.ParseBytes(body)}, nil
	}
	return Freeplay{}, domain.Errorf(domain.Invalid, "The body is not a JSON object. Send it as Freeplay's SDK does.")
}

// get is the value at the first of the paths that has one.
func (f Freeplay) get(paths ...string) (v domain.Value) {
	for _, path := range paths {
		v = cmp.Or(v, domain.ValueOf(f.body.Get(path)))
	}
	return v
}

// step has what completions and traces share.
func (f Freeplay) step(session, id string, kind domain.StepKind) domain.Step {
	return domain.Step{ID: id, Session: session, Kind: kind, Parent: f.get("parent_id", "trace_info.trace_id").Text(),
		Metadata: spread("metadata", f.get("custom_metadata", "session_info.custom_metadata")), Scores: f.members("eval_results")}
}

func (f Freeplay) members(path string) (fields domain.Fields) {
	if v := f.get(path); v != domain.None && fields.UnmarshalJSON([]byte(v)) != nil {
		return spread(path, v)
	}
	return fields
}

// Completion translates a recording. It has newID unless the caller chose an id.
func (f Freeplay) Completion(session, newID string) (domain.Step, error) {
	step := f.step(session, cmp.Or(f.get("completion_id").Text(), newID), domain.Completion)
	var messages domain.Turns
	if messages.UnmarshalJSON([]byte(f.get("messages"))) != nil || len(messages) == 0 {
		return step, domain.Errorf(domain.Invalid, "A completion needs a list of messages. Send them, with the response last.")
	}
	converse(&step, messages)
	if call := f.get("response_info.function_call_response"); call != domain.None {
		step.ToolCalls = cmp.Or(step.ToolCalls, list([]domain.Value{call}))
	}
	step.Inputs = f.members("inputs")
	for _, media := range f.members("media_inputs") {
		about := gjson.Parse(string(media.Value))
		step.Inputs = step.Inputs.With(spread(media.Name, domain.TextValue(cmp.Or(about.Get("url").Str, "["+about.Get("content_type").Str+"]"))))
	}
	step.Metadata = present(field("provider", f.get("call_info.provider")), field("environment", f.get("prompt_info.environment")),
		field("prompt_version", f.get("prompt_info.prompt_template_version_id"))).With(step.Metadata)
	step.Model, step.Time = f.get("call_info.model").Text(), f.time("call_info.start_time")
	step.Measures = domain.Measures{InputTokens: number(f.get("call_info.usage.prompt_tokens")),
		OutputTokens: number(f.get("call_info.usage.completion_tokens")), LatencyMS: latency(step.Time, f.time("call_info.end_time"))}
	return step, nil
}

// converse adds messages to a step. The last is its output, unless the model has yet to answer.
func converse(step *domain.Step, messages domain.Turns) {
	step.History = slices.Concat(step.History, messages)
	if last := len(step.History) - 1; !slices.Contains([]string{"user", "system", "developer", "tool"}, step.History[last].Role) {
		answer(step, step.History[last])
		step.History = step.History[:last]
	}
}

// Trace translates an agent's work or a tool's.
func (f Freeplay) Trace(session, id string) domain.Step {
	step := f.step(session, id, domain.Trace)
	if f.get("kind").Text() == "tool" {
		step.Kind, step.Name = domain.Tool, f.get("name", "agent_name").Text()
	} else {
		step.Target = target("agent", f.get("agent_name", "name").Text())
	}
	step.Inputs, step.Output, step.Time = spread("input", f.get("input")), f.get("output"), f.time("start_time")
	step.LatencyMS = latency(step.Time, f.time("end_time"))
	return step
}

// time reads seconds since 1970, as in a completion, or ISO 8601, as in a trace.
func (f Freeplay) time(path string) time.Time {
	given := f.body.Get(path)
	if given.Num != 0 {
		return time.UnixMicro(int64(given.Num * 1e6))
	}
	return given.Time()
}
