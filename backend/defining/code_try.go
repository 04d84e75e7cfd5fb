package defining

import (
	"cmp"
	"context"
	"errors"
	"time"

	"assize/backend/checks"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/sandbox"
	"assize/backend/scoring"
	"assize/backend/store"
)

const (
	// SampleSize is how many items a draft is tried on.
	SampleSize = 100
	// patience is how long TryCode goes on to further items, since a request cannot be cancelled from the window.
	patience = 2 * time.Second
)

// Sample picks the items to try code on: shuffled, the same ones each time, and none that is held out.
func Sample(ctx context.Context, st *store.Store, criterionID int64, target domain.Target) ([]int64, error) {
	r, c := st.Read(ctx), domain.Criterion{}
	if criterionID != 0 {
		var err error
		if c, err = r.Criterion(criterionID); err != nil {
			return nil, err
		}
	}
	chosen := filter.Scorable(c, domain.Design{Code: &domain.Code{Target: target}})
	if c.HasKappa() && !c.TestSeen {
		chosen = filter.And(chosen, filter.Not(filter.InSplit(domain.Test)))
	}
	ids, err := r.Shuffled(chosen)
	return ids[:min(len(ids), SampleSize)], err
}

// Tried is what a draft made of an item.
type Tried struct {
	ItemID   int64  `json:"item_id"`
	SourceID string `json:"source_id"`
	sandbox.Outcome
}

// TryCode runs a draft on items, and stores no score. Slow code gets through only the first of them, and at least one.
func TryCode(ctx context.Context, s scoring.Scorer, d CodeDraft, itemIDs []int64) ([]Tried, error) {
	r, tried := s.Store.Read(ctx), []Tried{}
	design, c, err := d.design(r)
	if err != nil {
		return nil, err
	}
	items, err := r.Items(itemIDs)
	if err != nil {
		return nil, err
	}
	coder, err := s.Coder(ctx, c.Rubric, design)
	if err != nil {
		return nil, err
	}
	defer coder.Close()
	if _, err := coder.Load(ctx); err != nil {
		return nil, err
	}
	began, enough := time.Now(), errors.New("enough")
	err = coder.Each(ctx, items, func(item domain.Item, o sandbox.Outcome, _ error) error {
		o.Error = explained(*design.Code, o.Error, o.Line)
		if tried = append(tried, Tried{item.ID, item.SourceID, o}); time.Since(began) > patience {
			return enough
		}
		return nil
	})
	if errors.Is(err, enough) {
		err = nil
	}
	return tried, err
}

// ResultOf is the type of result that a draft gives most on a sample, where its criterion leaves a choice.
func ResultOf(ctx context.Context, s scoring.Scorer, d CodeDraft) (domain.ResultType, error) {
	d.Code.Result = cmp.Or(d.Code.Result, domain.Boolean)
	if d.CriterionID != 0 {
		if c, err := s.Store.Read(ctx).Criterion(d.CriterionID); err != nil || c.Type != domain.YesNo && !c.Measure {
			return domain.Float, err
		}
	}
	ids, err := Sample(ctx, s.Store, 0, d.Code.Target)
	if err != nil {
		return "", err
	}
	tried, err := TryCode(ctx, s, d, ids)
	counts := map[domain.ResultType]int{}
	for _, t := range tried {
		counts[t.Returned]++
	}
	for _, result := range []domain.ResultType{domain.Boolean, domain.Float} {
		if counts[result] > counts[d.Code.Result] {
			return result, err
		}
	}
	return d.Code.Result, err
}

// CodePreview is what an editor says of code without running it.
type CodePreview struct {
	// Source is a ready-made check's code, in the language that was asked for.
	Source         string `json:"source"`
	ReadsReference bool   `json:"reads_reference"`
	NeedsEmbedder  bool   `json:"needs_embedder"`
	// Problem is what is wrong with a check's settings.
	Problem string `json:"problem"`
}

// PreviewCode writes a check's code, and says what the code reads.
func PreviewCode(code domain.Code) (p CodePreview) {
	if code.Check != nil {
		var err error
		if code.Source, _, err = checks.Write(*code.Check, code.Language); err != nil {
			p.Problem = err.Error()
		}
		p.Source = code.Source
	}
	p.ReadsReference, p.NeedsEmbedder = code.ReadsReference(), code.NeedsEmbedder()
	return p
}
