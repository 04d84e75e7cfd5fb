package monitoring

import (
	"cmp"
	"context"
	"math"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// An alert looks back so far at most, and by default wants so many items.
const longestWindow, defaultFewest = 31 * 24 * 60, 20

// Draft is an automation to save.
type Draft struct {
	filter.Automation
	// Earlier has it act on the traffic so far too.
	Earlier bool `json:"earlier,omitempty"`
}

// Save adds an automation that has no id, and else replaces it. It never acts twice on one thing.
func (m *Monitor) Save(ctx context.Context, d Draft) (saved filter.Automation, err error) {
	err = m.configure(ctx, func(tx *store.Tx) (err error) {
		a, old := d.Automation, filter.Automation{}
		if a.Name, err = domain.CleanName("the automation", a.Name); err != nil {
			return err
		}
		if a.ID != 0 {
			old, err = tx.Automation(a.ID)
		}
		if err == nil && (a.ID == 0 || old.Paused) {
			old.State.After, err = tx.LastStep(forever)
		}
		if a.State = old.State; err != nil {
			return err
		}
		// One that can no longer run can still be paused.
		if changed := domain.JSON(a.Rule) != domain.JSON(old.Rule); changed || !a.Paused {
			if a.Rule, err = m.clean(tx.Reader, a); err != nil {
				return err
			}
		}
		if a.State.Problem = ""; domain.JSON(a.Rule) != domain.JSON(old.Rule) || a.Paused {
			a.State.Alarm = ""
		}
		if domain.JSON([]any{a.Criteria, a.Annotators, a.Filter}) != domain.JSON([]any{old.Criteria, old.Annotators, old.Filter}) {
			a.State.BatchID = 0
		}
		if d.Earlier && !a.Action.ByClock() {
			a.State.After, err = 0, tx.RetellNews()
		}
		if err == nil {
			saved, err = tx.SaveAutomation(a)
		}
		return err
	})
	return saved, err
}

// Remove deletes an automation, and none of what it has made.
func (m *Monitor) Remove(ctx context.Context, id int64) error {
	return m.Store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveAutomation(id) })
}

// clean keeps what the action needs, and refuses what could not be done.
func (m *Monitor) clean(r store.Reader, a filter.Automation) (filter.Rule, error) {
	rule := filter.Rule{Action: a.Action, Filter: a.Filter, WholeSessions: a.WholeSessions && !a.Action.ByClock()}
	expanded, err := checkFilter(r, a.Filter)
	if err != nil {
		return rule, err
	} else if a.Action.ByClock() && expanded.ReadsAnswers() {
		return rule, domain.Errorf(domain.Invalid, "A spot check or an alert cannot choose traffic by its scores or labels, since its figures would mislead. Remove that condition.")
	}
	if (a.Action == filter.CallWebhook || a.Action.ByClock() && a.Webhook != "") && err == nil {
		hook, missing := webhookNamed(m.Home, a.Webhook)
		rule.Webhook, err = hook.Name, missing
	}
	if err != nil {
		return rule, err
	}
	switch a.Action {
	case filter.AddToDataset:
		rule.Dataset, err = cleanDataset(r, a.Dataset)
	case filter.SpotCheck:
		if rule.Every, rule.Size = cmp.Or(a.Every, "week"), cmp.Or(a.Size, domain.SpotCheckSize); rule.Size < 1 || rule.Size > fullBatch || rule.Every != "week" && rule.Every != "month" {
			return rule, domain.Errorf(domain.Invalid, "A spot check takes from 1 to %d items, every week or every month.", fullBatch)
		}
		fallthrough
	case filter.AddToBatch:
		var b domain.Batch
		if b, err = domain.NewBatch(a.Name, a.Criteria, a.Annotators); err == nil {
			_, err = r.Questions(b)
		}
		rule.Criteria, rule.Annotators = b.Criteria, a.Annotators
	case filter.RunEvaluators:
		if rule.Evaluators = a.Evaluators; len(a.Evaluators) == 0 {
			err = domain.Errorf(domain.Invalid, "Choose at least one evaluator to run.")
		}
		for _, id := range a.Evaluators {
			err = cmp.Or(err, checkRuns(r, id))
		}
	case filter.Alert:
		rule.Line, err = cleanLine(r, *cmp.Or(a.Line, &filter.Line{}))
	case filter.CallWebhook:
	default:
		err = domain.Errorf(domain.Invalid, "%q is not something that an automation can do.", a.Action)
	}
	return rule, err
}

func cleanDataset(r store.Reader, name string) (string, error) {
	name, err := domain.CleanName("the dataset", name)
	if _, missing := r.RunNamed(name); err == nil && (missing == nil || domain.NameKey(name) == domain.NameKey(domain.LiveDataset)) {
		err = domain.Errorf(domain.Invalid, "%q is a test run, or all live traffic. Name another dataset, or a new one.", name)
	}
	return name, err
}

func cleanLine(r store.Reader, l filter.Line) (*filter.Line, error) {
	l.Minutes, l.Fewest = cmp.Or(l.Minutes, 60), cmp.Or(l.Fewest, defaultFewest)
	_, criterion, err := watchedBy(r, l)
	least, most := float64(criterion.Min), float64(criterion.Max())
	switch {
	case err != nil:
		return nil, err
	case l.Minutes < 1 || l.Minutes > longestWindow || l.Fewest < 1:
		return nil, domain.Errorf(domain.Invalid, "An alert looks back from a minute to 31 days, and needs at least one item.")
	case criterion.Type == domain.Text || criterion.Type == domain.MultiSelect:
		return nil, domain.Errorf(domain.Invalid, "%q has no pass rate or mean to watch. Choose a yes/no criterion, a scale or a number.", criterion.Name)
	case math.IsNaN(l.Value) || math.IsInf(l.Value, 0) || criterion.Type != domain.Number && (l.Above && l.Value >= most || !l.Above && l.Value <= least || l.Value < least || l.Value > most):
		return nil, domain.Errorf(domain.Invalid, "The figure lies from %s to %s, so it could not cross that line.", unitOf(criterion.Type).show(least), unitOf(criterion.Type).show(most))
	}
	return &l, nil
}

// watchedBy gives the evaluator of an alert, and its criterion. For failed calls there is no evaluator.
func watchedBy(r store.Reader, l filter.Line) (e domain.Evaluator, c domain.Criterion, err error) {
	if l.EvaluatorID == 0 {
		return e, domain.Criterion{Name: "Errors", Rubric: yesNo}, nil
	}
	if e, err = r.Evaluator(l.EvaluatorID); err == nil {
		c, err = r.Criterion(e.CriterionID)
	}
	return e, c, err
}
