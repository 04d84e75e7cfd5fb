package judge

import (
	"encoding/json"
	"fmt"
	"strconv"

	"assize/backend/domain"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// question is what one call asks about an item: a yes/no, or a level of a scale.
type question struct {
	rubric domain.Rubric
	// labels stand for the rubric's answers in a one-token reply. They are nil
	// for a scale with more levels than there are letters.
	labels []string
	schema json.RawMessage
}

func questionsOf(r domain.Rubric) []question {
	switch r.Type {
	case domain.Text:
		return nil
	case domain.MultiSelect:
		questions := make([]question, len(r.Answers))
		for i, tag := range r.Answers {
			questions[i] = yesNoQuestion(tagText(tag))
		}
		return questions
	case domain.Scale:
		return []question{scaleQuestion(r)}
	}
	return []question{yesNoQuestion(r.Question)}
}

func yesNoQuestion(text string) question {
	return question{
		rubric: domain.Rubric{Type: domain.YesNo, Question: text, Answers: []domain.Answer{{Name: "No"}, {Name: "Yes"}}},
		labels: []string{"No", "Yes"},
		schema: verdictSchema("string", []string{"yes", "no"}),
	}
}

func scaleQuestion(r domain.Rubric) question {
	q := question{rubric: r}
	numbers := make([]int, len(r.Answers))
	for level := range r.Answers {
		numbers[level] = r.Min + level
		if !q.lettered() {
			q.labels = append(q.labels, strconv.Itoa(numbers[level]))
		} else if len(r.Answers) <= len(alphabet) {
			q.labels = append(q.labels, alphabet[level:level+1])
		}
	}
	q.schema = verdictSchema("integer", numbers)
	return q
}

// lettered reports whether a scale's numbers lack first tokens of their own:
// "10" may begin with the token "1", and "-1" and "-2" both begin with "-".
func (q question) lettered() bool { return q.rubric.Min < 0 || q.rubric.Max() > 9 }

// verdictSchema is written out because the model fills in the properties in
// their order. The limit on length makes a rambling model reach its verdict.
func verdictSchema(kind string, verdicts any) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"object","properties":{"rationale":{"type":"string","maxLength":%d},`+
		`"verdict":{"type":%q,"enum":%s}},"required":["rationale","verdict"],"additionalProperties":false}`,
		rationaleCharacters, kind, domain.JSON(verdicts))
}
