package store

import "assize/backend/domain"

func (r Reader) jobs(where string, args ...any) ([]domain.Job, error) {
	return list(r, func(j *domain.Job) []any {
		return []any{&j.ID, &j.Kind, &j.Title, &j.Subject, &j.Params, &j.State, &j.Owner, fromJSON(&j.Progress), &j.Message,
			fromTime(&j.Created), fromTime(&j.Ended)}
	}, `SELECT id, kind, title, subject, params, state, owner, progress, message, created, ended FROM jobs WHERE `+where+` ORDER BY id`, args...)
}

// Jobs lists the jobs that have not ended and the latest of the others, oldest first.
func (r Reader) Jobs() ([]domain.Job, error) {
	return r.jobs("ended IS NULL OR id > (SELECT max(id) - 20 FROM jobs)")
}

// Job reads one job.
func (r Reader) Job(id int64) (domain.Job, error) {
	found, err := r.jobs("id = ?", id)
	return first("job", found, err)
}

// AddJob stores a queued job, and gives it back with its id.
func (t *Tx) AddJob(j domain.Job) (domain.Job, error) {
	id, err := t.insert(`INSERT INTO jobs (kind, title, subject, params, state, owner, progress, message, created)
		VALUES (?, ?, ?, ?, ?, ?, ?, '', ?)`,
		j.Kind, j.Title, j.Subject, string(j.Params), string(domain.Queued), j.Owner, domain.JSON(j.Progress), t.Now.UnixMilli())
	if err != nil {
		return j, err
	}
	return t.Job(id)
}

// SaveJob stores a job's state, owner and progress. A job that has ended keeps its state.
func (t *Tx) SaveJob(j domain.Job) error {
	return t.exec(`UPDATE jobs SET owner = ?, progress = ?, message = ?,
		state = iif(ended IS NULL, ?, state), ended = coalesce(ended, iif(?, NULL, ?)) WHERE id = ?`,
		j.Owner, domain.JSON(j.Progress), j.Message, string(j.State), j.State.Open(), t.Now.UnixMilli(), j.ID)
}
