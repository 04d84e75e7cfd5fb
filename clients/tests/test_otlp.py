"""OpenTelemetry's own SDK and exporter send spans to Assize."""

import json

import pytest
import requests
from conftest import Running
from google.rpc.status_pb2 import Status
from openinference.semconv.trace import MessageAttributes, SpanAttributes
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SimpleSpanProcessor
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes as gen_ai


def exporter(assize: Running, compression: Compression) -> OTLPSpanExporter:
    headers = {"Authorization": f"Bearer {assize.key}"}
    return OTLPSpanExporter(assize.url + "/v1/traces", headers=headers, compression=compression)


def said(role: str, text: str) -> str:
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


def test_genai_spans_sent_one_by_one_become_a_session(assize: Running) -> None:
    provider = TracerProvider(resource=Resource({"service.name": "shop"}))
    provider.add_span_processor(SimpleSpanProcessor(exporter(assize, Compression.NoCompression)))
    span = provider.get_tracer("test").start_as_current_span
    asked = {
        gen_ai.GEN_AI_INPUT_MESSAGES: said("user", "A table?"),
        gen_ai.GEN_AI_OUTPUT_MESSAGES: said("assistant", "Yes."),
    }
    with span("invoke_agent", attributes={gen_ai.GEN_AI_OPERATION_NAME: "invoke_agent", **asked}) as agent:
        agent.set_attributes({gen_ai.GEN_AI_AGENT_NAME: "booking", gen_ai.GEN_AI_CONVERSATION_ID: "c1"})
        with span("chat", attributes={gen_ai.GEN_AI_OPERATION_NAME: "chat", **asked}) as chat:
            chat.set_attributes({gen_ai.GEN_AI_REQUEST_MODEL: "m", gen_ai.GEN_AI_USAGE_INPUT_TOKENS: 9})
        with pytest.raises(KeyError), span("find", attributes={gen_ai.GEN_AI_OPERATION_NAME: "execute_tool"}):
            raise KeyError("no table")
        with span("SELECT"):
            pass
    provider.shutdown()

    completion, tool, trace = items = assize.items()
    assert {(item["metadata"]["session"], item["metadata"]["service.name"]) for item in items} == {("c1", "shop")}
    assert (completion["history"], completion["output"]) == ([{"role": "user", "content": "A table?"}], "Yes.")
    assert (completion["metadata"]["model"], completion["metadata"]["input_tokens"]) == ("m", 9)
    assert (tool["metadata"]["tool"], tool["metadata"]["error"]) == ("find", "KeyError: 'no table'")
    assert (trace["target"], trace["inputs"], trace["output"]) == ({"agent": "booking"}, {"input": "A table?"}, "Yes.")


def test_openinference_spans_sent_in_a_packed_batch_become_a_session(assize: Running) -> None:
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(exporter(assize, Compression.Gzip), schedule_delay_millis=600_000))
    span = provider.get_tracer("test").start_as_current_span
    kind, answer = SpanAttributes.OPENINFERENCE_SPAN_KIND, f"{SpanAttributes.LLM_OUTPUT_MESSAGES}.0."
    with span("POST /ask"), span("rag", attributes={kind: "CHAIN", SpanAttributes.SESSION_ID: "s1"}) as chain:
        chain.set_attributes({SpanAttributes.INPUT_VALUE: "Why?", SpanAttributes.OUTPUT_VALUE: "Because."})
        with span("embed", attributes={kind: "EMBEDDING"}):
            pass
        with span("llm", attributes={kind: "LLM", answer + MessageAttributes.MESSAGE_CONTENT: "Because."}) as llm:
            llm.set_attribute(SpanAttributes.LLM_PROMPT_TEMPLATE_VARIABLES, '{"question": "Why?"}')
    provider.shutdown()

    completion, trace = assize.items()
    assert (completion["inputs"], completion["output"]) == ({"question": "Why?"}, "Because.")
    assert completion["metadata"]["session"] == "s1"
    assert (trace["target"], trace["inputs"], trace["output"]) == ({"agent": "rag"}, {"input": "Why?"}, "Because.")


def test_the_protocols_own_types_read_the_replies(assize: Running) -> None:
    request = ExportTraceServiceRequest()
    spans = request.resource_spans.add().scope_spans.add().spans
    for span_id, start in [(b"1" * 8, 0), (b"2" * 8, 1)]:
        added = spans.add(trace_id=b"t" * 16, span_id=span_id, start_time_unix_nano=start)
        added.attributes.add(key=gen_ai.GEN_AI_OPERATION_NAME).value.string_value = "chat"

    def post(key: str) -> requests.Response:
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/x-protobuf"}
        return requests.post(assize.url + "/v1/traces", request.SerializeToString(), headers=headers, timeout=60)

    partial = ExportTraceServiceResponse.FromString(post(assize.key).content).partial_success
    assert (partial.rejected_spans, len(assize.items())) == (1, 1)
    assert "Its time is 1970" in partial.error_message
    assert "not a key" in Status.FromString(post("old").content).message
