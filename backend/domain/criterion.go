package domain

import (
	"slices"
	"strconv"
	"strings"
)

// Type is the kind of answer that a criterion takes.
type Type string

// The types of criterion.
const (
	YesNo       Type = "yes_no"
	Scale       Type = "scale"
	Text        Type = "text"
	MultiSelect Type = "multi_select"
	Number      Type = "number"
)

// HasKappa reports whether agreement can be measured for the type.
func (t Type) HasKappa() bool { return t == YesNo || t == Scale || t == MultiSelect }

// MaxAnswers limits the levels of a scale (0 to 100 fits) and the tags of a multi-select.
const MaxAnswers = 101

// Answer is one entry of a rubric: no or yes, a level of a scale, or a tag.
type Answer struct {
	// Name may be empty for a level, which then goes by its number.
	Name string `json:"name"`
	// Meaning says when to give this answer.
	Meaning string `json:"meaning"`
}

// Rubric is all that an annotator or a judge is told about a criterion.
type Rubric struct {
	Type     Type   `json:"type" enum:"yes_no,scale,text,multi_select,number"`
	Question string `json:"question"`
	Guidance string `json:"guidance" required:"false"`
	// Min is the number of a scale's lowest level.
	Min int `json:"min" required:"false"`
	// Answers are no then yes, the levels from worst to best, or the tags.
	Answers []Answer `json:"answers" required:"false"`
}

// Criterion is a named question that people and evaluators answer about items.
type Criterion struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	// Version counts the changes to the rubric. Each label records it.
	Version  int  `json:"version"`
	Archived bool `json:"archived"`
	// Measure is set for the criterion of a code evaluator that stands alone. No one is asked to label it.
	Measure bool `json:"measure"`
	// SliceID is the slice that it applies to, or 0 for all items.
	SliceID int64 `json:"slice_id"`
	// OfSlice is set where it is only the question that sorts items into a slice.
	OfSlice bool `json:"-"`
	// TestSeen is set for good once someone has insisted on seeing the test split's results.
	TestSeen bool `json:"test_seen"`
	// MeaningFrom is the first version with today's meaning. Older labels earn an evaluator no trust.
	MeaningFrom int `json:"meaning_from"`
	// LabelsFrom is the first version whose labels still hold. Older ones are kept, and count for nothing.
	LabelsFrom int `json:"labels_from"`
	// Threshold is the kappa that an evaluator's interval must lie above for it to be trusted.
	Threshold float64 `json:"threshold"`
	Rubric
}

// HasKappa reports whether evaluators of the criterion are checked against labels.
func (c Criterion) HasKappa() bool { return c.Type.HasKappa() && !c.Measure }

// DefaultThreshold is a new criterion's Threshold.
const DefaultThreshold = 0.4

// Clean fills in the type's defaults, and refuses a rubric that cannot be answered.
func (r Rubric) Clean() (Rubric, error) {
	r.Question, r.Guidance = strings.TrimSpace(r.Question), strings.TrimSpace(r.Guidance)
	r.Answers = append([]Answer{}, r.Answers...)
	if r.Question == "" {
		return r, Errorf(Invalid, "Write the question that the criterion asks about each item.")
	}
	if r.Type != Scale {
		r.Min = 0
	}
	switch r.Type {
	case YesNo:
		r.Answers = append(r.Answers, Answer{}, Answer{})[:2]
		r.Answers[0].Name, r.Answers[1].Name = "No", "Yes"
	case Scale:
		if len(r.Answers) == 0 {
			r.Min, r.Answers = 1, make([]Answer, 5)
		}
		if len(r.Answers) < 2 {
			return r, Errorf(Invalid, "A scale needs at least two levels.")
		}
	case MultiSelect:
		if len(r.Answers) == 0 {
			return r, Errorf(Invalid, "A multi-select needs at least one tag to choose from.")
		}
	case Text, Number:
		r.Answers = []Answer{}
	default:
		return r, Errorf(Invalid, "%q is not a type of criterion. Use yes_no, scale, text or multi_select.", r.Type)
	}
	return r, r.cleanAnswers()
}

func (r Rubric) cleanAnswers() (err error) {
	if len(r.Answers) > MaxAnswers {
		return Errorf(Invalid, "A criterion can have %d answers at most, and this one has %d.", MaxAnswers, len(r.Answers))
	}
	seen := map[string]bool{}
	for i := range r.Answers {
		answer := &r.Answers[i]
		answer.Name, answer.Meaning = strings.TrimSpace(answer.Name), strings.TrimSpace(answer.Meaning)
		if r.Type == Scale && answer.Name == "" {
			continue
		}
		if answer.Name, err = CleanName("each answer", answer.Name); err != nil {
			return err
		}
		if seen[NameKey(answer.Name)] {
			return Errorf(Invalid, "Two answers are called %q. Rename one.", answer.Name)
		}
		seen[NameKey(answer.Name)] = true
	}
	return nil
}

// Max is the number of a scale's highest level.
func (r Rubric) Max() int { return r.Min + len(r.Answers) - 1 }

// Level is the position in Answers of a valid yes/no or scale value.
func (r Rubric) Level(v Value) int {
	switch v {
	case No:
		return 0
	case Yes:
		return 1
	}
	n, _ := strconv.Atoi(string(v))
	return n - r.Min
}

// LevelValue is the yes/no or scale value at a position in Answers.
func (r Rubric) LevelValue(level int) Value {
	if r.Type == YesNo {
		return BoolValue(level == 1)
	}
	return Value(strconv.Itoa(r.Min + level))
}

// Selected says, for each tag in Answers, whether a multi-select value has it.
func (r Rubric) Selected(v Value) []bool {
	tags, selected := v.Tags(), make([]bool, len(r.Answers))
	for i, answer := range r.Answers {
		selected[i] = slices.Contains(tags, answer.Name)
	}
	return selected
}

// SelectedValue is the inverse of Selected. Tags are sorted by name, so that
// reordering a rubric leaves equal answers equal.
func (r Rubric) SelectedValue(selected []bool) Value {
	var tags []string
	for i, answer := range r.Answers {
		if selected[i] {
			tags = append(tags, answer.Name)
		}
	}
	slices.Sort(tags)
	return TagsValue(tags)
}

// SameAnswers reports whether two rubrics allow the same values, however they word them.
func (r Rubric) SameAnswers(other Rubric) bool {
	if r.Type != other.Type || r.Min != other.Min || len(r.Answers) != len(other.Answers) {
		return false
	}
	all := slices.Repeat([]bool{true}, len(r.Answers))
	return r.Type != MultiSelect || r.SelectedValue(all) == other.SelectedValue(all)
}

// Moves reports whether another scale gives the name of this one's level v to a different number.
func (r Rubric) Moves(v Value, other Rubric) bool {
	level := r.Level(v)
	if r.Type != Scale || level < 0 || level >= len(r.Answers) {
		return false
	}
	at := other.answerNamed(r.Answers[level].Name)
	return at >= 0 && other.LevelValue(at) != v
}

// Equal reports whether two rubrics are the same to the letter.
func (r Rubric) Equal(other Rubric) bool { return JSON(r) == JSON(other) }

// Format is a value as people read it. Parse reads it back.
func (r Rubric) Format(v Value) string {
	switch {
	case v == None:
		return ""
	case r.Type == YesNo:
		return r.Answers[r.Level(v)].Name
	case r.Type == MultiSelect && v == TagsValue(nil):
		return "(none)"
	case r.Type == MultiSelect:
		return strings.Join(v.Tags(), ", ")
	}
	return v.Text()
}
