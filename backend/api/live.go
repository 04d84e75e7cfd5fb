package api

import (
	"context"

	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
	"assize/backend/monitoring"
	"assize/backend/reporting"
	"assize/backend/settings"
	"assize/backend/store"
	"assize/backend/workspace"
)

// Switch turns something on or off.
type Switch struct {
	On bool `json:"on"`
}

func (h *Handler) liveRoutes() {
	type bench = *workspace.Benchmark
	benchmarkRoute(h, "live/status", func(ctx context.Context, b bench, _ None) (monitoring.Status, error) { return b.Monitor.Status(ctx) })
	benchmarkRoute(h, "live/watch", func(ctx context.Context, b bench, in Switch) (None, error) {
		return None{}, b.Monitor.Watch(ctx, in.On)
	})
	benchmarkRoute(h, "live/graphs", func(ctx context.Context, b bench, in monitoring.View) (monitoring.Graphs, error) {
		return b.Monitor.Graphs(ctx, in)
	})
	benchmarkRoute(h, "live/trust", func(ctx context.Context, b bench, _ None) ([]reporting.LiveTrust, error) {
		return reporting.LiveTrusts(ctx, b.Store)
	})
	benchmarkRoute(h, "live/sessions", func(ctx context.Context, b bench, in exploring.WantedSessions) (exploring.SessionList, error) {
		return exploring.Sessions(ctx, b.Store, in)
	})
	benchmarkRoute(h, "live/session", func(ctx context.Context, b bench, in ByName) (exploring.Session, error) {
		return exploring.ReadSession(ctx, b.Store, in.Name)
	})
	benchmarkRoute(h, "live/whole", func(ctx context.Context, b bench, in ByName) (whole ByID, err error) {
		err = b.Write(ctx, func(tx *store.Tx) error { whole.ID, err = tx.WholeSession(in.Name); return err })
		return whole, err
	})
	benchmarkRoute(h, "live/sample", func(ctx context.Context, b bench, in filter.Sampling) (None, error) {
		return None{}, b.Monitor.SetSampling(ctx, in)
	})
	benchmarkRoute(h, "live/expiring", func(ctx context.Context, b bench, in domain.Retention) (int, error) {
		return b.Monitor.Expiring(ctx, in)
	})
	benchmarkRoute(h, "live/keep", func(ctx context.Context, b bench, in domain.Retention) (None, error) {
		return None{}, b.Monitor.SetRetention(ctx, in)
	})
	benchmarkRoute(h, "automations/save", func(ctx context.Context, b bench, in monitoring.Draft) (filter.Automation, error) {
		return b.Monitor.Save(ctx, in)
	})
	benchmarkRoute(h, "automations/remove", func(ctx context.Context, b bench, in ByID) (None, error) { return None{}, b.Monitor.Remove(ctx, in.ID) })

	route(h, "webhooks/list", func(context.Context, None) ([]monitoring.Webhook, error) {
		return monitoring.Webhooks(h.Workspace.Home)
	})
	route(h, "webhooks/add", func(_ context.Context, in settings.Webhook) (None, error) {
		return None{}, monitoring.AddWebhook(h.Workspace.Home, in)
	})
	route(h, "webhooks/remove", func(_ context.Context, in ByName) (None, error) {
		return None{}, monitoring.RemoveWebhook(h.Workspace.Home, in.Name)
	})
	route(h, "webhooks/try", func(ctx context.Context, in ByName) (None, error) {
		return None{}, monitoring.TryWebhook(ctx, h.Workspace.Home, in.Name)
	})
}
