package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/reporting"
	"assize/backend/workspace"
)

func (s *session) annotatorsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "annotators CRITERION", Short: "Say how well the annotators agree with each other, and the evaluators with them", Args: cobra.ExactArgs(1)}
	batch := cmd.Flags().String("batch", "", "only the answers in the batch with this `NAME`, committed or not")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		c, err := b.Read(ctx).CriterionNamed(args[0])
		wanted := reporting.WantedTeam{CriterionID: c.ID}
		if err == nil && *batch != "" {
			found, failure := b.Read(ctx).BatchNamed(*batch)
			wanted.BatchID, err = found.ID, failure
		}
		if err != nil {
			return err
		}
		team, err := reporting.TeamOf(ctx, b.Store, wanted)
		if err != nil {
			return err
		}
		return s.print(team, "%s", describeTeam(team))
	})
	return cmd
}

func describeTeam(team reporting.Team) string {
	var text strings.Builder
	text.WriteString(table("BETWEEN\tAND\tKAPPA\t95% INTERVAL\tN", team.Pairs, func(p reporting.Pairing) []any {
		kappa, interval := exactKappa(p.Estimate)
		return []any{p.A, p.B, kappa, interval, p.N}
	}))
	if a := team.Alpha; a.Alpha == nil {
		text.WriteString("\nKrippendorff's alpha is undefined. " + a.Undefined)
	} else {
		fmt.Fprintf(&text, "\nKrippendorff's alpha (%s) is %.6f (%.2f to %.2f), n = %d.", a.Metric, *a.Alpha, *a.Low, *a.High, a.N)
	}
	for _, rater := range team.Raters {
		if rater.Apart {
			fmt.Fprintf(&text, "\n%s stands apart, with kappa %s against the others.", rater.Name, describeKappa(rater.Estimate))
		} else if rater.Disputed {
			fmt.Fprintf(&text, "\n%s saw mostly items that the others differ on, which lowers those figures.", rater.Name)
		}
	}
	return text.String()
}
