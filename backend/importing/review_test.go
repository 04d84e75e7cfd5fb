package importing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/importing"
	"assize/backend/reporting"
	"assize/backend/tabular"
)

// reviewer has the workbook of a benchmark whose items 3 and 6 have a score that disagrees.
type reviewer struct {
	*at.Bench
	book *excelize.File
	t    *testing.T
}

func newReviewer(t *testing.T) reviewer {
	b := at.New(t, at.Population(6, at.Said(func(int) bool { return true }), at.Scored(func(id int) bool { return id%3 != 0 }))...)
	return reviewer{b, at.Must(excelize.OpenReader(strings.NewReader(b.Export(reporting.Workbook)))), t}
}

// cell is in the row of the item with that id, under a header.
func (r reviewer) cell(sheet, id, header string) string {
	rows := at.Must(r.book.GetRows(sheet))
	row := func(id string) int { return slices.IndexFunc(rows, func(row []string) bool { return row[0] == id }) }
	return at.Must(excelize.CoordinatesToCellName(slices.Index(rows[row("ID")], header)+1, row(id)+1))
}

func (r reviewer) types(sheet, id, header string, value any) {
	require.NoError(r.t, r.book.SetCellValue(sheet, r.cell(sheet, id, header), value))
}

func (r reviewer) file() tabular.Source {
	return at.Source("review.xlsx", at.Must(r.book.WriteToBuffer()).String())
}

func (r reviewer) returns(how importing.Review) (importing.Reviewed, error) {
	return importing.TakeReview(r.t.Context(), r.Store, r.file(), how)
}

func (r reviewer) lastLabel(itemID int64) domain.Label {
	labels := at.Must(r.Reader().LabelsOf([]int64{itemID}))[itemID]
	return labels[len(labels)-1]
}

var (
	correction, comment = tabular.CorrectionHeader(""), tabular.CommentHeader("")
	asMaria             = importing.Review{Reviewer: "Maria"}
)

func TestCorrectionsBecomeLabelsThatLeaveTheHeadlineAlone(t *testing.T) {
	r := newReviewer(t)
	before := at.Must(reporting.Agreement(t.Context(), r.Store, reporting.Query{}))[0].Agreement
	r.types("Disagreements", "i3", correction, "no ")
	r.types("Disagreements", "i3", comment, "=1+1 is not shown.")
	r.types("Disagreements", "i6", tabular.ReviewerHeader, "Maria")
	r.types("Items", "i1", tabular.CorrectionHeader("quality"), 2)
	r.types("Items", "i2", tabular.CorrectionHeader("faults"), "vague, rude")

	assert.Equal(t, 3, at.Must(r.returns(importing.Review{Preview: true})).Labels)
	assert.Equal(t, "ana", r.lastLabel(3).Annotator, "a preview stores nothing")
	assert.Equal(t, []string{"Maria"}, at.Must(r.returns(importing.Review{})).Reviewers)
	label := r.lastLabel(3)
	assert.Equal(t, []any{"Maria", domain.No, "=1+1 is not shown.", false}, []any{label.Annotator, label.Value, label.Note, label.Blind})
	assert.Equal(t, []domain.Value{"2", `["rude","vague"]`}, []domain.Value{r.Truth(1, at.Quality).Value, r.Truth(2, at.Faults).Value})
	assert.Equal(t, before, at.Must(reporting.Agreement(t.Context(), r.Store, reporting.Query{}))[0].Agreement)
}

func TestImportingAReviewAgainAddsOnlyWhatHasChanged(t *testing.T) {
	r := newReviewer(t)
	r.types("Disagreements", "i3", correction, "No")
	r.types("Disagreements", "i6", comment, "Unsure.")
	require.Equal(t, 2, at.Must(r.returns(asMaria)).Labels)
	r.Label("maria", 3, at.Correct, domain.Yes)

	rows := at.Must(r.book.GetRows("Disagreements"))
	require.NoError(t, r.book.SetSheetRow("Disagreements", "A4", &rows[4]))
	require.NoError(t, r.book.SetSheetRow("Disagreements", "A5", &rows[3]))
	require.NoError(t, r.book.SetRowVisible("Disagreements", 4, false))
	again := at.Must(r.returns(asMaria))
	assert.Equal(t, []int{0, 2}, []int{again.Labels, again.Known}, "sorted and filtered")
	assert.Equal(t, domain.Yes, r.lastLabel(3).Value, "her change of mind in the app stands")

	r.types("Disagreements", "i6", correction, "No")
	assert.Equal(t, 1, at.Must(r.returns(asMaria)).Labels)
}

func TestACommentAloneIsNoVoteAndClearsNone(t *testing.T) {
	r := newReviewer(t)
	r.types("Disagreements", "i3", comment, "Look again.")
	r.types("Items", "i3", tabular.CommentHeader("correct"), "And here.")
	before := r.Truth(3, at.Correct)

	for _, name := range []string{"Maria", "ana"} {
		assert.Equal(t, 1, at.Must(r.returns(importing.Review{Reviewer: name})).Comments)
		assert.Equal(t, "And here.\nLook again.", r.lastLabel(3).Note)
		assert.Equal(t, before, r.Truth(3, at.Correct))
	}
}

