package judge

import (
	"context"
	"strings"

	"assize/backend/domain"
	"assize/backend/llm"
)

// MaxChecks limits a judge's checks, as each costs a call for every item.
const MaxChecks = 8

// Check answers the judge's check at position n with yes or no. The request
// holds no other check, so its cached answer outlives edits to the list. It is
// one token even for a judge that reasons first, since a fit needs the log-odds.
func (j *Judge) Check(ctx context.Context, content domain.Content, n int, ask Ask) (domain.Verdict, error) {
	if n < 0 || n >= len(j.checks) {
		return domain.Verdict{}, domain.Errorf(domain.Invalid, "The judge has %s, so there is no check %d.", domain.Count(len(j.checks), "check"), n+1)
	}
	item, err := j.instructions.render(content)
	if err != nil {
		return domain.Verdict{}, err
	}
	return j.answerByToken(ctx, item, j.checks[n], ask)
}

// CheckRequests are the exact prompts that Check sends for an item, fall-backs aside: one for each check.
func (j *Judge) CheckRequests(content domain.Content) ([]llm.Request, error) {
	item, err := j.instructions.render(content)
	if err != nil {
		return nil, err
	}
	requests := make([]llm.Request, len(j.checks))
	for i, q := range j.checks {
		requests[i] = j.tokenRequest(item, q)
	}
	return requests, nil
}

var errTextChecks = domain.Errorf(domain.Invalid, "A text criterion cannot have checks, as it has no verdict to weigh them with. Use a yes/no criterion or a scale, or do without them.")

func checksOf(r domain.Rubric, texts []string) ([]question, error) {
	if r.Type == domain.Text && len(texts) > 0 {
		return nil, errTextChecks
	}
	if err := atMost(MaxChecks, "check", len(texts)); err != nil {
		return nil, err
	}
	checks := make([]question, len(texts))
	for i, text := range texts {
		if text = strings.TrimSpace(text); text == "" {
			return nil, domain.Errorf(domain.Invalid, "Check %d is blank. Write a yes/no question in it, or remove it.", i+1)
		}
		checks[i] = yesNoQuestion(text)
	}
	return checks, nil
}
