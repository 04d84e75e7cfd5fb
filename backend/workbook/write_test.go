package workbook

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
)

// mostlyRight has 30 agreed yeses, 27 agreed noes and 3 wrong yeses.
func mostlyRight(t *testing.T) Report {
	var rows []Row
	for i := range 60 {
		rows = append(rows, judged(i, domain.BoolValue(i < 30), domain.BoolValue(i < 33)))
	}
	return reportOf(rubric(t, domain.YesNo), rows...)
}

func TestAnEmptyBenchmarkHasOnlyTheSheetsThatAreAlwaysThere(t *testing.T) {
	assert.Equal(t, []string{"Summary", "Criteria", "Evaluators", "Confusion", "Disagreements", "Items"}, written(t, Report{}).GetSheetList())
}

func TestTheSummaryGivesKappaInFullWithItsIntervalItemsAndErrors(t *testing.T) {
	r := mostlyRight(t)
	e := &r.Criteria[0].Evaluators[0]
	e.Errors = 2
	row := rowWith(t, written(t, r), summarySheet, "Good agreement")

	assert.Equal(t, []string{"60", "2", "all labels"}, row[6:])
	for i, want := range []*float64{e.Headline.Kappa, e.Headline.Low, e.Headline.High} {
		got, err := strconv.ParseFloat(row[3+i], 64)
		require.NoError(t, err)
		assert.InDelta(t, *want, got, 1e-14)
	}
}

func TestTheFigureWithAllLabelsShowsWhereItDiffers(t *testing.T) {
	r := mostlyRight(t)
	assert.NotContains(t, slices.Concat(rowsOf(t, written(t, r), summarySheet)...), "For comparison")

	r.Criteria[0].Evaluators[0].AllLabels.N = 200
	assert.Contains(t, rowWith(t, written(t, r), summarySheet, "For comparison"), "200")
}

func TestAnUndefinedKappaSaysSoAndWhy(t *testing.T) {
	r := reportOf(rubric(t, domain.YesNo), judged(1, domain.Yes, domain.Yes))
	file := written(t, r)

	assert.Contains(t, rowWith(t, file, summarySheet, "undefined"), "Cannot be measured")
	rowWith(t, file, summarySheet, r.Criteria[0].Evaluators[0].Headline.Undefined)
}

func TestEveryTypeOfCriterionShowsItsAnswers(t *testing.T) {
	for _, c := range []struct {
		rubric domain.Rubric
		value  domain.Value
		want   string
	}{
		{rubric(t, domain.Scale), "4", "4"},
		{rubric(t, domain.Scale, make([]domain.Answer, 101)...), "100", "100"},
		{rubric(t, domain.MultiSelect, domain.Answer{Name: "rude"}), domain.TagsValue(nil), "(none)"},
		{rubric(t, domain.Text), domain.TextValue("Curt."), "Curt."},
		{rubric(t, domain.Number), "0.25", "0.25"},
	} {
		rows := rowsOf(t, written(t, reportOf(c.rubric, judged(1, c.value, c.value))), itemsSheet)
		assert.Equal(t, []string{c.want, "", c.want}, rows[1][3:6])
	}
}

func TestTheConfusionMatrixHasARowForEachGroundTruth(t *testing.T) {
	rows := rowsOf(t, written(t, mostlyRight(t)), confusionSheet)

	assert.Contains(t, rows, []string{"No", "27", "3", "30", "0.5"})
	assert.Contains(t, rows, []string{"Yes", "0", "30", "30", "0.5"})
}

func TestALongPromptGoesOnInFurtherRows(t *testing.T) {
	r := mostlyRight(t)
	prompt := strings.Repeat("Check {{output}}.\n", 99) + "Answer."
	r.Criteria[0].Evaluators[0].Prompt = prompt
	rows := rowsOf(t, written(t, r), evaluatorsSheet)

	var parts []string
	for _, row := range rows[slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, "Prompt") }):] {
		parts = append(parts, row[1])
	}
	assert.Greater(t, len(parts), 1)
	assert.Equal(t, prompt, strings.Join(parts, "\n"))
}

func TestItemsHaveAFrozenHeaderAndNumbersAsNumbers(t *testing.T) {
	file := written(t, reportOf(rubric(t, domain.Scale), judged(1, "5", "4")))

	assert.Equal(t, []string{"item-1", "Where is my parcel?", "It left today.", "5", "", "4", "0.5", "Reason 1"}, rowsOf(t, file, itemsSheet)[1][:8])
	kind, err := file.GetCellType(itemsSheet, "D2")
	require.NoError(t, err)
	assert.Equal(t, excelize.CellTypeUnset, kind, "a cell without a type is a number")
	panes, err := file.GetPanes(itemsSheet)
	require.NoError(t, err)
	assert.Equal(t, "B2", panes.TopLeftCell)
}

