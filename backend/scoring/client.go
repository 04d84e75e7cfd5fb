package scoring

import (
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// mostMeasures stops a program that puts an id in its scores' names.
const mostMeasures = 100

// Clients stores the scores that users' own code has worked out, for one transaction.
type Clients struct {
	tx       *store.Tx
	versions map[clientKey]int64
}

type clientKey struct {
	name string
	kind domain.Type
}

// ClientsIn makes one.
func ClientsIn(tx *store.Tx) Clients { return Clients{tx, map[clientKey]int64{}} }

// Put stores an item's scores, which domain.CheckScores has passed. Without replace, those that it has already stand.
// For item 0 it only makes their evaluators.
func (c Clients) Put(itemID int64, scores domain.Fields, replace bool) error {
	for _, given := range scores {
		key := clientKey{given.Name, domain.YesNo}
		if n, isNumber := given.Value.Number(); isNumber {
			key.kind, given.Value = domain.Number, domain.NumberValue(n)
		} else if given.Value == domain.None {
			continue
		}
		var err error
		var has bool
		if c.versions[key] == 0 {
			c.versions[key], err = c.versionOf(key)
		}
		if err == nil && !replace {
			_, has, err = c.tx.Score(c.versions[key], itemID)
		}
		if err == nil && !has && itemID != 0 {
			err = c.tx.PutScore(domain.Score{VersionID: c.versions[key], ItemID: itemID, Value: given.Value})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// versionOf finds or makes the client evaluator of a score's criterion.
func (c Clients) versionOf(key clientKey) (int64, error) {
	criterion, err := c.criterionOf(key)
	if err != nil {
		return 0, err
	}
	others, err := c.tx.EvaluatorsOf(criterion.ID)
	if err != nil {
		return 0, err
	}
	if at := slices.IndexFunc(others, func(e domain.Evaluator) bool { return e.Sent }); at >= 0 {
		return others[at].InUse.ID, nil
	}
	e := domain.Evaluator{CriterionID: criterion.ID, Name: criterion.Name, Kind: domain.ClientKind, Sent: true}
	if len(others) > 0 || !criterion.Measure {
		if e.Name, err = c.tx.FreeName(criterion.ID, "client"); err != nil {
			return 0, err
		}
	}
	e, err = c.tx.AddEvaluator(e)
	return e.InUse.ID, err
}

// criterionOf is the criterion with the score's name and type, or else a measure. A
// number never answers a scale, where 1 out of 1 would pass for the lowest level.
func (c Clients) criterionOf(key clientKey) (domain.Criterion, error) {
	criteria, err := c.tx.Criteria()
	if err != nil {
		return domain.Criterion{}, err
	}
	name, _ := domain.CleanName("", key.name)
	for {
		at := slices.IndexFunc(criteria, func(c domain.Criterion) bool { return domain.NameKey(c.Name) == domain.NameKey(name) })
		if at < 0 {
			break
		} else if criteria[at].Type == key.kind {
			return criteria[at], nil
		}
		name += map[domain.Type]string{domain.YesNo: " (yes/no)", domain.Number: " (number)"}[key.kind]
	}
	if len(slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !c.Measure || c.Archived })) >= mostMeasures {
		return domain.Criterion{}, domain.Errorf(domain.Invalid, "The score %q would be a new measure, and there are %d already. Use fewer names, or archive some.", name, mostMeasures)
	}
	rubric, err := domain.Rubric{Type: key.kind, Question: "What the application sends as “" + key.name + "”."}.Clean()
	if err != nil {
		return domain.Criterion{}, err
	}
	return c.tx.AddCriterion(domain.Criterion{Name: name, Measure: true, Rubric: rubric})
}
