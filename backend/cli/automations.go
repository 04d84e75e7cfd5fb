package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/monitoring"
	"assize/backend/settings"
	"assize/backend/workspace"
)

func (s *session) printAutomations(ctx context.Context, b *workspace.Benchmark, _ []string) error {
	all, err := b.Read(ctx).Automations()
	if err != nil {
		return err
	}
	return s.print(all, "%s", table("AUTOMATION\tACTION\tCOUNT\t", all, func(a filter.Automation) []any {
		return []any{a.Name, a.Action, a.State.Count, cmp.Or(map[bool]string{true: "paused"}[a.Paused], a.State.Problem, a.State.Alarm)}
	}))
}

func (s *session) automationsCommand() *cobra.Command {
	change := func(use, short string, do func(context.Context, *monitoring.Monitor, filter.Automation) error) *cobra.Command {
		return &cobra.Command{Use: use + " NAME", Short: short, Args: cobra.ExactArgs(1), RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			all, err := b.Read(ctx).Automations()
			a, missing := domain.Named("automation", args[0], all, func(a filter.Automation) string { return a.Name })
			if err = cmp.Or(err, missing); err == nil {
				err = do(ctx, b.Monitor, a)
			}
			if err != nil {
				return err
			}
			return s.printAutomations(ctx, b, nil)
		})}
	}
	pause := func(paused bool) func(context.Context, *monitoring.Monitor, filter.Automation) error {
		return func(ctx context.Context, m *monitoring.Monitor, a filter.Automation) error {
			a.Paused = paused
			_, err := m.Save(ctx, monitoring.Draft{Automation: a})
			return err
		}
	}
	return listing("automations", "List and add what happens to live traffic", s.onBenchmark(s.printAutomations), s.addAutomation(),
		change("pause", "Have one pass over what comes", pause(true)), change("resume", "Have it act again", pause(false)),
		change("remove", "Delete one, and keep what it has made", func(ctx context.Context, m *monitoring.Monitor, a filter.Automation) error {
			return m.Remove(ctx, a.ID)
		}))
}

type automationFlags struct {
	monitoring.Draft
	batch               bool
	criteria, run       []string
	alert, below, above string
	window              time.Duration
	fewest              int
}

func (s *session) addAutomation() *cobra.Command {
	var f automationFlags
	cmd := &cobra.Command{Use: "add NAME", Short: "Act on the live traffic that meets every condition given", Args: cobra.ExactArgs(1)}
	flags, chosen := cmd.Flags(), trafficFlags(cmd)
	flags.StringVar(&f.Dataset, "to-dataset", "", "add it to this `DATASET`")
	flags.BoolVar(&f.batch, "to-batch", false, "add it to a batch of the automation's name")
	flags.StringArrayVar(&f.run, "run", nil, "score it with this `EVALUATOR`; may be repeated")
	flags.StringVar(&f.Webhook, "webhook", "", "tell the webhook of this `NAME`, alone or of a spot check or an alert")
	flags.StringVar(&f.Every, "spot-check", "", "make a batch of a random sample every `week` or month")
	flags.StringVar(&f.alert, "alert", "", "watch this `EVALUATOR`'s pass rate or mean, or \"errors\"")
	flags.BoolVar(&f.WholeSessions, "whole-sessions", false, "act on a matching step's whole session")
	flags.BoolVar(&f.Earlier, "earlier", false, "act on the traffic so far too")
	flags.StringArrayVar(&f.criteria, "criterion", nil, "a `CRITERION` that the batch asks about; may be repeated")
	flags.StringArrayVar(&f.Annotators, "annotator", nil, "the `NAME` of one who gets part of the batch; may be repeated")
	flags.IntVar(&f.Size, "size", domain.SpotCheckSize, "so many `ITEMS` in a spot check")
	flags.StringVar(&f.below, "below", "", "the `LINE` that the figure must not fall below, such as 80%")
	flags.StringVar(&f.above, "above", "", "the `LINE` that it must not rise above")
	flags.DurationVar(&f.window, "window", time.Hour, "how far back the figure goes")
	flags.IntVar(&f.fewest, "fewest", 0, "the fewest `ITEMS` that it may rest on (default 20)")
	cmd.MarkFlagsOneRequired("to-dataset", "to-batch", "run", "spot-check", "alert", "webhook")
	cmd.MarkFlagsMutuallyExclusive("to-dataset", "to-batch", "run", "spot-check", "alert")
	cmd.MarkFlagsMutuallyExclusive("to-dataset", "to-batch", "run", "webhook")
	cmd.MarkFlagsMutuallyExclusive("below", "above")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) (err error) {
		if f.Name = args[0]; f.alert != "" && f.below+f.above == "" {
			return wrongCall{errors.New("An alert needs a line. Give --below or --above.")}
		}
		f.Filter, err = chosen(ctx, b)
		if err := cmp.Or(err, f.resolve(ctx, b)); err != nil {
			return err
		}
		a, err := b.Monitor.Save(ctx, f.Draft)
		if err != nil {
			return err
		}
		return s.print(a, "%q works while the app or `assize serve` has this benchmark open.", a.Name)
	})
	return cmd
}

