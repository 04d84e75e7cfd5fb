package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/llm"
	"assize/backend/workspace"
)

func hostFlag(cmd *cobra.Command, host *string) {
	cmd.Flags().StringVar(host, "host", "", "the `SERVER` that has the model, one of assize hosts (default Ollama)")
}

// markHost says so where items go to another computer.
func (s *session) markHost(name string) {
	// Settings that cannot be read stop the work itself.
	saved, _ := s.home.Load()
	for _, host := range workspace.HostsIn(saved) {
		if host.Remote && domain.NameKey(host.Name) == domain.NameKey(name) {
			s.say("Items leave this computer for %s.", host.URL)
		}
	}
}

func (s *session) hostsCommand() *cobra.Command {
	servers := workspace.Servers{Home: s.home}
	list := action(func(context.Context, []string) error {
		saved, err := s.home.Load()
		if err != nil {
			return err
		}
		hosts := workspace.HostsIn(saved)
		return s.print(hosts, "%s", table("SERVER\tADDRESS\tAT ONCE\tKEY\t", hosts, func(h workspace.Host) []any {
			return []any{cmp.Or(h.Name, "(Ollama)"), h.URL, h.InFlight, cmp.Or(map[bool]string{true: "keyring"}[h.InKeyring], h.KeyVariable), map[bool]string{true: "another computer"}[h.Remote]}
		}))
	})
	var edit workspace.HostEdit
	add := &cobra.Command{Use: "add NAME ADDRESS", Short: "Add a server that is compatible with OpenAI's API, or replace one", Args: cobra.ExactArgs(2),
		Example: "  assize hosts add cluster http://gpu.example:8000/v1 --in-flight 32 --key-variable CLUSTER_KEY"}
	add.Flags().IntVar(&edit.InFlight, "in-flight", workspace.DefaultInFlight, "the most requests that it gets at once")
	add.Flags().StringVar(&edit.KeyVariable, "key-variable", "", "the environment `VARIABLE` that will have its key")
	add.Flags().BoolVar(&edit.InKeyring, "key-stdin", false, "read its key from standard input, into the system's keyring")
	add.MarkFlagsMutuallyExclusive("key-variable", "key-stdin")
	add.RunE = action(func(_ context.Context, args []string) error {
		if edit.Name, edit.URL = args[0], args[1]; edit.InKeyring {
			key, err := io.ReadAll(io.LimitReader(os.Stdin, 1<<16))
			if edit.Key = strings.TrimSpace(string(key)); err != nil {
				return err
			}
		}
		if err := servers.Set(edit); err != nil {
			return err
		}
		s.markHost(edit.Name)
		return s.print(map[string]string{"host": edit.Name}, "Added %q. Use it with --host.", edit.Name)
	})
	remove := &cobra.Command{Use: "remove NAME", Short: "Forget a server and its key", Args: cobra.ExactArgs(1),
		RunE: action(func(_ context.Context, args []string) error {
			if err := servers.Remove(args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"host": args[0]}, "Removed %q.", args[0])
		})}
	models := &cobra.Command{Use: "models NAME", Short: "List a server's models", Args: cobra.ExactArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			models, err := servers.Models(ctx, args[0])
			if err != nil {
				return err
			}
			return s.print(models, "%s", table("MODEL", models, func(m llm.Model) []any { return []any{m.Name} }))
		})}
	return listing("hosts", "List, add and remove model servers", list, add, remove, models)
}