func TestTheFileThatLabelsCameFromDoesNotTakeBackTheirAnnotatorsCorrection(t *testing.T) {
	r := newReviewer(t)
	r.types("Disagreements", "i3", correction, "No")
	at.Must(r.returns(importing.Review{Reviewer: "ana"}))

	assert.Zero(t, r.Import("items.jsonl", at.Population(6, at.Said(func(int) bool { return true }))...).Labels)
	assert.Equal(t, domain.No, r.Truth(3, at.Correct).Value)
}

func TestEachOfSeveralReviewersSignsTheirRows(t *testing.T) {
	r := newReviewer(t)
	for id, name := range map[string]string{"i1": "Maria", "i2": "Noor", "i4": ""} {
		r.types("Items", id, tabular.CorrectionHeader("correct"), "No")
		r.types("Items", id, tabular.ReviewerHeader, name)
	}
	_, err := r.returns(importing.Review{})
	assert.ErrorContains(t, err, "does not say whose corrections these are")

	assert.Equal(t, []string{"Maria", "Noor", "Omar"}, at.Must(r.returns(importing.Review{Reviewer: "Omar"})).Reviewers)
}

func TestAReviewWithBadCellsIsRefusedUnlessTheyAreSkipped(t *testing.T) {
	r := newReviewer(t)
	r.types("Items", "i1", tabular.CorrectionHeader("correct"), "No")
	r.types("Items", "i2", tabular.CorrectionHeader("quality"), 7)
	r.types("Items", "i3", tabular.CorrectionHeader("correct"), "Yes")
	r.types("Disagreements", "i3", correction, "No")
	r.types("Items", "i4", tabular.CommentHeader("correct"), "Lost.")
	r.types("Items", "i4", tabular.KeyHeader, "review-5-00000000-0")
	r.types("Disagreements", "i6", comment, "Renamed.")
	r.types("Disagreements", "i6", tabular.CriterionHeader, "right")

	_, err := r.returns(asMaria)
	for _, want := range []string{"4 problems", "Items!" + r.cell("Items", "i2", tabular.CorrectionHeader("quality")), "so neither was read", "that of no item", `no criterion called "right"`} {
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, "ana", r.lastLabel(1).Annotator)
	assert.Equal(t, 1, at.Must(r.returns(importing.Review{Reviewer: "Maria", SkipProblems: true})).Labels)
}

func TestACorrectionAnswersTheQuestionThatItsWorkbookShowed(t *testing.T) {
	r := newReviewer(t)
	r.types("Disagreements", "i3", correction, "No")
	at.Must(defining.EditCriterion(t.Context(), r.Store, at.Correct, defining.CriterionEdit{Rubric: &domain.Rubric{Type: domain.YesNo, Question: "Is it wrong?"}, LabelsHold: new(false)}))
	at.Must(r.returns(asMaria))

	assert.Equal(t, 1, r.lastLabel(3).CriterionVersion)
	assert.Equal(t, domain.None, r.Truth(3, at.Correct).Value)
}

func TestCorrectionsNeverPassForNewItems(t *testing.T) {
	r, other := newReviewer(t), at.New(t, at.Items(6)...)
	r.types("Items", "i1", tabular.CorrectionHeader("correct"), "No")
	asItems := func(b *at.Bench) error {
		_, err := importing.Import(t.Context(), b.Store, importing.Request{Source: r.file(), Choices: &tabular.Choices{}})
		return err
	}
	_, err := importing.TakeReview(t.Context(), other.Store, r.file(), asMaria)
	assert.ErrorContains(t, err, "another benchmark")
	assert.ErrorContains(t, asItems(other), "another benchmark")

	require.NoError(t, r.book.RemoveCol("Items", strings.TrimRight(r.cell("Items", "i1", tabular.KeyHeader), "2")))
	_, err = r.returns(asMaria)
	assert.ErrorContains(t, err, "has lost a column")
	assert.ErrorContains(t, asItems(r.Bench), "has lost a column")
}

func TestTwoReviewersOfOneItemBothHaveAVote(t *testing.T) {
	r := newReviewer(t)
	for sheet, by := range map[string][2]string{"Disagreements": {"Maria", correction}, "Items": {"Tom", tabular.CorrectionHeader("correct")}} {
		r.types(sheet, "i3", by[1], "No")
		r.types(sheet, "i3", tabular.ReviewerHeader, by[0])
	}
	require.Equal(t, 2, at.Must(r.returns(importing.Review{})).Labels)
	assert.Equal(t, []any{domain.No, false}, []any{r.Truth(3, at.Correct).Value, r.Truth(3, at.Correct).Unsettled})
}
