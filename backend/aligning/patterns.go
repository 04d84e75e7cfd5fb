package aligning

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
	"assize/backend/scoring"
	"assize/backend/store"
)

// mostGrouped is how many of the worst disagreements are grouped.
const mostGrouped = 30

// Review names a judge's version whose disagreements a model is to read.
type Review struct {
	VersionID int64 `json:"version_id"`
	// Writer is that model, if not the judge's own.
	Writer string `json:"writer,omitempty"`
}

// Pattern is one way in which a judge goes wrong.
type Pattern struct {
	Name string `json:"name"`
	// Note is a rule that might mend it.
	Note    domain.Note `json:"note"`
	ItemIDs []int64     `json:"item_ids"`
}

// PatternsJob describes the grouping of a version's disagreements.
func (a Aligner) PatternsJob(ctx context.Context, params Review) (domain.Job, error) {
	r := a.Store.Read(ctx)
	_, criterion, err := judgeOf(r, params.VersionID)
	if err != nil {
		return domain.Job{}, err
	}
	ids, err := worst(r, params.VersionID)
	if err == nil && len(ids) < 3 {
		err = domain.Errorf(domain.Conflict, "It takes three disagreements outside the test split to find a pattern. Label more items, or run the judge.")
	}
	return job(patternsKind, params.VersionID, params, "Grouping disagreements on %s", criterion.Name), err
}

// Patterns are the last that were found for a version.
func (a Aligner) Patterns(ctx context.Context, versionID int64) ([]Pattern, error) {
	patterns := []Pattern{}
	err := a.Store.Read(ctx).Finding(patternsKind, versionID, &patterns)
	return patterns, err
}

func worst(r store.Reader, versionID int64) ([]int64, error) {
	ids, err := r.Select(filter.And(filter.Disagrees(versionID), filter.Not(filter.InSplit(domain.Test))),
		filter.Order{Field: filter.Distance, Version: versionID, Descending: true})
	return ids[:min(len(ids), mostGrouped)], err
}

// review is a version's worst disagreements, with a writer to read them.
type review struct {
	spec    domain.Judge
	writer  judge.Writer
	ids     []int64
	lessons []judge.Lesson
}

func (a Aligner) review(ctx context.Context, params Review) (v review, err error) {
	r := a.Store.Read(ctx)
	version, criterion, err := judgeOf(r, params.VersionID)
	if err != nil {
		return v, err
	}
	v.spec = *version.Judge
	if v.writer, err = a.Writer(ctx, v.spec.Host, cmp.Or(params.Writer, v.spec.Model)); err != nil {
		return v, err
	}
	if v.ids, err = worst(r, version.ID); err != nil {
		return v, err
	}
	v.lessons, err = storedLessons(r, criterion, version.ID, v.ids)
	return v, err
}

func (a Aligner) findPatterns(ctx context.Context, params Review, progress progress) error {
	ids, err := worst(a.Store.Read(ctx), params.VersionID)
	if err != nil {
		return err
	}
	if err := a.Run(ctx, scoring.Params{VersionID: params.VersionID, Filter: filter.Items(ids), Explain: true}, progress.on("Asking for reasons")); err != nil {
		return err
	}
	progress.on("Grouping")
	v, err := a.review(ctx, params)
	if err != nil {
		return err
	}
	found, err := v.writer.Patterns(ctx, v.spec, v.lessons)
	if err != nil {
		return err
	}
	patterns := make([]Pattern, len(found))
	for i, p := range found {
		patterns[i] = Pattern{Name: p.Name, Note: domain.Note{Text: p.Advice}}
		for _, at := range p.Members {
			if patterns[i].ItemIDs = append(patterns[i].ItemIDs, v.ids[at]); !slices.Contains(patterns[i].Note.Cases, v.lessons[at].Case) {
				patterns[i].Note.Cases = append(patterns[i].Note.Cases, v.lessons[at].Case)
			}
		}
	}
	return a.keep(ctx, patternsKind, params.VersionID, patterns)
}
