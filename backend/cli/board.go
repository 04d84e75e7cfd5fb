package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/workspace"
)

const doubtMark, doubtNote = " *", "\n* Its evaluator is not trusted."

func describeBoard(first string, board reporting.Board) string {
	header, note := first+"\tITEMS", ""
	for _, source := range board.Sources {
		if header += fmt.Sprintf("\t%s (%s)", source.Criterion, source.Name()); source.Doubt != "" {
			header, note = header+doubtMark, doubtNote
		}
	}
	return table(header, board.Rows, func(row reporting.Row) []any {
		cells := []any{row.Name, row.Items}
		for _, c := range row.Cells {
			text := "-"
			if c.Low != nil {
				text = fmt.Sprintf("%.3g (%.3g to %.3g, n = %d)", *c.Value, *c.Low, *c.High, c.N)
			}
			cells = append(cells, text)
		}
		return cells
	}) + note
}

func (s *session) boardCommand() *cobra.Command {
	var wanted reporting.WantedBoard
	cmd := &cobra.Command{Use: "table", Short: "Give each slice's pass rate or average for each criterion", Args: cobra.NoArgs,
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
			board, err := reporting.SliceBoard(ctx, b.Store, wanted)
			if err != nil {
				return err
			}
			return s.print(board, "%s", describeBoard("SLICE", board))
		})}
	cmd.Flags().BoolVar(&wanted.Agreement, "agreement", false, "give kappas instead")
	return scopeFlags(cmd, &wanted.Scope)
}

func (s *session) weakCommand() *cobra.Command {
	var scope filter.Scope
	return scopeFlags(&cobra.Command{Use: "weak", Short: "Say where the product or an evaluator does worse by more than luck", Args: cobra.NoArgs,
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
			spots, err := reporting.WeakSpots(ctx, b.Store, scope)
			if err != nil {
				return err
			}
			var lines []string
			note := ""
			for _, spot := range spots {
				if lines = append(lines, spot.Name+": "+spot.Sentence); spot.Doubt != "" && !spot.Agreement {
					lines[len(lines)-1], note = lines[len(lines)-1]+doubtMark, doubtNote
				}
			}
			if lines == nil {
				lines = []string{"No slice, and no value of the metadata, does worse by more than luck."}
			}
			return s.print(spots, "%s", strings.Join(lines, "\n")+note)
		})}, &scope)
}
