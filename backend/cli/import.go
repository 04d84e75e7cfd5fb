package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"assize/backend/collecting"
	"assize/backend/demo"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/store"
	"assize/backend/tabular"
	"assize/backend/workspace"
)

func (s *session) importCommand() *cobra.Command {
	var files importing.Files
	var how collecting.Return
	var review importing.Review
	req := importing.Request{Choices: &tabular.Choices{}}
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Bring in items, labels and scores from CSV, TSV, xlsx, JSON or another tool's export",
		Args:    cobra.MatchAll(cobra.ExactArgs(1), func(*cobra.Command, []string) error { return req.Choices.Check() }),
		Example: "  assize -f support.assize import answers.csv --input question --output answer --label ok=correct:ana",
		RunE: action(func(ctx context.Context, args []string) error {
			var result importing.Result
			var returned collecting.Returned
			var reviewed importing.Reviewed
			show, finish := s.bar("Importing")
			defer finish()
			files.Items, req.Choices.Skip, req.Watch = args[0], how.SkipProblems, func(p importing.Progress) { show(int64(p.Done), int64(p.Total)) }
			err := s.fill(ctx, func(st *store.Store) error {
				return files.With(req, func(req importing.Request) (err error) {
					if review.SkipProblems = how.SkipProblems; req.Choices.Sheet == "" {
						if reviewed, err = importing.TakeReview(ctx, st, req.Source, review); err != nil || reviewed.Review {
							return err
						}
					}
					if returned, err = collecting.TakeSheet(ctx, st, req.Source, how); err == nil && returned.Batch == "" {
						result, err = importing.Import(ctx, st, req)
					}
					return err
				})
			})
			if err != nil {
				return err
			}
			if reviewed.Review {
				return s.print(reviewed, "%s", describeReview(reviewed))
			}
			if returned.Batch != "" {
				return s.print(returned, "Added %s from %s to the batch %q, which had %d others already. Skipped %s.",
					domain.Count(returned.Answers, "answer"), returned.Annotator, returned.Batch, returned.Known, domain.Count(len(returned.Problems), "problem"))
			}
			finish()
			for _, problem := range result.Problems {
				s.say("%s", problem)
			}
			return s.print(result, "%s", describeImport(result))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Dataset, "dataset", "", "the dataset's `NAME` (default the file's)")
	targetFlag(cmd, &req.Target, "the items were made by this `TARGET`")
	flags.StringVar(&files.Criteria, "criteria", "", "a `criteria.json` that defines the criteria")
	flags.StringArrayVar(&req.Choices.Inputs, "input", nil, "a `COL` that holds an input; may be repeated")
	flags.StringVar(&req.Choices.Output, "output", "", "the `COL` that holds what is judged")
	flags.StringVar(&req.Choices.Reference, "reference", "", "the `COL` that holds the reference output")
	flags.StringVar(&req.Choices.ID, "id", "", "the `COL` that holds the item's id")
	flags.StringVar(&req.Choices.Case, "case", "", "the `COL` that holds the item's case")
	flags.StringArrayVar(&req.Choices.Labels, "label", nil, "labels, as `COL=CRITERION[:ANNOTATOR]`; may be repeated")
	flags.BoolVar(&req.Choices.Cases, "cases", false, "the rows are test cases, which have no output yet")
	flags.StringVar(&req.Choices.Sheet, "sheet", "", "the workbook's `SHEET`, or one of the lists in a JSON file")
	flags.StringVar(&req.Choices.Encoding, "encoding", "", "the `NAME` of a text file's encoding, such as windows-1252 (default UTF-8)")
	flags.Func("means", "what one of your own words in a label stands for, as `WORD=ANSWER`; may be repeated", func(text string) error {
		meaning, err := tabular.ParseMeaning(text)
		req.Choices.Meanings = append(req.Choices.Meanings, meaning)
		return err
	})
	flags.BoolVar(&how.SkipProblems, "skip-problems", false, "leave out the rows that have a fault; of an annotator's or a reviewer's workbook, only those cells")
	flags.StringVar(&review.Reviewer, "reviewer", "", "the `NAME` that a review workbook's unsigned corrections go under")
	return cmd
}

func describeImport(r importing.Result) string {
	text := fmt.Sprintf("Added %s, %s and %s.", domain.Count(r.Items, "item"), domain.Count(r.Labels, "label"), domain.Count(r.Scores, "score"))
	if r.Known > 0 {
		text += fmt.Sprintf(" Recognised %s from before.", domain.Count(r.Known, "row"))
	}
	if r.Skipped > 0 {
		text += fmt.Sprintf(" Skipped %s.", domain.Count(r.Skipped, "row"))
	}
	if r.References > 0 {
		text += fmt.Sprintf(" Changed %s.", domain.Count(r.References, "reference output"))
	}
	if a := r.Added; a != nil && *a != (importing.Added{}) {
		text += fmt.Sprintf(" Also %s, %s, %s, %s and %s.", domain.Count(a.Evaluators, "evaluator"), domain.Count(a.Versions, "version"),
			domain.Count(a.Slices, "slice"), domain.Count(a.Prompts, "prompt"), domain.Count(a.Runs, "test run"))
	}
	if len(r.Criteria) > 0 {
		text += " New criteria: " + strings.Join(r.Criteria, ", ") + "."
	}
	return text
}

func describeReview(r importing.Reviewed) string {
	if len(r.Reviewers)+len(r.Problems) == 0 {
		return "Nothing has been typed into this review workbook's yellow columns, so there is nothing to add."
	}
	text := fmt.Sprintf("Added %s and %s without one, as labels that are not blind. Recognised %d from before.",
		domain.Count(r.Labels-r.Comments, "correction"), domain.Count(r.Comments, "comment"), r.Known)
	if len(r.Reviewers) > 0 {
		text += " Reviewed by " + strings.Join(r.Reviewers, ", ") + "."
	}
	if len(r.Problems) > 0 {
		text += " Skipped " + domain.Count(len(r.Problems), "problem") + "."
	}
	return text
}

func (s *session) importsCommand() *cobra.Command {
	undo := &cobra.Command{Use: "undo", Short: "Take back the latest import", Args: cobra.NoArgs, RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		i, err := importing.Undo(ctx, b.Store, 0)
		if err != nil {
			return err
		}
		return s.print(i, "Took back %s, %s and %s of %s.", domain.Count(i.Items, "item"), domain.Count(i.Labels, "label"), domain.Count(i.Scores, "score"), i.Name)
	})}
	return listing("imports", "List the imports, and undo the latest", s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		all, err := b.Read(ctx).Imports()
		if err != nil {
			return err
		}
		return s.print(all, "%s", table("TIME\tFILE\tITEMS\tLABELS\tSCORES", all, func(i store.Imported) []any {
			return []any{i.Time.Local().Format(time.DateTime), i.Name, i.Items, i.Labels, i.Scores}
		}))
	}), undo)
}

func (s *session) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Make the demo benchmark, at -f or in your benchmarks folder", Args: cobra.NoArgs,
		RunE: action(func(ctx context.Context, _ []string) (err error) {
			if s.file == "" {
				if s.file, err = workspace.FreePath(s.home, demo.Name); err != nil {
					return err
				}
			}
			result := struct {
				importing.Result
				File string `json:"file"`
			}{File: s.file}
			err = s.fill(ctx, func(st *store.Store) error {
				result.Result, err = importing.Demo(ctx, st)
				return err
			})
			if err != nil {
				return err
			}
			s.say("%s\nOpen it with: assize %q", demo.About, s.file)
			return s.print(result, "%s", describeImport(result.Result))
		}),
	}
}

func (s *session) datasetsCommand() *cobra.Command {
	return listing("datasets", "List the datasets", s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		datasets, err := b.Read(ctx).Datasets()
		if err != nil {
			return err
		}
		return s.print(datasets, "%s", table("DATASET\tITEMS", datasets, func(d domain.Dataset) []any { return []any{d.Name, d.Items} }))
	}))
}
