package reporting

import (
	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/workbook"
)

// team is TeamOf and Annotators for the export's items. It is nil where no two annotators labelled the same one.
func (e export) team(c domain.Criterion) (*workbook.Team, error) {
	p := newPanel()
	var items []stats.Labelled
	err := e.EachLabelled(c, func(caseKey string, labels []domain.Label) {
		if e.has(labels[0].ItemID) {
			blind := domain.BlindLabels(labels)
			for i := range blind {
				blind[i].Annotator = e.aliases.of(blind[i].Annotator)
			}
			p.addLabels(caseKey, blind)
			items = append(items, labelled(caseKey, blind))
		}
	})
	out := &workbook.Team{Consensus: stats.AnnotatorAgreement(c.Rubric, items)}
	if err != nil || out.N == 0 {
		return nil, err
	}
	err = p.addEvaluators(e.Reader, c)
	team := p.measure(c.Rubric)
	out.Alpha = team.Alpha
	for _, rater := range team.Raters {
		if rater.Kind != truthKind {
			out.Raters = append(out.Raters, workbook.Rater{Name: rater.Name, Remark: rater.remark(), N: rater.N, Estimate: rater.Estimate})
		}
	}
	for _, pair := range team.Pairs {
		if p.isAnnotator(pair.From) && p.isAnnotator(pair.To) {
			out.Pairs = append(out.Pairs, workbook.Rater{Name: pair.A + " and " + pair.B, N: pair.N, Estimate: pair.Estimate})
		}
	}
	return out, err
}

func (r Rater) remark() string {
	switch {
	case r.Kind == evaluatorKind:
		return "An evaluator, taken as one more annotator."
	case r.Apart:
		return "Agrees clearly less than the others do."
	case r.Disputed:
		return "Saw mostly items that the others differ on, which lowers the figure."
	}
	return ""
}
