package importing

import (
	"cmp"
	"fmt"

	"assize/backend/filter"
	"assize/backend/store"
	"assize/backend/tabular"
)

// asked finds, in a dataset, the item whose inputs a row answers.
type asked struct {
	dataset string
	store.Questions
	byInputs, byID, byCase map[string]store.Identity
}

func askedIn(r store.Reader, name string) (*asked, error) {
	dataset, err := r.DatasetNamed(name)
	if err != nil {
		return nil, err
	}
	a := &asked{dataset: dataset.Name, byInputs: map[string]store.Identity{}, byID: map[string]store.Identity{}, byCase: map[string]store.Identity{}}
	a.Questions, err = r.QuestionsIn(filter.InDataset(dataset.ID))
	for _, item := range a.Items {
		a.byInputs[item.Asked] = cmp.Or(a.byInputs[item.Asked], item)
		note(a.byID, item.SourceID, item)
		note(a.byCase, item.Case, item)
	}
	return a, err
}

// note leaves a key with no item's id if it stands for different inputs.
func note(index map[string]store.Identity, key string, item store.Identity) {
	if earlier, seen := index[key]; !seen && key != "" {
		index[key] = item
	} else if seen && earlier.Asked != item.Asked {
		index[key] = store.Identity{}
	}
}

// complete gives a row its case, and the inputs, reference and metadata of that if it has none of its own.
func (a *asked) complete(r store.Reader, row *tabular.Row) error {
	bare := len(row.Inputs) == 0 && len(row.History) == 0
	found := cmp.Or(a.byID[row.ID], a.byCase[cmp.Or(row.Case, row.ID)])
	// Ids may be row numbers, so the inputs go first.
	if same := a.byInputs[row.DerivedCase()]; !bare && same.ID != 0 && same.Asked != found.Asked {
		found = same
	}
	if found.ID == 0 {
		return fmt.Errorf("the row answers none of the cases in %q. Give it the inputs of one, or an id or a case that only one has.", a.dataset)
	}
	question, err := r.Question(a.Like(found))
	if row.Case, row.Split, row.Synthetic = question.Case, question.Split, question.Synthetic; bare {
		row.Inputs, row.History = question.Inputs, question.History
	}
	row.Reference, row.Metadata = cmp.Or(row.Reference, question.Reference), question.Metadata.With(row.Metadata)
	return err
}
