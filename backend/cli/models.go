package cli

import (
	"context"
	"errors"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"assize/backend/llm"
	"assize/backend/workspace"
)

func (s *session) modelsCommand() *cobra.Command {
	list := action(func(ctx context.Context, _ []string) error {
		models, err := workspace.ListModels(ctx, s.home)
		if err != nil {
			return err
		}
		if models.Status.State != llm.Ready {
			return errors.New(models.Status.Message)
		}
		if len(models.Installed) == 0 {
			return s.print(models.Installed, "Ollama has no model yet. Get one with: assize models pull %s", models.Suggested[0].Name)
		}
		return s.print(models.Installed, "%s", table("MODEL\tPARAMETERS\tSIZE", models.Installed, func(m llm.Model) []any {
			return []any{m.Name, m.Parameters, humanize.Bytes(uint64(m.Size))}
		}))
	})
	return listing("models", "List Ollama's models, or pull one", list, &cobra.Command{
		Use: "pull MODEL", Short: "Have Ollama download a model", Args: cobra.ExactArgs(1),
		RunE: action(func(ctx context.Context, args []string) error {
			ollama, err := workspace.Ollama(s.home)
			if err != nil {
				return err
			}
			show, finish := s.bar(args[0], progressbar.OptionShowBytes(true))
			err = ollama.Pull(ctx, args[0], func(p llm.PullProgress) { show(p.Completed, p.Total) })
			if finish(); err != nil {
				return err
			}
			return s.print(map[string]string{"model": args[0]}, "%s is ready.", args[0])
		}),
	})
}
