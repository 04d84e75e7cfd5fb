package fit

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// maxTextTerms keeps a fit quick and readable when items have dozens of inputs.
const maxTextTerms = 80

// regression is a Bayesian linear regression, reduced to sums whose size does not
// depend on the number of labels.
type regression struct {
	signals []string
	tag     bool
	n       float64
	// gram has the columns' products with each other; pull, with the standardised truths.
	gram *mat.SymDense
	pull []float64
}

// weigh gives each column's term its weight, and returns the columns that have one.
func weigh(columns []column, truths []float64, tag bool) []column {
	mean, spread := stat.PopMeanStdDev(truths, nil)
	if len(columns) == 0 || spread == 0 {
		return nil
	}
	y := slices.Clone(truths)
	floats.AddConst(-mean, y)
	floats.Scale(1/spread, y)
	columns = shortlist(columns, y)
	for kept := slices.Clone(columns); len(kept) > 0; {
		weights, worst := regress(kept, y, tag).weights(), -1
		for j, weight := range weights {
			kept[j].term.Weight = weight
			if weight <= 0 && directed(kept[j].term.Signal) && (worst < 0 || weight < weights[worst]) {
				worst = j
			}
		}
		if worst < 0 {
			return kept
		}
		// Turning an answer upside down would hide inverted labels, so it is left out instead.
		kept = slices.Delete(kept, worst, worst+1)
	}
	// Every answer runs against the labels. Taking them at their word lets the kappa show it.
	for j := range columns {
		columns[j].term.Weight = 1
	}
	return columns
}

// shortlist drops the text signals beyond maxTextTerms that follow the truths least.
func shortlist(columns []column, y []float64) []column {
	var text, others []column
	strength := map[string]float64{}
	for _, c := range columns {
		if kindOf(c.term.Signal) == Text {
			text, strength[c.term.Signal] = append(text, c), math.Abs(floats.Dot(c.z, y))
		} else {
			others = append(others, c)
		}
	}
	slices.SortStableFunc(text, func(a, b column) int { return cmp.Compare(strength[b.term.Signal], strength[a.term.Signal]) })
	return append(others, text[:min(len(text), maxTextTerms)]...)
}

func regress(columns []column, y []float64, tag bool) regression {
	g := regression{tag: tag, n: float64(len(y)), gram: mat.NewSymDense(len(columns), nil)}
	for j, c := range columns {
		g.signals, g.pull = append(g.signals, c.term.Signal), append(g.pull, floats.Dot(c.z, y))
		for k := j; k < len(columns); k++ {
			g.gram.SetSym(j, k, floats.Dot(c.z, columns[k].z))
		}
	}
	return g
}

// weights first lets the labels say how much the text signals are worth as a group,
// and then shares that worth out among them.
func (g regression) weights() []float64 {
	texts := 0.0
	for _, signal := range g.signals {
		texts += flag(kindOf(signal) == Text)
	}
	evenly := func(variance float64) []float64 {
		return slices.Repeat([]float64{variance / max(texts, 1)}, len(g.signals))
	}
	withoutText, _ := g.solve(evenly(1e-9))
	if texts == 0 {
		return withoutText
	}
	evidence := make([]float64, len(textSpreads))
	for i, spread := range textSpreads {
		_, evidence[i] = g.solve(evenly(spread.variance))
		evidence[i] += math.Log(spread.odds)
	}
	worth := 0.0
	for i, spread := range textSpreads {
		worth += spread.variance * math.Exp(evidence[i]-floats.LogSumExp(evidence))
	}
	weights, _ := g.solve(g.shared(worth, withoutText))
	return weights
}

// shared deals a variance out among the text signals, giving more to those that follow
// what the other signals leave unexplained. One telling signal is then not shrunk
// as hard as the forty idle ones beside it.
func (g regression) shared(variance float64, withoutText []float64) []float64 {
	// Looking at the labels twice overrates the chosen signals, which these two make up for.
	const evenPart, caution = 2, 0.75
	noise := max(g.n-floats.Dot(withoutText, g.pull), 1)
	var explained mat.VecDense
	explained.MulVec(g.gram, mat.NewVecDense(len(withoutText), withoutText))
	variances := make([]float64, len(g.signals))
	for j, signal := range g.signals {
		if left := g.pull[j] - explained.AtVec(j); kindOf(signal) == Text {
			variances[j] = evenPart + left*left/noise
		}
	}
	floats.Scale(caution*variance/floats.Sum(variances), variances)
	return variances
}

// solve finds the likeliest weights under a prior, and the log of the evidence for
// that prior, up to a constant.
func (g regression) solve(textVariances []float64) (weights []float64, evidence float64) {
	mean, precision := prior(g.signals, textVariances, g.tag)
	var pull mat.VecDense
	pull.MulVec(precision, mean)
	unexplained := g.n + mat.Dot(mean, &pull)
	pull.AddVec(&pull, mat.NewVecDense(len(g.pull), g.pull))
	precision.AddSym(precision, g.gram)
	// mat.Cholesky would spend as long again on a condition number, which the prior keeps low.
	root, ok := lapack64.Potrf(precision.RawSymmetric())
	if !ok {
		return mean.RawVector().Data, -math.MaxFloat32
	}
	blas64.Trsv(blas.Trans, root, pull.RawVector())
	evidence = -g.n / 2 * math.Log(max(unexplained-mat.Dot(&pull, &pull), 1e-9))
	for j, signal := range g.signals {
		evidence -= math.Log(root.Data[j*root.Stride+j])
		if kindOf(signal) == Text {
			evidence -= math.Log(textVariances[j]) / 2
		}
	}
	blas64.Trsv(blas.NoTrans, root, pull.RawVector())
	return pull.RawVector().Data, evidence
}
