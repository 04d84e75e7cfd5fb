package monitoring

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/store"
)

const (
	// modelRate is the default for an evaluator with a model on this computer. With none it is 1, and with one elsewhere 0.
	modelRate = 0.1
	// reachBack is how much earlier traffic a new evaluator, or a new rate, draws from.
	reachBack = 24 * time.Hour
	// drawAtOnce keeps a transaction short.
	drawAtOnce = 20_000
)

// Sampler is an evaluator that Assize can run, with its part in live traffic.
type Sampler struct {
	store.Sampled
	Evaluator string `json:"evaluator"`
	Criterion string `json:"criterion"`
	// InEffect is the rate that holds now.
	InEffect  float64 `json:"in_effect"`
	UsesModel bool    `json:"uses_model"`
	// Remote is set where what it scores leaves this computer.
	Remote bool `json:"remote"`
	// Barred is set where it needs a reference, which live traffic has none of.
	Barred bool `json:"barred"`

	evaluator domain.Evaluator
}

func (m *Monitor) samplers(r store.Reader) ([]Sampler, error) {
	all := []Sampler{}
	evaluators, err := r.ActiveEvaluators()
	for _, e := range slices.DeleteFunc(evaluators, func(e domain.Evaluator) bool { return !e.InUse.Runs() }) {
		sampled, err1 := r.Sampled(e.ID)
		needs, err2 := scoring.NeedsOf(r, e.InUse.ID)
		criterion, err3 := r.Criterion(e.CriterionID)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return nil, err
		}
		s := Sampler{sampled, e.Name, criterion.Name, 1, len(needs.Hosts) > 0, slices.ContainsFunc(needs.Hosts, m.Remote), needs.Reference, e}
		switch {
		case s.Barred || s.Rate == nil && s.Remote:
			s.InEffect = 0
		case s.Rate != nil:
			s.InEffect = *s.Rate
		case s.UsesModel:
			s.InEffect = modelRate
		}
		all = append(all, s)
	}
	return all, err
}

// SetSampling chooses which live traffic an evaluator scores.
func (m *Monitor) SetSampling(ctx context.Context, wanted filter.Sampling) error {
	if wanted.Rate != nil && !(*wanted.Rate >= 0 && *wanted.Rate <= 1) {
		return domain.Errorf(domain.Invalid, "A sampling rate is from 0 to 100%%.")
	}
	return m.configure(ctx, func(tx *store.Tx) error {
		if f, err := checkFilter(tx.Reader, wanted.Filter); err != nil {
			return err
		} else if f.ReadsAnswers() {
			return domain.Errorf(domain.Invalid, "A sample is drawn before there are scores or labels to go by. Use an automation that runs evaluators.")
		}
		return cmp.Or(checkRuns(tx.Reader, wanted.EvaluatorID), tx.SetSampling(wanted))
	})
}

func (m *Monitor) configure(ctx context.Context, change func(*store.Tx) error) error {
	if err := m.Claim(ctx); err != nil {
		return err
	}
	return m.Store.Write(ctx, change)
}

// checkFilter gives the filter with its slices expanded.
func checkFilter(r store.Reader, f filter.Filter) (filter.Filter, error) {
	f, err := r.Expand(f)
	if err == nil && f.NeedsSorting() {
		err = domain.Errorf(domain.Invalid, "Live traffic is not sorted into a slice that has a function or a question. Make an evaluator of that, and go by its score.")
	}
	return f, err
}

// checkRuns refuses an evaluator that cannot score live traffic.
func checkRuns(r store.Reader, evaluatorID int64) error {
	e, err := r.Evaluator(evaluatorID)
	if err != nil {
		return err
	}
	needs, err := scoring.NeedsOf(r, e.InUse.ID)
	if !e.InUse.Runs() {
		return domain.Errorf(domain.Invalid, "The scores of %q are made elsewhere, so Assize cannot run it.", e.Name)
	} else if needs.Reference {
		return domain.Errorf(domain.Invalid, "%q needs a reference, and live traffic has none. Use it on datasets and test runs.", e.Name)
	}
	return err
}

// eligible passes the steps that are for the evaluator, as in a test run: a prompt or an agent that has some attached gets only those.
func (s Sampler) eligible(r store.Reader) (filter.Filter, error) {
	// A criterion's slice is left to the scoring, which can sort items into it.
	f := filter.And(filter.Scorable(domain.Criterion{}, s.evaluator.InUse.Design), s.Filter)
	makers, err1 := r.Makers()
	inventory, err2 := r.Inventory()
	for _, maker := range makers {
		for _, spelling := range inventory.Names(domain.TargetPart) {
			if !maker.Takes(s.evaluator) && s.evaluator.InUse.Target() == "" && domain.NameKey(spelling) == domain.NameKey(string(maker.Target)) {
				f.All = append(f.All, filter.Not(filter.Operand{Field: filter.Target}.Is(domain.TextValue(spelling))))
			}
		}
	}
	return f, cmp.Or(err1, err2)
}

// draw gives new traffic its chance with each evaluator.
func (m *Monitor) draw(ctx context.Context) (more bool, _ error) {
	r := m.Store.Read(ctx)
	last, err := r.LastStep(forever)
	if err != nil || last == 0 {
		return false, err
	}
	samplers, err := m.samplers(r)
	for _, s := range samplers {
		if s.DrawnTo >= last || s.InEffect == 0 {
			continue
		}
		more, err = true, cmp.Or(err, m.Store.WriteQuickly(ctx, func(tx *store.Tx) error {
			// The user may have set another rate meanwhile.
			if now, err := tx.Sampled(s.EvaluatorID); err != nil || domain.JSON(now.Sampling) != domain.JSON(s.Sampling) || now.DrawnTo != s.DrawnTo {
				return err
			}
			f, err := s.eligible(tx.Reader)
			if s.DrawnTo < 0 && err == nil {
				s.DrawnTo, err = tx.LastStep(m.Now().Add(-reachBack))
			}
			if err != nil {
				return err
			}
			return tx.Draw(s.EvaluatorID, f, s.InEffect, s.DrawnTo, min(last, s.DrawnTo+drawAtOnce))
		}))
	}
	return more, err
}

var forever = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
