package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/aligning"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/workspace"
)

// aligned is the evaluator to use, with its figure on the test split.
type aligned struct {
	reporting.Result
	Improved bool             `json:"improved"`
	Report   aligning.Report  `json:"report"`
	Leans    []reporting.Lean `json:"leans"`
	// Change is from the version that was in use, where a new one was made.
	Change *reporting.Change `json:"change,omitempty"`
}

func (s *session) alignCommand() *cobra.Command {
	params := aligning.Params{Accept: true}
	cmd := &cobra.Command{Use: "align CRITERION", Short: "Make an evaluator agree better with the labels, and measure it on the test split", Args: cobra.ExactArgs(1)}
	flags := cmd.Flags()
	name := flags.String("evaluator", "", "the `NAME` of the one to improve (default the first judge, or else the best)")
	flags.StringArrayVar(&params.Models, "model", nil, "a `MODEL` to try; may be repeated (default all that are installed, unless imported scores are being aligned)")
	flags.BoolVar(&params.NoModel, "no-model", false, "call no model")
	flags.StringVar(&params.Writer, "writer", "", "the `MODEL` that drafts rules and checks (default the judge's)")
	flags.Float64Var(&params.Minutes, "minutes", aligning.DefaultMinutes, "how long the search may take; the test split is scored afterwards")
	flags.StringSliceVar(&params.Without, "without", nil, "`STEPS` to leave out: "+strings.Join(aligning.Optional, ", "))
	flags.BoolVar(&params.Imported, "with-imported", false, "let a judge lean on imported scores, which each new item will then need")
	cmd.MarkFlagsMutuallyExclusive("no-model", "model")
	cmd.MarkFlagsMutuallyExclusive("no-model", "writer")
	cmd.PreRunE = func(*cobra.Command, []string) error { return params.Check() }
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		c, err := b.Read(ctx).CriterionNamed(args[0])
		if params.CriterionID = c.ID; err != nil {
			return err
		}
		if *name != "" {
			e, err := b.Read(ctx).EvaluatorNamed(c.Name, *name)
			if params.EvaluatorID = e.ID; err != nil {
				return err
			}
		}
		if err := runDescribed(ctx, s, b, b.Aligner.AlignJob, params); err != nil {
			return err
		}
		return s.printAligned(ctx, b, c)
	})
	return cmd
}

func runDescribed[P any](ctx context.Context, s *session, b *workspace.Benchmark, describe func(context.Context, P) (domain.Job, error), params P) error {
	job, err := describe(ctx, params)
	if err == nil {
		_, err = s.runJob(ctx, b, job)
	}
	return err
}

func (s *session) printAligned(ctx context.Context, b *workspace.Benchmark, c domain.Criterion) (err error) {
	var result aligned
	if result.Report, err = b.Aligner.LatestReport(ctx, c.ID); err != nil {
		return err
	}
	report := result.Report
	if result.Result, err = reporting.Measure(ctx, b.Store, report.Best.VersionID, filter.Scope{Split: string(domain.Test)}); err != nil {
		return err
	}
	leaning, err := reporting.LeaningOf(ctx, b.Store, report.Best.VersionID)
	if result.Leans = leaning.Leans; err != nil {
		return err
	}
	lines := append([]string{describeSteps(report), "", report.Summary}, report.Warnings...)
	if result.Improved = report.From == nil || *report.From != *report.Best; result.Improved && report.From != nil {
		comparison, err := reporting.Compare(ctx, b.Store, report.From.VersionID, report.Best.VersionID)
		if err != nil {
			return err
		}
		result.Change, lines = &comparison.Test, append(lines, fmt.Sprintf("On the test split, from %s to %s: %s", named(report.From), named(report.Best), comparison.Test.Sentence))
	}
	version, err := b.Read(ctx).Version(report.Best.VersionID)
	if err == nil && len(version.Models()) > 0 && result.Failed > 0 {
		err = fmt.Errorf("%s ended in errors, which no figure counts. Retry with `assize run`.", domain.Count(result.Failed, "item"))
	}
	results := []reporting.Result{result.Result}
	// The new version is in use even where the baseline does as well.
	if to := report.To; to != nil && *to != *report.Best {
		made, unread := reporting.Measure(ctx, b.Store, to.VersionID, filter.Scope{Split: string(domain.Test)})
		if unread != nil {
			return unread
		}
		results = append(results, made)
	}
	text := strings.TrimSpace(strings.Join(append(lines, leaning.String()), "\n"))
	return errors.Join(err, s.print(result, "%s\n\n%s", text, describeAgreement(results)))
}

func named(ref *aligning.Ref) string { return fmt.Sprintf("%q version %d", ref.Evaluator, ref.Version) }

func describeSteps(report aligning.Report) string {
	return fmt.Sprintf("Cross-validated on %s of train and valid:\n", domain.Count(report.Labels, "labelled item")) +
		table("STEP\tKAPPA\tGAIN\tKEPT\t", report.Steps, func(step aligning.Step) []any {
			return []any{step.Name, optional("%.2f", step.Kappa), optional("%+.2f", step.Gain), map[bool]string{true: "yes"}[step.Kept], step.Detail}
		})
}

func optional(format string, figure *float64) string {
	if figure == nil {
		return ""
	}
	return fmt.Sprintf(format, *figure)
}
