package reporting

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/stats"
	"assize/backend/store"
)

// Team is how well a criterion's annotators agree with each other, and its evaluators with them.
type Team struct {
	Alpha  stats.Alpha `json:"alpha"`
	Raters []Rater     `json:"raters"`
	// Pairs has each annotator with each other and with each evaluator, and each evaluator with the ground truth.
	Pairs []Pairing `json:"pairs"`
}

// Rater is an annotator, or an evaluator taken as if it were one.
type Rater struct {
	Name    string `json:"name"`
	Kind    string `json:"kind" enum:"annotator,evaluator,truth"`
	Answers int    `json:"answers"`
	// N and Estimate pool its pairs of answers with all other annotators.
	N int `json:"n"`
	stats.Estimate
	// Apart marks an annotator who agrees with the others clearly less than they do with each other.
	Apart bool `json:"apart"`
	// Disputed marks one who saw mostly items that the others differ on, which lowers the figure.
	Disputed bool `json:"disputed"`
}

// Pairing is the kappa between two raters, on the items that both answered. From and To are places in Raters.
type Pairing struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	A    string `json:"a"`
	B    string `json:"b"`
	N    int    `json:"n"`
	stats.Estimate
}

// WantedTeam names a criterion.
type WantedTeam struct {
	CriterionID int64 `json:"criterion_id"`
	// BatchID, unless 0, measures that batch's answers, committed or not, in place of the blind labels.
	BatchID int64 `json:"batch_id,omitempty"`
}

// TeamOf measures every pair that has answered the same items.
func TeamOf(ctx context.Context, st *store.Store, wanted WantedTeam) (team Team, err error) {
	err = st.Snapshot(ctx, func(r store.Reader) error {
		criterion, err := r.Criterion(wanted.CriterionID)
		if err != nil || !criterion.Type.HasKappa() {
			return cmp.Or(err, domain.Errorf(domain.Invalid, "Answers to %q have no kappa, so annotators cannot be compared on it.", criterion.Name))
		}
		p := newPanel()
		if wanted.BatchID != 0 {
			err = p.addBatch(r, criterion, wanted.BatchID)
		} else if err = r.EachLabelled(criterion, func(caseKey string, labels []domain.Label) { p.addLabels(caseKey, domain.BlindLabels(labels)) }); err == nil {
			err = p.addEvaluators(r, criterion)
		}
		team = p.measure(criterion.Rubric)
		return err
	})
	return team, err
}

// panel is who answered what.
type panel struct {
	raters []Rater
	places map[string]int
	items  map[int64]*answered
	order  []*answered
}

func newPanel() *panel {
	return &panel{places: map[string]int{}, items: map[int64]*answered{}, raters: []Rater{}}
}

type answered struct {
	caseKey string
	by      []int
	values  []domain.Value
}

func (p *panel) add(itemID int64, caseKey, kind, name string, value domain.Value) {
	place, known := p.places[kind+domain.NameKey(name)]
	if !known {
		place, p.places[kind+domain.NameKey(name)] = len(p.raters), len(p.raters)
		p.raters = append(p.raters, Rater{Name: name, Kind: kind})
	}
	if p.items[itemID] == nil {
		p.items[itemID] = &answered{caseKey: caseKey}
		p.order = append(p.order, p.items[itemID])
	}
	item := p.items[itemID]
	item.by, item.values = append(item.by, place), append(item.values, value)
	p.raters[place].Answers++
}

func (p *panel) addLabels(caseKey string, labels []domain.Label) {
	for _, label := range labels {
		p.add(label.ItemID, caseKey, annotatorKind, label.Annotator, label.Value)
	}
}

func (p *panel) addBatch(r store.Reader, criterion domain.Criterion, batchID int64) error {
	answers, err := r.BatchAnswers(batchID, 0)
	if err != nil {
		return err
	}
	var ids []int64
	labels := map[int64][]domain.Label{}
	for _, a := range answers {
		if a.Blind = true; a.CriterionID == criterion.ID {
			ids, labels[a.ItemID] = append(ids, a.ItemID), append(labels[a.ItemID], a.Label)
		}
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	cases, err := r.GroupsOf(store.ByCase, ids)
	for _, id := range ids {
		p.addLabels(cases[id], domain.BlindLabels(criterion.Holding(labels[id])))
	}
	return err
}

// addEvaluators takes a tuned version's scores on the test split alone.
func (p *panel) addEvaluators(r store.Reader, criterion domain.Criterion) error {
	evaluators, err := r.EvaluatorsNamed(criterion.Name, "")
	truths := map[int64]domain.Value{}
	for _, e := range evaluators {
		outcomes, err := r.Outcomes(criterion.ID, e.InUse.ID, filter.Filter{}).Get()
		if err != nil {
			return err
		}
		for _, o := range outcomes {
			if p.items[o.ItemID] != nil && o.Score != domain.None && !o.Stale && (!e.InUse.Tuned || o.Split == domain.Test) {
				p.add(o.ItemID, o.Case, evaluatorKind, e.Name, o.Score)
				truths[o.ItemID] = o.Truth.Blind
			}
		}
	}
	for id, truth := range truths {
		p.add(id, "", truthKind, "ground truth", truth)
	}
	return err
}
