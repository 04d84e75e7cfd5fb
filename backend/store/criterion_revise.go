package store

import (
	"time"

	"assize/backend/domain"
)

// ReviseCriterion gives a criterion a new rubric as its next version. It refuses
// one under which an answer that was already given would no longer be valid, or would mean another.
func (t *Tx) ReviseCriterion(c domain.Criterion, rubric domain.Rubric) (domain.Criterion, error) {
	if c.Equal(rubric) {
		return c, t.SaveCriterion(c)
	}
	if !c.SameAnswers(rubric) || c.Type == domain.Scale {
		if err := t.checkAnswersHold(c, rubric); err != nil {
			return c, err
		}
	}
	if !c.SameAnswers(rubric) || movesALevel(c.Rubric, rubric) {
		if err := t.followAnswers(c.ID, rubric); err != nil {
			return c, err
		}
	}
	c.Version, c.MeaningFrom, c.Rubric = c.Version+1, c.Version+1, rubric
	return c, t.SaveCriterion(c)
}

func (t *Tx) checkAnswersHold(c domain.Criterion, rubric domain.Rubric) error {
	given, err := t.answersGiven(c.ID)
	if err != nil {
		return err
	}
	if len(given) > 0 && c.Type != rubric.Type {
		return domain.Errorf(domain.Conflict, "%q has labels or scores, so its type cannot change. Archive it and add a new criterion.", c.Name)
	}
	for _, value := range given {
		if checked, err := rubric.Check(value); err != nil || checked != value {
			return domain.Errorf(domain.Conflict,
				"A label or score of %q has the answer %q, which this change would take away. Keep that answer, or archive the criterion and add a new one.",
				c.Name, c.Format(value))
		}
		if c.Moves(value, rubric) {
			return domain.Errorf(domain.Conflict,
				"A label or score of %q is level %s, %q, and this change would give that name to another level. Keep its number, or archive the criterion and add a new one.",
				c.Name, value, c.Answers[c.Level(value)].Name)
		}
	}
	return nil
}

func movesALevel(from, to domain.Rubric) bool {
	for level := range from.Answers {
		if from.Moves(from.LevelValue(level), to) {
			return true
		}
	}
	return false
}

// followAnswers gives each judge a new version, since its own copy of the rubric no longer offers the right answers.
func (t *Tx) followAnswers(criterionID int64, rubric domain.Rubric) error {
	evaluators, err := t.EvaluatorsOf(criterionID)
	for _, e := range evaluators {
		if e.InUse.Judge != nil {
			judge := *e.InUse.Judge
			if judge.Rubric = rubric; e.Draft != nil {
				e.Draft.Rubric = rubric
			}
			if _, err := t.Revise(e, domain.Design{Judge: &judge}); err != nil {
				return err
			}
		}
	}
	return err
}

// Revise puts a new version in use. It is tuned if it is fitted, or if there were results to look at first.
func (t *Tx) Revise(e domain.Evaluator, design domain.Design) (domain.Evaluator, error) {
	tuned, err := t.hasResults(e.ID)
	if err != nil {
		return e, err
	}
	taught := design.Fit != nil || design.Judge != nil && len(design.Judge.Examples) > 0
	if e.InUse, err = t.AddVersion(domain.Version{EvaluatorID: e.ID, Tuned: tuned || taught, Design: design}); err != nil {
		return e, err
	}
	return e, t.SaveEvaluator(e)
}

// VersionAt is the version that a criterion had at a moment, or else its earliest.
func (r Reader) VersionAt(criterionID int64, moment time.Time) (number int, err error) {
	err = r.scan(`SELECT coalesce(max(number) FILTER (WHERE created <= ?), min(number)) FROM criterion_versions WHERE criterion_id = ?`,
		[]any{moment.UnixMilli(), criterionID}, &number)
	return number, err
}

// HadRubric reports whether any version of a criterion had the rubric.
func (r Reader) HadRubric(criterionID int64, rubric domain.Rubric) (had bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM criterion_versions WHERE criterion_id = ? AND rubric = ?)`,
		[]any{criterionID, domain.JSON(rubric)}, &had)
	return had, err
}
