package stats

import "assize/backend/domain"

var yesNo = domain.Rubric{Type: domain.YesNo, Answers: []domain.Answer{{Name: "No"}, {Name: "Yes"}}}

func scale(low, high int) domain.Rubric {
	return domain.Rubric{Type: domain.Scale, Min: low, Answers: make([]domain.Answer, high-low+1)}
}

func tags(names ...string) domain.Rubric {
	r := domain.Rubric{Type: domain.MultiSelect}
	for _, name := range names {
		r.Answers = append(r.Answers, domain.Answer{Name: name})
	}
	return r
}

func tagged(names ...string) domain.Value { return domain.TagsValue(names) }

// fromTable makes one independent item for each count of a confusion matrix.
func fromTable(r domain.Rubric, counts [][]int) (pairs []Pair) {
	for truth, row := range counts {
		for score, n := range row {
			for range n {
				pairs = append(pairs, Pair{Truth: r.LevelValue(truth), Score: r.LevelValue(score)})
			}
		}
	}
	return pairs
}

func pairsOf(items []Triple) []Pair {
	pairs := make([]Pair, len(items))
	for i, item := range items {
		pairs[i] = Pair{item.Case, item.Truth, item.A}
	}
	return pairs
}

func truthsOf(items []Triple) []Answer {
	truths := make([]Answer, len(items))
	for i, item := range items {
		truths[i] = Answer{item.Case, item.Truth}
	}
	return truths
}
