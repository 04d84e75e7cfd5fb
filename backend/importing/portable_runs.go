package importing

import (
	"cmp"
	"slices"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/portable"
)

// unpackPrompts attaches criteria and evaluators only to a prompt that has none.
func (u *unpacking) unpackPrompts() error {
	for _, given := range u.file.Prompts {
		target, err := domain.ParseTarget(string(given.Target))
		if err != nil || target == "" {
			return cmp.Or(err, domain.Errorf(domain.Invalid, `One of its prompts has no "target". Name it, or remove it.`))
		}
		m, err := u.tx.Maker(target)
		before := domain.JSON(m)
		if len(m.Criteria)+len(m.Evaluators) == 0 {
			m.Criteria, m.Evaluators = append(m.Criteria, u.names.Criteria.IDs(given.Criteria)...), append(m.Evaluators, u.names.Evaluators.IDs(given.Evaluators)...)
		}
		err = cmp.Or(err, u.names.Err(), u.tx.SaveMaker(m))
		for i := 0; i < len(given.Versions) && err == nil; i++ {
			err = u.unpackTemplate(m, i, given.Versions[i].Stored())
		}
		if err != nil {
			return err
		}
		if domain.JSON(m) != before || len(given.Versions) > len(m.Versions) {
			u.added.Prompts++
		}
	}
	return nil
}

func (u *unpacking) unpackTemplate(m domain.Maker, at int, given domain.Template) error {
	template, err := given.Clean()
	switch err = cmp.Or(err, judge.CheckProduct(template)); {
	case err != nil:
		return domain.Errorf(domain.Invalid, "In version %d of %s: %w", at+1, m.Target, err)
	case at >= len(m.Versions):
		return u.tx.AddPromptVersion(m.Target, template)
	case domain.JSON(m.Versions[at].Template) != domain.JSON(template):
		return errDiffers("version %d of %s", at+1, m.Target)
	}
	return nil
}

// unpackRuns refuses to add outputs to a run that was here before, which would mix two states of the product.
func (u *unpacking) unpackRuns() error {
	for _, before := range u.runs {
		if now, err := u.tx.Run(before.ID); err != nil || now.Outputs != before.Outputs {
			return cmp.Or(err, errDiffers("the outputs of the test run %q", before.Name))
		}
	}
	for _, given := range u.file.Runs {
		if _, err := u.tx.RunNamed(given.Name); err == nil {
			continue
		}
		if err := u.unpackRun(given); err != nil {
			return err
		}
		u.added.Runs++
	}
	return nil
}

func (u *unpacking) unpackRun(given portable.Run) error {
	name, err := domain.CleanName("the test run", given.Name)
	target, unfit := domain.ParseTarget(string(given.Target))
	maker, unread := u.tx.Maker(target)
	run := domain.Run{Name: name, Source: given.Source, Target: target, PromptVersion: given.PromptVersion,
		CasesFrom: u.names.Datasets.ID(given.CasesFrom), Evaluators: u.names.Evaluators.IDs(given.Evaluators)}
	whole := run.Source == domain.FromItems || run.Source == domain.FromProgram ||
		run.Source == domain.FromPrompt && run.PromptVersion >= 1 && run.PromptVersion <= len(maker.Versions)
	questions, outputs, asked := make([][]int64, len(given.Cases)), make([]int64, len(given.Cases)), map[int64]bool{0: true}
	for i, c := range given.Cases {
		questions[i], outputs[i] = u.names.Items.IDs(c.Items), u.names.Items.ID(c.Output)
		first := append(slices.Clone(questions[i]), 0)[0]
		whole, asked[first] = whole && !asked[first], true
	}
	if err := cmp.Or(err, unfit, unread, u.names.Err()); err != nil || !whole {
		return cmp.Or(err, domain.Errorf(domain.Invalid, "The source, the prompt version or a case of the test run %q is not as Assize wrote it. Export the benchmark again.", name))
	}
	run, err = u.tx.AddRun(run, questions)
	for i := 0; i < len(questions) && err == nil; i++ {
		err = u.tx.SetAnswer(run.ID, questions[i][0], outputs[i], given.Cases[i].Error)
	}
	if run.Archived = given.Archived; err != nil {
		return err
	}
	return u.tx.SaveRun(run)
}
