package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/collecting"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/workspace"
)

func (s *session) batchesCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		batches, err := b.Read(ctx).Batches()
		if err != nil {
			return err
		}
		return s.print(batches, "%s", describeBatches(batches...))
	})
	return listing("batches", "List, make and commit batches for annotators", list,
		s.addBatch(), s.exportSheet(), s.reviewBatch(), s.decide(), s.commitBatch(), s.undoBatch(), s.archiveBatch())
}

func describeBatches(batches ...domain.Batch) string {
	return table("BATCH\tITEMS\tSTATE\tDONE", batches, func(b domain.Batch) []any {
		var done []string
		for _, m := range b.Members {
			done = append(done, fmt.Sprintf("%s %d/%d", m.Annotator, m.Done, m.Assigned))
		}
		return []any{marked(b.Name, b.Archived), b.Items, map[bool]string{true: "open", false: "committed"}[b.Committed.IsZero()], strings.Join(done, ", ")}
	})
}

func (s *session) addBatch() *cobra.Command {
	var w collecting.Wanted
	var scope filter.Scope
	cmd := &cobra.Command{Use: "add NAME", Short: "Hand items to annotators", Args: cobra.ExactArgs(1)}
	flags := cmd.Flags()
	criteria := flags.StringArray("criterion", nil, "a `CRITERION` to answer; may be repeated")
	flags.StringArrayVar(&w.Annotators, "annotator", nil, "an annotator's `NAME`; may be repeated")
	flags.BoolVar(&w.Golden, "golden", false, "ask for the best response to each item too")
	disputed := flags.String("disagreements", "", "only the items on which this `EVALUATOR` of the first criterion disagrees")
	flags.BoolVar(&w.Unlabelled, "unlabelled", false, "only the items that lack ground truth")
	flags.IntVar(&w.Sample, "sample", 0, "only `N` of the items, at random")
	flags.BoolVar(&w.Everyone, "everyone", false, "give all items to each annotator, and not a share")
	flags.IntVar(&w.Overlap, "overlap", 0, "the `PERCENT` of the items that a second annotator gets too")
	cmd.MarkFlagsMutuallyExclusive("everyone", "overlap")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) (err error) {
		r := b.Read(ctx)
		if w.Filter, err = r.Resolve(scope); err != nil {
			return err
		}
		for _, name := range *criteria {
			c, err := r.CriterionNamed(name)
			if w.Criteria = append(w.Criteria, c.ID); err != nil {
				return err
			}
		}
		if *disputed != "" {
			e, err := r.EvaluatorNamed((*criteria)[0], *disputed)
			if w.Filter = filter.And(w.Filter, filter.Disagrees(e.InUse.ID)); err != nil {
				return err
			}
		}
		w.Name = args[0]
		batch, err := collecting.Create(ctx, b.Store, w)
		if err != nil {
			return err
		}
		return s.print(batch, "%s", describeBatches(batch))
	})
	return required(scopeFlags(cmd, &scope), "criterion", "annotator")
}

// onBatch is a command whose first argument names a batch. do gets the others.
func (s *session) onBatch(use, short string, others int, do func(context.Context, *workspace.Benchmark, domain.Batch, []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1 + others),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			batch, err := b.Read(ctx).BatchNamed(args[0])
			if err != nil {
				return err
			}
			return do(ctx, b, batch, args[1:])
		})}
}

func (s *session) exportSheet() *cobra.Command {
	return s.onBatch("export NAME ANNOTATOR OUT.xlsx", "Write an annotator's part as a workbook; `assize import` takes it back", 2,
		func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, args []string) error {
			m, err := domain.Named("annotator", args[0], batch.Members, func(m domain.Member) string { return m.Annotator })
			if err == nil {
				err = collecting.Desk{Store: b.Store, Annotator: m.Annotator}.SaveSheet(ctx, batch.ID, args[1])
			}
			if err != nil {
				return err
			}
			return s.print(map[string]any{"file": args[1], "items": m.Assigned}, "Wrote %s to %s.", domain.Count(m.Assigned, "item"), args[1])
		})
}

