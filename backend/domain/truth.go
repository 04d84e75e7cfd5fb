package domain

import "slices"

// GroundTruth is the committed answer for an item and criterion.
type GroundTruth struct {
	// Value rests on each annotator's latest label.
	Value Value `json:"value"`
	// Blind rests only on labels that no score can have swayed. Headline figures
	// use it. It is None where there is no such label.
	Blind Value `json:"blind"`
	// Unsettled marks a tie that a stable hash broke.
	Unsettled bool `json:"unsettled"`
	// Random is set where the item was picked at random for one of the blind labels.
	Random bool `json:"-"`
	// Version is the criterion's oldest version that one of the blind labels answered.
	Version int `json:"-"`
}

// Holding leaves out the labels that answered an earlier meaning of the criterion.
func (c Criterion) Holding(labels []Label) []Label {
	return slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return l.CriterionID != c.ID || l.CriterionVersion < c.LabelsFrom })
}

// Settle is Rubric.Settle for those of an item's labels that are the criterion's, and still hold.
func (c Criterion) Settle(labels []Label, fingerprint []byte) GroundTruth {
	return c.Rubric.Settle(c.Holding(labels), fingerprint)
}

// Settle works out the ground truth from all labels of one item and criterion,
// oldest first. The item's fingerprint breaks ties.
func (r Rubric) Settle(labels []Label, fingerprint []byte) GroundTruth {
	var all votes
	for _, label := range labels {
		all.cast(label)
	}
	blind := blindVotes(labels)
	var truth GroundTruth
	truth.Value, truth.Unsettled = r.settle(all, string(fingerprint))
	truth.Blind, _ = r.settle(blind, string(fingerprint))
	for i, label := range blind {
		truth.Random = truth.Random || label.Pick == AtRandom
		if i == 0 || label.CriterionVersion < truth.Version {
			truth.Version = label.CriterionVersion
		}
	}
	return truth
}

// BlindLabels is each annotator's latest blind answer, from the labels of one item and criterion, oldest first.
func BlindLabels(labels []Label) []Label {
	return slices.DeleteFunc(blindVotes(labels), func(l Label) bool { return l.Decision })
}

func blindVotes(labels []Label) (blind votes) {
	for _, label := range labels {
		// Only a blind clearing withdraws a blind label: withdrawing the ones that a judge disputes would flatter it.
		if label.Blind && label.Pick != ByScore {
			blind.cast(label)
		}
	}
	return blind
}

// votes holds each annotator's latest answer, the most recent last.
type votes []Label

func (v *votes) cast(label Label) {
	*v = slices.DeleteFunc(*v, func(l Label) bool { return l.By(label.Annotator) })
	if label.Value != None {
		*v = append(*v, label)
	}
}

func (r Rubric) settle(cast votes, lot string) (value Value, unsettled bool) {
	// nearest rounds sum/len(cast), which for answers of 0 and 1 is the majority.
	nearest := func(sum int, tag string) int {
		level, twiceRest := sum/len(cast), 2*(sum%len(cast))
		if twiceRest == len(cast) {
			unsettled = true
			return level + int(StableHash("tie", lot, tag)&1)
		}
		return level + twiceRest/len(cast)
	}
	for _, label := range slices.Backward(cast) {
		if label.Decision {
			return label.Value, false
		}
	}
	switch {
	case len(cast) == 0:
		return None, false
	case len(cast) == 1 || !r.Type.HasKappa():
		return cast[len(cast)-1].Value, false
	case r.Type == MultiSelect:
		sums, selected := make([]int, len(r.Answers)), make([]bool, len(r.Answers))
		for _, label := range cast {
			for i, has := range r.Selected(label.Value) {
				if has {
					sums[i]++
				}
			}
		}
		for i, sum := range sums {
			selected[i] = nearest(sum, r.Answers[i].Name) == 1
		}
		value = r.SelectedValue(selected)
	default:
		sum := 0
		for _, label := range cast {
			sum += r.Level(label.Value)
		}
		value = r.LevelValue(nearest(sum, ""))
	}
	return value, unsettled
}
