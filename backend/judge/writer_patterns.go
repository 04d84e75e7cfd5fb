package judge

import (
	"context"
	"slices"

	"assize/backend/domain"
)

// Pattern is one way in which a judge goes wrong.
type Pattern struct {
	Name string `json:"name"`
	// Advice is a rule that could become a note.
	Advice string `json:"advice"`
	// Members are positions in the lessons, in order.
	Members []int `json:"members"`
}

const mostPatterns = 5

var patternsTask = task{
	wanted: "patterns in the judge's mistakes",
	text: "The people are right, and the judge's reasons are mistaken. " +
		"Group the judge's mistakes by their cause, not by their topic, into 1 to 5 patterns. Put each item in one pattern only. " +
		`For each pattern give "name": what the judge does wrong, in at most 6 words; "members": the numbers of its items; ` +
		`and "advice": a general rule of one sentence that tells the judge when to give the people's answer, in the form "Answer ... when ...".` + "\n" +
		`Answer in JSON: {"patterns": [{"name": ..., "members": [...], "advice": ...}]}`,
	tokens: 600,
	view:   wideView,
	schema: func(lessons int) schema {
		pattern := objectSchema(
			property{"name", textSchema(nameCharacters)},
			property{"members", listSchema(numberSchema(lessons), 1, lessons)},
			property{"advice", textSchema(noteCharacters)},
		)
		return objectSchema(property{"patterns", listSchema(pattern, 1, min(mostPatterns, lessons))})
	},
}

// Patterns groups up to 30 disagreements into one to five patterns, largest
// first. A lesson is in one pattern at most, and may be in none.
func (w Writer) Patterns(ctx context.Context, spec domain.Judge, lessons []Lesson) ([]Pattern, error) {
	j, err := Compile(spec)
	if err != nil {
		return nil, err
	}
	if len(lessons) == 0 {
		return nil, domain.Errorf(domain.Invalid, "There are no disagreements to find patterns in. Label more items, and run the judge on them.")
	}
	return write(ctx, w, j, lessons, patternsTask, patternsDraft.accept)
}

// patternsDraft has the briefing's numbers as its members.
type patternsDraft struct {
	Patterns []Pattern `json:"patterns"`
}

func (d patternsDraft) accept(b briefing) (patterns []Pattern, ok bool) {
	placed := map[int]bool{}
	for _, drafted := range d.Patterns {
		pattern := Pattern{Name: domain.Excerpt(oneLine(drafted.Name), nameCharacters), Advice: tidy(drafted.Advice, noteCharacters)}
		if pattern.Name == "" || pattern.Advice == "" {
			continue
		}
		for _, number := range drafted.Members {
			if number < 1 || number > len(b.shown) {
				return nil, false
			}
			if !placed[number] {
				placed[number], pattern.Members = true, append(pattern.Members, b.shown[number-1])
			}
		}
		if twin := slices.IndexFunc(patterns, func(p Pattern) bool { return domain.NameKey(p.Name) == domain.NameKey(pattern.Name) }); twin >= 0 {
			patterns[twin].Members = append(patterns[twin].Members, pattern.Members...)
		} else if pattern.Members != nil {
			patterns = append(patterns, pattern)
		}
	}
	for _, pattern := range patterns {
		slices.Sort(pattern.Members)
	}
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return len(b.Members) - len(a.Members) })
	return patterns[:min(len(patterns), mostPatterns)], len(patterns) > 0
}