func (f *automationFlags) resolve(ctx context.Context, b *workspace.Benchmark) (err error) {
	f.Action = filter.CallWebhook
	for action, given := range map[filter.Action]bool{filter.AddToDataset: f.Dataset != "", filter.AddToBatch: f.batch, filter.RunEvaluators: f.run != nil,
		filter.SpotCheck: f.Every != "", filter.Alert: f.alert != ""} {
		if given {
			f.Action = action
		}
	}
	for _, name := range f.criteria {
		c, missing := b.Read(ctx).CriterionNamed(name)
		f.Criteria, err = append(f.Criteria, c.ID), cmp.Or(err, missing)
	}
	for _, name := range f.run {
		e, missing := evaluatorAt(ctx, b, name)
		f.Evaluators, err = append(f.Evaluators, e.ID), cmp.Or(err, missing)
	}
	if f.alert == "" {
		return err
	}
	e, missing := evaluatorAt(ctx, b, f.alert)
	if f.alert == "errors" {
		e, missing = domain.Evaluator{}, nil
	}
	value, invalid := parseShare(f.below + f.above)
	f.Line = &filter.Line{EvaluatorID: e.ID, Above: f.above != "", Value: value, Minutes: cmp.Or(int(f.window.Minutes()), -1), Fewest: f.fewest}
	return cmp.Or(err, missing, invalid)
}

func (s *session) webhooksCommand() *cobra.Command {
	then := func(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
		return action(func(ctx context.Context, args []string) error {
			if err := do(ctx, args); err != nil {
				return err
			}
			all, err := monitoring.Webhooks(s.home)
			if err != nil {
				return err
			}
			return s.print(all, "%s", table("WEBHOOK\tHOST\tFORM", all, func(h monitoring.Webhook) []any {
				return []any{h.Name, h.Host, map[bool]string{true: "Slack", false: "JSON"}[h.Slack]}
			}))
		})
	}
	add := &cobra.Command{Use: "add NAME URL", Short: "Let automations post to an address", Args: cobra.ExactArgs(2)}
	slack := add.Flags().Bool("slack", false, "send Slack's form, as Slack's own addresses always get")
	add.RunE = then(func(_ context.Context, args []string) error {
		return monitoring.AddWebhook(s.home, settings.Webhook{Name: args[0], URL: args[1], Slack: *slack})
	})
	return listing("webhooks", "List and approve the addresses that automations may post to", then(func(context.Context, []string) error { return nil }), add,
		&cobra.Command{Use: "remove NAME", Short: "End an approval", Args: cobra.ExactArgs(1),
			RunE: then(func(_ context.Context, args []string) error { return monitoring.RemoveWebhook(s.home, args[0]) })},
		&cobra.Command{Use: "try NAME", Short: "Send a test message", Args: cobra.ExactArgs(1), RunE: action(func(ctx context.Context, args []string) error {
			if err := monitoring.TryWebhook(ctx, s.home, args[0]); err != nil {
				return err
			}
			return s.print(map[string]string{"webhook": args[0]}, "It took the message.")
		})})
}
