package cli

import (
	"context"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"assize/backend/store"
	"assize/backend/workspace"
)

// backUpAfter passes on how a command ended. That has done its work by then, so a failed backup is not its failure.
func (s *session) backUpAfter(ctx context.Context, st *store.Store, ended error) error {
	if ended == nil && st.Wrote() {
		if err := st.Backups.TakeDaily(ctx); err != nil {
			s.say("Today's backup could not be made. %v", err)
		}
	}
	return ended
}

// onBackups does not open the benchmark, which may be damaged or gone.
func (s *session) onBackups(do func(context.Context, store.Backups, []string) error) func(*cobra.Command, []string) error {
	return action(func(ctx context.Context, args []string) error {
		if s.file == "" {
			return errNoFile
		}
		backups, err := store.BackupsOf(s.file, s.home.Backups)
		if err != nil {
			return err
		}
		return do(ctx, backups, args)
	})
}

func (s *session) backupsCommand() *cobra.Command {
	return listing("backups", "List, make and restore the benchmark's backups", s.onBackups(s.listBackups),
		&cobra.Command{Use: "add", Short: "Check the benchmark and back it up now", Args: cobra.NoArgs,
			RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
				made, err := b.BackUp(ctx)
				if err != nil {
					return err
				}
				return s.print(made, "Made and checked backup %s.", made.ID)
			})},
		&cobra.Command{Use: "restore ID", Short: "Put a backup in the benchmark's place, and keep what was there", Args: cobra.ExactArgs(1),
			RunE: s.onBackups(func(ctx context.Context, backups store.Backups, args []string) error {
				done, err := backups.Restore(ctx, args[0])
				if err != nil {
					return err
				}
				if done.Kept != "" {
					s.say("What it replaced is kept in %s", done.Kept)
				}
				return s.print(done, "Restored %s as it was on %s.", s.file, done.Backup.Time.Local().Format(time.DateTime))
			})})
}

func (s *session) listBackups(_ context.Context, backups store.Backups, _ []string) error {
	all, err := backups.List()
	if err != nil {
		return err
	}
	if len(all) == 0 {
		return s.print(all, "%s has no backups on this computer. Make one with `assize backups add`.", s.file)
	}
	s.say("They are in %s", backups.Folder)
	return s.print(all, "%s", table("ID\tMADE\tOCCASION\tSIZE", all, func(b store.Backup) []any {
		return []any{b.ID, b.Time.Local().Format(time.DateTime), b.Occasion, humanize.Bytes(uint64(b.Bytes))}
	}))
}

func (s *session) copyCommand() *cobra.Command {
	return &cobra.Command{Use: "copy OUT.assize", Short: "Save a checked copy of the benchmark, even while it is in use", Args: cobra.ExactArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			if err := b.SaveCopy(ctx, args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"file": args[0]}, "Saved a copy as %s.", args[0])
		})}
}
