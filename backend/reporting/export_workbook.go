package reporting

import (
	"io"
	"slices"
	"strings"
	"time"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/workbook"
)

func (e export) writeWorkbook(w io.Writer) error {
	if len(e.choice.Criteria) == 0 {
		e.criteria = slices.DeleteFunc(e.criteria, func(c domain.Criterion) bool { return c.Archived })
	}
	inventory, err := e.Inventory()
	if err != nil {
		return err
	}
	report := workbook.Report{Title: e.title, Made: time.Now(), Scope: e.choice.String(), ItemCount: len(e.ids),
		Inputs: inventory.Names(domain.InputsPart), Metadata: inventory.Names(domain.MetadataPart),
		History: inventory.Has(domain.HistoryPart), Reference: inventory.Has(domain.ReferencePart), ToolCalls: inventory.Has(domain.ToolCallsPart)}
	about, err := e.About()
	if err != nil {
		return err
	}
	if about != "" {
		report.Notes = []string{about}
	}
	if report.Criteria, err = e.workbookCriteria(inventory); err != nil {
		return err
	}
	if report.Slices, report.Runs, err = e.boards(); err != nil {
		return err
	}
	var versionIDs []int64
	for _, criterion := range report.Criteria {
		for _, evaluator := range criterion.Evaluators {
			versionIDs = append(versionIDs, evaluator.InUse.ID)
		}
	}
	report.Items = stream(e, versionIDs, func(p piece) ([]workbook.Row, error) {
		truth, err := e.TruthOf(p.ids)
		rows := make([]workbook.Row, len(p.items))
		for i, item := range p.items {
			rows[i] = workbook.Row{Item: item, Datasets: p.datasets[item.ID], Labels: e.holding(p.labels[item.ID]), Truth: truth[item.ID], Scores: p.scores[item.ID]}
		}
		return rows, err
	})
	return workbook.Write(w, report)
}

func (e export) workbookCriteria(inventory domain.Inventory) ([]workbook.Criterion, error) {
	annotators, err := e.annotators()
	if err != nil {
		return nil, err
	}
	criteria := make([]workbook.Criterion, len(e.criteria))
	for i, c := range e.criteria {
		s, err := standing(e.Reader, c, e.scope)
		if err != nil {
			return nil, err
		}
		criteria[i] = workbook.Criterion{Criterion: c, Labelled: s.Labelled, Unsettled: s.Unsettled, Annotators: annotators[c.ID], Truth: s.Truth}
		if c.SliceID != 0 {
			slice, err := e.Slice(c.SliceID)
			if criteria[i].Slice = slice.Name; err != nil {
				return nil, err
			}
		}
		if len(annotators[c.ID]) > 1 && c.HasKappa() {
			if criteria[i].Team, err = e.team(c); err != nil {
				return nil, err
			}
		}
		for _, result := range s.Results {
			evaluator, err := e.Evaluator(result.EvaluatorID)
			if err != nil {
				return nil, err
			}
			leaning, err := leaningOf(e.Reader, result.VersionID)
			if err != nil {
				return nil, err
			}
			criteria[i].Evaluators = append(criteria[i].Evaluators, workbook.Evaluator{
				Evaluator: evaluator, ModelDigest: strings.Join(result.ModelDigests, ", "), Prompt: promptOf(evaluator.InUse.Judge, inventory),
				Leaning: leaning.String(), Trust: result.Trust.Headline, TrustReason: result.Trust.Reason, Trusted: result.Trust.holds(),
				Scored: result.Scored, Abstained: result.Abstained, Errors: result.Failed, Basis: result.Basis, Caveats: result.Caveats,
				Headline: result.Agreement, AllLabels: result.AllLabels, Scores: result.Scores, Corrected: result.Corrected,
			})
		}
	}
	return criteria, nil
}

// promptOf writes a judge's prompts for an item that holds its variables' own names.
func promptOf(spec *domain.Judge, inventory domain.Inventory) string {
	if spec == nil {
		return ""
	}
	content := domain.Content{Output: new("{{output}}")}
	for _, field := range inventory.Fields {
		variable := "{{" + strings.TrimSuffix(string(field.Part)+"."+field.Name, ".") + "}}"
		switch field.Part {
		case domain.InputsPart:
			content.Inputs = append(content.Inputs, domain.Field{Name: field.Name, Value: domain.TextValue(variable)})
		case domain.MetadataPart:
			content.Metadata = append(content.Metadata, domain.Field{Name: field.Name, Value: domain.TextValue(variable)})
		case domain.HistoryPart:
			content.History = []domain.Message{{Role: "user", Content: variable}}
		case domain.ReferencePart:
			content.Reference = &variable
		case domain.ToolCallsPart:
			content.ToolCalls = domain.TextValue(variable)
		}
	}
	compiled, err := judge.Compile(*spec)
	if err != nil {
		return spec.Instructions
	}
	requests, err := compiled.Requests(content)
	if err != nil {
		return spec.Instructions
	}
	var parts []string
	for _, message := range requests[0].Messages {
		parts = append(parts, "["+message.Role+"]\n"+message.Content)
	}
	if len(requests) > 1 {
		parts = append(parts, "[and the same for each other tag]")
	}
	for _, check := range spec.Checks {
		parts = append(parts, "[and in place of the question]\n"+check)
	}
	return strings.Join(parts, "\n\n")
}
