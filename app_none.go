//go:build !desktop && !dev && !bindings

package main

import (
	"context"

	"assize/backend/workspace"
)

// window is nil in a build without Wails' tags, which serves the app to the browser instead.
var window func(context.Context, *workspace.Workspace) error
