package store

import (
	"slices"

	"assize/backend/domain"
)

// Makers lists the prompts and agents: those that were added, and then those that only items name.
func (r Reader) Makers() ([]domain.Maker, error) {
	makers, err := list(r, func(m *domain.Maker) []any {
		return []any{&m.Target, fromJSON(&m.Criteria), fromJSON(&m.Evaluators), fromJSON(&m.Draft)}
	}, `SELECT target, criteria, evaluators, draft FROM targets ORDER BY id`)
	if err != nil {
		return nil, err
	}
	inventory, err := r.Inventory()
	for _, name := range inventory.Names(domain.TargetPart) {
		if !slices.ContainsFunc(makers, func(m domain.Maker) bool { return domain.NameKey(string(m.Target)) == domain.NameKey(name) }) {
			makers = append(makers, domain.Maker{Target: domain.Target(name), Criteria: []int64{}, Evaluators: []int64{}})
		}
	}
	for i := 0; i < len(makers) && err == nil; i++ {
		makers[i].Versions, err = list(r, func(v *domain.PromptVersion) []any {
			return []any{&v.ID, &v.Number, fromJSON(&v.Template), fromTime(&v.Created)}
		},
			`SELECT v.id, number, template, created FROM prompt_versions v JOIN targets t ON t.id = target_id WHERE target_key = ? ORDER BY number`,
			domain.NameKey(string(makers[i].Target)))
	}
	return makers, err
}

// Maker finds one in any letter case. One that the benchmark does not know is empty but for its target.
func (r Reader) Maker(target domain.Target) (domain.Maker, error) {
	all, err := r.Makers()
	if known, missing := domain.Named("", string(target), all, func(m domain.Maker) string { return string(m.Target) }); missing == nil {
		return known, err
	}
	return domain.Maker{Target: target, Criteria: []int64{}, Evaluators: []int64{}, Versions: []domain.PromptVersion{}}, err
}

// SaveMaker stores what is attached to a prompt or an agent, and its draft.
func (t *Tx) SaveMaker(m domain.Maker) error {
	return t.exec(`INSERT INTO targets (target, target_key, criteria, evaluators, draft) VALUES (?1, ?2, ?3, ?4, ?5)
		ON CONFLICT DO UPDATE SET criteria = ?3, evaluators = ?4, draft = ?5`,
		string(m.Target), domain.NameKey(string(m.Target)), idList(m.Criteria), idList(m.Evaluators), domain.JSON(m.Draft))
}

// AddPromptVersion gives a saved prompt its next version.
func (t *Tx) AddPromptVersion(target domain.Target, template domain.Template) error {
	return t.exec(`INSERT INTO prompt_versions (target_id, number, template, created)
		SELECT id, 1 + (SELECT count(*) FROM prompt_versions WHERE target_id = t.id), ?, ? FROM targets t WHERE target_key = ?`,
		domain.JSON(template), t.Now.UnixMilli(), domain.NameKey(string(target)))
}
