package api

import (
	"context"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
	"assize/backend/scoring"
	"assize/backend/slicing"
	"assize/backend/workspace"
)

// Archival puts a thing away, or brings it back.
type Archival struct {
	ByID
	Archived bool `json:"archived"`
}

// WantedRunBoard is a board of runs.
type WantedRunBoard struct {
	reporting.WantedBoard
	BySplit bool `json:"by_split,omitempty"`
}

// sort starts putting a slice's function or question, if it has one, to the items.
func sort(ctx context.Context, b *workspace.Benchmark, slice filter.Saved) error {
	if slice.VersionID == 0 {
		return nil
	}
	job, err := b.Scorer.Job(ctx, scoring.Params{VersionID: slice.VersionID, Filter: slice.Filter})
	if _, err = start(ctx, b, job, err); domain.KindOf(err) == domain.Conflict && job.Kind != "" {
		// It is under way already.
		return nil
	}
	return err
}

func (h *Handler) sliceRoutes() {
	benchmarkRoute(h, "slices/save", func(ctx context.Context, b *workspace.Benchmark, in slicing.Draft) (filter.Saved, error) {
		return b.Slicer.Save(ctx, in)
	})
	benchmarkRoute(h, "slices/sort", func(ctx context.Context, b *workspace.Benchmark, in ByID) (None, error) {
		slice, err := b.Read(ctx).Slice(in.ID)
		if err != nil {
			return None{}, err
		}
		return None{}, sort(ctx, b, slice)
	})
	benchmarkRoute(h, "slices/archive", func(ctx context.Context, b *workspace.Benchmark, in Archival) (None, error) {
		return None{}, b.Slicer.Archive(ctx, in.ID, in.Archived)
	})
	benchmarkRoute(h, "slices/try", func(ctx context.Context, b *workspace.Benchmark, in slicing.Draft) ([]slicing.Sorted, error) {
		return b.Slicer.Try(ctx, in)
	})
	benchmarkRoute(h, "slices/coverage", func(ctx context.Context, b *workspace.Benchmark, _ None) (slicing.Coverage, error) {
		return b.Slicer.Coverage(ctx)
	})
	benchmarkRoute(h, "slices/propose", func(ctx context.Context, b *workspace.Benchmark, _ None) ([]slicing.Proposal, error) {
		return b.Slicer.Propose(ctx)
	})
	benchmarkRoute(h, "slices/fill", func(ctx context.Context, b *workspace.Benchmark, in slicing.Fill) (domain.Job, error) {
		job, err := b.Slicer.FillJob(ctx, in)
		return start(ctx, b, job, err)
	})
	benchmarkRoute(h, "slices/waiting", func(ctx context.Context, b *workspace.Benchmark, in ByID) ([]slicing.Written, error) {
		return b.Slicer.Waiting(ctx, in.ID)
	})
	benchmarkRoute(h, "slices/accept", func(ctx context.Context, b *workspace.Benchmark, in slicing.Review) (int, error) {
		return b.Slicer.Accept(ctx, in)
	})
	benchmarkRoute(h, "slices/weak", func(ctx context.Context, b *workspace.Benchmark, in filter.Scope) ([]reporting.WeakSpot, error) {
		return reporting.WeakSpots(ctx, b.Store, in)
	})
	benchmarkRoute(h, "slices/board", func(ctx context.Context, b *workspace.Benchmark, in reporting.WantedBoard) (reporting.Board, error) {
		return reporting.SliceBoard(ctx, b.Store, in)
	})
	benchmarkRoute(h, "testruns/board", func(ctx context.Context, b *workspace.Benchmark, in WantedRunBoard) (reporting.Board, error) {
		return reporting.RunBoard(ctx, b.Store, in.WantedBoard, in.BySplit)
	})
}
