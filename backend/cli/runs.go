package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/tabular"
	"assize/backend/testruns"
	"assize/backend/workspace"
)

func criterionIDs(r store.Reader, names []string) ([]int64, error) {
	ids := []int64{}
	for _, name := range names {
		c, err := r.CriterionNamed(name)
		if ids = append(ids, c.ID); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

// runFlags say where a new run's outputs come from.
type runFlags struct {
	testruns.Wanted
	prompt, outputs string
	evaluators      []string
	choices         tabular.Choices
}

func (f *runFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Dataset, "dataset", "", "the `DATASET` whose cases are answered")
	flags.StringVar(&f.prompt, "prompt", "", "get the outputs from the prompt with this `NAME`")
	flags.IntVar(&f.PromptVersion, "version", 0, "the prompt's `VERSION` (default the latest)")
	flags.StringVar(&f.outputs, "outputs", "", "get the outputs from this `FILE`, read as by import")
	flags.StringVar(&f.choices.Output, "output", "", "the file's `COL` that holds them")
	targetFlag(cmd, &f.Target, "the file is of this `TARGET`")
	flags.StringArrayVar(&f.evaluators, "evaluator", nil, "apply the evaluators with this `NAME`; may be repeated (default the target's, or else all)")
	cmd.MarkFlagsMutuallyExclusive("prompt", "outputs")
	cmd.MarkFlagsMutuallyExclusive("prompt", "target")
}

func (f *runFlags) create(ctx context.Context, b *workspace.Benchmark, name string) (run domain.Run, err error) {
	f.Name = cmp.Or(name, time.Now().Format("2006-01-02 15:04:05.000"))
	if f.Evaluators, err = b.Read(ctx).EvaluatorIDs(f.evaluators); err != nil {
		return run, err
	}
	if f.prompt == "" {
		return b.Tester.FromFile(ctx, f.Wanted, func(dataset string) error {
			req := importing.Request{Dataset: dataset, Answers: f.Dataset, Target: f.Target, Choices: &f.choices}
			return importing.Files{Items: f.outputs}.With(req, func(req importing.Request) error {
				_, err := importing.Import(ctx, b.Store, req)
				return err
			})
		})
	}
	if f.Source, f.Target = domain.FromPrompt, targetNamed(f.prompt); f.Dataset == "" {
		return run, wrongCall{errors.New("Name the dataset whose cases the prompt is to answer, with --dataset.")}
	}
	return b.Tester.Create(ctx, f.Wanted)
}

// finishRuns does what the runs have left, and says where items leave this computer.
func (s *session) finishRuns(ctx context.Context, b *workspace.Benchmark, params testruns.Params) error {
	for _, id := range params.RunIDs {
		if err := b.Jobs.Wait(ctx, testruns.Subject(id)); err != nil {
			return err
		}
	}
	hosts, err := b.Tester.Hosts(ctx, params)
	if err != nil {
		return err
	}
	for _, host := range hosts {
		s.markHost(host)
	}
	return runDescribed(ctx, s, b, b.Tester.Job, params)
}

// finishRun prints the run, and fails where it lacks an output or a score.
func (s *session) finishRun(ctx context.Context, b *workspace.Benchmark, id int64) error {
	failure := s.finishRuns(ctx, b, testruns.Params{RunIDs: []int64{id}})
	ctx = context.WithoutCancel(ctx)
	run, err := b.Read(ctx).Run(id)
	if err != nil {
		return err
	}
	problems, err := b.Tester.Problems(ctx, run)
	for _, problem := range problems {
		failure = errors.Join(failure, errors.New(problem))
	}
	return errors.Join(failure, err, s.print(run, "%q has %s.", run.Name, domain.Count(run.Outputs, "output")))
}

func (s *session) runsCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		board, err := reporting.RunBoard(ctx, b.Store, reporting.WantedBoard{}, false)
		if err != nil {
			return err
		}
		return s.print(board, "%s", describeBoard("RUN", board))
	})
	var flags runFlags
	add := &cobra.Command{Use: "add NAME", Short: "Get a dataset's cases answered, and score the answers", Args: cobra.ExactArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			run, err := flags.create(ctx, b, args[0])
			if err != nil {
				return err
			}
			return s.finishRun(ctx, b, run.ID)
		})}
	flags.addTo(add)
	add.MarkFlagsOneRequired("prompt", "outputs")
	finish := &cobra.Command{Use: "finish NAME", Short: "Retry a run's errors, and score what is not scored", Args: cobra.ExactArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			run, err := b.Read(ctx).RunNamed(args[0])
			if err != nil {
				return err
			}
			return s.finishRun(ctx, b, run.ID)
		})}
	return listing("runs", "List, add and compare test runs", list, add, finish, s.editRun(), s.divideCommand(), s.compareRunsCommand())
}

