package reporting

import (
	"cmp"
	"slices"
	"sync"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Source is whose answers a figure about the product rests on: an evaluator's, or the ground truth.
type Source struct {
	CriterionID int64  `json:"criterion_id"`
	Criterion   string `json:"criterion"`
	// EvaluatorID is 0, and Evaluator empty, for the ground truth.
	EvaluatorID int64  `json:"evaluator_id"`
	Evaluator   string `json:"evaluator"`
	VersionID   int64  `json:"version_id"`
	Version     int    `json:"version"`
	// Doubt is set where the evaluator is not trusted, and says why.
	Doubt string `json:"doubt"`
	// Split is the one split on which its agreement may be measured, if there is one.
	Split domain.Split `json:"split,omitempty" enum:"train,valid,test"`

	criterion domain.Criterion
	design    domain.Design
}

// Name says whose answers they are.
func (s Source) Name() string { return cmp.Or(s.Evaluator, "ground truth") }

// sourcesOf lists a criterion's evaluators, the most to be relied on first, and then its ground truth. Text has none.
func sourcesOf(r store.Reader, c domain.Criterion) (sources []Source, _ error) {
	evaluators, err := r.EvaluatorsOf(c.ID)
	if err != nil || c.Type == domain.Text {
		return nil, err
	}
	ranks := map[int64]float64{}
	for _, e := range evaluators {
		if e.Archived {
			continue
		}
		result, err := assess(r, e.InUse.ID, filter.Scope{})
		if err != nil {
			return nil, err
		}
		source := Source{c.ID, c.Name, e.ID, e.Name, e.InUse.ID, e.InUse.Number, "", result.Split, c, e.InUse.Design}
		// Each of these outweighs any kappa.
		for _, flaw := range []bool{result.Scored == 0, result.Abstained > result.Scored/9} {
			ranks[e.ID] -= map[bool]float64{true: 10}[flaw]
		}
		if ranks[e.ID] += *cmp.Or(result.Low, new(0.0)); c.HasKappa() && !result.Trust.holds() {
			ranks[e.ID], source.Doubt = ranks[e.ID]-5, result.Trust.Headline+". "+result.Trust.Reason
		}
		sources = append(sources, source)
	}
	slices.SortStableFunc(sources, func(a, b Source) int { return cmp.Compare(ranks[b.EvaluatorID], ranks[a.EvaluatorID]) })
	return append(sources, truthOf(c)), nil
}

// outcomes are those that the source has anything to say of.
func (s Source) outcomes(r store.Reader, f filter.Filter) store.Listed[store.Outcome] {
	if s.EvaluatorID == 0 {
		return r.Labelled(s.CriterionID, f)
	}
	return r.Outcomes(s.CriterionID, s.VersionID, f)
}

// answer is None where the source failed or is stale. Abstentions do not count, nor do labels on
// items that were picked because of a score, nor scores of live traffic outside the sample at its lowest rate.
func (s *Source) answer(o *store.Outcome) (_ domain.Value, counts bool) {
	switch {
	case s.EvaluatorID == 0:
		return o.Truth.Value, o.Truth.Value != domain.None && o.Truth.Blind != domain.None
	case o.Stale:
		return domain.None, true
	}
	return o.Score, !o.Abstained && (!o.Chosen || o.Truth.Blind != domain.None)
}

// led is the source that stands for a criterion, with the outcomes that have its answer as their Score.
type led struct {
	Source
	answered store.Listed[store.Outcome]
	count    int
}

// key names a figure of the source's, for remembering it.
func (s Source) key(figure ...any) string {
	return domain.JSON([]any{figure, s.criterion, s.VersionID, s.Split})
}

// leads has, for each criterion, the first source that has answered any of the chosen items.
func leads(r store.Reader, f filter.Filter) ([]led, error) {
	criteria, err := r.ActiveCriteria()
	if err != nil {
		return nil, err
	}
	return leadsOf(r, criteria, f)
}

func leadsOf(r store.Reader, criteria []domain.Criterion, f filter.Filter) (all []led, _ error) {
	for _, c := range criteria {
		sources, err := sourcesOf(r, c)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			lead, err := source.led(r, f)
			if err != nil {
				return nil, err
			}
			if lead.count > 0 {
				all = append(all, lead)
				break
			}
		}
	}
	return all, nil
}

func (s Source) led(r store.Reader, f filter.Filter) (l led, err error) {
	outcomes := s.outcomes(r, f)
	l = led{Source: s, answered: store.Listed[store.Outcome]{Basis: outcomes.Basis, Get: sync.OnceValues(func() ([]store.Outcome, error) {
		// No one else has this list.
		all, err := outcomes.Get()
		answered := all[:0]
		for _, o := range all {
			if value, counts := s.answer(&o); counts && value != domain.None {
				o.Score = value
				answered = append(answered, o)
			}
		}
		return answered, err
	})}}
	l.count, err = store.Remember(r, s.key("answered"), func() (int, error) {
		all, err := l.answered.Get()
		return len(all), err
	}, outcomes.Basis)
	return l, err
}

// truthOf is the ground truth as a source.
func truthOf(c domain.Criterion) Source {
	return Source{CriterionID: c.ID, Criterion: c.Name, criterion: c}
}

// checked reports whether an outcome counts towards the source's agreement.
func (s *Source) checked(o *store.Outcome) bool {
	return s.EvaluatorID != 0 && s.criterion.HasKappa() && o.Truth.Blind != domain.None && (s.Split == "" || o.Split == s.Split)
}

// amount is an answer as a number: 1 for yes or for having the tag, and 0 for no.
func amount(v domain.Value, tag string) float64 {
	if v == domain.No {
		return 0
	} else if v == domain.Yes || tag != "" && slices.Contains(v.Tags(), tag) {
		return 1
	}
	x, _ := v.Number()
	return x
}
