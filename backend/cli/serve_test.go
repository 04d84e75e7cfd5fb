package cli_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/cli"
	"assize/backend/llm/llmtest"
)

func TestServePrintsAnAddressWhoseTokenIsNeededAndStopsWhenAsked(t *testing.T) {
	t.Setenv("ASSIZE_HOME", t.TempDir())
	t.Setenv("ASSIZE_FILE", "")
	t.Setenv("OLLAMA_HOST", llmtest.New(t).URL)
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		app := cli.App{Assets: fstest.MapFS{"index.html": {}}, Out: out, Err: io.Discard}
		status <- cli.Main(ctx, app, []string{"serve", "--no-open", "--json"})
		_ = out.Close()
	}()
	var served struct{ URL string }
	require.NoError(t, json.NewDecoder(printed).Decode(&served))

	bare, _, _ := strings.Cut(served.URL, "?")
	for address, want := range map[string]int{served.URL: http.StatusOK, bare: http.StatusUnauthorized} {
		reply, err := http.Get(address)
		require.NoError(t, err)
		require.NoError(t, reply.Body.Close())
		assert.Equal(t, want, reply.StatusCode)
	}
	stop()
	assert.Zero(t, <-status)
}