func (s *session) editRun() *cobra.Command {
	cmd := &cobra.Command{Use: "edit NAME", Short: "Rename or archive a run, or choose its evaluators", Args: cobra.ExactArgs(1)}
	name := cmd.Flags().String("name", "", "its new name")
	archived := cmd.Flags().Bool("archived", false, "put it away, keeping its items; --archived=false restores it")
	evaluators := cmd.Flags().StringArray("evaluator", nil, "apply the evaluators with this `NAME`; may be repeated")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		run, err := b.Read(ctx).RunNamed(args[0])
		edit := testruns.Edit{ID: run.ID, Name: ifGiven(cmd, "name", *name), Archived: ifGiven(cmd, "archived", *archived)}
		if err == nil {
			edit.Evaluators, err = b.Read(ctx).EvaluatorIDs(*evaluators)
		}
		if err == nil {
			run, err = b.Tester.Edit(ctx, edit)
		}
		if err != nil {
			return err
		}
		return s.print(run, "%s applies %s.", marked(fmt.Sprintf("%q", run.Name), run.Archived), domain.Count(len(run.Evaluators), "evaluator"))
	})
	return cmd
}

func (s *session) divideCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "from DATASET", Short: "Make a run of a dataset's outputs, or one for each value of a metadata entry", Args: cobra.ExactArgs(1)}
	by := cmd.Flags().String("by", "", "the metadata `ENTRY` that names each output's run")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		runs, err := b.Tester.Divide(ctx, testruns.Division{Dataset: args[0], By: *by})
		if err != nil {
			return err
		}
		return s.print(runs, "%s", table("RUN\tOUTPUTS", runs, func(run domain.Run) []any { return []any{run.Name, run.Outputs} }))
	})
	return cmd
}

func (s *session) compareRunsCommand() *cobra.Command {
	var wanted reporting.WantedRuns
	cmd := &cobra.Command{Use: "compare FROM TO", Short: "Score two runs alike, and say how each criterion changed", Args: cobra.ExactArgs(2)}
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		from, err := b.Read(ctx).RunNamed(args[0])
		to, other := b.Read(ctx).RunNamed(args[1])
		if wanted.From, wanted.To, err = from.ID, to.ID, cmp.Or(err, other); err != nil {
			return err
		}
		failure := s.finishRuns(ctx, b, testruns.Params{RunIDs: []int64{from.ID, to.ID}, ScoreOnly: true})
		c, err := reporting.CompareRuns(ctx, b.Store, wanted)
		if err != nil {
			return cmp.Or(failure, err)
		}
		note := ""
		text := table("CRITERION\tBY\tFROM\tTO\tCHANGE\t95% INTERVAL\tCASES\tUP\tDOWN\tERRORS\t", c.Lines, func(l reporting.Line) []any {
			show := func(x *float64) string {
				if x == nil {
					return "-"
				}
				return reporting.Amount(l.Type, *x)
			}
			by := l.Name()
			if l.Doubt != "" {
				by, note = by+doubtMark, doubtNote
			}
			return []any{l.Title(), by, show(l.From), show(l.To), show(l.Difference), show(l.Low) + " to " + show(l.High), fmt.Sprint(l.Cases, " of ", l.Shared), l.Up, l.Down, l.Errors,
				map[string]string{"up": "higher", "down": "lower", "noise": "could be noise"}[l.Reading]}
		})
		if len(c.Lines) == 0 {
			text = "No case has scores or labels in both runs."
		}
		return errors.Join(failure, s.print(c, "%s", text+note))
	})
	return partFlags(cmd, &wanted.Scope)
}
