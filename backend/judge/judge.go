// Package judge turns a judge's version and an item into prompts, and the
// model's replies into a verdict. Its Writer has a model draft improvements to a
// judge. Both reach the model only through an Ask.
package judge

import (
	"context"
	"errors"
	"strings"

	"assize/backend/domain"
	"assize/backend/llm"
)

// Ask sends a request to the model and hands the reply to read. It returns the
// server's error or else read's, and may cache a reply only if read returns nil.
type Ask func(ctx context.Context, req llm.Request, read func(llm.Reply) error) error

// Judge is a compiled version. It is safe for concurrent use.
type Judge struct {
	model          string
	rubric         domain.Rubric
	rationaleFirst bool
	itemFirst      bool
	instructions   *template
	system         string
	teachings      []teaching
	questions      []question
	checks         []question
}

// Compile checks a version and prepares it for scoring. Layout 0 means RubricFirst.
func Compile(version domain.Judge) (*Judge, error) {
	rubric, err := version.Rubric.Clean()
	switch {
	case err != nil:
		return nil, err
	case rubric.Type == domain.Number:
		return nil, domain.Errorf(domain.Invalid, "A judge cannot answer a number criterion. Use a scale instead.")
	case version.Layout > ItemFirst:
		return nil, domain.Errorf(domain.Invalid, "This judge was made by a newer Assize. Update Assize to run it.")
	}
	instructions, err := parseTemplate(version.Instructions)
	if err != nil {
		return nil, err
	}
	if err := instructions.check(); err != nil {
		return nil, err
	}
	j := &Judge{
		model:          version.Model,
		rubric:         rubric,
		rationaleFirst: version.RationaleFirst,
		itemFirst:      version.Layout == ItemFirst,
		instructions:   instructions,
		questions:      questionsOf(rubric),
	}
	if j.checks, err = checksOf(rubric, version.Checks); err != nil {
		return nil, err
	}
	if j.teachings, err = j.teachingsOf(version); err != nil {
		return nil, err
	}
	j.system = j.systemText()
	return j, nil
}

// Requests are the exact prompts that Score sends for an item, fall-backs aside:
// one, or one for each tag of a multi-select.
func (j *Judge) Requests(content domain.Content) ([]llm.Request, error) {
	item, err := j.instructions.render(content)
	if err != nil {
		return nil, err
	}
	if j.rubric.Type == domain.Text {
		return []llm.Request{j.commentRequest(item)}, nil
	}
	requests := make([]llm.Request, len(j.questions))
	for i, q := range j.questions {
		if j.usesToken(q) {
			requests[i] = j.tokenRequest(item, q)
		} else {
			requests[i] = j.rationaleRequest(item, q)
		}
	}
	return requests, nil
}

// Score judges one item. Whatever is not a clear answer is an error.
func (j *Judge) Score(ctx context.Context, content domain.Content, ask Ask) (domain.Verdict, error) {
	item, err := j.instructions.render(content)
	if err != nil {
		return domain.Verdict{}, err
	}
	switch j.rubric.Type {
	case domain.Text:
		return askFor(ctx, ask, j.commentRequest(item), readComment)
	case domain.MultiSelect:
		return j.scoreTags(ctx, item, ask)
	}
	return j.answer(ctx, item, j.questions[0], ask)
}

// Explain asks the model for the reasons behind a verdict. They are written
// after the fact, and change nothing.
func (j *Judge) Explain(ctx context.Context, content domain.Content, verdict domain.Verdict, ask Ask) (string, error) {
	value, err := j.rubric.Check(verdict.Value)
	if err != nil || value == domain.None {
		return "", domain.Errorf(domain.Invalid, "The item has no verdict from this judge to explain. Score it first.")
	}
	item, err := j.instructions.render(content)
	if err != nil {
		return "", err
	}
	return askFor(ctx, ask, j.explanationRequest(item, value), readExplanation)
}

func (j *Judge) usesToken(q question) bool { return !j.rationaleFirst && q.labels != nil }

func (j *Judge) answer(ctx context.Context, item string, q question, ask Ask) (domain.Verdict, error) {
	if j.usesToken(q) {
		return j.answerByToken(ctx, item, q, ask)
	}
	return askFor(ctx, ask, j.rationaleRequest(item, q), q.readRationale)
}

func (j *Judge) answerByToken(ctx context.Context, item string, q question, ask Ask) (domain.Verdict, error) {
	verdict, err := askFor(ctx, ask, j.tokenRequest(item, q), q.readToken)
	if errors.Is(err, errNoProbabilities) {
		return askFor(ctx, ask, j.rationaleRequest(item, q), q.readRationale)
	}
	return verdict, err
}

func (j *Judge) scoreTags(ctx context.Context, item string, ask Ask) (domain.Verdict, error) {
	var (
		selected      []bool
		probabilities []float64
		rationales    []string
	)
	for i, q := range j.questions {
		verdict, err := j.answer(ctx, item, q, ask)
		if err != nil {
			return domain.Verdict{}, err
		}
		selected = append(selected, verdict.Value == domain.Yes)
		if verdict.Probabilities != nil {
			probabilities = append(probabilities, verdict.Probabilities[q.rubric.Level(domain.Yes)])
		}
		if verdict.Rationale != "" {
			rationales = append(rationales, j.rubric.Answers[i].Name+": "+verdict.Rationale)
		}
	}
	verdict := domain.Verdict{Value: j.rubric.SelectedValue(selected), Rationale: strings.Join(rationales, "\n")}
	// A tag that fell back has no probability, and a made-up one would mislead calibration.
	if len(probabilities) == len(selected) {
		verdict.Probabilities = probabilities
	}
	return verdict, nil
}

func askFor[T any](ctx context.Context, ask Ask, req llm.Request, read func(llm.Reply) (T, error)) (T, error) {
	var result, none T
	err := ask(ctx, req, func(reply llm.Reply) (err error) {
		result, err = read(reply)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}
