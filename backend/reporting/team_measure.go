package reporting

import (
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/stats"
)

const annotatorKind, evaluatorKind, truthKind = "annotator", "evaluator", "truth"

// compared leaves out the ground truth with annotators, whose own labels it is made of.
func compared(a, b Rater) bool {
	if a.Kind == truthKind || b.Kind == truthKind {
		return a.Kind == evaluatorKind || b.Kind == evaluatorKind
	}
	return a.Kind == annotatorKind || b.Kind == annotatorKind
}

func (p *panel) isAnnotator(place int) bool { return p.raters[place].Kind == annotatorKind }

func (p *panel) measure(rubric domain.Rubric) Team {
	shared := map[[2]int][]stats.Pair{}
	var labelled []stats.Labelled
	for _, item := range p.order {
		people := stats.Labelled{Case: item.caseKey}
		for i, a := range item.by {
			if p.isAnnotator(a) {
				people.Values = append(people.Values, item.values[i])
			}
			for j, b := range item.by {
				if a < b && compared(p.raters[a], p.raters[b]) {
					shared[[2]int{a, b}] = append(shared[[2]int{a, b}], stats.Pair{Case: item.caseKey, Truth: item.values[i], Score: item.values[j]})
				}
			}
		}
		labelled = append(labelled, people)
	}
	team := Team{Alpha: stats.KrippendorffAlpha(rubric, labelled), Raters: p.raters, Pairs: []Pairing{}}
	keys := slices.SortedFunc(maps.Keys(shared), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, key := range keys {
		a := stats.Measure(rubric, shared[key])
		team.Pairs = append(team.Pairs, Pairing{key[0], key[1], p.raters[key[0]].Name, p.raters[key[1]].Name, a.N, a.Estimate})
	}
	for place := range p.raters {
		var own, others []stats.Pair
		for _, key := range keys {
			switch {
			case key[0] == place && p.isAnnotator(key[1]):
				own = append(own, shared[key]...)
			case key[1] == place && p.isAnnotator(key[0]):
				for _, pair := range shared[key] {
					own = append(own, stats.Pair{Case: pair.Case, Truth: pair.Score, Score: pair.Truth})
				}
			case p.isAnnotator(key[0]) && p.isAnnotator(key[1]):
				others = append(others, shared[key]...)
			}
		}
		p.place(rubric, place, stats.Measure(rubric, own), others)
	}
	return team
}

// place says how a rater stands among the annotators, given the pairs that it has no part in.
func (p *panel) place(rubric domain.Rubric, place int, own stats.Agreement, others []stats.Pair) {
	rater := &p.raters[place]
	if rater.N, rater.Estimate = own.N, own.Estimate; !p.isAnnotator(place) {
		return
	}
	rest := stats.Measure(rubric, others)
	same, all := 0.0, 0.0
	for _, item := range p.order {
		for i, a := range item.by {
			for j, b := range item.by[:i] {
				if a != place && b != place && p.isAnnotator(a) && p.isAnnotator(b) && slices.Contains(item.by, place) {
					if all++; item.values[i] == item.values[j] {
						same++
					}
				}
			}
		}
	}
	rater.Disputed = all > 0 && same/all < rest.Match/2
	rater.Apart = !rater.Disputed && own.High != nil && rest.Low != nil && *own.High < *rest.Low
}
