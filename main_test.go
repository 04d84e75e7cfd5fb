package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"

	"assize/backend/llm/llmtest"
)

// TestMain puts this program on the tests' PATH as "assize".
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"assize": main}) }

// TestJourneys runs each script in testdata against the program and a scripted Ollama of its own.
func TestJourneys(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			ollama := llmtest.New(t)
			ollama.Answer(asMarked)
			env.Values["ollama"] = ollama
			env.Setenv("OLLAMA_HOST", ollama.URL)
			// A script has no home, and would compile Python at each start.
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("ASSIZE_HOME", filepath.Join(env.WorkDir, "home"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": jsonHas, "cells": cells, "fill": fill, "ollama": ollama},
	})
}

// asMarked gives the answer that an item asks for in square brackets.
func asMarked(req llmtest.Request) llmtest.Reply {
	for mark, reply := range map[string]llmtest.Reply{"[yes]": llmtest.Verdict("yes"), "[no]": llmtest.Verdict("no"), "[prose]": llmtest.Text("Well, it depends.")} {
		if strings.Contains(req.Messages[len(req.Messages)-1].Content, mark) {
			return reply
		}
	}
	return nil
}

// status N COMMAND... runs a command that must end with that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, failed := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); failed {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// json PATH=VALUE... checks the last command's output.
func jsonHas(ts *testscript.TestScript, _ bool, args []string) {
	for _, arg := range args {
		path, want, _ := strings.Cut(arg, "=")
		found := gjson.Get(ts.ReadFile("stdout"), path)
		if found.String() != want && found.Raw != want {
			ts.Fatalf("%s is %s, want %s", path, found.Raw, want)
		}
	}
}

// cells FILE prints a workbook, a row to a line.
func cells(ts *testscript.TestScript, _ bool, args []string) {
	text, err := workbookText(ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = fmt.Fprint(ts.Stdout(), text)
	ts.Check(err)
}

// fill FILE [SHEET!]CELL TEXT... types into a workbook, by default in its first sheet.
func fill(ts *testscript.TestScript, _ bool, args []string) {
	workbook, err := excelize.OpenFile(ts.MkAbs(args[0]))
	ts.Check(err)
	for pair := range slices.Chunk(args[1:], 2) {
		sheet, cell, named := strings.Cut(pair[0], "!")
		if !named {
			sheet, cell = workbook.GetSheetName(0), pair[0]
		}
		ts.Check(workbook.SetCellStr(sheet, cell, pair[1]))
	}
	ts.Check(errors.Join(workbook.Save(), workbook.Close()))
}

func workbookText(path string, options ...excelize.Options) (string, error) {
	workbook, err := excelize.OpenFile(path)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, sheet := range workbook.GetSheetList() {
		rows, err := workbook.GetRows(sheet, options...)
		if err != nil {
			return "", errors.Join(err, workbook.Close())
		}
		for _, row := range rows {
			text.WriteString(strings.ReplaceAll(strings.Join(row, "|"), "\n", " ") + "\n")
		}
	}
	return text.String(), workbook.Close()
}

// ollama stop, or ollama calls N, which checks the count of chat requests so far.
func ollama(ts *testscript.TestScript, _ bool, args []string) {
	server := ts.Value("ollama").(*llmtest.Server)
	if args[0] == "stop" {
		server.Close()
	} else if strconv.Itoa(server.Calls()) != args[1] {
		ts.Fatalf("%d calls, want %s", server.Calls(), args[1])
	}
}
