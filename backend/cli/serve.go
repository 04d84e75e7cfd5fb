package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"assize/backend/api"
	"assize/backend/workspace"
)

// anyPort has the system choose a free port.
const anyPort = "127.0.0.1:0"

func (s *session) serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Serve the app to a browser on this computer", Args: cobra.NoArgs}
	addr := cmd.Flags().String("addr", anyPort, "the loopback `HOST:PORT` to listen on; port 0 is any free one")
	noOpen := cmd.Flags().Bool("no-open", false, "print the address without opening a browser")
	cmd.Flags().StringVar(&s.share.Address, "share", "", "also listen for invited annotators at this `HOST:PORT`")
	cmd.Flags().StringVar(&s.apiAddress, "api", "", "also offer the API for programs, and nothing else, at this `HOST:PORT`")
	for flag, text := range map[string]*string{"cert": &s.share.Certificate, "key": &s.share.Key} {
		cmd.Flags().Func(flag, "a PEM `FILE` for TLS on the shared address", func(path string) error {
			data, err := os.ReadFile(path)
			*text = string(data)
			return err
		})
	}
	cmd.MarkFlagsRequiredTogether("cert", "key")
	cmd.RunE = action(func(ctx context.Context, _ []string) error {
		if host, _, err := net.SplitHostPort(*addr); err != nil || !api.IsLoopback(host) {
			return wrongCall{fmt.Errorf("The whole app is served to this computer only, and %q is not a loopback address. Use one like 127.0.0.1:7700, and --share for annotators.", *addr)}
		}
		if s.share.Address == "" && s.share.Key != "" {
			return wrongCall{errors.New("A certificate is for the shared address. Give one with --share.")}
		}
		if s.share.Address != "" && s.file == "" {
			return errNoFile
		}
		return s.withWorkspace(ctx, func(ctx context.Context, ws *workspace.Workspace) error { return s.serve(ctx, ws, *addr, !*noOpen) })
	})
	return cmd
}

// ErrNoWindow is App.Window's error where the system cannot show one.
var ErrNoWindow = errors.New("No window can be opened here")

// launch opens the window, or the browser where there can be none.
func (s *session) launch(ctx context.Context, args []string) error {
	if len(args) > 0 {
		s.file = args[0]
	}
	return s.withWorkspace(ctx, func(ctx context.Context, ws *workspace.Workspace) error {
		if s.Window != nil {
			err := s.Window(ctx, ws)
			if !errors.Is(err, ErrNoWindow) {
				return err
			}
			s.say("%v, so Assize serves a browser instead.", err)
		}
		return s.serve(ctx, ws, anyPort, true)
	})
}

func (s *session) withWorkspace(ctx context.Context, show func(context.Context, *workspace.Workspace) error) error {
	if _, err := fs.Stat(s.Assets, "index.html"); err != nil {
		return errors.New("This program was built without its screens. Build it with `make build`.")
	}
	ws := &workspace.Workspace{Home: s.home}
	if s.file != "" {
		ws.Try(ctx, s.file)
	}
	return errors.Join(show(ctx, ws), ws.Close())
}

func (s *session) serve(ctx context.Context, ws *workspace.Workspace, addr string, open bool) (err error) {
	// Whoever starts a server has a terminal or a log. Only the window shows this itself.
	if unopened := ws.Unopened(); unopened != nil {
		return errors.New(unopened.Problem)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("Assize cannot listen there (%w). Choose another port with --addr.", err)
	}
	handler := api.New(api.Options{Workspace: ws, Assets: s.Assets, Version: s.Version})
	defer func() { err = errors.Join(err, handler.Close()) }()
	token := rand.Text()
	mux := http.NewServeMux()
	mux.Handle("/", api.Guard(token, handler))
	public := handler.Public()
	mux.Handle(api.PublicPrefix, public)
	mux.Handle(api.FreeplayPrefix, public)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()

	address := fmt.Sprintf("http://%s/?token=%s", listener.Addr(), token)
	result := map[string]string{"url": address}
	if s.share.Address != "" {
		err := ws.Use(ctx, "", func(ctx context.Context, b *workspace.Benchmark) (err error) {
			result["shared_at"], err = handler.StartSharing(ctx, b, s.share)
			return err
		})
		if err != nil {
			return errors.Join(err, listener.Close())
		}
		s.say("Annotators reach it at %s. Make their links with `assize invites add NAME --url %[1]s`.", result["shared_at"])
	}
	if s.apiAddress != "" {
		if result["api_at"], err = handler.ListenForPrograms(s.apiAddress); err != nil {
			return errors.Join(err, listener.Close())
		}
		s.say("Programs reach it at %s, with a key from `assize keys add NAME`.", result["api_at"])
	}
	if err := s.print(result, "%s", address); err != nil {
		return errors.Join(err, listener.Close())
	}
	s.say("Assize is at that address until you press Ctrl+C.")
	if open {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		// Where there is no browser, the printed address is enough.
		go func() { _ = browser.OpenURL(address) }()
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
