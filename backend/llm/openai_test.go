package llm_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"assize/backend/llm"
)

const completion = `{"choices": [{"message": {"content": "Yes"}, "finish_reason": "stop"}]}`

func openAI(t *testing.T, answer func(sent gjson.Result) (int, string)) *llm.OpenAI {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		code, body := answer(gjson.ParseBytes(sent))
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	client, err := llm.NewOpenAI("test", server.URL, "", 1)
	require.NoError(t, err)
	client.Backoff = time.Millisecond
	return client
}

func TestAHostIsNotSentWhatItRefusesByName(t *testing.T) {
	var last gjson.Result
	client := openAI(t, func(sent gjson.Result) (int, string) {
		for _, name := range []string{"chat_template_kwargs", "max_tokens", "temperature"} {
			if last = sent; sent.Get(name).Exists() {
				return http.StatusBadRequest, fmt.Sprintf(`{"error": {"message": "Unsupported parameter: '%s'"}}`, name)
			}
		}
		return http.StatusOK, completion
	})
	reply, err := client.Chat(t.Context(), llm.Request{MaxTokens: 7})
	require.NoError(t, err)
	assert.Equal(t, "Yes", reply.Text)
	assert.EqualValues(t, 7, last.Get("max_completion_tokens").Int())

	_, err = client.Chat(t.Context(), llm.Request{Temperature: 0.5})
	assert.ErrorContains(t, err, "temperature", "the user's own setting is never dropped")
}

func TestAHostsFailuresSayWhatToDo(t *testing.T) {
	for _, c := range []struct {
		code       int
		body, want string
		calls      int
	}{
		{401, `{}`, "refused the key", 1},
		{429, `{"error": {"message": "You exceeded your current quota"}}`, "Look at its quota", 1},
		{400, `{"message": "This model's maximum context length is 8"}`, "longer context", 1},
		{307, ``, "failed to answer", 1},
		{200, `{"choices": [{"message": {}, "finish_reason": "content_filter"}]}`, "content filter", 1},
		{200, `<html>`, "failed to answer", 4},
		{503, ``, "failed to answer", 4},
	} {
		calls := 0
		_, err := openAI(t, func(gjson.Result) (int, string) { calls++; return c.code, c.body }).Chat(t.Context(), llm.Request{})
		assert.ErrorContains(t, err, c.want)
		assert.Equal(t, c.calls, calls, c)
	}
}

func TestAnAddressIsReadAsPeoplePasteIt(t *testing.T) {
	for _, pasted := range []string{"http://127.0.0.1:8000", " http://127.0.0.1:8000/v1/ ", "http://127.0.0.1:8000/v1/chat/completions"} {
		address, err := llm.ParseAddress(pasted)
		require.NoError(t, err)
		assert.Equal(t, "http://127.0.0.1:8000/v1", address.String())
	}
	for _, pasted := range []string{"", "127.0.0.1:8000", "file:///v1", "http://me:secret@127.0.0.1", "http://127.0.0.1?key=secret"} {
		_, err := llm.ParseAddress(pasted)
		assert.Error(t, err, pasted)
	}
}
