package judge

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/llm"
)

const (
	// leastMass is the share of the probability that the labels must hold between
	// them. Below it, the model was about to write something other than an answer.
	leastMass = 0.5
	// leastProbability keeps log-odds finite.
	leastProbability = 1e-9
)

var errNoProbabilities = errors.New("The model gave no usable probabilities for its answer.")

// readToken reads a verdict from the probabilities of the reply's first token.
func (q question) readToken(reply llm.Reply) (domain.Verdict, error) {
	probabilities, ok := labelProbabilities(q.labels, reply.FirstToken)
	if !ok {
		return domain.Verdict{}, errNoProbabilities
	}
	expected := 0.0
	for level, p := range probabilities {
		expected += float64(level) * p
	}
	raw := float64(q.rubric.Min) + expected
	if q.rubric.Type == domain.YesNo {
		raw = math.Log(probabilities[1] / probabilities[0])
	}
	return domain.Verdict{Value: q.rubric.LevelValue(int(math.Round(expected))), Raw: &raw, Probabilities: probabilities}, nil
}

// labelProbabilities adds up the spellings of each label, and scales the sums to total one.
func labelProbabilities(labels []string, logprobs map[string]float64) (probabilities []float64, ok bool) {
	probabilities = make([]float64, len(labels))
	mass, listed, rarest := 0.0, 0.0, 1.0
	// A fixed order of addition makes one reply always give the very same figures.
	for _, token := range slices.Sorted(maps.Keys(logprobs)) {
		p := math.Exp(min(logprobs[token], 0))
		listed, rarest = listed+p, min(rarest, p)
		word := strings.Trim(token, " \t\r\n▁*_\"'.,:!()")
		if at := slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, word) }); at >= 0 {
			probabilities[at] += p
			mass += p
		}
	}
	if mass < leastMass {
		return nil, false
	}

	// A label that is not listed is rarer than all that are, and shares what they leave over.
	unlisted := min(rarest, (1-listed)/float64(len(labels))) / 2
	total := 0.0
	for i, p := range probabilities {
		probabilities[i] = max(p, unlisted, leastProbability)
		total += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= total
	}
	return probabilities, true
}