func (s *session) reviewBatch() *cobra.Command {
	return s.onBatch("conflicts NAME", "List where annotators differ, ties first", 0,
		func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, _ []string) error {
			review, err := collecting.Inspect(ctx, b.Store, batch.ID)
			if err != nil {
				return err
			}
			criteria := map[int64]domain.Criterion{}
			for _, c := range review.Criteria {
				criteria[c.ID] = c
			}
			return s.print(review, "%s\n%s, %s flagged as unclear.", table("ITEM\tCRITERION\tANSWERS\tOUTCOME\t", review.Conflicts, func(c collecting.Conflict) []any {
				criterion, said, state := criteria[c.CriterionID], []string{}, map[bool]string{true: "tie"}[c.Tie]
				for _, label := range c.Labels {
					said = append(said, label.Annotator+": "+domain.Excerpt(criterion.Format(label.Value), 40))
				}
				if c.Decision != nil {
					state = "decided"
				}
				return []any{c.ItemID, criterion.Name, strings.Join(said, "; "), domain.Excerpt(criterion.Format(c.Outcome), 40), state}
			}), domain.Count(review.Undecided, "undecided tie"), domain.Count(len(review.Unclear), "item"))
		})
}

func (s *session) decide() *cobra.Command {
	var answer collecting.Answer
	cmd := s.onBatch("decide NAME CRITERION ANSWER", "Settle a conflict; an empty answer takes the decision back", 2,
		func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, args []string) error {
			review, err := collecting.Inspect(ctx, b.Store, batch.ID)
			if err != nil {
				return err
			}
			c, err := domain.Named("criterion", args[0], review.Criteria, func(c domain.Criterion) string { return c.Name })
			if err != nil {
				return err
			}
			user, err := s.home.Load()
			if answer.BatchID, answer.CriterionID, answer.Value = batch.ID, c.ID, domain.TextValue(args[1]); err == nil {
				err = collecting.Decide(ctx, b.Store, user.Annotator, answer)
			}
			if err != nil {
				return err
			}
			return s.print(answer, "Decided.")
		})
	cmd.Flags().Int64Var(&answer.ItemID, "item", 0, "the item's `NUMBER`, as the list of conflicts gives it")
	cmd.Flags().StringVar(&answer.Note, "note", "", "why")
	return required(cmd, "item")
}

func (s *session) commitBatch() *cobra.Command {
	return s.onBatch("commit NAME", "Make a batch's answers ground truth", 0, func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, _ []string) error {
		done, err := collecting.Commit(ctx, b.Store, batch.ID)
		if err != nil {
			return err
		}
		return s.print(done, "Committed %s and %s, with %s.", domain.Count(done.Labels, "label"), domain.Count(done.References, "reference output"), domain.Count(done.Unsettled, "undecided tie"))
	})
}

func (s *session) undoBatch() *cobra.Command {
	return s.onBatch("undo NAME", "Take back a commit, keeping the answers", 0, func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, _ []string) error {
		if err := collecting.Undo(ctx, b.Store, batch.ID); err != nil {
			return err
		}
		return s.print(map[string]string{"batch": batch.Name}, "The commit of %q is undone.", batch.Name)
	})
}

func (s *session) archiveBatch() *cobra.Command {
	var restore bool
	cmd := s.onBatch("archive NAME", "Close a batch to its annotators, keeping the answers", 0, func(ctx context.Context, b *workspace.Benchmark, batch domain.Batch, _ []string) error {
		batch.Archived = !restore
		if err := collecting.Archive(ctx, b.Store, batch.ID, batch.Archived); err != nil {
			return err
		}
		return s.print(batch, "%s", describeBatches(batch))
	})
	cmd.Flags().BoolVar(&restore, "restore", false, "bring it back")
	return cmd
}
