package judge

import (
	"cmp"
	"slices"
	"strings"

	"assize/backend/domain"
)

// A small model loses the rubric among more notes or examples than these.
const (
	MaxNotes    = 30
	MaxExamples = 12
)

// teaching is a note or an example, as the prompt shows it.
type teaching struct {
	text      string
	isExample bool
	cases     []string
}

// For is the judge without the notes and examples that came from a case, so
// that no label reaches the prompt for its own case. It is j itself if none did.
func (j *Judge) For(caseKey string) *Judge {
	fromCase := func(t teaching) bool { return slices.Contains(t.cases, caseKey) }
	if !slices.ContainsFunc(j.teachings, fromCase) {
		return j
	}
	blind := *j
	blind.teachings = slices.DeleteFunc(slices.Clone(j.teachings), fromCase)
	blind.system = blind.systemText()
	return &blind
}

func (j *Judge) teachingsOf(version domain.Judge) ([]teaching, error) {
	if err := cmp.Or(atMost(MaxNotes, "note", len(version.Notes)), atMost(MaxExamples, "example", len(version.Examples))); err != nil {
		return nil, err
	}
	var teachings []teaching
	for i, note := range version.Notes {
		text := strings.TrimSpace(note.Text)
		if text == "" {
			return nil, domain.Errorf(domain.Invalid, "Note %d is blank. Write a rule for the judge in it, or remove it.", i+1)
		}
		teachings = append(teachings, teaching{text: text, cases: slices.Clone(note.Cases)})
	}
	for i, example := range version.Examples {
		text, err := j.showExample(i+1, example)
		if err != nil {
			return nil, err
		}
		caseKey := example.Case
		if caseKey == "" {
			caseKey = example.Content.DerivedCase()
		}
		teachings = append(teachings, teaching{text: text, isExample: true, cases: []string{caseKey}})
	}
	return teachings, nil
}

func (j *Judge) showExample(number int, example domain.Example) (string, error) {
	value, err := j.rubric.Check(example.Value)
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "Example %d has an answer that the rubric does not allow: %w. Correct it, or remove the example.", number, err)
	}
	if value == domain.None {
		return "", domain.Errorf(domain.Invalid, "Example %d has no answer. Give it one, or remove the example.", number)
	}
	item, err := j.instructions.render(example.Content)
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "Example %d cannot be shown to the judge. %w Or remove the example.", number, err)
	}
	return j.exampleText(item, value, strings.TrimSpace(example.Note)), nil
}

func atMost(limit int, noun string, n int) error {
	if n <= limit {
		return nil
	}
	return domain.Errorf(domain.Invalid, "A judge can have %s at most, and this one has %d. Remove %d.", domain.Count(limit, noun), n, n-limit)
}
