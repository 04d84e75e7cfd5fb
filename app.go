//go:build desktop || dev || bindings

package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	goruntime "runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"assize/backend/api"
	"assize/backend/cli"
	"assize/backend/settings"
	"assize/backend/workspace"
)

//go:embed build/appicon.png
var icon []byte

// app is the native window. Its page talks to the same handler as a browser does.
type app struct {
	workspace *workspace.Workspace
	// ctx is Wails' own, which its runtime calls need.
	ctx context.Context
}

// window runs until it is closed. Wails itself closes it on a signal.
func window(_ context.Context, ws *workspace.Workspace) (err error) {
	saved, err := ws.Home.Load()
	if err != nil {
		return err
	}
	a := &app{workspace: ws}
	handler := api.New(api.Options{Workspace: ws, Assets: assets(), Version: version, Window: a})
	_, _ = handler.ListenForPrograms(saved.APIAddress)
	// Wails panics, before it starts anything, where there is no screen to open a window on.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%v)", cli.ErrNoWindow, cause)
		}
	}()
	return errors.Join(wails.Run(&options.App{
		Title: a.title(), Width: saved.Width, Height: saved.Height, MinWidth: 960, MinHeight: 600,
		AssetServer: &assetserver.Options{Handler: handler},
		Menu:        a.menu(),
		DragAndDrop: &options.DragAndDrop{EnableFileDrop: true},
		// The default menu is what offers copy and paste on a right click.
		EnableDefaultContextMenu: true,
		OnStartup:                func(ctx context.Context) { a.ctx, ws.Changed = ctx, a.retitle },
		OnBeforeClose:            a.rememberSize,
		Linux:                    &linux.Options{Icon: icon, ProgramName: "assize", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac: &mac.Options{
			About: &mac.AboutInfo{Title: "Assize " + version, Icon: icon},
			// This may come before there is a page to tell.
			OnFileOpen: func(path string) { ws.Try(context.Background(), path) },
		},
	}), handler.Close())
}

func (a *app) title() string {
	title := "Assize"
	// With no benchmark open, the title stays as it is.
	_ = a.workspace.Use(context.Background(), "", func(_ context.Context, b *workspace.Benchmark) error {
		title = b.Name() + " - Assize"
		return nil
	})
	return title
}

func (a *app) retitle() { runtime.WindowSetTitle(a.ctx, a.title()) }

func (a *app) rememberSize(ctx context.Context) (keepOpen bool) {
	// There is no window left to tell when the benchmark closes.
	a.workspace.Changed = nil
	if runtime.WindowIsNormal(ctx) {
		width, height := runtime.WindowGetSize(ctx)
		// A size that cannot be saved is no reason to stay open.
		_ = a.workspace.Home.Change(func(s *settings.Settings) { s.Width, s.Height = width, height })
	}
	return false
}

// AskOpen is for api.Window.
func (a *app) AskOpen(title, pattern string) ([]string, error) {
	filters := []runtime.FileFilter{{DisplayName: pattern, Pattern: pattern}}
	// On macOS, Wails turns each pattern into a type of file, and crashes on one that is none.
	if goruntime.GOOS != "darwin" {
		filters = append(filters, runtime.FileFilter{DisplayName: "All files", Pattern: "*.*"})
	}
	return runtime.OpenMultipleFilesDialog(a.ctx, runtime.OpenDialogOptions{Title: title, Filters: filters})
}

// AskSave is for api.Window.
func (a *app) AskSave(title, suggestedName string) (string, error) {
	return runtime.SaveFileDialog(a.ctx, runtime.SaveDialogOptions{Title: title, DefaultFilename: suggestedName, CanCreateDirectories: true})
}
