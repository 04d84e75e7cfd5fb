package settings

import (
	"os"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSettingsStartWithDefaultsInAssizeHome(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("ASSIZE_HOME", folder)
	assert.Equal(t, HomeIn(folder), UserHome())
	s, err := UserHome().Load()
	require.NoError(t, err)
	assert.Equal(t, "system", s.Theme)
	assert.NotEmpty(t, s.Annotator)
}

func TestChangesMadeSideBySideAreAllKept(t *testing.T) {
	home := HomeIn(t.TempDir())
	var editors sync.WaitGroup
	for i := range 8 {
		editors.Go(func() {
			assert.NoError(t, home.Change(func(s *Settings) { s.Recent = append(s.Recent, strconv.Itoa(i)) }))
		})
	}
	editors.Wait()
	s, err := home.Load()
	require.NoError(t, err)
	assert.Len(t, s.Recent, 8)
}

func TestDamagedSettingsAreNamedAndNotReplaced(t *testing.T) {
	home := HomeIn(t.TempDir())
	require.NoError(t, os.WriteFile(home.file(), []byte("{"), 0o600))
	assert.ErrorContains(t, home.Change(func(*Settings) {}), home.file())
}
