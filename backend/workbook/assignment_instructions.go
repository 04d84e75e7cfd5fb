package workbook

import (
	"fmt"
	"slices"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// instructions returns, for each criterion, the range of cells that lists its answers.
// Drop-downs point at those, since a list of their own holds 255 characters and no commas.
func (b *book) instructions(a Assignment) (lists []string) {
	s := b.newSheet(instructionsSheet, layout{widths: []float64{28, 84}})
	defer s.finish()
	s.line(title, tabular.InstructionsTitle)
	s.fact("For", plain.strong(), a.Annotator)
	s.fact("Batch", plain, a.Batch+", "+domain.Count(len(a.Rows), "item"))

	s.section("What to do")
	s.fact("1. Read", plain, "Each row of the Items sheet is one item. If a text is too long for its cell, select the cell and read it in the formula bar.")
	s.fact("2. Answer", plain, "Fill in the yellow columns, on your own. Selecting a cell shows its question. Leave a cell empty to skip it.")
	s.fact("3. Send it back", plain, "Save the workbook and return it to whoever sent it. If you save it as CSV, do so from the Items sheet, and choose CSV UTF-8.")
	s.fact("You may", plain, "Sort and filter the rows, add columns of your own, and send it back half filled.")
	s.fact("Please don't", plain, fmt.Sprintf("Change the headers, or the grey column %q, which ties each row to its item.", tabular.KeyHeader))

	for i, header := range tabular.AnswerHeaders(a.Criteria) {
		c := a.Criteria[i]
		s.section(header)
		s.fact("Question", plain.strong(), c.Question)
		s.fact("Guidance", plain, c.Guidance)
		s.fact("How to answer", plain, tabular.AnswerHint(c.Rubric))
		lists = append(lists, s.choices(c))
	}

	s.section("The other columns")
	for _, f := range answerFields(a)[len(a.Criteria):] {
		s.fact(f.header, plain, f.prompt)
	}
	return lists
}

// choices lists a criterion's answers, and returns their range if it has any.
func (s *sheet) choices(c domain.Criterion) string {
	if len(c.Answers) == 0 {
		return ""
	}
	listed := Criterion{Criterion: c}.lists
	s.write([]cell{subhead.cell("Answer"), subhead.cell("Meaning")}, !slices.ContainsFunc(c.Answers, listed))
	first := s.rows + 1
	for i, answer := range c.Answers {
		v := domain.TagsValue([]string{answer.Name})
		if c.Type != domain.MultiSelect {
			v = c.LevelValue(i)
		}
		s.write([]cell{body.strong().cell(choice(c.Rubric, v)), body.cell(answer.Meaning)}, !listed(answer))
	}
	if c.Type == domain.MultiSelect {
		s.row(body.strong().cell(choice(c.Rubric, domain.TagsValue(nil))), body.cell("No tag applies. An empty cell is no answer."))
	}
	return fmt.Sprintf("%s!$A$%d:$A$%d", s.name, first, s.rows)
}
