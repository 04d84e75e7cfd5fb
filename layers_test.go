package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A layer's packages may import those of the layers below it, and each other only where it says so.
type layer struct {
	name      string
	packages  []string
	eachOther bool
}

// layers run from the top down. A folder inside a package belongs with it.
var layers = []layer{
	{"test support", []string{"assizetest"}, false},
	{"doors", []string{"api", "cli"}, true},
	{"the workspace", []string{"workspace"}, false},
	{"use cases", []string{"importing", "labelling", "defining", "exploring", "reporting", "aligning", "collecting", "slicing", "prompting", "testruns", "recording", "monitoring"}, false},
	{"data", []string{"demo"}, false},
	{"the scoring path", []string{"scoring"}, false},
	{"engines", []string{"stats", "judge", "fit", "sandbox", "checks", "llm", "tabular", "workbook", "dialects", "foreign"}, true},
	{"storage", []string{"store", "jobs", "settings"}, true},
	{"words", []string{"domain", "filter", "portable"}, true},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(l layer) bool { return slices.Contains(l.packages, name) })
}

func ownerOf(importPath string) (name string, ours bool) {
	rest, ours := strings.CutPrefix(importPath, "assize/backend/")
	name, _, _ = strings.Cut(rest, "/")
	return name, ours
}

// breach says why a package may not import a path, and is empty if it may.
func breach(name, imported string) string {
	if name != "store" && name != "assizetest" && (strings.HasPrefix(imported, "database/sql") || strings.Contains(imported, "sqlite")) {
		return "all SQL is in store"
	}
	other, ours := ownerOf(imported)
	if !ours || other == name {
		return ""
	}
	from, to := layerOf(name), layerOf(other)
	switch {
	case to < from:
		return "imports run downwards"
	case to == from && !layers[from].eachOther:
		return layers[from].name + " don't import each other"
	case layers[from].name == "engines" && layers[to].name == "storage":
		return "engines use no storage"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	require.NoError(t, filepath.WalkDir("backend", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		name, _ := ownerOf("assize/" + filepath.ToSlash(path))
		require.NotEqual(t, -1, layerOf(name), "%s is in no layer", path)
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			assert.Empty(t, breach(name, strings.Trim(spec.Path.Value, `"`)), "%s imports %s", path, spec.Path.Value)
			checked++
		}
		return nil
	}))
	assert.NotZero(t, checked)
}

func TestTheRuleCatchesEachKindOfBreach(t *testing.T) {
	for name, imported := range map[string]string{
		"store": "assize/backend/scoring", "importing": "assize/backend/reporting", "fit": "assize/backend/store", "stats": "database/sql",
	} {
		assert.NotEmpty(t, breach(name, imported), name)
	}
}