func TestAnErrorOrAStaleScoreHasNoAgreement(t *testing.T) {
	failed, stale := judged(1, domain.Yes, domain.None), judged(2, domain.Yes, domain.No)
	failed.Scores[versionID] = domain.Score{Error: "The model did not answer."}
	stale.Scores[versionID] = domain.Score{Value: domain.No, Stale: true}
	file := written(t, reportOf(rubric(t, domain.YesNo), failed, stale))
	rows := rowsOf(t, file, itemsSheet)

	assert.Equal(t, []string{"Yes", "", "", "", "Error: The model did not answer."}, rows[1][3:8])
	assert.Equal(t, []string{"Yes", "", "No", ""}, rows[2][3:7])
	rowWith(t, file, disagreementsSheet, "No score disagrees with its ground truth.")
}

func TestDisagreementsAreBoundedAndWorstFirst(t *testing.T) {
	var rows []Row
	for i := range maxDisagreements + 50 {
		rows = append(rows, judged(i, "5", "4"))
	}
	confident := judged(1002, "5", "1")
	confident.Scores[versionID] = domain.Score{Value: "1", Probabilities: []float64{1, 0, 0, 0, 0}}
	rows = append(rows, judged(1000, "3", "3"), judged(1001, "5", "1"), confident)
	listed := rowsOf(t, written(t, reportOf(rubric(t, domain.Scale), rows...)), disagreementsSheet)

	assert.Contains(t, listed[1][0], "302 disagreements")
	assert.Len(t, listed[3:], maxDisagreements)
	assert.Equal(t, []string{"item-1002", "item-1001", "item-0"}, []string{listed[3][0], listed[4][0], listed[5][0]})
	assert.Contains(t, listed[4], "Reason 1001")
}

func TestItemsPastASheetsLimitGoOnInTheNext(t *testing.T) {
	defer func(limit int) { sheetItems = limit }(sheetItems)
	sheetItems = 25
	file := written(t, mostlyRight(t))

	var ids []string
	for _, sheet := range []string{"Items", "Items 2", "Items 3"} {
		rows := rowsOf(t, file, sheet)
		assert.Equal(t, "ID", rows[0][0])
		assert.LessOrEqual(t, len(rows), 1+sheetItems)
		for _, row := range rows[1:] {
			ids = append(ids, row[0])
		}
	}
	assert.Len(t, slices.Compact(ids), 60)
	assert.NotContains(t, file.GetSheetList(), "Items 4")
}

func TestTheSummaryOpensWithTheAnswersAndFitsOnePage(t *testing.T) {
	r := mostlyRight(t)
	rowWith(t, written(t, r), summarySheet, "The evaluator cannot be trusted to score in place of the annotators yet.")
	r.Criteria[0].Evaluators[0].Trusted = true
	file := written(t, r)

	rowWith(t, file, summarySheet, "The product passes “right” 50% of the time.")
	rowWith(t, file, summarySheet, "The evaluator, “judge” on “right”, can be trusted as far as its verdict below says.")
	page, err := file.GetPageLayout(summarySheet)
	require.NoError(t, err)
	assert.Equal(t, []int{1, 1}, []int{*page.FitToWidth, *page.FitToHeight})
}

func TestAResultThatOnlyAnUntrustedEvaluatorGivesIsMarked(t *testing.T) {
	r := mostlyRight(t)
	r.Criteria[0].Truth.N = 0

	rowWith(t, written(t, r), summarySheet, "The product passes “right” 55% of the time (unchecked).")
}

func TestChartsAreNativeAndDrawTheIntervals(t *testing.T) {
	r := mostlyRight(t)
	file, kappa := written(t, r), r.Criteria[0].Evaluators[0].Headline

	assert.Equal(t, "right, judge: 0.90", rowsOf(t, file, chartSheet)[3][0])
	for i, want := range []*float64{kappa.High, kappa.Kappa, kappa.Low} {
		got, err := strconv.ParseFloat(rowsOf(t, file, chartSheet)[3][1+i], 64)
		require.NoError(t, err)
		assert.InDelta(t, *want, got, 1e-14)
	}
	chart, found := file.Pkg.Load("xl/charts/chart2.xml")
	require.True(t, found)
	assert.Contains(t, string(chart.([]byte)), "$C$4:$C$4")
}

func TestAFailedReadWritesNothing(t *testing.T) {
	var out bytes.Buffer
	broken := errors.New("disk")
	err := Write(&out, Report{Items: func(yield func(Row, error) bool) { yield(Row{}, broken) }})

	require.ErrorIs(t, err, broken)
	assert.Zero(t, out.Len())
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())

	assert.ErrorIs(t, Write(writer, mostlyRight(t)), io.ErrClosedPipe)
}

func BenchmarkWrite100000ItemsOf1KB(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var prose strings.Builder
	for prose.Len() < 1<<20 {
		prose.WriteString(strconv.FormatUint(random.Uint64N(3000)*7919, 36) + " ")
	}
	r := reportOf(rubric(b, domain.YesNo), judged(0, domain.Yes, domain.No))
	r.Items = streamed(func(yield func(Row) bool) {
		for i := range 100_000 {
			row := judged(i, domain.Yes, domain.BoolValue(i%5 > 0))
			row.Output = new(prose.String()[random.IntN(prose.Len()-1000):][:1000])
			if !yield(row) {
				return
			}
		}
	})
	for b.Loop() {
		require.NoError(b, Write(io.Discard, r))
	}
}
