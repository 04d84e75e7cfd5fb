package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/prompting"
	"assize/backend/workspace"
)

// targetNamed takes a bare name for a prompt's.
func targetNamed(name string) domain.Target {
	if target, err := domain.ParseTarget(name); err == nil {
		return target
	}
	return domain.Target("prompt:" + name)
}

func (s *session) promptsCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		makers, err := b.Read(ctx).Makers()
		if err != nil {
			return err
		}
		return s.print(makers, "%s", table("TARGET\tVERSIONS\tCRITERIA\tEVALUATORS", makers, func(m domain.Maker) []any {
			return []any{m.Target, len(m.Versions), len(m.Criteria), len(m.Evaluators)}
		}))
	})
	return listing("prompts", "List, save and try the product's own prompts", list, s.savePrompt(), s.playPrompt(), s.attachCommand())
}

func (s *session) savePrompt() *cobra.Command {
	var t domain.Template
	cmd := &cobra.Command{Use: "save NAME", Short: "Add a prompt, or give it a version that differs from the last in what is given", Args: cobra.ExactArgs(1)}
	flags := cmd.Flags()
	system := flags.String("system", "", "a `FILE` with the system message")
	user := flags.String("user", "", "a `FILE` with the user's message, which follows the item's history")
	flags.StringVar(&t.Model, "model", "", "the `MODEL` that it runs on")
	hostFlag(cmd, &t.Host)
	flags.Float64Var(&t.Temperature, "temperature", 0, "from 0 to 2")
	flags.Float64Var(&t.TopP, "top-p", 0, "from 0 to 1 (default the server's)")
	flags.IntVar(&t.MaxTokens, "max-tokens", domain.DefaultMaxTokens, "the longest reply")
	flags.BoolVar(&t.JSON, "json-reply", false, "ask for a reply in JSON")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		m, err := b.Read(ctx).Maker(targetNamed(args[0]))
		if err != nil {
			return err
		}
		next := domain.Template{Messages: []domain.Turn{{Role: domain.HistoryRole}}}
		if len(m.Versions) > 0 {
			next = m.Versions[len(m.Versions)-1].Template
		}
		next.Model, next.Host = cmp.Or(t.Model, next.Model), *cmp.Or(ifGiven(cmd, "host", t.Host), &next.Host)
		next.Temperature, next.TopP = *cmp.Or(ifGiven(cmd, "temperature", t.Temperature), &next.Temperature), *cmp.Or(ifGiven(cmd, "top-p", t.TopP), &next.TopP)
		next.MaxTokens, next.JSON = *cmp.Or(ifGiven(cmd, "max-tokens", t.MaxTokens), &next.MaxTokens), *cmp.Or(ifGiven(cmd, "json-reply", t.JSON), &next.JSON)
		if next.Messages, err = withMessage(next.Messages, "system", *system, false); err != nil {
			return err
		}
		if next.Messages, err = withMessage(next.Messages, "user", *user, true); err != nil {
			return err
		}
		if m, err = prompting.Apply(ctx, b.Store, prompting.Edit{Target: m.Target, Template: &next}); err != nil {
			return err
		}
		s.markHost(next.Host)
		return s.print(map[string]any{"target": m.Target, "version": len(m.Versions)}, "%s is at version %d.", m.Target, len(m.Versions))
	})
	return cmd
}

// withMessage puts a file's text first or last, in place of a message of that role there.
func withMessage(turns []domain.Turn, role, path string, last bool) ([]domain.Turn, error) {
	text, err := readText(path, role)
	if text == "" {
		return turns, err
	}
	from, to := 0, 0
	if last {
		from, to = len(turns), len(turns)
	}
	if last && turns[from-1].Role == role {
		from--
	} else if !last && turns[0].Role == role {
		to++
	}
	return slices.Replace(slices.Clone(turns), from, to, domain.Turn{Role: role, Content: strings.TrimSpace(text)}), nil
}

func (s *session) playPrompt() *cobra.Command {
	cmd := &cobra.Command{Use: "try NAME", Short: "Get one reply from a prompt's latest version, and store no item", Args: cobra.ExactArgs(1)}
	inputs := cmd.Flags().StringArray("input", nil, "`NAME=TEXT`; may be repeated")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		m, err := b.Read(ctx).Maker(targetNamed(args[0]))
		if err != nil || len(m.Versions) == 0 {
			return cmp.Or(err, errors.New("There is no such prompt. Add it with `assize prompts save`."))
		}
		trial := prompting.Trial{Template: m.Versions[len(m.Versions)-1].Template}
		for _, input := range *inputs {
			name, text, _ := strings.Cut(input, "=")
			trial.Inputs = append(trial.Inputs, domain.Field{Name: name, Value: domain.TextValue(text)})
		}
		s.markHost(trial.Template.Host)
		played, err := prompting.Play(ctx, b.Scorer, trial)
		if err != nil {
			return err
		}
		return s.print(played, "%s", *played.Output)
	})
	return cmd
}

func (s *session) attachCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "attach NAME|agent:NAME", Short: "Say which criteria and evaluators are a prompt's or an agent's, in place of those before", Args: cobra.ExactArgs(1)}
	criteria := cmd.Flags().StringArray("criterion", nil, "a `CRITERION`, with all its evaluators; may be repeated")
	evaluators := cmd.Flags().StringArray("evaluator", nil, "an evaluator's `NAME`; may be repeated")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		criterionIDs, err := criterionIDs(b.Read(ctx), *criteria)
		if err != nil {
			return err
		}
		evaluatorIDs, err := b.Read(ctx).EvaluatorIDs(*evaluators)
		if err != nil {
			return err
		}
		m, err := prompting.Apply(ctx, b.Store, prompting.Edit{Target: targetNamed(args[0]), Criteria: &criterionIDs, Evaluators: cmp.Or(evaluatorIDs, &[]int64{})})
		if err != nil {
			return err
		}
		return s.print(m, "%s has %d criteria and %s attached.", m.Target, len(m.Criteria), domain.Count(len(m.Evaluators), "evaluator"))
	})
	return cmd
}
