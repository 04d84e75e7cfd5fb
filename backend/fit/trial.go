package fit

import (
	"math/rand/v2"

	"assize/backend/domain"
	"assize/backend/stats"
)

// Trial is how an evaluator, or a recipe, did on examples that it had not learned from.
type Trial struct {
	// Kappa is the mean over the rounds, on the randomly picked examples where
	// there are enough. It is 0 where kappa is undefined.
	Kappa float64
	// N is how many examples Kappa rests on. It is 0 for a recipe that cannot be trained.
	N int
	// Answers has, for each round, an answer for each example, or None.
	Answers [][]domain.Value
}

// CrossValidate answers each example with a fit that saw nothing of its case. Few
// examples get several rounds, dealt differently, to even out the luck of the deal.
func CrossValidate(r domain.Rubric, ex []Example, rec Recipe) Trial {
	t, err := tableOf(r, ex, rec)
	if err != nil {
		return Trial{}
	}
	folds, rounds := 10, 3
	if len(ex) > 300 {
		folds, rounds = 5, 1
	}
	cases, count := casesOf(ex)
	answers := make([][]domain.Value, rounds)
	for round := range answers {
		answers[round] = make([]domain.Value, len(ex))
		deal := rand.New(rand.NewPCG(0x666f6c6473, uint64(round))).Perm(count)
		for fold := range folds {
			var taught, held []int
			for _, i := range t.rows {
				if deal[cases[i]]%folds == fold {
					held = append(held, i)
				} else {
					taught = append(taught, i)
				}
			}
			if len(held) == 0 || len(taught) == 0 {
				continue
			}
			f := t.train(taught)
			for _, i := range held {
				if v, err := (Names{}).Predict(r, f, ex[i].Signals); err == nil {
					answers[round][i] = v.Value
				}
			}
		}
	}
	return trialOf(r, ex, answers)
}

// Fixed is the trial of an evaluator as it stands. Answers follow the examples, with None for a failure.
func Fixed(r domain.Rubric, ex []Example, answers []domain.Value) Trial {
	round := make([]domain.Value, len(ex))
	copy(round, answers)
	return trialOf(r, ex, [][]domain.Value{round})
}

func trialOf(r domain.Rubric, ex []Example, answers [][]domain.Value) Trial {
	rows := answered(r, ex, answers)
	t, pairs := Trial{N: len(rows), Answers: answers}, make([]stats.Pair, len(rows))
	for _, round := range answers {
		for at, i := range rows {
			pairs[at] = stats.Pair{Truth: ex[i].measured(), Score: round[i]}
		}
		kappa, _ := stats.Kappa(r, pairs)
		t.Kappa += kappa / float64(len(answers))
	}
	return t
}

// answered lists the examples to measure on: those that every round answered.
func answered(r domain.Rubric, ex []Example, rounds [][]domain.Value) (rows []int) {
	for i, e := range ex {
		ok := levelsIn(r, e.Truth) != nil
		for _, round := range rounds {
			ok = ok && i < len(round) && levelsIn(r, round[i]) != nil
		}
		if ok {
			rows = append(rows, i)
		}
	}
	return representative(ex, rows)
}
