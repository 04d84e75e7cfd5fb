package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"assize/backend/aligning"
	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/reporting"
	"assize/backend/stats"
	"assize/backend/store"
	"assize/backend/workspace"
)

// onEvaluator is a command whose first argument names an evaluator. do gets the others.
func (s *session) onEvaluator(use, short string, others int, do func(context.Context, *workspace.Benchmark, domain.Evaluator, []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1 + others)}
	criterion := cmd.Flags().String("criterion", "", "the `CRITERION` that it answers, where its name is not enough")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		e, err := b.Read(ctx).EvaluatorNamed(*criterion, args[0])
		if err != nil {
			return err
		}
		return do(ctx, b, e, args[1:])
	})
	return cmd
}

func describeKappa(e stats.Estimate) string {
	if e.Kappa == nil {
		return "undefined"
	}
	return fmt.Sprintf("%.2f (%.2f to %.2f)", *e.Kappa, *e.Low, *e.High)
}

func (s *session) versionsCommand() *cobra.Command {
	return s.onEvaluator("versions NAME", "List an evaluator's versions, with the kappa of each", 0,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, _ []string) error {
			history, err := reporting.HistoryOf(ctx, b.Store, e.ID)
			if err != nil {
				return err
			}
			return s.print(history, "%s\nMeasured on %s.", table("VERSION\tNAME\tKAPPA\tN\t", history.Versions, func(m reporting.Measured) []any {
				return []any{m.Version.Number, m.Version.Name, describeKappa(m.Estimate), m.N, map[bool]string{true: "in use"}[m.Version.ID == e.InUse.ID]}
			}), history.Basis)
		})
}

func (s *session) compareCommand() *cobra.Command {
	return s.onEvaluator("compare NAME FROM TO", "Say whether TO beats FROM by more than noise; each is a version's number or another evaluator's name", 2,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, names []string) error {
			var ids []int64
			for _, name := range names {
				id, err := versionNamed(b.Read(ctx), e, name)
				if err != nil {
					return err
				}
				ids = append(ids, id)
			}
			c, err := reporting.Compare(ctx, b.Store, ids[0], ids[1])
			if err != nil {
				return err
			}
			return s.print(c, "Test: %s Fixed %d, broke %d.\nTrain and valid: %s Fixed %d, broke %d.",
				c.Test.Sentence, c.Test.Fixed, c.Test.Broken, c.Working.Sentence, c.Working.Fixed, c.Working.Broken)
		})
}

// versionNamed finds an evaluator's version by its number, or else the version in use of the evaluator beside it with that name.
func versionNamed(r store.Reader, e domain.Evaluator, name string) (int64, error) {
	number, err := strconv.Atoi(name)
	if err != nil {
		others, err := r.EvaluatorsOf(e.CriterionID)
		if err == nil {
			e, err = domain.Named("evaluator", name, others, func(e domain.Evaluator) string { return e.Name })
		}
		return e.InUse.ID, err
	}
	versions, err := r.Versions(e.ID)
	if at := slices.IndexFunc(versions, func(v domain.Version) bool { return v.Number == number }); at >= 0 {
		return versions[at].ID, err
	}
	return 0, cmp.Or(err, domain.Errorf(domain.NotFound, "%q has no version %d. List them with `assize evaluators versions`.", e.Name, number))
}

func (s *session) refitCommand() *cobra.Command {
	return s.onEvaluator("refit NAME", "Fit an evaluator, or a float's thresholds, to today's labels, as a new version", 0,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, _ []string) (err error) {
			if err := runDescribed(ctx, s, b, b.Aligner.RefitJob, aligning.Refit{EvaluatorID: e.ID}); err != nil {
				return err
			}
			if e, err = b.Read(ctx).Evaluator(e.ID); err != nil {
				return err
			}
			return s.printEvaluator(ctx, b, e)
		})
}

func writerFlag(cmd *cobra.Command, review *aligning.Review) *cobra.Command {
	cmd.Flags().StringVar(&review.Writer, "writer", "", "the `MODEL` that reads the disagreements (default the judge's)")
	return cmd
}

func (s *session) patternsCommand() *cobra.Command {
	var review aligning.Review
	return writerFlag(s.onEvaluator("patterns NAME", "Group a judge's worst disagreements by what went wrong", 0,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, _ []string) error {
			review.VersionID = e.InUse.ID
			if err := runDescribed(ctx, s, b, b.Aligner.PatternsJob, review); err != nil {
				return err
			}
			patterns, err := b.Aligner.Patterns(ctx, e.InUse.ID)
			if err != nil {
				return err
			}
			return s.print(patterns, "%s", table("PATTERN\tITEMS\tA RULE TO TRY", patterns, func(p aligning.Pattern) []any { return []any{p.Name, len(p.ItemIDs), p.Note.Text} }))
		}), &review)
}

func (s *session) splitCommand() *cobra.Command {
	var review aligning.Review
	return writerFlag(s.onEvaluator("split NAME", "Propose finer criteria for a judge's criterion, without adding them", 0,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, _ []string) error {
			review.VersionID = e.InUse.ID
			if err := runDescribed(ctx, s, b, b.Aligner.SplitJob, review); err != nil {
				return err
			}
			parts, err := b.Aligner.Parts(ctx, e.InUse.ID)
			if err != nil {
				return err
			}
			return s.print(parts, "%s", table("CRITERION\tQUESTION", parts, func(p judge.Part) []any { return []any{p.Name, p.Question} }))
		}), &review)
}

func (s *session) contestCommand() *cobra.Command {
	var contest aligning.Contest
	cmd := s.onEvaluator("models NAME", "Compare models with a judge's prompt: agreement against speed", 0,
		func(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator, _ []string) error {
			contest.VersionID = e.InUse.ID
			if err := runDescribed(ctx, s, b, b.Aligner.ModelsJob, contest); err != nil {
				return err
			}
			entrants, err := b.Aligner.Entrants(ctx, e.ID)
			if err != nil {
				return err
			}
			return s.print(entrants, "%s", table("MODEL\tKAPPA\tN\tERRORS\tCALIBRATED\tITEMS A MINUTE\t", entrants, func(m aligning.Entrant) []any {
				return []any{m.Model, describeKappa(m.Estimate), m.N, m.Errors, optional("%.2f", m.Calibrated), optional("%.0f", m.PerMinute), m.Problem}
			}))
		})
	cmd.Flags().StringArrayVar(&contest.Models, "model", nil, "a `MODEL` to try; may be repeated")
	return required(cmd, "model")
}
