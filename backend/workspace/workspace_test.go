package workspace_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/llm/llmtest"
	"assize/backend/scoring"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/workspace"
)

func newWorkspace(t *testing.T, home settings.Home) *workspace.Workspace {
	ws := &workspace.Workspace{Home: home}
	t.Cleanup(func() { require.NoError(t, ws.Close()) })
	return ws
}

func TestANewBenchmarkGetsAFreeNameInsideTheUsersFolder(t *testing.T) {
	home, _ := at.Home(t)
	ws := newWorkspace(t, home)
	for range 2 {
		require.NoError(t, ws.New(t.Context(), at.Must(workspace.FreePath(home, "../a/b?")), nil))
	}
	var paths []string
	for _, entry := range at.Must(workspace.Library(home)) {
		paths = append(paths, entry.Path)
	}
	assert.Equal(t, []string{filepath.Join(home.Benchmarks, "a b 2.assize"), filepath.Join(home.Benchmarks, "a b.assize")}, paths, "the latest first")
}

func TestABenchmarkThatCannotBeFilledLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	_, err := workspace.Create(t.Context(), settings.HomeIn(t.TempDir()), filepath.Join(folder, "new.assize"), func(*store.Store) error { return assert.AnError })
	assert.ErrorIs(t, err, assert.AnError)
	assert.Empty(t, at.Must(os.ReadDir(folder)))
}

func TestClosingInterruptsARunAndOpeningFinishesIt(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	e, ws, asked := b.Judge(at.Correct, ""), newWorkspace(t, b.Home), make(chan bool, 3)
	b.Ollama.Answer(func(llmtest.Request) llmtest.Reply {
		asked <- true
		return llmtest.Hang()
	})
	require.NoError(t, ws.Open(t.Context(), b.Path()))
	require.NoError(t, ws.Use(t.Context(), "", func(ctx context.Context, open *workspace.Benchmark) error {
		_, err := open.Jobs.Start(ctx, at.Must(open.Scorer.Job(ctx, scoring.Params{VersionID: e.InUse.ID})))
		return err
	}))
	<-asked
	require.NoError(t, ws.Close())
	assert.Empty(t, at.Must(b.Reader().CommonErrors(e.InUse.ID, 1)), "an interruption is no error")

	b.Ollama.Answer(nil)
	require.NoError(t, ws.Open(t.Context(), b.Path()))
	assert.Eventually(t, func() bool {
		job := at.Must(b.Reader().Job(2))
		return job.State == domain.Done && job.Progress.Scored == 3
	}, time.Minute, 10*time.Millisecond)
}

func TestAStoppedOllamaIsAStatusAndNoError(t *testing.T) {
	home, ollama := at.Home(t)
	assert.Len(t, at.Must(workspace.ListModels(t.Context(), home)).Installed, 1)
	ollama.Close()
	models := at.Must(workspace.ListModels(t.Context(), home))
	assert.Empty(t, models.Installed)
	assert.NotEmpty(t, models.Status.Message)
}

func TestADownloadEndsWithTheModelOrItsCause(t *testing.T) {
	home, _ := at.Home(t)
	var d workspace.Downloader
	for model, fails := range map[string]bool{"another": false, llmtest.UnknownModel: true} {
		require.NoError(t, d.Start(at.Must(workspace.Ollama(home)), model))
		require.Eventually(t, func() bool { return !d.Latest().Running }, time.Minute, 5*time.Millisecond)
		assert.Equal(t, fails, d.Latest().Error != "")
	}
}
