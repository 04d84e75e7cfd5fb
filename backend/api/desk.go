package api

import (
	"context"

	"assize/backend/collecting"
	"assize/backend/workspace"
)

// Seated says whose desk a request is for. A guest's is always their own, whatever it says.
type Seated struct {
	Annotator string `json:"annotator,omitempty"`
}

func (s Seated) seat() string { return s.Annotator }

// DeskBatch names a batch, and the others an item of it.
type (
	DeskBatch struct {
		Seated
		BatchID int64 `json:"batch_id"`
	}
	// DeskPlace asks for an item.
	DeskPlace struct {
		Seated
		collecting.Place
	}
	// DeskAnswer answers one.
	DeskAnswer struct {
		Seated
		collecting.Answer
	}
	// DeskMark skips or flags one.
	DeskMark struct {
		Seated
		collecting.Mark
	}
)

// DeskHome is an annotator's work.
type DeskHome struct {
	Annotator string            `json:"annotator"`
	Parts     []collecting.Part `json:"parts"`
}

// deskRoutes are the only ones that a guest's handler has.
func (h *Handler) deskRoutes() {
	deskRoute(h, "desk/home", func(ctx context.Context, d collecting.Desk, _ Seated) (DeskHome, error) {
		parts, err := d.Parts(ctx)
		return DeskHome{d.Annotator, parts}, err
	})
	deskRoute(h, "desk/sit", func(ctx context.Context, d collecting.Desk, in DeskBatch) (collecting.Sitting, error) {
		return d.Sit(ctx, in.BatchID)
	})
	deskRoute(h, "desk/task", func(ctx context.Context, d collecting.Desk, in DeskPlace) (collecting.Task, error) {
		return d.Task(ctx, in.Place)
	})
	deskRoute(h, "desk/answer", func(ctx context.Context, d collecting.Desk, in DeskAnswer) (None, error) {
		return None{}, d.Save(ctx, in.Answer)
	})
	deskRoute(h, "desk/mark", func(ctx context.Context, d collecting.Desk, in DeskMark) (None, error) {
		return None{}, d.Mark(ctx, in.Mark)
	})
}

func deskRoute[In interface{ seat() string }, Out any](h *Handler, name string, call func(context.Context, collecting.Desk, In) (Out, error)) {
	register(h, name, func(ctx context.Context, in *request[In]) (out Out, err error) {
		annotator, key := in.Body.seat(), in.Benchmark
		g, isGuest := ctx.Value(guestKey{}).(guest)
		if isGuest {
			annotator, key = g.annotator, g.benchmark
		}
		var reached bool
		err = h.Workspace.Use(ctx, key, func(ctx context.Context, b *workspace.Benchmark) error {
			reached = true
			out, err = call(ctx, collecting.Desk{Store: b.Store, Annotator: annotator}, in.Body)
			return err
		})
		if isGuest {
			err = forGuest(err, reached, h.sharedPath)
		}
		return out, err
	})
}
