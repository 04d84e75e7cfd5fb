package judge

import (
	"fmt"
	"strings"

	"assize/backend/domain"
)

// view is how much of each lesson a task shows, in characters.
type view struct {
	field, item, remark int
	// unseen leaves out the items themselves, and keeps what was said about them.
	unseen bool
	// cuts are tried in turn, until the prompt fits.
	cuts []cut
}

// cut is a number of lessons, and the share of its usual length that each text gets.
type cut struct{ lessons, percent int }

func (c cut) shorten(text string, characters int) string {
	return abridge(text, characters*c.percent/100)
}

var (
	// closeView gives up lessons before it makes them too short to learn from.
	closeView = view{field: 700, item: 2800, remark: 400, cuts: []cut{{8, 100}, {8, 70}, {8, 50}, {6, 50}, {4, 50}, {4, 35}, {2, 25}, {1, 10}}}
	// wideView rests on rationales and comments, and gives up lessons last.
	wideView = view{field: 120, item: 300, remark: 300, cuts: []cut{{30, 100}, {30, 70}, {30, 50}, {30, 35}, {30, 25}, {20, 25}, {10, 25}, {5, 10}}}
	// remarksView is for questions: a small model that sees the items writes one about each.
	remarksView = view{field: closeView.field, item: closeView.item, remark: closeView.remark, unseen: true, cuts: closeView.cuts}
)

// briefing is what a Writer's model is told before its task.
type briefing struct {
	text string
	// shown are the positions of the lessons that the text numbers from 1.
	shown []int
	// particulars are the names and numbers that belong to one lesson alone.
	particulars map[string]bool
}

func (j *Judge) brief(lessons []Lesson, v view, c cut) (briefing, error) {
	var (
		b            briefing
		texts, items []string
		comments     []string
		unshowable   error
	)
	for i, lesson := range lessons {
		if len(b.shown) == c.lessons {
			break
		}
		item, err := j.instructions.renderWithin(lesson.Content, v.field*c.percent/100)
		if err != nil {
			unshowable = err
			continue
		}
		answers, err := j.answersText(lesson, func(text string) string { return c.shorten(oneLine(text), v.remark) })
		if err != nil {
			return b, err
		}
		item = c.shorten(strings.ReplaceAll(item, "\n\n", "\n"), v.item)
		b.shown, items, comments = append(b.shown, i), append(items, lines(item, lesson.Rationale)), append(comments, lesson.Notes...)
		if v.unseen {
			texts = append(texts, answers)
		} else {
			texts = append(texts, lines(fmt.Sprintf("## Item %d", len(b.shown)), item, answers))
		}
	}
	if b.shown == nil && unshowable != nil {
		return b, domain.Errorf(domain.Invalid, "None of the labelled items can be shown to the model. %w", unshowable)
	}
	criterion := j.criterionText(c)
	b.text = paragraphs(criterion, paragraphs(texts...))
	b.particulars = particulars(items, lines(criterion, lines(comments...), j.instructions.source))
	return b, nil
}

func (j *Judge) criterionText(c cut) string {
	r, answers := j.rubric, "a short comment"
	switch r.Type {
	case domain.YesNo:
		answers = "Yes or No"
	case domain.Scale:
		answers = fmt.Sprintf("a number from %d to %d, where %[2]d is best", r.Min, r.Max())
	case domain.MultiSelect:
		tags := make([]string, len(r.Answers))
		for i, tag := range r.Answers {
			tags[i] = tag.Name
		}
		answers = "any of these tags: " + strings.Join(tags, ", ")
	}
	return lines(
		"The judge's question about each item: "+c.shorten(r.Question, 800),
		"It answers with "+c.shorten(answers, 600)+".",
		titled("Its guidance: ", c.shorten(r.Guidance, 1200)),
		c.shorten(meaningsText(r), 1000),
		c.shorten(j.notesText(), 800),
	)
}

func (j *Judge) answersText(lesson Lesson, shorten func(string) string) (string, error) {
	truth, err := j.rubric.Check(lesson.Truth)
	if err != nil || truth == domain.None {
		return "", domain.Errorf(domain.Invalid, "Case %q has no ground truth that this judge's rubric allows. Label it again.", lesson.Case)
	}
	score, err := j.rubric.Check(lesson.Score)
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "Case %q has a score that this judge's rubric does not allow. Score it again.", lesson.Case)
	}
	var mistake string
	if score != domain.None && score != truth {
		mistake = lines("Judge's wrong answer: "+shorten(j.rubric.Format(score)), titled("Judge's reason: ", shorten(lesson.Rationale)))
	}
	return lines("People's answer: "+shorten(j.rubric.Format(truth)), titled("People's comment: ", shorten(joinFilled(" / ", lesson.Notes...))), mistake), nil
}
