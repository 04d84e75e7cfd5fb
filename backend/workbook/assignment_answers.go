package workbook

import (
	"slices"

	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// Excel calls a workbook damaged if a prompt or its title is longer than this.
const (
	maxPrompt      = 255
	maxPromptTitle = 32
)

// answerField is a column that the annotator fills in.
type answerField struct {
	header, prompt string
	width          float64
	// list is the source of its drop-down, if it has one.
	list string
	// numeric is set where the answers are bare numbers. Any other stays text as it is typed.
	numeric bool
	// warning is shown for an answer outside the list, where the list has every good one.
	warning string
	value   func(*AssignmentRow) any
}

// answerFields starts with one for each criterion.
func answerFields(a Assignment) (fields []answerField) {
	for i, header := range tabular.AnswerHeaders(a.Criteria) {
		fields = append(fields, criterionField(header, a.Criteria[i].Rubric, i))
	}
	if a.Golden {
		fields = append(fields, answerField{
			header: tabular.GoldenHeader, width: 44, prompt: "Write the response that you would have wanted to see.",
			value: func(row *AssignmentRow) any { return row.Golden },
		})
	}
	return append(fields, answerField{
		header: tabular.NoteHeader, width: 28, prompt: "Optional: why you answered as you did, or anything else worth knowing.",
		value: func(row *AssignmentRow) any { return row.Note },
	}, answerField{
		header: tabular.UnclearHeader, width: 13, prompt: "Choose Yes if you cannot tell what a question means for this item.", list: `"Yes"`,
		value: func(row *AssignmentRow) any {
			if row.Unclear {
				return "Yes"
			}
			return nil
		},
	})
}

func criterionField(header string, r domain.Rubric, at int) answerField {
	hint := tabular.AnswerHint(r)
	f := answerField{header: header, width: answerWidth(r.Type), numeric: numeric(r), value: func(row *AssignmentRow) any {
		if at >= len(row.Values) {
			return nil
		}
		return choice(r, row.Values[at])
	}}
	f.prompt = questionPrompt(r)
	if r.Type == domain.YesNo || r.Type == domain.Scale && f.numeric {
		f.warning = hint
	} else if r.Type == domain.Scale {
		f.width = answerWidth(domain.MultiSelect)
	}
	return f
}

func questionPrompt(r domain.Rubric) string {
	hint := tabular.AnswerHint(r)
	return shortened(r.Question, maxPrompt-len(hint)-1) + "\n" + hint
}

func numeric(r domain.Rubric) bool {
	return r.Type == domain.Number || r.Type == domain.Scale && !slices.ContainsFunc(r.Answers, func(a domain.Answer) bool { return a.Name != "" })
}

// choice is an answer as its drop-down offers it.
func choice(r domain.Rubric, v domain.Value) any {
	if numeric(r) {
		return answerValue(r, v)
	}
	return tabular.AnswerText(r, v)
}

func (f answerField) cell(row *AssignmentRow) cell {
	look := style{fill: cream, boxed: true}
	if !f.numeric {
		look.format = typedAsText
	}
	return look.cell(f.value(row))
}

// validation gives cells their prompt and drop-down. It never refuses what is typed,
// since the reader understands more spellings than a list can hold.
func (f answerField) validation(cells string) *excelize.DataValidation {
	v := excelize.NewDataValidation(true)
	v.SetSqref(cells)
	v.SetInput(shortened(sentences(f.header), maxPromptTitle), f.prompt)
	if f.list != "" {
		v.SetSqrefDropList(f.list)
	}
	if f.warning != "" {
		v.SetError(excelize.DataValidationErrorStyleWarning, "Not one of the answers", f.warning)
	}
	return v
}

func shortened(text string, units int) string {
	if text = cellText(text); within(text, units) == text {
		return text
	}
	return within(text, units-1) + "…"
}
