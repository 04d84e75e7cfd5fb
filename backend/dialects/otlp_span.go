package dialects

import (
	"cmp"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"assize/backend/domain"
)

// chain is a trace at the top, and a tool below another step.
const chain domain.StepKind = "chain"

// kinds has OpenInference's span kinds, then GenAI's operations, in lower case.
var kinds = map[string]domain.StepKind{
	"llm": domain.Completion, "agent": domain.Trace, "chain": chain,
	"tool": domain.Tool, "retriever": domain.Tool, "reranker": domain.Tool, "guardrail": domain.Tool,

	"chat": domain.Completion, "text_completion": domain.Completion, "completion": domain.Completion, "generate_content": domain.Completion,
	"invoke_agent": domain.Trace, "invoke_workflow": domain.Trace, "execute_tool": domain.Tool, "retrieval": domain.Tool,
}

// keptAsMetadata are the attributes, of a span or its resource, that are worth filtering by.
var keptAsMetadata = []string{
	"service.name", "service.version", "deployment.environment.name", "user.id", "tag.tags",
	"gen_ai.provider.name", "gen_ai.response.finish_reasons", "llm.provider", "llm.prompt_template.version",
}

// span reads both conventions, since many instrumentations mix them.
type span struct {
	ptrace.Span
	attributes
	resource attributes
}

// spanOf adds to a span's attributes those of its events that can hold its text or its error.
func spanOf(s ptrace.Span, resource attributes) span {
	all := attributesOf(s.Attributes())
	for _, event := range s.Events().All() {
		for name, v := range event.Attributes().All() {
			if all[name] == domain.None && (strings.HasPrefix(name, "gen_ai.") || name == "exception.message") {
				all[name] = attributeValue(v)
			}
		}
	}
	return span{s, all, resource}
}

func (s span) trace() string { return s.TraceID().String() }

// id names a span of the same trace, and is empty where an id is missing.
func (s span) id(of pcommon.SpanID) string {
	if of.IsEmpty() || s.TraceID().IsEmpty() {
		return ""
	}
	return s.trace() + "-" + of.String()
}

func (s span) session() string {
	return cmp.Or(s.first("gen_ai.conversation.id", "session.id"), s.resource["session.id"]).Text()
}

// kind is empty for a span that is no step.
func (s span) kind() domain.StepKind {
	named := s.first("openinference.span.kind", "gen_ai.operation.name", "llm.request.type")
	if named == domain.None && s.first("gen_ai.request.model", "gen_ai.input.messages", "gen_ai.output.messages") != domain.None {
		return domain.Completion
	}
	return kinds[strings.ToLower(named.Text())]
}

func (s span) step(kind domain.StepKind) domain.Step {
	step := domain.Step{
		ID: s.id(s.SpanID()), Trace: s.trace(), Kind: kind, Time: timeOf(s.StartTimestamp()), Metadata: s.metadata(),
		Model: s.first("gen_ai.response.model", "llm.model_name", "llm.response.model_name", "gen_ai.request.model", "llm.request.model_name").Text(),
	}
	step.LatencyMS = latency(step.Time, timeOf(s.EndTimestamp()))
	step.InputTokens = number(s.first("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt"))
	step.OutputTokens = number(s.first("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion"))
	if s.Status().Code() == ptrace.StatusCodeError {
		step.Error = cmp.Or(s.Status().Message(), s.first("exception.message", "error.type").Text(), "The span ended in an error, and gave no cause.")
	}
	switch kind {
	case domain.Trace:
		step.Target = target("agent", cmp.Or(s.first("gen_ai.agent.name", "gen_ai.workflow.name", "agent.name").Text(), s.Name()))
	case domain.Tool:
		step.Name = cmp.Or(s.first("gen_ai.tool.name", "tool.name").Text(), s.Name())
	default:
		step.Target = target("prompt", s.first("gen_ai.prompt.name").Text())
	}
	s.readAsked(&step)
	s.readAnswered(&step)
	return step
}

func (s span) metadata() (fields domain.Fields) {
	for _, name := range keptAsMetadata {
		fields = append(fields, field(name, cmp.Or(s.first(name), s.resource[name])))
	}
	return present(fields...).With(spread("metadata", unquoted(s.first("metadata"))))
}

func timeOf(stamp pcommon.Timestamp) time.Time {
	if stamp == 0 {
		return time.Time{}
	}
	return stamp.AsTime()
}

// StepsOfAttributes translates a span of a table or a log, of which only the flattened members are known. It gives one step or none.
func StepsOfAttributes(members domain.Fields) []domain.Step {
	s := span{Span: ptrace.NewSpan(), attributes: attributes{}}
	for _, member := range members {
		s.attributes[member.Name] = cmp.Or(s.attributes[member.Name], member.Value)
	}
	s.SetName(s.first("name").Text())
	kind := s.kind()
	if inner := s.first("parent_id").Text() != ""; kind == chain && inner {
		return nil
	} else if kind == chain || kind == "" && s.first("openinference.span.kind", "gen_ai.operation.name") == domain.None {
		kind = domain.Trace
	} else if kind == "" {
		return nil
	}
	step := s.step(kind)
	step.ID, step.Session = s.first("context.span_id", "span_id").Text(), s.session()
	return []domain.Step{step}
}
