package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	at "assize/backend/assizetest"
)

// holds lets a later release add fields, but not drop or change any.
func holds(t *testing.T, want, got gjson.Result, where string) {
	switch {
	case want.IsArray():
		require.Len(t, got.Array(), len(want.Array()), where)
		for i, element := range want.Array() {
			holds(t, element, got.Array()[i], fmt.Sprint(where, ".", i))
		}
	case want.IsObject():
		for name, field := range want.Map() {
			holds(t, field, got.Map()[name], where+"."+name)
		}
	case want.Type == gjson.Number:
		assert.InDelta(t, want.Num, got.Num, 1e-9, where)
	default:
		assert.Equal(t, want.Value(), got.Value(), where)
	}
}

// testdata/formats has a benchmark of each format, and what the release that wrote it read from it. Neither is ever edited.
func TestEveryFormatOpensWhole(t *testing.T) {
	const schema = `SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name`
	fresh := newUser(t)
	fresh.run("demo")
	require.FileExists(t, "testdata/formats/"+fresh.query("PRAGMA user_version")[0]+".assize", "a new format needs a fixture")

	for _, fixture := range at.Must(filepath.Glob("testdata/formats/*.assize")) {
		u := newUser(t)
		u.write("b.assize", string(at.Must(os.ReadFile(fixture))))
		said := gjson.ParseBytes(at.Must(os.ReadFile(strings.TrimSuffix(fixture, "assize") + "json")))
		require.NotEmpty(t, said.Get("commands").Map())
		for command, want := range said.Get("commands").Map() {
			holds(t, want, u.run(strings.Fields(command)...), command)
		}
		u.run("export", u.path("all.json"))
		holds(t, said.Get("export"), gjson.ParseBytes(at.Must(os.ReadFile(u.path("all.json")))), "export")
		assert.Zero(t, u.run("run", "--dataset", "answers").Get("scored").Int(), "its scores still count as done")
		at.Sound(t, u.path("b.assize"))
		assert.Equal(t, fresh.query(schema), u.query(schema), "a change to the tables needs a new migration")
	}
}
