package store

import (
	"database/sql"
	"errors"

	"assize/backend/domain"
)

func (r Reader) runs(where string, args ...any) ([]domain.Run, error) {
	return list(r, func(u *domain.Run) []any {
		return []any{&u.ID, &u.Name, &u.DatasetID, &u.CasesFrom, &u.Source, &u.Target, &u.PromptVersion, fromJSON(&u.Evaluators), fromTime(&u.Created), &u.Archived,
			&u.Outputs, &u.Missing, &u.Failed}
	}, `SELECT u.id, d.name, d.id, coalesce(cases_from, 0), source, u.target, coalesce(number, 0), evaluators, u.created, archived,
			(SELECT count(*) FROM dataset_items JOIN items i ON i.id = item_id WHERE dataset_id = d.id AND has_output),
			(SELECT count(*) FROM run_cases WHERE run_id = u.id AND output_id IS NULL),
			(SELECT count(*) FROM run_cases WHERE run_id = u.id AND error <> '')
		FROM runs u JOIN datasets d ON d.id = dataset_id LEFT JOIN prompt_versions v ON v.id = prompt_version_id WHERE `+where+` ORDER BY u.id`, args...)
}

// Runs lists the test runs, oldest first, archived ones too.
func (r Reader) Runs() ([]domain.Run, error) { return r.runs("true") }

// Run reads one test run.
func (r Reader) Run(id int64) (domain.Run, error) {
	found, err := r.runs("u.id = ?", id)
	return first("test run", found, err)
}

// RunNamed finds a test run by its name.
func (r Reader) RunNamed(name string) (domain.Run, error) {
	all, err := r.Runs()
	if err != nil {
		return domain.Run{}, err
	}
	return domain.Named("test run", name, all, func(u domain.Run) string { return u.Name })
}

// AddRun makes a run of the dataset with its name, which it makes if need be. It is to answer the questions, as in Questions.Alike.
func (t *Tx) AddRun(u domain.Run, questions [][]int64) (domain.Run, error) {
	if err := t.AddToDataset(u.Name, nil); err != nil {
		return u, err
	}
	id, err := t.insert(`INSERT INTO runs (dataset_id, cases_from, source, target, prompt_version_id, evaluators, created, archived)
		SELECT id, nullif(?, 0), ?, ?, (SELECT v.id FROM prompt_versions v JOIN targets t ON t.id = target_id WHERE target_key = ? AND number = ?), ?, ?, false
		FROM datasets WHERE name_key = ?`,
		u.CasesFrom, string(u.Source), string(u.Target), domain.NameKey(string(u.Target)), u.PromptVersion, idList(u.Evaluators), t.Now.UnixMilli(), domain.NameKey(u.Name))
	if err == nil {
		err = t.exec(`INSERT INTO run_cases (run_id, item_id, alike) SELECT ?, value ->> 0, value FROM json_each(?)`, id, domain.JSON(append([][]int64{}, questions...)))
	}
	if err != nil {
		return u, err
	}
	return t.Run(id)
}

// SaveRun stores a run's name and evaluators, and whether it is archived.
func (t *Tx) SaveRun(u domain.Run) error {
	if err := t.exec(`UPDATE datasets SET name = ?, name_key = ? WHERE id = ?`, u.Name, domain.NameKey(u.Name), u.DatasetID); err != nil {
		return err
	}
	return t.exec(`UPDATE runs SET evaluators = ?, archived = ? WHERE id = ?`, idList(u.Evaluators), u.Archived, u.ID)
}

// Unanswered is an item whose inputs a run has no output for.
type Unanswered struct {
	ItemID int64        `json:"item_id"`
	Case   string       `json:"case"`
	Split  domain.Split `json:"split"`
	// Error is empty where the output is still to come, or never came.
	Error string `json:"error"`
}

// Unanswered lists a run's, in the order of their cases.
func (r Reader) Unanswered(runID int64) ([]Unanswered, error) {
	return list(r, func(u *Unanswered) []any { return []any{&u.ItemID, &u.Case, &u.Split, &u.Error} },
		`SELECT i.id, case_key, split, error FROM run_cases JOIN items i ON i.id = item_id WHERE run_id = ? AND output_id IS NULL ORDER BY case_key, i.id`, runID)
}

// Asked is one of a run's test cases: the items that ask it, and its output's id or 0.
type Asked struct {
	Alike    []int64
	OutputID int64
	Error    string
}

// AskedOf lists all of a run's.
func (r Reader) AskedOf(runID int64) ([]Asked, error) {
	return list(r, func(a *Asked) []any { return []any{fromJSON(&a.Alike), &a.OutputID, &a.Error} },
		`SELECT alike, coalesce(output_id, 0), error FROM run_cases WHERE run_id = ? ORDER BY item_id`, runID)
}

// RunCase gives one of a run's test cases, and the id of its output, or 0.
func (r Reader) RunCase(runID, itemID int64) (question Question, outputID int64, _ error) {
	var alike []int64
	err := r.scan(`SELECT alike, coalesce(output_id, 0) FROM run_cases WHERE run_id = ? AND item_id = ?`, []any{runID, itemID}, fromJSON(&alike), &outputID)
	if errors.Is(err, sql.ErrNoRows) {
		err = domain.Errorf(domain.Invalid, "%d is not one of this run's cases. Use the ids that it gave.", itemID)
	} else if err == nil {
		question, err = r.Question(alike)
	}
	return question, outputID, err
}

// SetAnswer records the item that a run made of another, or with 0 the error that it met.
func (t *Tx) SetAnswer(runID, itemID, outputID int64, failure string) error {
	return t.exec(`UPDATE run_cases SET output_id = nullif(?, 0), error = ? WHERE run_id = ? AND item_id = ?`, outputID, failure, runID, itemID)
}

// CheckProgramOutput refuses an item that no program gave as a test run's output.
func (r Reader) CheckProgramOutput(itemID int64) error {
	var found bool
	err := r.scan(`SELECT EXISTS (SELECT 1 FROM runs u CROSS JOIN dataset_items d ON d.dataset_id = u.dataset_id AND item_id = ? WHERE source = ?)`,
		[]any{itemID, string(domain.FromProgram)}, &found)
	if err == nil && !found {
		return domain.Errorf(domain.Invalid, "%d is not an output of a program's test run. Use the ids that the run gave for its outputs.", itemID)
	}
	return err
}
