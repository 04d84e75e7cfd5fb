package slicing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/jobs"
	"assize/backend/store"
)

// fillKind names the job that writes test inputs, and files its drafts under their slice.
const fillKind = "fill"

// Work has the work for each kind of job that the Slicer describes.
func (s Slicer) Work() map[string]jobs.Work {
	return map[string]jobs.Work{fillKind: jobs.Decoded(s.fill)}
}

// Fill asks a model for more test inputs like a slice's.
type Fill struct {
	SliceID int64  `json:"slice_id"`
	Host    string `json:"host,omitempty"`
	Model   string `json:"model"`
	// Input is the one to write anew, and empty for the conversation's last turn. All else is the source's.
	Input string `json:"input"`
	Count int    `json:"count" minimum:"1" maximum:"200"`
}

// Written is a test input that waits for review.
type Written struct {
	// SourceID is the item that it was written after, and whose split it will share.
	SourceID int64  `json:"source_id"`
	Input    string `json:"input"`
	Original string `json:"original"`
	Text     string `json:"text"`
}

// sources are the slice's real items, one to a case, shuffled.
func sources(r store.Reader, sliceID int64) ([]int64, error) {
	ids, err := r.Shuffled(filter.And(filter.InSlice(sliceID), filter.Not(filter.Operand{Field: filter.Synthetic}.Exists())))
	if err != nil || len(ids) == 0 {
		return nil, cmp.Or(err, domain.Errorf(domain.Conflict, "The slice has no item to go by. Import one, or widen the slice."))
	}
	cases, err := r.GroupsOf(store.ByCase, ids)
	seen := map[string]bool{}
	return slices.DeleteFunc(ids, func(id int64) (again bool) {
		again, seen[cases[id]] = seen[cases[id]], true
		return again
	}), err
}

// FillJob describes the writing, after checking that it can start.
func (s Slicer) FillJob(ctx context.Context, params Fill) (domain.Job, error) {
	r := s.Store.Read(ctx)
	slice, err := r.Slice(params.SliceID)
	if err == nil {
		_, err = sources(r, slice.ID)
	}
	if err == nil && (params.Count < 1 || params.Count > 200) {
		err = domain.Errorf(domain.Invalid, "Ask for 1 to 200 test inputs, which someone will have to review.")
	}
	return domain.Job{Kind: fillKind, Subject: fmt.Sprint(fillKind, ":", slice.ID), Params: domain.Value(domain.JSON(params)), Title: "Writing test inputs for " + slice.Name}, err
}

func (s Slicer) fill(ctx context.Context, params Fill, report func(domain.Progress)) error {
	r := s.Store.Read(ctx)
	slice, err := r.Slice(params.SliceID)
	if err != nil {
		return err
	}
	ids, err := sources(r, slice.ID)
	if err != nil {
		return err
	}
	// The seeds go on from the items that there are, so that a later round writes others.
	first, err := r.Count(filter.Filter{})
	if err != nil {
		return err
	}
	writer, err := s.Writer(ctx, params.Host, params.Model)
	if err != nil {
		return err
	}
	kind, written, progress := slice.Name, []Written{}, domain.Progress{Total: params.Count}
	if slice.Judge != nil {
		kind += ": " + slice.Judge.Rubric.Question + " Yes."
	}
	var failure error
	for n := range params.Count {
		report(progress)
		source, err := r.Item(ids[n%len(ids)])
		if err != nil {
			return err
		}
		w := Written{SourceID: source.ID, Input: params.Input, Original: inputOf(source.Content, params.Input)}
		w.Text, err = writer.Vary(ctx, source.Content, params.Input, kind, int64(first+n))
		repeats := func(other Written) bool { return domain.NameKey(w.Text) == domain.NameKey(other.Text) }
		switch {
		case ctx.Err() != nil || domain.KindOf(err) == domain.Unavailable:
			return cmp.Or(ctx.Err(), err)
		case err != nil || repeats(Written{Text: w.Original}) || slices.ContainsFunc(written, repeats):
			progress.Errors, failure = progress.Errors+1, cmp.Or(err, failure)
		default:
			progress.Scored, written = progress.Scored+1, append(written, w)
			if err := s.Store.WriteQuickly(ctx, func(tx *store.Tx) error { return tx.PutFinding(fillKind, slice.ID, written) }); err != nil {
				return err
			}
		}
	}
	if report(progress); len(written) == 0 {
		return cmp.Or(failure, domain.Errorf(domain.Invalid, "%s only repeated the items. Choose a larger model.", params.Model))
	}
	return nil
}

func inputOf(c domain.Content, name string) string {
	if last := len(c.History) - 1; name == "" && last >= 0 {
		return c.History[last].Content
	}
	value, _ := c.Inputs.Get(name)
	return value.Text()
}

// Waiting lists a slice's test inputs that no one has reviewed.
func (s Slicer) Waiting(ctx context.Context, sliceID int64) ([]Written, error) {
	written := []Written{}
	err := s.Store.Read(ctx).Finding(fillKind, sliceID, &written)
	return written, err
}

// Review has the test inputs that the user keeps, as they edited them. The others are dropped.
type Review struct {
	SliceID int64     `json:"slice_id"`
	Dataset string    `json:"dataset"`
	Kept    []Written `json:"kept"`
}

// Accept adds each as a synthetic test case, unless an item has those very inputs, and says how many it added.
func (s Slicer) Accept(ctx context.Context, review Review) (added int, err error) {
	err = s.Store.Write(ctx, func(tx *store.Tx) error {
		_, known, err := tx.Cases()
		if err != nil {
			return err
		}
		for _, w := range review.Kept {
			dataset, err := domain.CleanName("the dataset", review.Dataset)
			if err != nil {
				return err
			}
			item, err := w.Item(tx.Reader)
			if err == nil && known[item.Case] == "" {
				known[item.Case], added = item.Case, added+1
				_, err = tx.PutItem(item, dataset)
			}
			if err != nil {
				return err
			}
		}
		return tx.DropFinding(fillKind, review.SliceID)
	})
	return added, err
}

// Item is the test case that the input makes. The source's reference was for another question, so it has none.
func (w Written) Item(r store.Reader) (domain.Item, error) {
	source, err := r.Item(w.SourceID)
	if err != nil || strings.TrimSpace(w.Text) == "" {
		return source, cmp.Or(err, domain.Errorf(domain.Invalid, "A test input is blank. Write it, or leave it out."))
	}
	siblings, err := r.QuestionsIn(filter.Operand{Field: filter.Case}.Is(domain.TextValue(source.Case)))
	if err != nil {
		return source, err
	}
	alike := []int64{source.ID}
	if source.Output != nil {
		alike = siblings.Like(store.IdentityOf(source))
	}
	question, err := r.Question(alike)
	item := question.Item
	if at := slices.IndexFunc(item.Inputs, func(f domain.Field) bool { return f.Name == w.Input }); at >= 0 {
		item.Inputs[at].Value = domain.TextValue(w.Text)
	} else if last := len(item.History) - 1; last >= 0 {
		item.History[last].Content = w.Text
	}
	item.SourceID, item.Reference, item.Synthetic, item.Case = "", nil, true, item.DerivedCase()
	return item, err
}
