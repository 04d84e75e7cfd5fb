package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/workspace"
)

func (s *session) criteriaCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		criteria, err := b.Read(ctx).Criteria()
		if err != nil {
			return err
		}
		entries := make([]domain.CriterionEntry, len(criteria))
		for i, c := range criteria {
			entries[i] = c.Entry()
		}
		return s.print(entries, "%s", table("CRITERION\tTYPE\tQUESTION", criteria, func(c domain.Criterion) []any {
			return []any{marked(c.Name, c.Archived), c.Type, c.Question}
		}))
	})
	return listing("criteria", "List, add, edit and order criteria", list, s.addCriterion(), s.editCriterion(), s.orderCriteria())
}

func marked(name string, archived bool) string {
	if archived {
		return name + " (archived)"
	}
	return name
}

// criterionFlags adds the flags that describe a criterion. The function lays those that were given over an entry.
func criterionFlags(cmd *cobra.Command) func(domain.CriterionEntry) (domain.Criterion, error) {
	flags := cmd.Flags()
	kind := flags.String("type", "", "yes_no, scale, text or multi_select")
	question := flags.String("question", "", "what is asked about each item")
	guidance := flags.String("guidance", "", "anything else that annotators and judges should know")
	low, high := flags.Int("min", 1, "a scale's lowest level"), flags.Int("max", 5, "a scale's highest level")
	levels := flags.StringArray("level", nil, "the `NAME` of each level of a scale, worst first")
	tags := flags.StringArray("option", nil, "each `TAG` of a multi-select")
	meanings := flags.StringArray("rubric", nil, "when to give an answer, as `ANSWER=MEANING`; may be repeated")
	return func(e domain.CriterionEntry) (domain.Criterion, error) {
		earlier := e
		if flags.Changed("level") {
			e.Max = nil
		}
		for flag, apply := range map[string]func(){
			"type": func() { e.Type = domain.Type(*kind) }, "question": func() { e.Question = *question },
			"guidance": func() { e.Guidance = *guidance }, "min": func() { e.Min = low }, "max": func() { e.Max = high },
			"level": func() { e.Levels = *levels }, "option": func() { e.Options = *tags },
		} {
			if flags.Changed(flag) {
				apply()
			}
		}
		if strings.Join(e.Levels, "") == "" {
			e.Levels = nil
		}
		e.Rubric = nil
		c, err := e.Criterion()
		if err == nil {
			c.Rubric, err = withMeanings(c.Rubric, earlier, *meanings)
		}
		if err != nil {
			return c, wrongCall{err}
		}
		return c, nil
	}
}

// withMeanings keeps the earlier meanings of the answers that remain, and lays pairs of ANSWER=MEANING over them.
func withMeanings(r domain.Rubric, earlier domain.CriterionEntry, pairs []string) (domain.Rubric, error) {
	for answer, meaning := range earlier.Rubric {
		if at := r.Find(answer); at >= 0 && earlier.Type == r.Type {
			r.Answers[at].Meaning = meaning
		}
	}
	for _, pair := range pairs {
		answer, meaning, found := strings.Cut(pair, "=")
		at := r.Find(answer)
		if !found || at < 0 {
			return r, fmt.Errorf("--rubric takes ANSWER=MEANING for one of the criterion's answers, which %q is not.", pair)
		}
		r.Answers[at].Meaning = meaning
	}
	return r.Clean()
}

func (s *session) addCriterion() *cobra.Command {
	cmd := &cobra.Command{Use: "add NAME", Short: "Add a criterion", Args: cobra.ExactArgs(1),
		Example: `  assize criteria add problems --type multi_select --question "What is wrong?" --option rude --option untrue`}
	describe := criterionFlags(cmd)
	cmd.RunE = action(func(ctx context.Context, args []string) error {
		c, err := describe(domain.CriterionEntry{Name: args[0]})
		if err != nil {
			return err
		}
		err = s.fill(ctx, func(st *store.Store) error {
			c, err = defining.AddCriterion(ctx, st, c)
			return err
		})
		if err != nil {
			return err
		}
		return s.print(c.Entry(), "Added the criterion %q.", c.Name)
	})
	return required(cmd, "type", "question")
}

func (s *session) editCriterion() *cobra.Command {
	cmd := &cobra.Command{Use: "edit NAME", Short: "Change, rename, archive or restore a criterion", Args: cobra.ExactArgs(1)}
	describe := criterionFlags(cmd)
	name := cmd.Flags().String("name", "", "its new name")
	archived := cmd.Flags().Bool("archived", false, "put it away, keeping its labels; --archived=false restores it")
	threshold := cmd.Flags().Float64("threshold", domain.DefaultThreshold, "the `KAPPA` that an evaluator must clear to be trusted")
	slice := cmd.Flags().String("slice", "", "apply it only to the slice with this `NAME`; empty for all items")
	hold := cmd.Flags().Bool("labels-hold", false, "older labels still answer the question; --labels-hold=false sets them aside")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		c, err := b.Read(ctx).CriterionNamed(args[0])
		if err != nil {
			return err
		}
		edited, err := describe(c.Entry())
		if err != nil {
			return err
		}
		edit := defining.CriterionEdit{Name: ifGiven(cmd, "name", *name), Rubric: &edited.Rubric, Archived: ifGiven(cmd, "archived", *archived),
			Threshold: ifGiven(cmd, "threshold", *threshold), LabelsHold: ifGiven(cmd, "labels-hold", *hold)}
		if cmd.Flags().Changed("slice") {
			within, err := b.Read(ctx).SliceNamed(*slice)
			if edit.SliceID = &within.ID; err != nil && *slice != "" {
				return err
			}
		}
		if c, err = defining.EditCriterion(ctx, b.Store, c.ID, edit); err != nil {
			return err
		}
		return s.print(c.Entry(), "Saved the criterion %q.", c.Name)
	})
	return cmd
}

func (s *session) orderCriteria() *cobra.Command {
	return &cobra.Command{Use: "order NAME...", Short: "Put these criteria first, in this order", Args: cobra.MinimumNArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, names []string) error {
			ids, err := criterionIDs(b.Read(ctx), names)
			if err != nil {
				return err
			}
			if err := defining.OrderCriteria(ctx, b.Store, ids); err != nil {
				return err
			}
			return s.print(names, "Put first: %s.", strings.Join(names, ", "))
		})}
}
