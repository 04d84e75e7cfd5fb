package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/api"
	"assize/backend/settings"
	"assize/backend/workspace"
)

// onGuests makes actions on one kind of the benchmark's tokens.
func (s *session) onGuests(kind func(*workspace.Benchmark, context.Context, settings.Home) (workspace.Guests, error)) func(func(workspace.Guests, []string) error) func(*cobra.Command, []string) error {
	return func(do func(workspace.Guests, []string) error) func(*cobra.Command, []string) error {
		return s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			guests, err := kind(b, ctx, s.home)
			if err != nil {
				return err
			}
			return do(guests, args)
		})
	}
}

func (s *session) invitesCommand() *cobra.Command {
	onGuests := s.onGuests((*workspace.Benchmark).Guests)
	add := &cobra.Command{Use: "add ANNOTATOR", Short: "Make an annotator's link, which ends any earlier one", Args: cobra.ExactArgs(1)}
	url := add.Flags().String("url", "", "the `ADDRESS` that serve --share printed")
	add.RunE = onGuests(func(guests workspace.Guests, args []string) error {
		token, err := guests.Invite(args[0])
		if err != nil {
			return err
		}
		return s.print(api.Link{URL: api.InviteLink(*url, token)}, "%s", api.InviteLink(*url, token))
	})
	revoke := &cobra.Command{Use: "revoke ANNOTATOR", Short: "End an annotator's link", Args: cobra.ExactArgs(1),
		RunE: onGuests(func(guests workspace.Guests, args []string) error {
			if err := guests.Revoke(args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"annotator": args[0]}, "That link no longer works.")
		})}
	return listing("invites", "List, make and revoke annotators' links", onGuests(s.listGuests), required(add, "url"), revoke)
}

func (s *session) listGuests(guests workspace.Guests, _ []string) error {
	names, err := guests.Invited()
	if err != nil {
		return err
	}
	return s.print(names, "%s", strings.Join(names, "\n"))
}

func (s *session) keysCommand() *cobra.Command {
	onKeys := s.onGuests((*workspace.Benchmark).Keys)
	add := &cobra.Command{Use: "add NAME", Short: "Make a key for a program, which ends any earlier one of that name", Args: cobra.ExactArgs(1),
		RunE: onKeys(func(keys workspace.Guests, args []string) error {
			key, err := keys.Invite(args[0])
			if err != nil {
				return err
			}
			return s.print(api.NewKey{Key: key}, "%s", key)
		})}
	revoke := &cobra.Command{Use: "revoke NAME", Short: "End a key", Args: cobra.ExactArgs(1),
		RunE: onKeys(func(keys workspace.Guests, args []string) error {
			if err := keys.Revoke(args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"name": args[0]}, "That key no longer works.")
		})}
	return listing("keys", "List, make and revoke keys for the API", onKeys(s.listGuests), add, revoke)
}
