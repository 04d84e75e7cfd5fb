package monitoring

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/store"
)

// Expiring counts the items that a retention would remove now.
func (m *Monitor) Expiring(ctx context.Context, kept domain.Retention) (int, error) {
	if kept.Days < 0 || kept.Records < 0 {
		return 0, domain.Errorf(domain.Invalid, "Keep a number of days or of records, with 0 for no limit.")
	}
	r := m.Store.Read(ctx)
	to, err := r.ExpiredTo(kept, m.Now())
	if err != nil {
		return 0, err
	}
	return r.CountRemovable(to)
}

// SetRetention limits how much live traffic is kept from now on.
func (m *Monitor) SetRetention(ctx context.Context, kept domain.Retention) error {
	expiring, err := m.Expiring(ctx, kept)
	if err == nil && expiring > 0 {
		_, err = m.Store.Backups.Take(ctx, store.BeforeDeleting)
	}
	if err != nil {
		return err
	}
	return m.configure(ctx, func(tx *store.Tx) error { return tx.SetRetention(kept) })
}

// retain leaves an item until it has had its chance to be scored, and automations have seen it.
func (m *Monitor) retain(ctx context.Context) error {
	r := m.Store.Read(ctx)
	kept, err1 := r.Retention()
	to, err2 := r.ExpiredTo(kept, m.Now())
	samplers, err3 := m.samplers(r)
	var working []int64
	for _, s := range samplers {
		if s.InEffect > 0 {
			to = min(to, s.DrawnTo)
		}
		if s.InEffect > 0 || s.Rate != nil {
			working = append(working, s.EvaluatorID)
		}
	}
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	return m.Store.Remove(ctx, to, working)
}
