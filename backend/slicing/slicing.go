// Package slicing names subsets of the items, says how well they cover the data, and fills the thin ones.
package slicing

import (
	"cmp"
	"context"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/judge"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Slicer works on one benchmark's slices.
type Slicer struct{ scoring.Scorer }

// Question is a yes/no question that a model answers for each item.
type Question struct {
	Text  string `json:"text"`
	Host  string `json:"host,omitempty"`
	Model string `json:"model"`
	// WithOutput shows the model the output too, and not just what it answers.
	WithOutput bool `json:"with_output,omitempty"`
}

// Draft is a slice as it is being written: a filter, and at most one of a function and a question.
type Draft struct {
	// ID is 0 for a new one.
	ID       int64         `json:"id"`
	Name     string        `json:"name"`
	Filter   filter.Filter `json:"filter"`
	Code     *domain.Code  `json:"code,omitempty"`
	Question *Question     `json:"question,omitempty"`
}

var membership = filter.Membership("Is it in the slice?")

func (d Draft) design(r store.Reader) (design domain.Design, err error) {
	switch {
	case d.Code != nil && d.Question != nil:
		return design, domain.Errorf(domain.Invalid, "A slice has a function or a question, and not both.")
	case d.Code != nil:
		code, err := domain.Code{Language: d.Code.Language, Source: d.Code.Source, Result: domain.Boolean}.Clean(membership)
		if err == nil && code.NeedsEmbedder() {
			err = domain.Errorf(domain.Invalid, "A slice's function cannot use %s. Make that a measure, and filter by its score.", domain.SimilarityVariable)
		}
		return domain.Design{Code: &code}, err
	case d.Question != nil:
		inventory, err := r.Inventory()
		if err != nil {
			return design, err
		}
		if strings.TrimSpace(d.Question.Text) == "" {
			return design, domain.Errorf(domain.Invalid, "Write the yes/no question that puts an item in the slice.")
		}
		shape := judge.ShapeOf(inventory)
		instructions := cmp.Or(judge.SortingInstructions(shape, d.Question.WithOutput), judge.SortingInstructions(shape, true))
		spec, err := scoring.CleanJudge(r, domain.Criterion{Rubric: membership},
			domain.Judge{Host: d.Question.Host, Model: d.Question.Model, Instructions: instructions, Rubric: filter.Membership(d.Question.Text)})
		return domain.Design{Judge: &spec}, err
	}
	return design, nil
}

// Save adds or replaces a slice. Its function or question has then still to be put to the items.
func (s Slicer) Save(ctx context.Context, d Draft) (slice filter.Saved, err error) {
	r := s.Store.Read(ctx)
	if d.ID != 0 {
		if slice, err = r.Slice(d.ID); err != nil {
			return slice, err
		}
	}
	if slice.Name, err = domain.CleanName("the slice", d.Name); err != nil {
		return slice, err
	}
	if slice.Design, err = d.design(r); err != nil {
		return slice, err
	}
	if slice.Filter = d.Filter; !slice.Runs() && d.Filter.PassesAll() {
		return slice, domain.Errorf(domain.Invalid, "This slice would hold every item. Give it a condition, a function or a question.")
	}
	inventory, err := r.Inventory()
	for _, condition := range d.Filter.All {
		part, named := map[filter.Field]domain.Part{filter.Input: domain.InputsPart, filter.Metadata: domain.MetadataPart}[condition.Field]
		if err == nil && named {
			_, err = domain.Named("field", condition.Name, inventory.Names(part), func(name string) string { return name })
		}
	}
	if err != nil {
		return slice, err
	}
	if slice.Code != nil {
		program := s.Sandbox.Open(*slice.Code, membership)
		defer program.Close()
		if failure, err := program.Load(ctx); err != nil {
			return slice, err
		} else if failure != nil {
			return slice, domain.Errorf(domain.Invalid, "The function cannot run, so the slice was not saved. %s", failure.Error)
		}
	}
	err = s.Store.Write(ctx, func(tx *store.Tx) error {
		if slice, err = tx.SaveSlice(slice); err != nil {
			return err
		}
		if _, err := tx.Expand(filter.InSlice(slice.ID)); err != nil {
			return err
		}
		criteria, err := tx.Criteria()
		for _, c := range criteria {
			err = cmp.Or(err, tx.CheckApplies(c))
		}
		return err
	})
	return slice, err
}

// Archive puts a slice away, or brings it back. What rests on it still works.
func (s Slicer) Archive(ctx context.Context, id int64, archived bool) error {
	return s.Store.Write(ctx, func(tx *store.Tx) error {
		slice, err := tx.Slice(id)
		if slice.Archived = archived; err == nil {
			_, err = tx.SaveSlice(slice)
		}
		return err
	})
}
