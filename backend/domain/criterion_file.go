package domain

import (
	"maps"
	"slices"
	"strconv"
)

// CriterionEntry is a criterion as criteria.json spells it.
type CriterionEntry struct {
	Name     string   `json:"name"`
	Type     Type     `json:"type" enum:"yes_no,scale,text,multi_select,number"`
	Question string   `json:"question"`
	Guidance string   `json:"guidance,omitempty"`
	Min      *int     `json:"min,omitempty"`
	Max      *int     `json:"max,omitempty"`
	Levels   []string `json:"levels,omitempty"`
	Options  []string `json:"options,omitempty"`
	// Rubric is keyed by yes and no, by a level's number or name, or by a tag.
	Rubric   map[string]string `json:"rubric,omitempty"`
	Archived bool              `json:"archived,omitempty"`
	Measure  bool              `json:"measure,omitempty"`
	// The rest are as in Criterion, and are left out where they have their first values.
	Threshold   float64 `json:"threshold,omitempty"`
	MeaningFrom int     `json:"meaning_from,omitempty"`
	LabelsFrom  int     `json:"labels_from,omitempty"`
	TestSeen    bool    `json:"test_seen,omitempty"`
}

// Criterion checks the entry and converts it.
func (e CriterionEntry) Criterion() (Criterion, error) {
	name, err := CleanName("the criterion", e.Name)
	if err != nil {
		return Criterion{}, err
	}
	rubric, err := e.rubric()
	if err != nil {
		return Criterion{}, Errorf(Invalid, "Criterion %q: %w", name, err)
	}
	if e.Threshold < 0 || e.Threshold >= 1 {
		return Criterion{}, Errorf(Invalid, "Criterion %q: the threshold for trust is a kappa between 0 and 1.", name)
	}
	return Criterion{Name: name, Archived: e.Archived, Measure: e.Measure, Rubric: rubric,
		Threshold: e.Threshold, MeaningFrom: e.MeaningFrom, LabelsFrom: e.LabelsFrom, TestSeen: e.TestSeen}, nil
}

func (e CriterionEntry) rubric() (Rubric, error) {
	r, names := Rubric{Type: e.Type, Question: e.Question, Guidance: e.Guidance, Min: 1}, e.Options
	if e.Type == Scale {
		var err error
		if r.Min, names, err = e.levels(); err != nil {
			return r, err
		}
	}
	for _, name := range names {
		r.Answers = append(r.Answers, Answer{Name: name})
	}
	r, err := r.Clean()
	if err != nil {
		return r, err
	}
	for _, key := range slices.Sorted(maps.Keys(e.Rubric)) {
		at := r.Find(key)
		if at < 0 {
			return r, Errorf(Invalid, "the rubric has an entry for %q, which is not one of its answers.", key)
		}
		if r.Answers[at].Meaning != "" {
			return r, Errorf(Invalid, "the rubric has two entries for the answer %q. Remove one.", key)
		}
		r.Answers[at].Meaning = e.Rubric[key]
	}
	return r.Clean()
}

func (e CriterionEntry) levels() (low int, names []string, err error) {
	low, high := 1, 5
	if e.Min != nil {
		low = *e.Min
	}
	if len(e.Levels) > 0 {
		high = low + len(e.Levels) - 1
	}
	if e.Max != nil {
		high = *e.Max
	}
	count := high - low + 1
	switch {
	case count < 2 || count > MaxAnswers:
		return 0, nil, Errorf(Invalid, "a scale needs 2 to %d levels, which %d to %d is not.", MaxAnswers, low, high)
	case len(e.Levels) == 0:
		return low, make([]string, count), nil
	case len(e.Levels) != count:
		return 0, nil, Errorf(Invalid, "the scale from %d to %d has %d levels, but %d are named.", low, high, count, len(e.Levels))
	}
	return low, e.Levels, nil
}

// Entry is the inverse of CriterionEntry.Criterion.
func (c Criterion) Entry() CriterionEntry {
	e := CriterionEntry{Name: c.Name, Type: c.Type, Question: c.Question, Guidance: c.Guidance, Archived: c.Archived, Measure: c.Measure, Rubric: map[string]string{}}
	if e.TestSeen = c.TestSeen; c.Threshold != DefaultThreshold {
		e.Threshold = c.Threshold
	}
	if c.MeaningFrom > 1 {
		e.MeaningFrom, e.LabelsFrom = c.MeaningFrom, c.LabelsFrom
	}
	if c.Type == Scale {
		e.Min, e.Max = new(c.Min), new(c.Max())
	}
	for i, answer := range c.Answers {
		key := answer.Name
		switch c.Type {
		case Scale:
			key, e.Levels = strconv.Itoa(c.Min+i), append(e.Levels, answer.Name)
		case MultiSelect:
			e.Options = append(e.Options, answer.Name)
		default:
			key = NameKey(key)
		}
		if answer.Meaning != "" {
			e.Rubric[key] = answer.Meaning
		}
	}
	return e
}
