package importing

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/tabular"
)

// Review says what to do with a review workbook that has come back.
type Review struct {
	// Reviewer is the name for the rows that are not signed.
	Reviewer string `json:"reviewer,omitempty"`
	// Preview only counts. SkipProblems takes the good cells where there are bad ones too.
	Preview      bool `json:"preview,omitempty"`
	SkipProblems bool `json:"skip_problems,omitempty"`
}

// Reviewed is what a review workbook brought.
type Reviewed struct {
	// Review is unset for any other file, and for another benchmark's workbook in which nothing was typed.
	Review    bool     `json:"review"`
	Reviewers []string `json:"reviewers"`
	// Unsigned is set where some rows have no name to go under.
	Unsigned bool `json:"unsigned"`
	// Labels counts those that are new, Comments those of them that have no correction, and Known the rest.
	Labels   int                   `json:"labels"`
	Comments int                   `json:"comments"`
	Known    int                   `json:"known"`
	Problems []tabular.CellProblem `json:"problems"`
}

// TakeReview adds a review workbook's corrections and comments as labels that are not blind. A blank cell clears nothing.
func TakeReview(ctx context.Context, st *store.Store, src tabular.Source, how Review) (Reviewed, error) {
	t := taking{Reviewers: []string{}, Problems: []tabular.CellProblem{}}
	key, err := tabular.ReviewKey(src)
	if key == "" {
		return t.Reviewed, err
	}
	err = st.Snapshot(ctx, func(r store.Reader) error { return t.find(r, src, key, how.Reviewer) })
	switch {
	case err != nil || how.Preview || !t.Review:
		return t.Reviewed, err
	case t.Unsigned:
		return t.Reviewed, domain.Errorf(domain.Invalid, "%s does not say whose corrections these are. Name the reviewer (--reviewer), or type the name in the column %q.", src.Name, tabular.ReviewerHeader)
	case len(t.Problems) > 0 && !how.SkipProblems:
		return t.Reviewed, tabular.Refusal(src.Name, t.Problems)
	case t.Labels == 0:
		return t.Reviewed, nil
	}
	s, err := beginStage(ctx, st, Request{Source: src}, t.criteria)
	if err != nil {
		return t.Reviewed, err
	}
	s.entries = t.entries
	_, err = s.publish(ctx)
	return t.Reviewed, err
}

// taking works out which labels a review adds.
type taking struct {
	Reviewed
	criteria []domain.Criterion
	entries  []*entry
}

// said is all that one reviewer says of an item and criterion, in however many rows.
type said struct {
	tabular.Remark
	comments []string
	disputed bool
}

func (t *taking) find(r store.Reader, src tabular.Source, firstKey, reviewer string) (err error) {
	if t.criteria, err = r.Criteria(); err != nil {
		return err
	}
	review, err := tabular.ReadReview(src, t.criteria)
	if err != nil {
		return err
	}
	if _, t.Review, err = itemWithKey(r, firstKey); err != nil {
		return err
	}
	if reviewer = strings.TrimSpace(reviewer); reviewer == "" && len(review.Reviewers) == 1 {
		reviewer = review.Reviewers[0]
	}
	for _, one := range gathered(&review, reviewer) {
		item, found, err := itemWithKey(r, one.Key)
		t.Review = t.Review || found
		if err == nil && !found {
			review.Problem(one.Cell, "This row's %q is that of no item in this benchmark. Copy it from the workbook that was sent out.", tabular.KeyHeader)
		} else if err == nil && !one.disputed {
			err = t.add(r, item, one)
		}
		if err != nil {
			return err
		}
	}
	if t.Problems = review.Problems; !t.Review && len(t.Problems) > 0 {
		return errOtherBenchmark(src.Name)
	}
	return nil
}

func errOtherBenchmark(file string) error {
	return domain.Errorf(domain.Invalid, "%s has a reviewer's corrections to another benchmark. Open the one that it came from, and import it there.", file)
}

// gathered joins the cells that are about the same thing, in a way that sorting the rows cannot change.
func gathered(review *tabular.Review, reviewer string) (all []*said) {
	bySubject := map[[3]string]*said{}
	for _, remark := range review.Remarks {
		remark.Reviewer = cmp.Or(remark.Reviewer, reviewer)
		subject := [3]string{remark.Key, remark.Criterion.Name, domain.NameKey(remark.Reviewer)}
		one := bySubject[subject]
		switch {
		case one == nil:
			one = &said{Remark: remark}
			bySubject[subject], all = one, append(all, one)
		case one.Value == domain.None:
			one.Remark = remark
		case remark.Value != domain.None && remark.Value != one.Value:
			one.disputed = true
			review.Problem(remark.Cell, "This correction differs from the one in %s, which is for the same item and criterion, so neither was read. Keep one of them.", one.Cell)
		}
		if remark.Comment != "" {
			one.comments = slices.Compact(slices.Sorted(slices.Values(append(one.comments, remark.Comment))))
		}
	}
	return all
}

func itemWithKey(r store.Reader, key string) (item store.Identity, found bool, _ error) {
	id, made := tabular.ParseReviewKey(key)
	items, err := r.Items([]int64{id})
	if err != nil || len(items) == 0 || tabular.ReviewKeyOf(items[0], made) != key {
		return item, false, err
	}
	return store.IdentityOf(items[0]), true, nil
}

func (t *taking) add(r store.Reader, item store.Identity, one *said) (err error) {
	if t.Unsigned = t.Unsigned || one.Reviewer == ""; one.Reviewer != "" {
		if _, err := domain.CleanName("the reviewer", one.Reviewer); err != nil {
			return err
		}
		if !slices.ContainsFunc(t.Reviewers, domain.Label{Annotator: one.Reviewer}.By) {
			t.Reviewers = append(t.Reviewers, one.Reviewer)
		}
	}
	label := domain.RecordLabel{Criterion: one.Criterion.Name, Annotator: one.Reviewer, Value: one.Value,
		Note: strings.Join(one.comments, "\n"), Blind: new(false), Pick: domain.ByScore}
	_, made := tabular.ParseReviewKey(one.Key)
	if label.CriterionVersion, err = r.VersionAt(one.Criterion.ID, made); err != nil {
		return err
	}
	all, err := r.LabelsOf([]int64{item.ID})
	own := slices.DeleteFunc(all[item.ID], func(l domain.Label) bool { return l.CriterionID != one.Criterion.ID || !l.By(one.Reviewer) })
	isComment := one.Value == domain.None
	if isComment && slices.ContainsFunc(own, func(l domain.Label) bool { return l.Note == label.Note }) || !isComment && isKnown(label, nil, own) {
		t.Known++
		return err
	}
	if t.Labels++; isComment {
		t.Comments++
		// A comment is no vote, and must not clear the one that its author has given.
		if last := len(own) - 1; last >= 0 {
			label.Value, label.CriterionVersion, label.Decision = own[last].Value, own[last].CriterionVersion, own[last].Decision
		}
	}
	t.entries = append(t.entries, &entry{Identity: item, known: true, labels: []domain.RecordLabel{label}})
	return err
}
