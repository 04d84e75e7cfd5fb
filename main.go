// Assize tells a team whether its LLM judge can be trusted. With no command it opens the app.
package main

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"assize/backend/cli"
)

// version is set at link time.
var version = "dev"

//go:embed all:frontend/dist
var built embed.FS

func assets() fs.FS {
	// Sub fails only for a malformed path.
	dist, _ := fs.Sub(built, "frontend/dist")
	return dist
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After one signal has asked for an orderly stop, a second ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, cli.App{Version: version, Assets: assets(), Window: window, Out: os.Stdout, Err: os.Stderr}, os.Args[1:]))
}
