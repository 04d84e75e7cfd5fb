package aligning

import (
	"cmp"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/judge"
	"assize/backend/stats"
	"assize/backend/store"
)

const (
	// A writer is shown this many mistakes and this many right answers.
	wrongLessons, rightLessons = 5, 2
	// mostExamples and exampleSize keep a judge's prompt short. The size is in bytes.
	mostExamples, exampleSize = 4, 2500
)

// lessons is the pool with a judge's answers, and with what annotators wrote of each item.
func (p pool) lessons(r store.Reader, answers []domain.Value) ([]judge.Lesson, error) {
	labels, err := r.LabelsOf(p.ids())
	lessons := make([]judge.Lesson, len(p.items))
	for i, item := range p.items {
		lessons[i] = judge.Lesson{Case: item.Case, Content: item.Content, Truth: p.examples[i].Truth, Score: answers[i]}
		for _, label := range domain.Latest(labels[item.ID]) {
			if label.CriterionID == p.criterion.ID && label.Note != "" {
				lessons[i].Notes = append(lessons[i].Notes, label.Note)
			}
		}
	}
	return lessons, err
}

// mistakes keeps the lessons that a judge got wrong: those that someone commented on first, and then the worst.
func mistakes(r domain.Rubric, lessons []judge.Lesson) []judge.Lesson {
	wrong := slices.DeleteFunc(slices.Clone(lessons), func(l judge.Lesson) bool { return l.Score == domain.None || l.Score == l.Truth })
	slices.SortStableFunc(wrong, func(a, b judge.Lesson) int {
		return cmp.Or(commentedFirst(a, b), cmp.Compare(stats.ItemAgreement(r, a.Truth, a.Score), stats.ItemAgreement(r, b.Truth, b.Score)))
	})
	return wrong
}

func commentedFirst(a, b judge.Lesson) int { return min(len(b.Notes), 1) - min(len(a.Notes), 1) }

// teaching picks what a writer learns from. A few right answers keep it from overcorrecting.
func teaching(r domain.Rubric, lessons []judge.Lesson) []judge.Lesson {
	right := slices.DeleteFunc(slices.Clone(lessons), func(l judge.Lesson) bool { return l.Score != l.Truth })
	return append(balanced(mistakes(r, lessons), wrongLessons), balanced(right, rightLessons)...)
}

// balanced takes up to n lessons in their order, one to a case, and of each answer in turn.
func balanced(lessons []judge.Lesson, n int) (taken []judge.Lesson) {
	cases, counts := map[string]bool{}, map[domain.Value]int{}
	for round := 1; round <= n; round++ {
		for _, l := range lessons {
			if len(taken) < n && !cases[l.Case] && counts[l.Truth] < round {
				cases[l.Case], taken = true, append(taken, l)
				counts[l.Truth]++
			}
		}
	}
	return taken
}

// examplesFrom picks short items that the judge can lay out, and prefers those that someone commented on.
func examplesFrom(lessons []judge.Lesson) (examples []domain.Example) {
	usable := slices.DeleteFunc(slices.Clone(lessons), func(l judge.Lesson) bool { return l.Score == domain.None || l.Content.Size() > exampleSize })
	slices.SortStableFunc(usable, commentedFirst)
	for _, l := range balanced(usable, mostExamples) {
		examples = append(examples, domain.Example{Case: l.Case, Content: l.Content, Value: l.Truth, Note: domain.Excerpt(strings.Join(l.Notes, " "), 300)})
	}
	return examples
}

// storedLessons has the scores that a version has given the items.
func storedLessons(r store.Reader, criterion domain.Criterion, versionID int64, ids []int64) (_ []judge.Lesson, err error) {
	p := pool{criterion: criterion}
	if p.items, err = r.Items(ids); err != nil {
		return nil, err
	}
	truths, err := r.TruthOf(ids)
	if err != nil {
		return nil, err
	}
	scores, err := r.ScoresOf(ids, []int64{versionID})
	if err != nil {
		return nil, err
	}
	var answers []domain.Value
	for _, id := range ids {
		p.examples, answers = append(p.examples, fit.Example{Truth: truths[id][criterion.ID].Value}), append(answers, scores[id][versionID].Value)
	}
	lessons, err := p.lessons(r, answers)
	for i, id := range ids {
		lessons[i].Rationale = scores[id][versionID].Rationale
	}
	return lessons, err
}
