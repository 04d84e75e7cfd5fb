package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/workspace"
)

// scopeFlags adds --dataset, --slice and --split.
func scopeFlags(cmd *cobra.Command, scope *filter.Scope) *cobra.Command {
	cmd.Flags().StringVar(&scope.Dataset, "dataset", "", "only the items of the dataset with this `NAME`")
	return partFlags(cmd, scope)
}

// partFlags adds --slice and --split.
func partFlags(cmd *cobra.Command, scope *filter.Scope) *cobra.Command {
	cmd.Flags().StringVar(&scope.Slice, "slice", "", "only the items of the slice with this `NAME`")
	cmd.Flags().Func("split", "only the items of this `SPLIT`: train, valid or test", func(text string) error {
		split, err := domain.ParseSplit(text)
		scope.Split = string(split)
		return err
	})
	return cmd
}

type runResult struct {
	domain.Progress
	// Explained counts the disagreements that were given reasons.
	Explained int `json:"explained"`
}

func (s *session) runCommand() *cobra.Command {
	var scope filter.Scope
	cmd := &cobra.Command{Use: "run", Short: "Score items with the evaluators in use, skipping what is done and retrying errors", Args: cobra.NoArgs}
	criterion := cmd.Flags().String("criterion", "", "only this `CRITERION`'s evaluators")
	name := cmd.Flags().String("evaluator", "", "only the evaluators with this `NAME`")
	explain := cmd.Flags().Bool("explain", false, "then ask for the reasons behind each verdict that disagrees with the ground truth")
	sample := cmd.Flags().Int("sample", 0, "only `N` of the items: shuffled, but the same ones each time")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		chosen, err := b.Read(ctx).Resolve(scope)
		if err != nil {
			return err
		}
		evaluators, err := b.Read(ctx).EvaluatorsNamed(*criterion, *name)
		if err != nil {
			return err
		}
		evaluators = slices.DeleteFunc(evaluators, func(e domain.Evaluator) bool { return e.Kind == domain.ClientKind })
		sorted, err := s.sortSlices(ctx, b, scope, *criterion == "" && *name == "")
		if err != nil {
			return err
		}
		if len(evaluators) == 0 && sorted == 0 {
			return domain.Errorf(domain.NotFound, "There is no evaluator to run; imported scores were made elsewhere. Add one with `assize evaluators add`.")
		}
		var result runResult
		for _, params := range scoring.Together(evaluators, chosen) {
			if params.Sample = *sample; ctx.Err() == nil {
				err = errors.Join(err, s.runEvaluator(ctx, b, params, *explain, &result))
			}
		}
		if err == nil && ctx.Err() != nil {
			err = errors.New("The run was cancelled. What it had done is kept.")
		}
		if result.Errors > 0 {
			err = errors.Join(err, fmt.Errorf("%s ended in errors, which no figure counts. Run again to retry.", domain.Count(result.Errors, "item")))
		}
		return errors.Join(err, s.print(result, "Scored %d, reused %d, errors %d.", result.Scored, result.Reused, result.Errors))
	})
	return scopeFlags(cmd, &scope)
}

func (s *session) runEvaluator(ctx context.Context, b *workspace.Benchmark, params scoring.Params, explain bool, result *runResult) error {
	hosts, err := b.Scorer.Hosts(ctx, params)
	if err != nil {
		return err
	}
	for _, host := range hosts {
		s.markHost(host)
	}
	p, err := s.runScoring(ctx, b, params)
	result.Total, result.Scored, result.Reused, result.Errors = result.Total+p.Total, result.Scored+p.Scored, result.Reused+p.Reused, result.Errors+p.Errors
	for _, id := range params.Versions() {
		if err == nil && p.Errors > 0 {
			err = s.sayErrors(ctx, b, id)
		}
		if err == nil && explain {
			err = s.explain(ctx, b, scoring.Params{VersionID: id, Filter: filter.And(params.Filter, filter.Disagrees(id)), Sample: params.Sample, Explain: true}, result)
		}
	}
	return err
}

func (s *session) sayErrors(ctx context.Context, b *workspace.Benchmark, versionID int64) error {
	causes, err := b.Read(ctx).CommonErrors(versionID, 3)
	for _, cause := range causes {
		s.say("  %s", cause)
	}
	return err
}

func (s *session) explain(ctx context.Context, b *workspace.Benchmark, params scoring.Params, result *runResult) error {
	if v, err := b.Read(ctx).Version(params.VersionID); err != nil || v.Judge == nil {
		return err
	}
	p, err := s.runScoring(ctx, b, params)
	if result.Explained += p.Scored + p.Reused; err == nil && p.Errors > 0 {
		err = fmt.Errorf("The model gave no reasons for %s. Run again to retry.", domain.Count(p.Errors, "verdict"))
	}
	return err
}

func (s *session) runScoring(ctx context.Context, b *workspace.Benchmark, params scoring.Params) (domain.Progress, error) {
	job, err := b.Scorer.Job(ctx, params)
	if err != nil {
		return domain.Progress{}, err
	}
	return s.runJob(ctx, b, job)
}

func (s *session) runJob(ctx context.Context, b *workspace.Benchmark, job domain.Job) (domain.Progress, error) {
	s.say("%s", job.Title)
	show, finish := s.bar("")
	defer finish()
	var step string
	job, err := b.Jobs.Run(ctx, job, func(p domain.Progress) {
		if p.Step != step {
			finish()
			step = p.Step
			s.say("  %s", step)
		}
		show(int64(p.Finished()-p.Reused), int64(p.Total-p.Reused))
	})
	return job.Progress, err
}
