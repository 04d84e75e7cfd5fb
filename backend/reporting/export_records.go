package reporting

import (
	"bufio"
	"io"
	"iter"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// source is the version that scores are exported under.
type source struct {
	versionID int64
	domain.RecordScore
}

// records streams the items in the native format. With history they have every
// label and every version's score; without, only what holds now.
func (e export) records(history bool) (iter.Seq2[domain.Record, error], []source, error) {
	criteria := e.criteria
	var entries []domain.CriterionEntry
	for _, c := range criteria {
		if !history {
			// Labels then carry no version.
			c.MeaningFrom, c.LabelsFrom = 1, 1
		}
		entries = append(entries, c.Entry())
	}
	sources, err := e.sources(criteria, history)
	if err != nil {
		return nil, nil, err
	}
	versionIDs := make([]int64, len(sources))
	for i, s := range sources {
		versionIDs[i] = s.versionID
	}
	return stream(e, versionIDs, func(p piece) ([]domain.Record, error) {
		records := make([]domain.Record, len(p.items))
		for i, item := range p.items {
			labels := p.labels[item.ID]
			if !history {
				labels = e.holding(labels)
			}
			records[i] = item.Record()
			records[i].Datasets, records[i].Criteria = p.datasets[item.ID], entries
			records[i].Labels, records[i].Scores = recordLabels(labels, criteria), recordScores(p.scores[item.ID], sources)
			entries = nil
		}
		return records, nil
	}), sources, nil
}

// sources and recordLabels order by what an import keeps, and not by id, so that the export of an export is the same file.
func (e export) sources(criteria []domain.Criterion, history bool) ([]source, error) {
	var sources []source
	for _, c := range criteria {
		evaluators, err := e.EvaluatorsOf(c.ID)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(evaluators, func(a, b domain.Evaluator) int { return strings.Compare(a.Name, b.Name) })
		for _, evaluator := range evaluators {
			versions, err := e.Versions(evaluator.ID)
			if err != nil {
				return nil, err
			}
			for _, v := range versions {
				if superseded := v.ID != evaluator.InUse.ID; history || !superseded && !evaluator.Archived {
					sources = append(sources, source{v.ID, domain.RecordScore{Criterion: c.Name,
						Evaluator: evaluator.Name, Version: v.Number, Superseded: superseded, Tuned: v.Tuned}})
				}
			}
		}
	}
	return sources, nil
}

func recordLabels(labels []domain.Label, criteria []domain.Criterion) []domain.RecordLabel {
	records := make([]domain.RecordLabel, 0, len(labels))
	for _, c := range criteria {
		for _, l := range labels {
			if l.CriterionID == c.ID {
				records = append(records, domain.RecordLabel{Criterion: c.Name, Annotator: l.Annotator, Value: l.Value, Note: l.Note,
					Blind: new(l.Blind), Pick: l.Pick, CriterionVersion: l.CriterionVersion, Time: l.Time, Batch: l.Batch, Decision: l.Decision})
			}
		}
	}
	return records
}

func recordScores(scores map[int64]domain.Score, sources []source) []domain.RecordScore {
	var records []domain.RecordScore
	for _, from := range sources {
		if s, scored := scores[from.versionID]; scored {
			record := from.RecordScore
			record.Verdict, record.Error, record.Stale, record.ModelDigest, record.Time = s.Verdict, s.Error, s.Stale, s.ModelDigest, s.Time
			records = append(records, record)
		}
	}
	return records
}

func (e export) writeJSONLines(w io.Writer) error {
	records, _, err := e.records(true)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for record, err := range records {
		if err != nil {
			return err
		}
		// A bufio.Writer keeps its first error for Flush.
		_, _ = out.WriteString(domain.JSON(record) + "\n")
	}
	return out.Flush()
}

func (e export) writeCSV(w io.Writer) error {
	records, sources, err := e.records(false)
	if err != nil {
		return err
	}
	inventory, err := e.Inventory()
	if err != nil {
		return err
	}
	layout := tabular.CSVLayout{Criteria: e.criteria, Inputs: inventory.Names(domain.InputsPart), Metadata: inventory.Names(domain.MetadataPart),
		History: inventory.Has(domain.HistoryPart), Reference: inventory.Has(domain.ReferencePart), ToolCalls: inventory.Has(domain.ToolCallsPart)}
	annotators, err := e.annotators()
	if err != nil {
		return err
	}
	for _, c := range layout.Criteria {
		for _, name := range annotators[c.ID] {
			layout.Labels = append(layout.Labels, tabular.Answerer{Criterion: c.Name, By: name})
		}
	}
	for _, s := range sources {
		layout.Scores = append(layout.Scores, tabular.Answerer{Criterion: s.Criterion, By: s.Evaluator})
	}
	return tabular.WriteCSV(w, layout, records)
}
