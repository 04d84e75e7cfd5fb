package tabular

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"

	"assize/backend/domain"
	"assize/backend/foreign"
)

// Answerer is an annotator or an evaluator, with the criterion that it answers.
type Answerer struct{ Criterion, By string }

func (a Answerer) header(prefix string) string {
	return prefix + "." + foreign.EscapeDots.Replace(a.Criterion) + "." + a.By
}

func (a Answerer) is(criterion, by string) bool {
	return domain.NameKey(a.Criterion) == domain.NameKey(criterion) && domain.NameKey(a.By) == domain.NameKey(by)
}

// CSVLayout says which columns an export has. Records stream, so it must be known beforehand.
type CSVLayout struct {
	Inputs, Metadata              []string
	History, Reference, ToolCalls bool
	Criteria                      []domain.Criterion
	Labels, Scores                []Answerer
}

// WriteCSV writes a row for each record, with each annotator's latest label and
// the score of each evaluator's version in use. Read gives them back with no plan.
func WriteCSV(w io.Writer, layout CSVLayout, records iter.Seq2[domain.Record, error]) error {
	// Without a byte-order mark, Excel garbles accents.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out, rubrics := csv.NewWriter(w), existingCriteria(layout.Criteria)
	if err := out.Write(append(layout.row(domain.Record{}, rubrics).headers, notesHeader)); err != nil {
		return err
	}
	var definitions []domain.CriterionEntry
	for _, criterion := range layout.Criteria {
		definitions = append(definitions, criterion.Entry())
	}
	for record, err := range records {
		if err != nil {
			return err
		}
		row := layout.row(record, rubrics)
		row.notes.Criteria, definitions = definitions, nil
		if err := out.Write(row.withNotes()); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// exportRow builds headers and cells together, so that they cannot fall out of step.
type exportRow struct {
	headers, cells []string
	notes          rowNotes
}

func (l CSVLayout) row(record domain.Record, rubrics *criteria) *exportRow {
	row := &exportRow{notes: rowNotes{Target: record.Target, Synthetic: record.Synthetic, Answers: map[string]answerNotes{}}}
	row.add("id", record.ID)
	row.add("case", record.Case)
	row.add("split", string(record.Split))
	for _, name := range l.Inputs {
		row.addField(RoleInput, "inputs."+name, record.Inputs, name)
	}
	if l.History {
		row.add("history", historyCell(record.History))
	}
	row.addText(RoleOutput, "output", record.Output)
	if l.Reference {
		row.addText(RoleReference, "reference_output", record.Reference)
	}
	if l.ToolCalls {
		row.add("tool_calls", string(record.ToolCalls))
	}
	for _, name := range l.Metadata {
		row.addField(RoleMetadata, "metadata."+name, record.Metadata, name)
	}
	for _, a := range l.Labels {
		row.addLabel(a, record.Labels, rubrics)
	}
	for _, a := range l.Scores {
		row.addScore(a, record.Scores, rubrics)
	}
	return row
}

func (r *exportRow) add(header, text string) {
	r.headers, r.cells = append(r.headers, header), append(r.cells, guard(text))
}

func (r *exportRow) addText(role Role, header string, text *string) {
	switch blankIsText := role == RoleInput || role == RoleOutput; {
	case blankIsText && text == nil:
		r.notes.Absent = append(r.notes.Absent, header)
	case !blankIsText && text != nil && blank(*text):
		r.notes.Present = append(r.notes.Present, header)
	}
	r.add(header, textOrNothing(text))
}

func (r *exportRow) addField(role Role, header string, fields domain.Fields, name string) {
	switch value, found := fields.Get(name); {
	case !found:
		r.addText(role, header, nil)
	case value.IsText():
		r.addText(role, header, new(value.Text()))
	default:
		r.notes.JSON = append(r.notes.JSON, header)
		r.add(header, domain.JSON(value))
	}
}

func (r *exportRow) addLabel(a Answerer, labels []domain.RecordLabel, rubrics *criteria) {
	var latest domain.RecordLabel
	for _, label := range labels {
		if a.is(label.Criterion, label.Annotator) {
			latest = label
		}
	}
	notes := answerNotes{Decision: latest.Decision, Note: latest.Note, NotBlind: latest.Blind != nil && !*latest.Blind}
	if latest.Pick != domain.AtRandom {
		notes.Pick = latest.Pick
	}
	r.addAnswer(a.header("label"), answerCell(rubrics, a, latest.Value), notes)
}

func (r *exportRow) addScore(a Answerer, scores []domain.RecordScore, rubrics *criteria) {
	var score domain.RecordScore
	if at := slices.IndexFunc(scores, func(s domain.RecordScore) bool { return !s.Superseded && a.is(s.Criterion, s.Evaluator) }); at >= 0 {
		score = scores[at]
	}
	r.addAnswer(a.header("score"), answerCell(rubrics, a, score.Value), answerNotes{Tuned: score.Tuned, Abstained: score.Abstained, Stale: score.Stale})
	r.add(a.header("rationale"), score.Rationale)
	r.add(a.header("error"), score.Error)
}

func (r *exportRow) addAnswer(header, text string, notes answerNotes) {
	if notes != (answerNotes{}) {
		r.notes.Answers[header] = notes
	}
	r.add(header, text)
}

func (r *exportRow) withNotes() []string {
	notes := domain.JSON(r.notes)
	// A row that is otherwise blank keeps its empty notes, or it would be skipped.
	if notes == "{}" && (tableRow{cells: r.cells}).filled() > 0 {
		notes = ""
	}
	return append(r.cells, notes)
}

// answerCell writes an answer as people read it, unless that would be read back as another.
func answerCell(rubrics *criteria, a Answerer, v domain.Value) string {
	if criterion, found := rubrics.byName[domain.NameKey(a.Criterion)]; found {
		text := criterion.Format(v)
		if back, _ := criterion.Check(asList(answerIn(text))); back == v {
			return text
		}
	}
	return v.Text()
}

func historyCell(history []domain.Message) string {
	if len(history) == 0 {
		return ""
	}
	return domain.JSON(history)
}

func textOrNothing(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
