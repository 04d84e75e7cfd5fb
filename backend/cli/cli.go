// Package cli is the command line. Each command decodes its flags, calls a use
// case and prints the result: results to standard output, all else to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/api"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/workspace"
)

// App is what the program brings to the command line.
type App struct {
	Version string
	Assets  fs.FS
	// Window shows the app until it is closed. It is nil in a build that has no window.
	Window   func(context.Context, *workspace.Workspace) error
	Out, Err io.Writer
}

// session is one run of the program.
type session struct {
	App
	home       settings.Home
	file       string
	asJSON     bool
	share      api.Share
	apiAddress string
}

// failure is an error of a command that was called rightly.
type failure struct{ error }

// wrongCall is an error in how a command was called.
type wrongCall struct{ error }

// Main runs a command and gives the exit status: 0 done, 1 failed, 2 wrong call.
func Main(ctx context.Context, app App, args []string) int {
	s := &session{App: app, home: settings.UserHome()}
	root := s.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	// Cleaning up after a fault may meet it again.
	s.say("assize: %s", strings.Join(slices.Compact(strings.Split(err.Error(), "\n")), "\n"))
	if _, failed := errors.AsType[failure](err); failed {
		return 1
	}
	s.say("Run `%s --help` to see how.", cmd.CommandPath())
	return 2
}

func (s *session) root() *cobra.Command {
	// A double-click on Windows opens the window, which cobra would otherwise refuse.
	cobra.MousetrapHelpText = ""
	root := &cobra.Command{
		Use:   "assize [FILE.assize]",
		Short: "Find out whether an LLM judge can be trusted",
		Long: "Assize checks LLM judges against your own labels, on your own computer.\n" +
			"With no command it opens the app. To look around, run `assize demo`.",
		Version: s.Version, SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) == 1 && store.HasExtension(args[0]) {
				return nil
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("%q is not a command. Did you mean %q?", args[0], near[0])
			}
			return fmt.Errorf("%q is neither a command nor a %s file.", args[0], store.Extension)
		},
		RunE: action(s.launch),
	}
	root.SetOut(s.Out)
	root.SetErr(s.Err)
	root.PersistentFlags().StringVarP(&s.file, "file", "f", os.Getenv("ASSIZE_FILE"), "the benchmark `FILE` (default $ASSIZE_FILE)")
	root.PersistentFlags().BoolVar(&s.asJSON, "json", false, "print the result as JSON")
	root.AddCommand(s.importCommand(), s.importsCommand(), s.demoCommand(), s.datasetsCommand(), s.criteriaCommand(), s.evaluatorsCommand(),
		s.slicesCommand(), s.promptsCommand(), s.runsCommand(), s.testCommand(), s.liveCommand(), s.automationsCommand(), s.webhooksCommand(), s.keysCommand(), s.modelsCommand(), s.hostsCommand(), s.runCommand(), s.agreementCommand(), s.alignCommand(),
		s.batchesCommand(), s.annotatorsCommand(), s.invitesCommand(), s.exportCommand(), s.copyCommand(), s.backupsCommand(), s.serveCommand())
	return root
}

// action marks a command's own errors as failures. Those that cobra finds before it are wrong calls.
func action(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := do(cmd.Context(), args)
		if _, wrong := errors.AsType[wrongCall](err); err == nil || wrong {
			return err
		}
		return failure{err}
	}
}

var errNoFile = wrongCall{errors.New("Name the benchmark with -f FILE.assize, or set ASSIZE_FILE.")}

// onBenchmark is an action on the benchmark that -f names.
func (s *session) onBenchmark(do func(context.Context, *workspace.Benchmark, []string) error) func(*cobra.Command, []string) error {
	return action(func(ctx context.Context, args []string) error {
		if s.file == "" {
			return errNoFile
		}
		st, err := store.Open(ctx, s.file, s.home.Backups)
		if err != nil {
			return err
		}
		b := workspace.Equip(s.home, st)
		return s.backUpAfter(ctx, st, errors.Join(do(ctx, b, args), b.Close()))
	})
}

// fill changes the benchmark that -f names, and makes it if it is missing and the change succeeds.
func (s *session) fill(ctx context.Context, change func(*store.Store) error) error {
	if s.file == "" {
		return errNoFile
	}
	if info, err := os.Stat(s.file); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		st, err := workspace.Create(ctx, s.home, s.file, change)
		if err != nil {
			return err
		}
		return st.Close()
	}
	st, err := store.Open(ctx, s.file, s.home.Backups)
	if err != nil {
		return err
	}
	return s.backUpAfter(ctx, st, errors.Join(change(st), st.Close()))
}

// required marks flags that a command cannot do without.
func required(cmd *cobra.Command, flags ...string) *cobra.Command {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
	return cmd
}

// ifGiven is a flag's value if the flag was given, and else nil.
func ifGiven[T any](cmd *cobra.Command, flag string, value T) *T {
	if cmd.Flags().Changed(flag) {
		return &value
	}
	return nil
}

// listing is a command that lists things, alone or as "NAME list", and has others under it.
func listing(name, short string, list func(*cobra.Command, []string) error, others ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: list}
	cmd.AddCommand(append(others, &cobra.Command{Use: "list", Short: "List the " + name, Args: cobra.NoArgs, RunE: list})...)
	return cmd
}
