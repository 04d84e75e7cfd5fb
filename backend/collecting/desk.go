package collecting

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/store"
)

// Desk is all that one annotator can see and do: their own parts of open batches.
// It gives out no score, no metadata and no one else's answer.
type Desk struct {
	Store     *store.Store
	Annotator string
}

// Part is an annotator's share of a batch.
type Part struct {
	BatchID  int64  `json:"batch_id"`
	Name     string `json:"name"`
	Assigned int    `json:"assigned"`
	Done     int    `json:"done"`
}

// Parts lists the annotator's, newest first.
func (d Desk) Parts(ctx context.Context) ([]Part, error) {
	batches, err := d.Store.Read(ctx).Batches()
	parts := []Part{}
	for _, b := range batches {
		if m, in := memberOf(b, d.Annotator); in && b.Open() {
			parts = append(parts, Part{b.ID, b.Name, m.Assigned, m.Done})
		}
	}
	return parts, err
}

// seat is the annotator's place in an open batch.
type seat struct {
	batch     domain.Batch
	member    domain.Member
	questions []domain.Criterion
}

// errNotYours is the same whether or not the thing exists.
var errNotYours = domain.Errorf(domain.NotFound, "That is not part of your work in this batch.")

func (d Desk) seat(r store.Reader, batchID int64) (s seat, err error) {
	if s.batch, err = r.Batch(batchID); err != nil && domain.KindOf(err) != domain.NotFound {
		return s, err
	}
	var in bool
	if s.member, in = memberOf(s.batch, d.Annotator); !in {
		return s, errNotYours
	}
	if !s.batch.Open() {
		return s, domain.Errorf(domain.Conflict, "The batch %q has been closed, so it takes no more answers unless it is opened again.", s.batch.Name)
	}
	s.questions, err = r.Asked(s.batch)
	return s, err
}

func (s seat) assignment(r store.Reader, itemID int64) (domain.Assignment, error) {
	a, found, err := r.Assignment(s.member.ID, itemID)
	if err == nil && !found {
		err = errNotYours
	}
	return a, err
}

// history is what the member has answered to the questions as they are now meant, by item and oldest first. Item 0 is all.
func (s seat) history(r store.Reader, itemID int64) (map[int64][]store.BatchAnswer, error) {
	answers, err := r.BatchAnswers(s.batch.ID, itemID)
	history := map[int64][]store.BatchAnswer{}
	for _, a := range answers {
		holds := func(c domain.Criterion) bool { return c.ID == a.CriterionID && a.CriterionVersion >= c.LabelsFrom }
		if !a.Decision && a.By(s.member.Annotator) && slices.ContainsFunc(s.questions, holds) {
			history[a.ItemID] = append(history[a.ItemID], a)
		}
	}
	return history, err
}

func latest(answers []store.BatchAnswer) []domain.Label {
	labels := make([]domain.Label, len(answers))
	for i, a := range answers {
		labels[i] = a.Label
		labels[i].Pick, labels[i].Blind = domain.AtRandom, true
	}
	return domain.Latest(labels)
}

// Sitting is a part, ready to be worked on.
type Sitting struct {
	Name     string             `json:"name"`
	Criteria []domain.Criterion `json:"criteria"`
	// IDs has the finished items, then from Start those not yet seen, and last the skipped ones.
	IDs   []int64 `json:"ids"`
	Start int     `json:"start"`
}

// Sit resumes a part where the annotator stopped.
func (d Desk) Sit(ctx context.Context, batchID int64) (Sitting, error) {
	r := d.Store.Read(ctx)
	s, err := d.seat(r, batchID)
	if err != nil {
		return Sitting{}, err
	}
	assignments, err := r.Assignments(s.member.ID)
	done, waiting, skipped := []int64{}, []int64{}, []int64{}
	for _, a := range assignments {
		switch {
		case a.Answered || a.Unclear:
			done = append(done, a.ItemID)
		case a.Skipped:
			skipped = append(skipped, a.ItemID)
		default:
			waiting = append(waiting, a.ItemID)
		}
	}
	return Sitting{s.batch.Name, s.questions, append(append(done, waiting...), skipped...), len(done)}, err
}

// Place names an item of a batch.
type Place struct {
	BatchID int64 `json:"batch_id"`
	ItemID  int64 `json:"item_id"`
}

// Task is an item with the annotator's own answers so far.
type Task struct {
	Item    domain.Content `json:"item"`
	Own     []domain.Label `json:"own"`
	Unclear bool           `json:"unclear"`
}

// Task leaves out even the item's id from its source, which can name the system behind the output.
func (d Desk) Task(ctx context.Context, at Place) (Task, error) {
	r := d.Store.Read(ctx)
	s, err := d.seat(r, at.BatchID)
	if err != nil {
		return Task{}, err
	}
	a, err := s.assignment(r, at.ItemID)
	if err != nil {
		return Task{}, err
	}
	item, err := r.Item(a.ItemID)
	if item.Metadata, item.Target = nil, ""; err != nil {
		return Task{}, err
	}
	history, err := s.history(r, a.ItemID)
	return Task{item.Content, latest(history[a.ItemID]), a.Unclear}, err
}
