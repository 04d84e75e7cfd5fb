package workbook

import (
	"fmt"
	"strings"

	"assize/backend/domain"
)

func (b *book) evaluators(r Report) {
	s := b.newSheet(evaluatorsSheet, layout{widths: []float64{16, 92}})
	defer s.finish()
	s.line(title, "Evaluators")
	s.line(muted, "What gave the scores. In a prompt, each {{variable}} is filled in from the item.")
	none := true
	for _, c := range r.Criteria {
		for _, e := range c.Evaluators {
			s.evaluator(c, e)
			none = false
		}
	}
	if none {
		s.line(plain, "This benchmark has no evaluators yet.")
	}
}

func (s *sheet) evaluator(c Criterion, e Evaluator) {
	s.keep(12)
	s.section(sectionName(c.Name, e.Name))
	s.fact("Kind", plain, kindName(e))
	version := fmt.Sprint(e.InUse.Number)
	if !e.InUse.Created.IsZero() {
		version += ", made on " + e.InUse.Created.Format("2 January 2006")
	}
	if e.InUse.Tuned {
		version += ", after results could be seen"
	}
	s.fact("Version", plain, version)
	if e.InUse.Judge != nil {
		s.fact("Model", plain, e.InUse.Judge.Model)
	}
	s.fact("Model digest", style{mono: true, size: 10}, e.ModelDigest)
	scores := domain.Count(e.Scored, "item") + " scored, " + domain.Count(e.Errors, "error")
	if e.Abstained > 0 {
		scores += ", " + domain.Count(e.Abstained, "abstention")
	}
	s.fact("Scores", plain, scores)
	if c.HasKappa() {
		s.fact("Agreement", plain, sentences(append([]string{kappaSentence(e.Headline, e.Basis)}, e.Caveats...)...))
	}
	s.fact("Trust", plain, strings.TrimPrefix(e.Trust+". "+e.TrustReason, ". "))
	s.fact("Fit", plain, e.Leaning)
	s.fact("Prompt", style{mono: true, size: 10, fill: paper}, e.Prompt)
	if code := e.InUse.Code; code != nil {
		s.fact("Target", plain, string(code.Target))
		s.fact("Embeddings", plain, e.InUse.Embedder)
		s.fact("Thresholds", plain, code.Rule(c.Rubric))
		s.fact("Code", style{mono: true, size: 10, fill: paper}, code.Source)
	}
}

func kindName(e Evaluator) string {
	switch {
	case e.Kind == domain.ClientKind:
		return "Client: its scores were made elsewhere and sent in"
	case e.InUse.Code != nil:
		return "Code: a function in " + e.InUse.Code.Language.Name()
	case e.InUse.Judge == nil:
		return "Trained: a small model fitted to the labels, with no prompt of its own"
	case e.InUse.Fit != nil:
		return "Judge: a language model whose answers are weighed by a fit to the labels"
	case e.InUse.Judge.RationaleFirst:
		return "Judge: a language model that gives its rationale, then its verdict"
	}
	return "Judge: a language model that gives its verdict directly"
}
