package store

import (
	"assize/backend/domain"
)

const versionColumns = `v.id, v.evaluator_id, v.number, v.tuned, v.created, v.design, v.name, v.validated`

func versionFields(v *domain.Version) []any {
	return []any{&v.ID, &v.EvaluatorID, &v.Number, &v.Tuned, fromTime(&v.Created), fromJSON(&v.Design), &v.Name, fromJSON(&v.Validated)}
}

func (r Reader) evaluators(where string, args ...any) ([]domain.Evaluator, error) {
	return list(r, func(e *domain.Evaluator) []any {
		return append([]any{&e.ID, &e.CriterionID, &e.Name, &e.Kind, &e.Sent, &e.Archived, fromJSON(&e.Draft)}, versionFields(&e.InUse)...)
	}, `SELECT e.id, e.criterion_id, e.name, e.kind, e.sent, e.archived, e.draft, `+versionColumns+`
		FROM evaluators e JOIN evaluator_versions v ON v.id = e.in_use JOIN criteria c ON c.id = e.criterion_id
		WHERE `+where+` ORDER BY c.position, c.id, e.id`, args...)
}

// Evaluators lists the evaluators in the order of their criteria, archived ones too.
func (r Reader) Evaluators() ([]domain.Evaluator, error) { return r.evaluators("NOT of_slice") }

// ActiveEvaluators leaves out those that are archived, or whose criterion is.
func (r Reader) ActiveEvaluators() ([]domain.Evaluator, error) {
	return r.evaluators("NOT e.archived AND NOT c.archived AND NOT of_slice")
}

// EvaluatorsOf lists a criterion's evaluators, archived ones too.
func (r Reader) EvaluatorsOf(criterionID int64) ([]domain.Evaluator, error) {
	return r.evaluators("c.id = ?", criterionID)
}

// Evaluator reads one evaluator.
func (r Reader) Evaluator(id int64) (domain.Evaluator, error) {
	found, err := r.evaluators("e.id = ?", id)
	return first("evaluator", found, err)
}

// Versions lists an evaluator's versions, oldest first.
func (r Reader) Versions(evaluatorID int64) ([]domain.Version, error) {
	return list(r, versionFields, `SELECT `+versionColumns+` FROM evaluator_versions v WHERE evaluator_id = ? ORDER BY number`, evaluatorID)
}

// Version reads one version.
func (r Reader) Version(id int64) (domain.Version, error) {
	found, err := list(r, versionFields, `SELECT `+versionColumns+` FROM evaluator_versions v WHERE id = ?`, id)
	return first("evaluator version", found, err)
}

// AddEvaluator stores an evaluator with InUse as its first version, and gives it back with its ids.
func (t *Tx) AddEvaluator(e domain.Evaluator) (_ domain.Evaluator, err error) {
	if err := t.checkEvaluatorName(e); err != nil {
		return e, err
	}
	e.ID, err = t.insert(`INSERT INTO evaluators (criterion_id, name, name_key, kind, sent, archived) VALUES (?, ?, ?, ?, ?, ?)`,
		e.CriterionID, e.Name, domain.NameKey(e.Name), string(e.Kind), e.Sent, e.Archived)
	if err != nil {
		return e, err
	}
	e.InUse.EvaluatorID = e.ID
	if e.InUse, err = t.AddVersion(e.InUse); err != nil {
		return e, err
	}
	return e, t.SaveEvaluator(e)
}

// SaveEvaluator stores an evaluator's name and draft, whether it is archived, and which version is in use.
func (t *Tx) SaveEvaluator(e domain.Evaluator) error {
	if err := t.checkEvaluatorName(e); err != nil {
		return err
	}
	return t.exec(`UPDATE evaluators SET name = ?, name_key = ?, archived = ?, in_use = ?, draft = ? WHERE id = ?`,
		e.Name, domain.NameKey(e.Name), e.Archived, e.InUse.ID, domain.JSON(e.Draft), e.ID)
}

func (t *Tx) checkEvaluatorName(e domain.Evaluator) error {
	others, err := t.evaluators("c.id = ? AND e.name_key = ? AND e.id <> ?", e.CriterionID, domain.NameKey(e.Name), e.ID)
	if err != nil || len(others) == 0 {
		return err
	}
	return domain.Errorf(domain.Conflict, "The criterion has an evaluator called %q already. Choose another name.", others[0].Name)
}

// AddVersion stores a version, and gives it back with its id. Without a Number it takes the next.
func (t *Tx) AddVersion(v domain.Version) (domain.Version, error) {
	id, err := t.insert(`INSERT INTO evaluator_versions (evaluator_id, number, tuned, created, design, name) VALUES (?1,
		coalesce(nullif(?2, 0), (SELECT max(number) + 1 FROM evaluator_versions WHERE evaluator_id = ?1), 1), ?3, ?4, ?5, ?6)`,
		v.EvaluatorID, v.Number, v.Tuned, t.Now.UnixMilli(), domain.JSON(v.Design), v.Name)
	if err != nil {
		return v, err
	}
	if v.Fit != nil {
		if err := t.exec(`INSERT INTO version_sources SELECT value, ? FROM json_each(?)`, id, idList(v.Fit.Sources())); err != nil {
			return v, err
		}
	}
	return t.Version(id)
}

// SaveVersionNotes stores what the user has said of a version: its name, and why it is validated.
func (t *Tx) SaveVersionNotes(v domain.Version) error {
	return t.exec(`UPDATE evaluator_versions SET name = ?, validated = ? WHERE id = ?`, v.Name, domain.JSON(v.Validated), v.ID)
}

// hasResults reports whether any version of an evaluator has a score to look at.
func (r Reader) hasResults(evaluatorID int64) (has bool, err error) {
	err = r.scan(`SELECT EXISTS (SELECT 1 FROM evaluator_versions v JOIN scores ON version_id = v.id WHERE evaluator_id = ? AND value <> '')`,
		[]any{evaluatorID}, &has)
	return has, err
}

// AllVersions lists every evaluator's versions.
func (r Reader) AllVersions() ([]domain.Version, error) {
	return list(r, versionFields, `SELECT `+versionColumns+` FROM evaluator_versions v ORDER BY evaluator_id, number`)
}

// VersionInContext reads a version with its evaluator and criterion.
func (r Reader) VersionInContext(id int64) (v domain.Version, e domain.Evaluator, c domain.Criterion, err error) {
	if v, err = r.Version(id); err != nil {
		return v, e, c, err
	}
	if e, err = r.Evaluator(v.EvaluatorID); err != nil {
		return v, e, c, err
	}
	c, err = r.Criterion(e.CriterionID)
	return v, e, c, err
}
