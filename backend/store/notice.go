package store

import (
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
)

// keptNotices is how many of the latest are kept.
const keptNotices = 1000

func (r Reader) notices(where string, args ...any) ([]filter.Notice, error) {
	return list(r, func(n *filter.Notice) []any {
		return []any{&n.ID, &n.Automation, fromTime(&n.Time), fromJSON(&n.Message), &n.Webhook, fromTime(&n.Due), &n.Tries, &n.Problem}
	}, `SELECT n.id, name, time, message, webhook, due, tries, problem FROM notices n JOIN automations a ON a.id = automation_id WHERE `+where, args...)
}

// Notices lists the latest, of one automation or with 0 of all, newest first.
func (r Reader) Notices(automationID int64, most int) ([]filter.Notice, error) {
	return r.notices(`? IN (0, a.id) ORDER BY n.id DESC LIMIT ?`, automationID, most)
}

// DueNotices lists the first of each webhook's notices that have not reached it, where it is time to try.
func (r Reader) DueNotices(now time.Time) ([]filter.Notice, error) {
	return r.notices(`n.id IN (SELECT min(id) FROM notices WHERE due IS NOT NULL AND (tries > 0 OR due <= ?1) GROUP BY webhook) AND due <= ?1`, now.UnixMilli())
}

func dueOf(n filter.Notice) *int64 {
	if n.Due.IsZero() {
		return nil
	}
	return new(n.Due.UnixMilli())
}

// AddNotice stores an automation's.
func (t *Tx) AddNotice(automationID int64, n filter.Notice) error {
	id, err := t.insert(`INSERT INTO notices (automation_id, time, message, webhook, due, tries, problem) VALUES (?, ?, ?, ?, ?, 0, '')`,
		automationID, n.Time.UnixMilli(), domain.JSON(n.Message), n.Webhook, dueOf(n))
	if err != nil {
		return err
	}
	return t.exec(`DELETE FROM notices WHERE id <= ?`, id-keptNotices)
}

// SaveNotice stores a notice's message, and how its delivery stands.
func (t *Tx) SaveNotice(n filter.Notice) error {
	return t.exec(`UPDATE notices SET message = ?, due = ?, tries = ?, problem = ? WHERE id = ?`, domain.JSON(n.Message), dueOf(n), n.Tries, n.Problem, n.ID)
}
