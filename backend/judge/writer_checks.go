package judge

import (
	"context"

	"assize/backend/domain"
)

const (
	leastChecks, mostChecks = 3, 5
	questionCharacters      = 200
)

const questionRules = "Each question is about one thing, has at most 15 words, and can be answered by reading one item. " +
	`A good response must get Yes: ask "Is the response free of ...?", never "Is there any ...?". ` +
	"The questions will be asked about other items, so name no person, thing or topic from the items above."

// checksTask asks for the most checks, so that enough are left once poor ones are dropped.
var checksTask = task{
	wanted: "three different yes/no questions",
	text: "Write 5 different yes/no questions that help to answer the judge's question as people do, without repeating it. " +
		"Begin with what the people's comments and the judge's mistakes show to matter most. " +
		questionRules + "\n" + `Answer in JSON: {"checks": [five questions]}`,
	tokens: 320,
	view:   closeView,
	schema: func(int) schema {
		return objectSchema(property{"checks", listSchema(textSchema(questionCharacters), mostChecks, mostChecks)})
	},
}

// Checks drafts three to five yes/no questions, where yes is good, that bear on a
// judge's criterion. It reads up to 8 lessons, and needs none.
func (w Writer) Checks(ctx context.Context, spec domain.Judge, lessons []Lesson) ([]string, error) {
	j, err := Compile(spec)
	if err != nil {
		return nil, err
	}
	if j.rubric.Type == domain.Text {
		return nil, errTextChecks
	}
	type draft struct {
		Checks []string `json:"checks"`
	}
	return write(ctx, w, j, lessons, checksTask, func(d draft, b briefing) (checks []string, ok bool) {
		asked := distinct{}
		asked.add(j.rubric.Question)
		for _, text := range d.Checks {
			if text = tidy(text, questionCharacters); len(checks) < mostChecks && b.isQuestion(text) && asked.add(text) {
				checks = append(checks, text)
			}
		}
		return checks, len(checks) >= leastChecks
	})
}
