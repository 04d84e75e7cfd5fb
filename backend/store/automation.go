package store

import (
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
)

func (r Reader) automations(where string, args ...any) ([]filter.Automation, error) {
	all, err := list(r, func(a *filter.Automation) []any {
		return []any{&a.ID, &a.Name, &a.Paused, fromJSON(&a.Rule), fromJSON(&a.State)}
	}, `SELECT id, name, paused, rule, state FROM automations WHERE `+where+` ORDER BY id`, args...)
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].Filter, err = r.Current(all[i].Filter)
	}
	return all, err
}

// Automations lists them, oldest first.
func (r Reader) Automations() ([]filter.Automation, error) { return r.automations("true") }

// Automation reads one.
func (r Reader) Automation(id int64) (filter.Automation, error) {
	found, err := r.automations("id = ?", id)
	return first("automation", found, err)
}

// SaveAutomation adds one that has no id, and else replaces it.
func (t *Tx) SaveAutomation(a filter.Automation) (filter.Automation, error) {
	others, err := t.automations("name_key = ? AND id <> ?", domain.NameKey(a.Name), a.ID)
	if err == nil && len(others) > 0 {
		err = domain.Errorf(domain.Conflict, "An automation is called %q already. Choose another name.", others[0].Name)
	}
	if err == nil {
		err = t.scan(`INSERT INTO automations (id, name, name_key, paused, rule, state) VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6)
			ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, paused = ?4, rule = ?5, state = ?6 RETURNING id`,
			[]any{a.ID, a.Name, domain.NameKey(a.Name), a.Paused, domain.JSON(a.Rule), domain.JSON(a.State)}, &a.ID)
	}
	return a, err
}

// RemoveAutomation leaves the datasets and batches that it filled.
func (t *Tx) RemoveAutomation(id int64) error {
	return t.all(t.later(`DELETE FROM automations WHERE id = ?`, id), t.later(`DELETE FROM step_news WHERE NOT EXISTS (SELECT 1 FROM automations)`))
}

// News lists steps that automations have yet to look at.
func (r Reader) News(most int) ([]int64, error) {
	return list(r, column[int64], `SELECT item_id FROM step_news LIMIT ?`, most)
}

// ForgetNews is for those that they now have.
func (t *Tx) ForgetNews(itemIDs []int64) error {
	return t.exec(`DELETE FROM step_news WHERE item_id`+inList, idList(itemIDs))
}

// RetellNews has automations look at all live traffic again.
func (t *Tx) RetellNews() error {
	return t.exec(`INSERT OR IGNORE INTO step_news SELECT item_id FROM steps`)
}

// Match lists those of the steps that pass a filter and that an automation has not acted on: one for each session, if it acts on those.
func (r Reader) Match(a filter.Automation, f filter.Filter, among []int64) ([]Place, error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	return r.places(where+` AND t.item_id`+inList+` AND t.item_id > ? AND NOT EXISTS (SELECT 1 FROM automation_matches m
		WHERE m.session = t.session AND m.item_id = iif(?, 0, i.id) AND automation_id = ?) GROUP BY iif(?, session, i.id) ORDER BY i.id`,
		append(args, idList(among), a.State.After, a.WholeSessions, a.ID, a.WholeSessions)...)
}

// NoteMatch records that an automation has acted on a step, or on its session.
func (t *Tx) NoteMatch(a filter.Automation, p Place) error {
	return t.exec(`INSERT INTO automation_matches (session, item_id, automation_id) VALUES (?, iif(?, 0, ?), ?)`, p.Session, a.WholeSessions, p.ItemID, a.ID)
}

// AtRandom takes some of the steps in a period that pass a filter. The same seed takes the same.
func (r Reader) AtRandom(f filter.Filter, from, to time.Time, seed float64, most int) ([]int64, error) {
	where, args, err := r.compile(f)
	if err != nil {
		return nil, err
	}
	// A lot's later digits have nothing to do with the rate that drew it.
	return list(r, column[int64], `SELECT i.id`+live+`WHERE `+where+` AND time >= ? AND time < ? AND record_id IS NOT NULL
		ORDER BY mod(lot * 1000003 + ?, 1) LIMIT ?`, append(args, from.UnixMilli(), to.UnixMilli(), seed, most)...)
}
