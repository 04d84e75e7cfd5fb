package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
	"assize/backend/monitoring"
	"assize/backend/workspace"
)

func (s *session) liveCommand() *cobra.Command {
	// Each command that changes something prints how things stand afterwards.
	change := func(use, short string, do func(context.Context, *monitoring.Monitor) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
			if err := do(ctx, b.Monitor); err != nil {
				return err
			}
			return s.printLive(ctx, b)
		})}
	}
	var kept domain.Retention
	keep := change("keep", "Limit how much live traffic is kept; labelled and collected items always are",
		func(ctx context.Context, m *monitoring.Monitor) error { return m.SetRetention(ctx, kept) })
	keep.Flags().IntVar(&kept.Days, "days", 0, "so many `DAYS`; 0 is no limit")
	keep.Flags().IntVar(&kept.Records, "records", 0, "the latest so many `RECORDS`; 0 is no limit")
	keep.MarkFlagsOneRequired("days", "records")

	cmd := change("live", "Show and steer the watching of live traffic", func(context.Context, *monitoring.Monitor) error { return nil })
	cmd.AddCommand(keep, s.sampleCommand(), s.graphsCommand(), s.sessionsCommand(),
		change("start", "Have the app and serve sample, automate and prune this benchmark", func(ctx context.Context, m *monitoring.Monitor) error { return m.Watch(ctx, true) }),
		change("pause", "Stop that; traffic is still recorded", func(ctx context.Context, m *monitoring.Monitor) error { return m.Watch(ctx, false) }),
		change("catch-up", "Do all that is due once, where neither is running", func(ctx context.Context, m *monitoring.Monitor) error { return m.CatchUp(ctx) }))
	return cmd
}

func (s *session) printLive(ctx context.Context, b *workspace.Benchmark) error {
	status, err := b.Monitor.Status(ctx)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Live traffic has %s.", domain.Count(status.Records, "record"))}
	if status.Retention.Days > 0 {
		lines[0] += fmt.Sprintf(" Each is kept for %s.", domain.Count(status.Retention.Days, "day"))
	}
	if status.Retention.Records > 0 {
		lines[0] += fmt.Sprintf(" It keeps the latest %s.", domain.Count(status.Retention.Records, "record"))
	}
	if status.Off {
		lines = append(lines, "Watching is off here, so nothing is scored, sent or removed. `assize live start` turns it on.")
	}
	for _, a := range status.Automations {
		if said := cmp.Or(a.State.Problem, a.State.Alarm); said != "" {
			lines = append(lines, a.Name+": "+said)
		}
	}
	if len(status.Samplers) > 0 {
		lines = append(lines, table("CRITERION\tEVALUATOR\tRATE\tWAITING\tDROPPED\t", status.Samplers, func(e monitoring.Sampler) []any {
			return []any{e.Criterion, e.Evaluator, fmt.Sprintf("%.4g%%", 100*e.InEffect), e.Waiting, e.Dropped,
				cmp.Or(map[bool]string{true: "needs a reference"}[e.Barred], e.Problem, map[bool]string{true: "sends items off this computer"}[e.Remote])}
		}))
	}
	return s.print(status, "%s", strings.Join(lines, "\n"))
}

// parseShare reads 0.1 and 10% alike.
func parseShare(text string) (float64, error) {
	number, isPercentage := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, wrongCall{fmt.Errorf("%q is not a number. Write it like 0.1 or 10%%.", text)}
	} else if isPercentage {
		x /= 100
	}
	return x, nil
}

func (s *session) sampleCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "sample EVALUATOR RATE", Short: `Set the share of live traffic that an evaluator scores: 0.1, 10% or "default"`, Args: cobra.ExactArgs(2)}
	criterion, chosen := cmd.Flags().String("criterion", "", "the evaluator's `CRITERION`, where its name is not enough"), trafficFlags(cmd)
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		e, err := b.Read(ctx).EvaluatorNamed(*criterion, args[0])
		f, unread := chosen(ctx, b)
		wanted := filter.Sampling{EvaluatorID: e.ID, Filter: f}
		if err = cmp.Or(err, unread); err == nil && args[1] != "default" {
			wanted.Rate = new(0.0)
			*wanted.Rate, err = parseShare(args[1])
		}
		if err == nil {
			err = b.Monitor.SetSampling(ctx, wanted)
		}
		if err != nil {
			return err
		}
		return s.printLive(ctx, b)
	})
	return cmd
}

func (s *session) graphsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "graphs", Short: "Show each criterion, volume, errors, latency and tokens; --json has them over time", Args: cobra.NoArgs}
	span, chosen := cmd.Flags().String("span", "day", "the last hour, day, week, month or year"), trafficFlags(cmd)
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		f, err := chosen(ctx, b)
		if err != nil {
			return err
		}
		all, err := b.Monitor.Graphs(ctx, monitoring.View{Span: monitoring.Span(*span), Filter: f})
		if err != nil {
			return err
		}
		var rows [][]any
		for _, g := range all.Graphs {
			for _, series := range g.Series {
				rows = append(rows, []any{g.Title, series.Name, series.Whole.N, series.Whole.Errors, series.Whole.Figure(g.Unit)})
			}
		}
		return s.print(all, "%s", table("GRAPH\tOF\tN\tERRORS\tFIGURE", rows, func(row []any) []any { return row }))
	})
	return cmd
}

func (s *session) sessionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "sessions [SESSION]", Short: "List the latest sessions that have a step which meets every condition, or show one", Args: cobra.MaximumNArgs(1)}
	most, chosen := cmd.Flags().Int("limit", 20, "so many `SESSIONS` at most"), trafficFlags(cmd)
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		if len(args) > 0 {
			one, err := exploring.ReadSession(ctx, b.Store, args[0])
			if err != nil {
				return err
			}
			return s.print(one, "%s", table("TIME\tSTEP\tID\tOUTPUT", one.Steps, func(step exploring.SessionStep) []any {
				return []any{step.Time.Local().Format(time.DateTime), step.Kind, step.Record, domain.Excerpt(*cmp.Or(step.Item.Output, new("")), 60)}
			}))
		}
		f, err := chosen(ctx, b)
		if err != nil {
			return err
		}
		list, err := exploring.Sessions(ctx, b.Store, exploring.WantedSessions{Filter: f, Most: max(*most, 1)})
		if err != nil {
			return err
		}
		return s.print(list.Rows, "%s", table("TIME\tSESSION\tSTEPS\tFAILED\tINPUT", list.Rows, func(row exploring.SessionRow) []any {
			return []any{row.Time.Local().Format(time.DateTime), row.Session, row.Steps, row.Failed, domain.Excerpt(row.Input, 60)}
		}))
	})
	return cmd
}
