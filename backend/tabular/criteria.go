package tabular

import (
	"slices"
	"strings"

	"assize/backend/domain"
)

// criteria checks a file's answers. While a file is inspected, it also learns
// the criteria that the file defines or merely names.
type criteria struct {
	byName map[string]domain.Criterion
	// tallies is nil when every criterion must exist already.
	tallies map[string]*tally
	// named holds the tallies in the file's order.
	named   []*tally
	defined []domain.CriterionEntry

	meanings []Meaning
	// words is nil when tallies is, and spoken has its values in the file's order.
	words  map[string]*vocabulary
	spoken []*vocabulary
}

func existingCriteria(known []domain.Criterion, meanings ...Meaning) *criteria {
	c := &criteria{meanings: meanings, byName: map[string]domain.Criterion{}}
	for _, criterion := range known {
		c.byName[domain.NameKey(criterion.Name)] = criterion
	}
	return c
}

func learningCriteria(known []domain.Criterion, meanings ...Meaning) *criteria {
	c := existingCriteria(known, meanings...)
	c.tallies, c.words = map[string]*tally{}, map[string]*vocabulary{}
	return c
}

func (c *criteria) has(name string) bool {
	_, found := c.byName[domain.NameKey(name)]
	return found
}

// define takes a file's own definitions. One never replaces a criterion that exists.
func (c *criteria) define(entries []domain.CriterionEntry, at spot) error {
	for _, entry := range entries {
		if c.tallies == nil || c.has(entry.Name) {
			continue
		}
		criterion, err := entry.Criterion()
		if err != nil {
			return at.errorf("%w", err)
		}
		c.byName[domain.NameKey(criterion.Name)], c.defined = criterion, append(c.defined, entry)
	}
	return nil
}

func (c *criteria) tally(name string) *tally {
	key := domain.NameKey(name)
	if c.tallies[key] == nil {
		c.tallies[key] = &tally{name: name}
		c.named = append(c.named, c.tallies[key])
	}
	return c.tallies[key]
}

func (c *criteria) checkLabel(label *domain.RecordLabel, at spot) error {
	if !slices.Contains([]domain.Pick{"", domain.AtRandom, domain.ByHand, domain.ByScore}, label.Pick) {
		return at.errorf("%q is not a way of picking an item. Use random, hand or score.", label.Pick)
	}
	if label.Value == domain.None {
		label.Criterion = c.ownName(label.Criterion)
		return nil
	}
	return c.check(&label.Criterion, &label.Value, RoleLabel, at)
}

func (c *criteria) checkScore(score *domain.RecordScore, at spot) error {
	score.Abstained = score.Abstained && blank(score.Error) && score.Value == domain.None
	if blank(score.Error) {
		if score.Error = ""; score.Empty() {
			return nil
		}
	} else {
		// A failure is never a score, whatever value was recorded beside it.
		score.Value, score.Raw, score.Probabilities = domain.None, nil, nil
	}
	return c.check(&score.Criterion, &score.Value, RoleScore, at)
}

func (c *criteria) ownName(name string) string {
	if criterion, found := c.byName[domain.NameKey(name)]; found {
		return criterion.Name
	}
	return name
}

// check puts an answer, and its criterion's name, in their stored spelling.
func (c *criteria) check(name *string, value *domain.Value, role Role, at spot) error {
	criterion, found := c.byName[domain.NameKey(*name)]
	switch *value = c.translate(*name, *value); {
	case !found && value.IsText() && blank(value.Text()):
		*value = domain.None
		return nil
	case !found && c.tallies == nil:
		return at.errorf("there is no criterion %q. Create it first.", *name)
	case !found:
		c.tally(*name).add(*value, role)
		return nil
	case criterion.Type == domain.MultiSelect:
		*value = asList(*value)
	case criterion.Type == domain.Number, criterion.Type == domain.Scale:
		*value = asNumber(*value)
	}
	checked, err := criterion.Check(*value)
	if err != nil {
		return at.errorf("%w, so it cannot answer %q. Correct the value, or say what it stands for (--means WORD=ANSWER).", err, criterion.Name)
	}
	*name, *value = criterion.Name, checked
	return nil
}

// asList reads a JSON list in a cell as one, so that its tags may hold commas.
func asList(v domain.Value) domain.Value {
	if strings.HasPrefix(string(v), `"[`) {
		if list := jsonValue(v.Text()); list != domain.None {
			return list
		}
	}
	return v
}

// asNumber reads a JSON number in a cell as one, so that it may have an exponent.
func asNumber(v domain.Value) domain.Value {
	if n, ok := jsonValue(v.Text()).Number(); ok {
		return domain.NumberValue(n)
	}
	return v
}
