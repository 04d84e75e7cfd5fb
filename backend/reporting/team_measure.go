package reporting

import (
	"maps"
	"slices"
	"sync"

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
	p.placeAll(rubric, keys, shared)
	return team
}

// crowd is so many annotators that one of them hardly moves the figure for all, which then stands in for the others'.
const crowd = 6

// placeAll says how each rater stands among the annotators.
func (p *panel) placeAll(rubric domain.Rubric, keys [][2]int, shared map[[2]int][]stats.Pair) {
	own := make([][]stats.Pair, len(p.raters))
	for _, key := range keys {
		for _, pair := range shared[key] {
			if p.isAnnotator(key[1]) {
				own[key[0]] = append(own[key[0]], pair)
			}
			if p.isAnnotator(key[0]) {
				own[key[1]] = append(own[key[1]], stats.Pair{Case: pair.Case, Truth: pair.Score, Score: pair.Truth})
			}
		}
	}
	without := func(place int) stats.Agreement {
		var pairs []stats.Pair
		for _, key := range keys {
			if key[0] != place && key[1] != place && p.isAnnotator(key[0]) && p.isAnnotator(key[1]) {
				pairs = append(pairs, shared[key]...)
			}
		}
		return stats.Measure(rubric, pairs)
	}
	together, around := sync.OnceValue(func() stats.Agreement { return without(-1) }), p.matchesAround()
	for place := range p.raters {
		rater, a := &p.raters[place], stats.Measure(rubric, own[place])
		if rater.N, rater.Estimate = a.N, a.Estimate; !p.isAnnotator(place) {
			continue
		}
		var rest stats.Agreement
		if len(around) >= crowd {
			rest = together()
		} else {
			rest = without(place)
		}
		rater.Disputed = float64(around[place].same) < float64(around[place].all)*rest.Match/2
		rater.Apart = !rater.Disputed && a.High != nil && rest.Low != nil && *a.High < *rest.Low
	}
}

type matches struct{ same, all int }

// matchesAround counts, for each annotator, how often two of the others agree on that annotator's items.
func (p *panel) matchesAround() map[int]matches {
	around := map[int]matches{}
	for _, item := range p.order {
		counts, people, same := map[domain.Value]int{}, 0, 0
		for i, place := range item.by {
			if p.isAnnotator(place) {
				people, same = people+1, same+counts[item.values[i]]
				counts[item.values[i]]++
			}
		}
		for i, place := range item.by {
			if m := around[place]; p.isAnnotator(place) {
				around[place] = matches{m.same + same - (counts[item.values[i]] - 1), m.all + (people-1)*(people-2)/2}
			}
		}
	}
	return around
}
