package monitoring

import (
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
	if _, err := m.Expiring(ctx, kept); err != nil {
		return err
	}
	return m.configure(ctx, func(tx *store.Tx) error { return tx.SetRetention(kept) })
}

func (m *Monitor) retain(ctx context.Context) error {
	r := m.Store.Read(ctx)
	kept, err := r.Retention()
	if err != nil || kept == (domain.Retention{}) {
		return err
	}
	to, err := r.ExpiredTo(kept, m.Now())
	if err != nil {
		return err
	}
	return m.Store.Remove(ctx, to)
}
