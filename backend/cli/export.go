package cli

import (
	"context"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/reporting"
	"assize/backend/workspace"
)

func (s *session) exportCommand() *cobra.Command {
	var choice reporting.Choice
	cmd := &cobra.Command{
		Use: "export OUT.xlsx|OUT.csv|OUT.jsonl|OUT.json", Short: "Write the review workbook, the items with their labels and scores, or the portable benchmark",
		Args:    cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) error { return choice.Check(reporting.FormatOf(args[0])) }),
		Example: "  assize export review.xlsx --split test --criterion correct --hide-annotators\n  assize export benchmark.json --no-data",
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
			items, err := reporting.ExportFile(ctx, b.Store, args[0], choice)
			if err != nil {
				return err
			}
			what := domain.Count(items, "item")
			if reporting.FormatOf(args[0]) == reporting.Portable {
				what = "the benchmark, with " + what + ","
			}
			return s.print(map[string]any{"file": args[0], "items": items}, "Wrote %s to %s.", what, args[0])
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&choice.Datasets, "dataset", nil, "only the items of the dataset with this `NAME`; may be repeated")
	flags.StringArrayVar(&choice.Slices, "slice", nil, "only the items of the slice with this `NAME`; may be repeated")
	flags.Func("split", "only the items of this `SPLIT`: train, valid or test; may be repeated", func(text string) error {
		split, err := domain.ParseSplit(text)
		choice.Splits = append(choice.Splits, string(split))
		return err
	})
	flags.StringArrayVar(&choice.Criteria, "criterion", nil, "only the criterion with this `NAME`; may be repeated")
	flags.BoolVar(&choice.HideAnnotators, "hide-annotators", false, "number the annotators, in place of their names")
	flags.BoolVar(&choice.NoData, "no-data", false, "leave items, labels, scores and test runs out of a portable benchmark")
	return cmd
}
