package monitoring

import (
	"cmp"
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// shownNotices is how many of the latest a Status has.
const shownNotices = 30

// Status is how watching stands.
type Status struct {
	store.Traffic
	// Off is set where there is something to watch, and this user has not turned that on.
	Off bool `json:"off"`
	// Yielding is set while models are left to work that a person is waiting for.
	Yielding    bool                `json:"yielding"`
	Problem     string              `json:"problem"`
	Samplers    []Sampler           `json:"samplers"`
	Automations []filter.Automation `json:"automations"`
	Notices     []filter.Notice     `json:"notices"`
	Retention   domain.Retention    `json:"retention"`
}

// Status reads it.
func (m *Monitor) Status(ctx context.Context) (s Status, _ error) {
	_, watched, err := m.watched(ctx)
	err = cmp.Or(err, m.Store.Snapshot(ctx, func(r store.Reader) error {
		var errs [6]error
		s.Traffic, errs[0] = r.Traffic()
		s.Off, errs[1] = r.IsMonitored()
		s.Samplers, errs[2] = m.samplers(r)
		s.Automations, errs[3] = r.Automations()
		s.Notices, errs[4] = r.Notices(0, shownNotices)
		s.Retention, errs[5] = r.Retention()
		return cmp.Or(errs[:]...)
	}))
	s.Off, s.Yielding = s.Off && !watched, m.awaited(ctx)
	m.mu.Lock()
	defer m.mu.Unlock()
	if problem := cmp.Or(m.problems[:]...); problem != nil {
		s.Problem = problem.Error()
	}
	return s, err
}
