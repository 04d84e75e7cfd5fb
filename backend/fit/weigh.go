package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// textSpreads are the guesses at how much the text signals explain together, as a
// multiple of what nothing explains. The labels decide between them.
var textSpreads = []float64{0.003, 0.1, 0.3, 1, 3}

// weigh finds each column's weight by Bayesian linear regression.
func weigh(columns []column, truths []float64, _ bool) []float64 {
	p, n := len(columns), float64(len(truths))
	weights := make([]float64, p)
	mean, spread := stat.PopMeanStdDev(truths, nil)
	if p == 0 || spread == 0 {
		return weights
	}
	if p == 1 && directed(columns[0].term.Signal) {
		return []float64{1}
	}
	y := slices.Clone(truths)
	floats.AddConst(-mean, y)
	floats.Scale(1/spread, y)
	a, b := mat.NewSymDense(p, nil), mat.NewVecDense(p, nil)
	gram := mat.NewSymDense(p, nil)
	for j, c := range columns {
		b.SetVec(j, floats.Dot(c.z, y))
		for k := j; k < p; k++ {
			gram.SetSym(j, k, floats.Dot(c.z, columns[k].z))
		}
	}
	var fits [][]float64
	var evidence []float64
	for _, s := range textSpreads {
		a.CopySym(gram)
		logs := 0.0
		for j, c := range columns {
			precision := float64(p) / s
			if directed(c.term.Signal) {
				precision = 4
			}
			a.SetSym(j, j, a.At(j, j)+precision)
			logs += math.Log(precision)
		}
		var chol mat.Cholesky
		var w mat.VecDense
		if !chol.Factorize(a) || chol.SolveVecTo(&w, b) != nil {
			continue
		}
		fits = append(fits, w.RawVector().Data)
		evidence = append(evidence, (logs-chol.LogDet()-n*math.Log(n-mat.Dot(&w, b)))/2)
	}
	for i, w := range fits {
		floats.AddScaled(weights, math.Exp(evidence[i]-floats.LogSumExp(evidence)), w)
	}
	for j, c := range columns {
		if directed(c.term.Signal) {
			weights[j] = max(0, weights[j])
		}
	}
	return weights
}
