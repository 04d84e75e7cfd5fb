package aligning

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/stats"
)

// comparedItems is how many labelled items each model is tried on.
const comparedItems = 100

// Contest says which models to try with a judge's prompt.
type Contest struct {
	VersionID int64    `json:"version_id"`
	Models    []string `json:"models" minItems:"1"`
}

// Entrant is how one model did, on train and valid.
type Entrant struct {
	Model string `json:"model"`
	// Estimate is of its verdicts as they are.
	stats.Estimate
	N      int `json:"n"`
	Errors int `json:"errors"`
	// Calibrated is the cross-validated kappa that calibration would bring it to.
	Calibrated *float64 `json:"calibrated,omitempty"`
	// PerMinute is items a minute, by the server's own clock.
	PerMinute *float64 `json:"per_minute,omitempty"`
	// Problem is why it could not be run, or the first error that it met.
	Problem string `json:"problem"`
}

// ModelsJob describes a comparison of models.
func (a Aligner) ModelsJob(ctx context.Context, params Contest) (domain.Job, error) {
	version, criterion, err := judgeOf(a.Store.Read(ctx), params.VersionID)
	if err != nil {
		return domain.Job{}, err
	}
	_, err = a.poolFor(ctx, criterion.ID)
	return job(modelsKind, version.EvaluatorID, params, "Comparing models on %s", criterion.Name), err
}

// Entrants are those of an evaluator's last comparison of models, as far as it has come.
func (a Aligner) Entrants(ctx context.Context, evaluatorID int64) ([]Entrant, error) {
	entrants := []Entrant{}
	err := a.Store.Read(ctx).Finding(modelsKind, evaluatorID, &entrants)
	return entrants, err
}

func (a Aligner) compareModels(ctx context.Context, params Contest, progress progress) error {
	version, criterion, err := judgeOf(a.Store.Read(ctx), params.VersionID)
	if err != nil {
		return err
	}
	p, err := a.poolFor(ctx, criterion.ID)
	if err != nil {
		return err
	}
	var entrants []Entrant
	for _, name := range params.Models {
		spec := *version.Judge
		spec.Model = name
		entrant, err := a.enter(ctx, p.first(comparedItems), spec, progress.on(name))
		if err != nil {
			entrant.Problem = err.Error()
		}
		entrants = append(entrants, entrant)
		if err := a.keep(ctx, modelsKind, version.EvaluatorID, entrants); err != nil {
			return err
		}
	}
	return nil
}

func (a Aligner) enter(ctx context.Context, p pool, spec domain.Judge, report func(domain.Progress)) (Entrant, error) {
	e, rubric := Entrant{Model: spec.Model}, p.criterion.Rubric
	sensor, err := a.Sensor(ctx, rubric, domain.Design{Judge: &spec}, fit.Verdict)
	if err != nil {
		return e, err
	}
	readings, err := sensor.Survey(ctx, p.items, report)
	if err != nil {
		return e, err
	}
	var pairs []stats.Pair
	for i, reading := range readings {
		if reading.Failure != nil {
			e.Errors, e.Problem = e.Errors+1, cmp.Or(e.Problem, reading.Failure.Error())
		} else if truth := p.examples[i].Blind; truth != domain.None {
			pairs = append(pairs, stats.Pair{Case: p.items[i].Case, Truth: truth, Score: reading.Verdict.Value})
		}
	}
	measured := stats.Measure(rubric, pairs)
	e.Estimate, e.N = measured.Estimate, measured.N
	if trial := fit.CrossValidate(rubric, p.with(readings), fit.Recipe{Kinds: []string{fit.Verdict}}); trial.N > 0 {
		e.Calibrated = &trial.Kappa
	}
	if each := secondsEach(readings); each > 0 {
		e.PerMinute = new(60 / each)
	}
	return e, nil
}
