package judge

import (
	"context"
	"slices"

	"assize/backend/domain"
)

const (
	leastChecks, mostChecks = 3, 5
	questionCharacters      = 200
)

// faultSchema holds a small model to one form of question.
var faultSchema = schema(`{"type":"string","pattern":` + domain.JSON(`^Does the response [a-z][^"?\\]{3,120}[?]$`) + `}`)

// checksTask asks for the most checks, so that enough are left once poor ones are dropped. They look
// for faults because a small model answers any question whose yes is good with its verdict over again.
func checksTask(r domain.Rubric) task {
	bad := "answer No"
	if r.Type == domain.Scale {
		bad = "give a low number"
	}
	return task{
		wanted: "three different yes/no questions",
		text: "People are asked this about each item: " + abridge(r.Question, 800) + "\n\n" +
			"List 5 different faults that make people " + bad + " to this very question. " +
			"First list each fault that the question or people's comments name, in their words. " +
			`Write each as a question of at most 10 plain words, about one thing, such as "Does the response contain ...?".` + "\n" +
			`Answer in JSON: {"checks": [five questions]}`,
		tokens: 320,
		view:   remarksView,
		schema: func(int) schema {
			return objectSchema(property{"checks", listSchema(faultSchema, mostChecks, mostChecks)})
		},
	}
}

// Checks drafts three to five yes/no questions that look for faults under a
// judge's criterion. It reads the comments of up to 8 lessons, and needs none.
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
	commented := slices.DeleteFunc(slices.Clone(lessons), func(l Lesson) bool { return len(l.Notes) == 0 })
	return write(ctx, w, j, commented, checksTask(j.rubric), func(d draft, b briefing) (checks []string, ok bool) {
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
