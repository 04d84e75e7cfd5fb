package importing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"assize/backend/domain"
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

// complete gives a row its case, with the inputs that it lacks. The case's reference wins: an answer does not mark itself.
func (a *asked) complete(r store.Reader, row *tabular.Row) error {
	bare := len(row.Inputs) == 0 && len(row.History) == 0
	found := cmp.Or(a.byID[row.ID], a.byCase[cmp.Or(row.Case, row.ID)])
	// Ids may be row numbers, so the inputs go first.
	if same := a.byInputs[row.DerivedCase()]; !bare && same.ID != 0 && same.Asked != found.Asked {
		found = same
	}
	if found.ID == 0 {
		return fmt.Errorf("the row answers none of the cases in %q. Give it the inputs of one, or an id or a case that only one has, or skip such rows (--skip-problems).", a.dataset)
	}
	alike := a.Like(found)
	if !found.HasOutput && row.ID != "" && found == a.byID[row.ID] {
		alike = []int64{found.ID}
	}
	question, err := r.Question(alike)
	if err != nil {
		return err
	}
	if found.Asked != row.DerivedCase() {
		if contradicts(row.Inputs, question.Inputs) {
			return fmt.Errorf("the row has the id of a case in %q, but other inputs. Correct them, or leave them out.", a.dataset)
		}
		if row.Inputs = question.Inputs.With(row.Inputs); len(row.History) == 0 {
			row.History = question.History
		}
	}
	row.Case, row.Split, row.Synthetic = question.Case, question.Split, question.Synthetic
	row.Reference, row.Metadata = cmp.Or(question.Reference, row.Reference), question.MetadataWith(row.Metadata)
	return nil
}

// contradicts reports whether they have inputs of the same name, and all of those differ. Some may, as what a product retrieves does.
func contradicts(own, asked domain.Fields) (differ bool) {
	for _, field := range own {
		for _, other := range asked {
			if domain.NameKey(field.Name) == domain.NameKey(other.Name) {
				if domain.NameKey(field.Value.Text()) == domain.NameKey(other.Value.Text()) {
					return false
				}
				differ = true
			}
		}
	}
	return differ
}

// passOn gives the test runs' outputs the new references of the cases that they answer, and gives those that they had.
// earlier has the reference that each changed item had.
func passOn(tx *store.Tx, earlier map[int64]*string) (map[int64]*string, error) {
	changed := map[int64]*string{}
	runs, err := tx.Runs()
	for _, run := range runs {
		if run.CasesFrom == 0 || len(earlier) == 0 {
			continue
		}
		ids := slices.Collect(maps.Keys(earlier))
		sources, unread := tx.Identities(filter.And(filter.InDataset(run.CasesFrom), filter.Items(ids)))
		outputs, unlisted := tx.Identities(filter.InDataset(run.DatasetID))
		for _, output := range outputs {
			ids = append(ids, output.ID)
		}
		references, err := tx.References(ids)
		if err = cmp.Or(unread, unlisted, err); err != nil {
			return nil, err
		}
		next := map[[2]string]string{}
		for _, source := range sources {
			next[[2]string{source.Case, *cmp.Or(earlier[source.ID], new(""))}] = references[source.ID]
		}
		for _, output := range outputs {
			if reference, outdated := next[[2]string{output.Case, references[output.ID]}]; outdated {
				if changed[output.ID], err = tx.SetReference(output.ID, &reference); err != nil {
					return nil, err
				}
			}
		}
	}
	return changed, err
}
