package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/reporting"
	"assize/backend/stats"
	"assize/backend/workspace"
)

func (s *session) agreementCommand() *cobra.Command {
	var query reporting.Query
	cmd := &cobra.Command{Use: "agreement [CRITERION]", Short: "Say how far each evaluator agrees with the ground truth", Args: cobra.MaximumNArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			if len(args) > 0 {
				query.Criterion = args[0]
			}
			if err := b.Scorer.NoticeModels(ctx); err != nil {
				return err
			}
			results, err := reporting.Agreement(ctx, b.Store, query)
			if err != nil {
				return err
			}
			if len(results) == 0 {
				return s.print(results, "There is no evaluator to measure. Add one with `assize evaluators add`, or import scores.")
			}
			return s.print(results, "%s", describeAgreement(results))
		})}
	cmd.Flags().StringVar(&query.Evaluator, "evaluator", "", "only the evaluators with this `NAME`")
	return scopeFlags(cmd, &query.Scope)
}

func exactKappa(e stats.Estimate) (kappa, interval string) {
	if e.Kappa == nil {
		return "undefined", ""
	}
	return fmt.Sprintf("%.6f", *e.Kappa), fmt.Sprintf("%.2f to %.2f", *e.Low, *e.High)
}

func describeAgreement(results []reporting.Result) string {
	var text strings.Builder
	text.WriteString(table("CRITERION\tEVALUATOR\tKAPPA\t95% INTERVAL\tN\tERRORS\tMEASURED ON\tREADING\tTRUST", results, func(r reporting.Result) []any {
		if r.Measure {
			return []any{r.Criterion, r.Evaluator, "", "", r.Scored, r.Failed, "", "A measure", ""}
		}
		kappa, interval := exactKappa(r.Estimate)
		return []any{r.Criterion, r.Evaluator, kappa, interval, r.N, r.Errors, r.Basis, r.Reading.Headline, r.Trust.Headline}
	}))
	for _, r := range results {
		notes := r.Caveats
		if r.Abstained > 0 && r.N > 0 {
			notes = append(notes, fmt.Sprintf("Coverage is %.1f%%, and accuracy on the labelled items that it answers %.1f%%.", 100**r.Coverage, 100*r.Match))
		}
		if r.Measure && r.Scores.Low != nil {
			notes = append(notes, fmt.Sprintf("The mean of %s is %.4g (%.4g to %.4g).", domain.Count(r.Scored, "item"), *r.Scores.Mean, *r.Scores.Low, *r.Scores.High))
		} else if r.Kappa == nil {
			notes = append(notes, r.Undefined)
		}
		if all := r.AllLabels; all.Kappa != nil && (r.Kappa == nil || *all.Kappa != *r.Kappa) {
			notes = append(notes, fmt.Sprintf("With all labels, kappa is %.2f (%.2f to %.2f, n = %d).", *all.Kappa, *all.Low, *all.High, all.N))
		}
		if r.Trust.Status != reporting.Trusted && r.Kappa != nil {
			notes = append(notes, r.Trust.Reason)
		}
		for _, d := range r.Trust.SpotChecks {
			notes = append(notes, fmt.Sprintf("%q has next to no labels of its own. Spot-check it.", d.Name))
		}
		for _, note := range notes {
			fmt.Fprintf(&text, "\n%s, %s: %s", r.Criterion, r.Evaluator, note)
		}
	}
	return text.String()
}
