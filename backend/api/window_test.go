package api_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/api"
	at "assize/backend/assizetest"
	"assize/backend/domain"
)

// dialogs answers every dialog with one path.
type dialogs struct{ path string }

func (d *dialogs) AskOpen(string, string) ([]string, error) { return []string{d.path}, nil }
func (d *dialogs) AskSave(string, string) (string, error)   { return d.path, nil }

func TestOnlyTheWindowTakesAPath(t *testing.T) {
	path := at.New(t, at.Items(1)...).Path()
	dropped := domain.JSON(api.Dropped{Paths: []string{path}})

	served := newApp(t, nil)
	for route, item := range served.OpenAPI().Paths {
		assert.NotContains(t, route, "window/")
		request := served.OpenAPI().Components.Schemas.SchemaFromRef(item.Post.RequestBody.Content["application/json"].Schema.Ref)
		for property := range request.Properties {
			assert.NotContains(t, property, "path", route)
		}
	}
	assert.Equal(t, http.StatusMethodNotAllowed, served.post("window/drop", dropped).Code)
	assert.Equal(t, http.StatusNotFound, served.post("benchmarks/open", domain.JSON(api.ByKey{Key: path})).Code)
	assert.Equal(t, http.StatusNotFound, served.post("import/preview-first", fmt.Sprintf(`{"file": %q}`, path)).Code)

	window := newApp(t, &dialogs{})
	window.call("window/drop", dropped)
	assert.Equal(t, path, window.call("state", "{}").Get("benchmark.path").Str)
}

func TestSavingAddsTheExtensionButReplacesNoFileUnasked(t *testing.T) {
	d := &dialogs{}
	a := newApp(t, d)
	a.start(at.Items(1)...)
	assert.Empty(t, a.call("window/export", `{"format": "csv"}`).Get("path").Str, "the dialog was cancelled")

	d.path = filepath.Join(t.TempDir(), "review")
	a.call("window/export", `{"format": "csv"}`)
	assert.FileExists(t, d.path+".csv")
	assert.Equal(t, http.StatusConflict, a.post("window/export", `{"format": "csv"}`).Code)
}

func TestTheWindowSavesAnAnnotatorsWorkbookAndKnowsItWhenItIsDropped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ana")
	a := newApp(t, &dialogs{path})
	a.start(at.Items(2)...)
	a.call("batches/add", `{"name": "first", "criteria": [1], "annotators": ["ana"]}`)
	require.Equal(t, path+".xlsx", a.call("window/sheet", `{"batch_id": 1, "annotator": "ana"}`).Get("path").Str)
	file := a.call("window/drop", fmt.Sprintf(`{"paths": [%q]}`, path+".xlsx")).Get("0.id").Raw
	assert.Equal(t, "first", a.call("batches/return", `{"preview": true, "file": `+file+"}").Get("batch").Str)
}
