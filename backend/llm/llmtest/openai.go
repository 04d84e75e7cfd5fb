package llmtest

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"

	"github.com/ollama/ollama/api"
	"github.com/tidwall/gjson"
)

// completions answers OpenAI's form of a chat request from the same script.
func (s *Script) completions(w http.ResponseWriter, r *http.Request) {
	var raw json.RawMessage
	if !receive(w, r, &raw) {
		return
	}
	asked := gjson.ParseBytes(raw)
	chat, _ := json.Marshal(object{"model": asked.Get("model").Str, "messages": asked.Get("messages").Value(), "logprobs": asked.Get("logprobs").Bool(),
		"format":  json.RawMessage(asked.Get("[response_format.json_schema.schema,!null].0").Raw),
		"options": object{"num_predict": asked.Get("max_tokens").Int(), "temperature": asked.Get("temperature").Num, "seed": asked.Get("seed").Int()}})
	chat = bytes.Replace(chat, []byte(`"format":null,`), nil, 1)
	inner := httptest.NewRecorder()
	s.chat(inner, httptest.NewRequestWithContext(r.Context(), http.MethodPost, "/api/chat", bytes.NewReader(chat)))
	var answer api.ChatResponse
	if maps.Copy(w.Header(), inner.Header()); inner.Code != http.StatusOK || json.Unmarshal(inner.Body.Bytes(), &answer) != nil {
		w.WriteHeader(inner.Code)
		_, _ = inner.Body.WriteTo(w)
		return
	}
	send(w, object{"usage": object{"prompt_tokens": answer.PromptEvalCount, "completion_tokens": answer.EvalCount},
		"choices": []object{{"message": answer.Message, "finish_reason": answer.DoneReason, "logprobs": object{"content": answer.Logprobs}}}})
}

func (s *Script) listed(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries := []object{}
	for _, m := range s.models {
		entries = append(entries, object{"id": m.Name})
	}
	send(w, object{"data": entries})
}
