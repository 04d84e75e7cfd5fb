//go:build desktop || dev || bindings

package main

import (
	goruntime "runtime"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// command has the page do what its own button for that would, so that each action is written once.
func (a *app) command(name, argument string) {
	if a.ctx != nil {
		runtime.EventsEmit(a.ctx, "command", name, argument)
	}
}

// menu never changes, since replacing it on Linux leaves the old one on screen with dead items.
func (a *app) menu() *menu.Menu {
	send := func(name, argument string) menu.Callback {
		return func(*menu.CallbackData) { a.command(name, argument) }
	}
	bar, onMac := menu.NewMenu(), goruntime.GOOS == "darwin"
	if onMac {
		bar.Append(menu.AppMenu())
	}

	file := bar.AddSubmenu("File")
	file.AddText("New Benchmark…", keys.CmdOrCtrl("n"), send("new", ""))
	file.AddText("Open…", keys.CmdOrCtrl("o"), send("open", ""))
	file.AddText("Open Recent…", keys.Combo("o", keys.CmdOrCtrlKey, keys.ShiftKey), send("library", ""))
	file.AddSeparator()
	file.AddText("Import…", keys.CmdOrCtrl("i"), send("import", ""))
	file.AddText("Export…", keys.CmdOrCtrl("e"), send("go", "/export"))
	file.AddSeparator()
	file.AddText("Save a Copy…", nil, send("copy", ""))
	file.AddText("Backups…", nil, send("backups", ""))
	file.AddText("Close Benchmark", keys.CmdOrCtrl("w"), send("close", ""))
	if onMac {
		bar.Append(menu.EditMenu())
	} else {
		file.AddText("Quit", keys.CmdOrCtrl("q"), func(*menu.CallbackData) { runtime.Quit(a.ctx) })
	}

	view := bar.AddSubmenu("Go")
	for i, screen := range [][2]string{{"Overview", "/"}, {"Data", "/data"}, {"Criteria", "/criteria"}, {"Label", "/label"}, {"Align", "/align"}, {"Runs", "/runs"}, {"Live", "/live"}} {
		view.AddText(screen[0], keys.CmdOrCtrl(string(rune('1'+i))), send("go", screen[1]))
	}
	view.AddText("Settings", keys.CmdOrCtrl(","), send("go", "/settings"))
	view.AddSeparator()
	view.AddText("Commands…", keys.CmdOrCtrl("k"), send("palette", ""))

	help := bar.AddSubmenu("Help")
	help.AddText("Keyboard Shortcuts", nil, send("shortcuts", ""))
	help.AddText("Try the Demo", nil, send("demo", ""))
	return bar
}
