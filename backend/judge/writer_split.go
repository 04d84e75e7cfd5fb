package judge

import (
	"context"

	"assize/backend/domain"
)

// Part is a finer yes/no criterion, where yes is good.
type Part struct {
	Name     string `json:"name"`
	Question string `json:"question"`
}

const (
	leastParts, mostParts = 2, 4
	nameCharacters        = 60
)

var splitTask = task{
	wanted: "two different criteria",
	text: "The judge's question is too broad. Split it into 3 or 4 narrower yes/no questions that together cover it, " +
		"each about a different quality that every response should have. Name each quality in one to three plain words. " +
		"Each question is about one thing, has at most 15 words, and can be answered by reading one item. " +
		`A good response must get Yes: ask "Is the response free of ...?", never "Is there any ...?". ` +
		"The questions will be asked about other items, so name no person, thing or topic from the items above.\n" +
		`Answer in JSON: {"parts": [{"name": ..., "question": ...}]}`,
	tokens: 400,
	view:   remarksView,
	schema: func(int) schema {
		part := objectSchema(property{"name", textSchema(nameCharacters)}, property{"question", textSchema(questionCharacters)})
		return objectSchema(property{"parts", listSchema(part, leastParts, mostParts)})
	},
}

// Split drafts two to four criteria to stand for one that is too broad. It reads
// the answers and comments of up to 8 lessons, and needs none.
func (w Writer) Split(ctx context.Context, spec domain.Judge, lessons []Lesson) ([]Part, error) {
	j, err := Compile(spec)
	if err != nil {
		return nil, err
	}
	type draft struct {
		Parts []Part `json:"parts"`
	}
	return write(ctx, w, j, lessons, splitTask, func(d draft, b briefing) (parts []Part, ok bool) {
		asked, named := distinct{}, distinct{}
		asked.add(j.rubric.Question)
		for _, part := range d.Parts {
			question := tidy(part.Question, questionCharacters)
			name, err := domain.CleanName("a criterion", oneLine(part.Name))
			if err == nil && len(parts) < mostParts && b.isQuestion(question) && !faultFinding.MatchString(question) && asked.add(question) && named.add(name) {
				parts = append(parts, Part{Name: name, Question: question})
			}
		}
		return parts, len(parts) >= leastParts
	})
}
