package collecting

import (
	"context"
	"math/rand/v2"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// items are shuffled, so that any start of a member's part is a fair sample of it.
func (w Wanted) items(r store.Reader) ([]int64, error) {
	chosen, _, err := r.ForLabelling(w.Filter, w.Criteria)
	if err != nil {
		return nil, err
	}
	if w.Unlabelled && len(w.Criteria) > 0 {
		var settled filter.Filter
		for _, id := range w.Criteria {
			settled.All = append(settled.All, filter.Operand{Field: filter.Truth, Criterion: id}.Exists())
		}
		chosen = filter.And(chosen, filter.Not(settled))
	}
	ids, err := r.Select(chosen)
	rand.New(rand.NewPCG(domain.StableHash("batch", w.Name), 0)).Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	if w.Sample > 0 {
		ids = ids[:min(len(ids), w.Sample)]
	}
	return ids, err
}

// deal gives each annotator's part. The overlap comes first, so that agreement shows
// early, and its second annotator changes with each round, so that all pairs meet.
func (w Wanted) deal(ids []int64) [][]int64 {
	people := min(len(w.Annotators), domain.MostAnnotators)
	if w.Everyone || people < 2 {
		return slices.Repeat([][]int64{ids}, people)
	}
	parts, shared := make([][]int64, people), (len(ids)*w.Overlap+99)/100
	for i, id := range ids {
		parts[i%people] = append(parts[i%people], id)
		if i < shared {
			second := (i%people + 1 + i/people%(people-1)) % people
			parts[second] = append(parts[second], id)
		}
	}
	return parts
}

// Doubt is an item on which someone wants a second opinion.
type Doubt struct {
	CriterionID int64 `json:"criterion_id"`
	ItemID      int64 `json:"item_id"`
}

// SecondOpinion adds an item to the newest open batch of items picked by score, for those of its
// members who have not labelled it. It gives that batch's name, or none if there is no such batch.
func SecondOpinion(ctx context.Context, st *store.Store, d Doubt) (name string, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Item(d.ItemID); err != nil {
			return err
		}
		batches, err := tx.Batches()
		if err != nil {
			return err
		}
		labels, err := tx.LabelsOf([]int64{d.ItemID})
		for _, b := range batches {
			if name != "" || !b.Open() || b.Pick != domain.ByScore || !slices.Contains(b.Criteria, d.CriterionID) {
				continue
			}
			for _, m := range b.Members {
				if slices.ContainsFunc(labels[d.ItemID], func(l domain.Label) bool { return l.CriterionID == d.CriterionID && l.By(m.Annotator) }) {
					continue
				}
				if err := tx.Assign(m.ID, []int64{d.ItemID}); err != nil {
					return err
				}
				name = b.Name
			}
		}
		return err
	})
	return name, err
}
