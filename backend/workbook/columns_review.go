package workbook

import (
	"strings"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// reviewColumn is for a reviewer to type in. tabular.ReadReview reads it back.
func reviewColumn(width float64, f answerField) column {
	return column{name: f.header, width: width, field: &f, cell: func(*Row) cell { return blank.cell(nil) }}
}

// correctionColumns are about one criterion, or with none about the one that their row names.
func correctionColumns(c domain.Criterion) []column {
	correction := answerField{header: tabular.CorrectionHeader(c.Name), prompt: "Type the answer that you would give, as the Criteria sheet has it. Leave it empty to say nothing."}
	if c.Name != "" {
		correction.prompt = questionPrompt(c.Rubric)
	}
	if (c.Type == domain.YesNo || c.Type == domain.Scale) && len(c.Answers) <= longScale {
		answers := make([]string, len(c.Answers))
		for level := range answers {
			answers[level] = c.Format(c.LevelValue(level))
		}
		correction.list = `"` + strings.Join(answers, ",") + `"`
	}
	comment := answerField{header: tabular.CommentHeader(c.Name), prompt: "Optional: why, or anything else worth knowing. A comment needs no correction."}
	return []column{reviewColumn(19, correction), reviewColumn(30, comment)}
}

// signatureColumns say whose a row's corrections are, and of which item.
func signatureColumns(r Report) []column {
	return []column{
		reviewColumn(16, answerField{header: tabular.ReviewerHeader, prompt: "Type your name once, in any row. If several people share this file, each signs their own rows."}),
		newColumn(tabular.KeyHeader, 30, func(row *Row) cell { return rowKey.cell(tabular.ReviewKeyOf(row.Item, r.Made)) }),
	}
}

func itemReviewColumns(r Report) (columns []column) {
	for _, c := range r.Criteria {
		if !c.Measure {
			columns = append(columns, correctionColumns(c.Criterion)...)
		}
	}
	return append(columns, signatureColumns(r)...)
}
