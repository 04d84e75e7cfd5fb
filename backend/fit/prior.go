package fit

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// What is believed of the weights before any label is seen. Means are in standard
// deviations of the truth, and variances in multiples of what nothing explains.
const (
	// answerMean is shared out among the kinds of answer: verdict, checks and evaluators.
	answerMean = 0.3
	// answerVariance is so wide that a good verdict is hardly shrunk.
	answerVariance = 0.5
	// checkVariance is how far a check's weight strays from the other checks'. It
	// takes about a hundred labels to weigh as much.
	checkVariance = 0.01
	// An embedding is expected to say more than one text signal, and less than a verdict.
	embeddingMean, embeddingVariance = 0.05, 0.02
	// hintSize is how far a hinted text signal's mean lies from 0, in its own standard deviations.
	hintSize = 0.25
)

// textSpreads are guesses at the variance of all text weights together, with the
// odds of each. The first, that they are of no use, is what lets a good verdict stand alone.
var textSpreads = []struct{ variance, odds float64 }{{0.003, 4}, {0.1, 1}, {0.2, 1}, {0.4, 1}, {0.8, 1}, {2, 1}}

// hints say which way a text measure usually points, where more is better. A few labels overrule them.
var hints = map[string]float64{
	"found": 1, "spelling_found": 1, "shared": 1, "covered": 1, "part_covered": 1,
	"repeated_words": -1, "repeated_pairs": -1,
}

// prior is a normal distribution over the weights of some signals. Each text signal
// has its own variance. Tags are neither good nor bad, so nothing is hinted for them.
func prior(signals []string, textVariances []float64, tag bool) (mean *mat.VecDense, precision *mat.SymDense) {
	counts := map[string]float64{}
	for _, signal := range signals {
		counts[kindOf(signal)]++
	}
	answerKinds := flag(counts[Verdict] > 0) + flag(counts[Checks] > 0) + flag(counts[Evaluator] > 0)
	mean, precision = mat.NewVecDense(len(signals), nil), mat.NewSymDense(len(signals), nil)
	for j, signal := range signals {
		kind, rest, _ := strings.Cut(signal, ":")
		switch kind {
		case Text:
			measure, _, _ := strings.Cut(rest, ":")
			mean.SetVec(j, flag(!tag)*hints[measure]*hintSize*math.Sqrt(textVariances[j]))
			precision.SetSym(j, j, 1/textVariances[j])
		case Embedding:
			mean.SetVec(j, flag(!tag)*embeddingMean)
			precision.SetSym(j, j, 1/embeddingVariance)
		case Checks:
			mean.SetVec(j, answerMean/answerKinds/counts[kind])
			// The checks' sum is as free as a verdict's weight. Only their differences are held in.
			for k := j; k < len(signals); k++ {
				if kindOf(signals[k]) == Checks {
					precision.SetSym(j, k, 1/answerVariance+(flag(j == k)-1/counts[kind])/checkVariance)
				}
			}
		default:
			mean.SetVec(j, answerMean/answerKinds/counts[kind])
			precision.SetSym(j, j, 1/answerVariance)
		}
	}
	return mean, precision
}
