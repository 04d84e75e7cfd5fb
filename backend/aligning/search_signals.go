package aligning

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

// coverage is the share of all items that an evaluator must have scored to serve as a signal, since each will need its score.
const coverage = 0.8

// kindsOf is the recipe that would make a design's fit again. For a judge without one, it is its verdict and checks.
func kindsOf(d domain.Design) (kinds []string) {
	if d.Judge != nil {
		if kinds = append(kinds, fit.Verdict); len(d.Judge.Checks) > 0 {
			kinds = append(kinds, fit.Checks)
		}
	}
	if d.Fit == nil {
		return kinds
	}
	for _, id := range d.Fit.Sources() {
		kinds = append(kinds, fit.SourceSignal(id))
	}
	for _, kind := range []string{fit.Embedding, fit.Text} {
		if fit.Touches(d.Fit.Signals(), kind) {
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 0 {
		return []string{fit.Text}
	}
	return kinds
}

// allowed leaves out of a recipe what the user has asked to do without.
func (s *search) allowed(kinds []string) []string {
	steps := map[string]string{fit.Checks: checklistStep, fit.Evaluator: evaluatorsStep, fit.Embedding: embeddingStep, fit.Text: textStep}
	left := slices.DeleteFunc(slices.Clone(kinds), func(signal string) bool {
		kind, _, _ := strings.Cut(signal, ":")
		return !s.wants(steps[kind])
	})
	if len(left) == 0 {
		return kinds
	}
	return left
}

// tryShared tries signals that do not depend on the judge.
func (s *search) tryShared(ctx context.Context, name, detail, embedder string, kinds ...string) error {
	readings, err := s.survey(ctx, s.deadline, "Trying "+strings.ToLower(name), s.pool, domain.Design{Embedder: embedder}, kinds...)
	if err != nil {
		return err
	}
	s.share(readings)
	c := s.best.plus(kinds...)
	if embedder != "" {
		c.Embedder = embedder
	}
	s.try(name, detail, c, 0)
	return nil
}

// runCode brings the scores of the criterion's code up to date, since each may be the subject or a signal.
func (s *search) runCode(ctx context.Context) error {
	all, err := s.Store.Read(ctx).EvaluatorsOf(s.criterion.ID)
	for _, e := range all {
		if err == nil && e.InUse.Code != nil && !e.Archived && (e.InUse.Embedder == "" || !s.params.NoModel) {
			step := "Running " + e.Name
			err = s.attempt(ctx, step, 0, func(ctx context.Context) error {
				return s.Run(ctx, scoring.Params{VersionID: e.InUse.ID}, s.progress.on(step))
			})
		}
	}
	return err
}

func (s *search) addEvaluators(ctx context.Context) error {
	if s.subject == nil || !s.wants(evaluatorsStep) {
		return nil
	}
	r := s.Store.Read(ctx)
	others, err := r.EvaluatorsOf(s.criterion.ID)
	var kinds, names []string
	for _, e := range others {
		signal := fit.SourceSignal(e.InUse.ID)
		// One that was fitted to these labels would seem to know them.
		fitted := e.InUse.Fit != nil || e.Kind == domain.ClientKind && e.InUse.Tuned
		unwanted := e.Kind == domain.ClientKind && s.subject.Kind == domain.JudgeKind && !s.params.Imported
		if e.Archived || e.ID == s.subject.ID || fitted || unwanted || slices.Contains(s.best.kinds, signal) {
			continue
		}
		if covers, err := coversItems(r, s.criterion, e.InUse); err != nil {
			return err
		} else if covers {
			kinds, names = append(kinds, signal), append(names, e.Name)
		}
	}
	if err != nil || len(kinds) == 0 {
		return err
	}
	return s.tryShared(ctx, "Other evaluators", "The scores of "+strings.Join(names, ", ")+".", "", kinds...)
}

// answeredBy passes the items for which a version's score is a signal. Code's abstention is one.
func answeredBy(v domain.Version) filter.Filter {
	answered := []filter.Filter{filter.Operand{Field: filter.Score, Version: v.ID}.Exists()}
	if v.Code != nil {
		answered = append(answered, filter.Operand{Field: filter.Abstained, Version: v.ID}.Exists())
	}
	return filter.Filter{Any: answered}
}

func coversItems(r store.Reader, c domain.Criterion, v domain.Version) (bool, error) {
	all, err := r.Count(filter.Scorable(c, domain.Design{}))
	if err != nil {
		return false, err
	}
	scored, err := r.Count(answeredBy(v))
	return float64(scored) >= coverage*float64(all), err
}

func (s *search) addEmbeddings(ctx context.Context) error {
	const name = "Embeddings"
	if s.subject == nil || s.params.NoModel || !s.wants(embeddingStep) || slices.Contains(s.best.kinds, fit.Embedding) {
		return nil
	}
	server, err := s.Servers.Ollama()
	if err != nil {
		return err
	}
	// With no server, as with no such model, there is nothing to try.
	installed, _ := server.Embedders(ctx)
	if len(installed) == 0 {
		return nil
	}
	return s.attempt(ctx, name, 0, func(ctx context.Context) error {
		return s.tryShared(ctx, name, "Closeness in meaning to the inputs and the reference, by "+installed[0].Name+".", installed[0].Name, fit.Embedding)
	})
}

func (s *search) addText(context.Context) error {
	if s.subject != nil && s.wants(textStep) && !slices.Contains(s.best.kinds, fit.Text) {
		s.try("Text signals", "Length, wording, and overlap with the inputs and the reference.", s.best.plus(fit.Text), 0)
	}
	return nil
}
