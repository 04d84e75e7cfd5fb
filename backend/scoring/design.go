package scoring

import (
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/fit"
	"assize/backend/judge"
	"assize/backend/store"
)

// CleanJudge fills in defaults, and refuses a judge that could score no item or that has learned from the test split.
func CleanJudge(r store.Reader, criterion domain.Criterion, spec domain.Judge) (_ domain.Judge, err error) {
	spec.Host = strings.TrimSpace(spec.Host)
	if spec.Model = strings.TrimSpace(spec.Model); spec.Model == "" {
		return spec, domain.Errorf(domain.Invalid, "Choose the model that the judge runs on.")
	}
	if spec.Rubric, err = spec.Rubric.Clean(); err != nil {
		return spec, err
	}
	if !spec.Rubric.SameAnswers(criterion.Rubric) {
		return spec, domain.Errorf(domain.Conflict, "A judge must choose among the answers of %q. To change those, edit the criterion.", criterion.Name)
	}
	inventory, err := r.Inventory()
	if err != nil {
		return spec, err
	}
	if strings.TrimSpace(spec.Instructions) == "" {
		if inventory.Items == 0 {
			return spec, domain.Errorf(domain.Conflict, "A judge's instructions are written from the items' fields, and there are no items yet. Import some first.")
		}
		spec.Instructions = judge.DefaultInstructions(spec.Rubric, judge.ShapeOf(inventory))
	}
	compiled, err := judge.Compile(spec)
	if err == nil && spec.Layout <= 0 {
		spec.Layout, err = layoutFor(r, compiled)
	}
	if err != nil {
		return spec, err
	}
	return spec, checkHeldOut(r, spec)
}

// layoutFor is for a new judge. Later versions keep it, so that their verdicts differ only by what was edited.
func layoutFor(r store.Reader, j *judge.Judge) (int, error) {
	const sample = 30
	criteria, err := r.ActiveCriteria()
	if err != nil || len(slices.DeleteFunc(criteria, func(c domain.Criterion) bool { return !c.HasKappa() })) < 2 {
		return judge.RubricFirst, err
	}
	ids, err := r.Shuffled(filter.Judgeable())
	if err != nil {
		return 0, err
	}
	items, err := r.Items(ids[:min(len(ids), sample)])
	return j.LayoutFor(items), err
}

func checkHeldOut(r store.Reader, spec domain.Judge) error {
	var cases []string
	for _, example := range spec.Examples {
		cases = append(cases, example.Case)
	}
	for _, note := range spec.Notes {
		cases = append(cases, note.Cases...)
	}
	held, err := r.AnyInSplit(cases, domain.Test)
	if held {
		return domain.Errorf(domain.Invalid, "An example or a note comes from an item of the test split, which a judge may not learn from. Remove it.")
	}
	return err
}

// OutdateReferences makes stale the scores that read the items' reference outputs, which have changed.
func OutdateReferences(tx *store.Tx, itemIDs []int64) error {
	versions, err := tx.AllVersions()
	for _, version := range versions {
		if readsReference(version.Design) {
			if err := tx.MarkStale(version.ID, itemIDs); err != nil {
				return err
			}
		}
	}
	return err
}

func readsReference(d domain.Design) bool {
	return d.Judge != nil && d.Judge.ReadsReference() || d.Code != nil && d.Code.ReadsReference() ||
		d.Fit != nil && slices.ContainsFunc(d.Fit.Signals(), fit.ReadsReference)
}

// SignalNames has the words for a design's checks, and for the evaluators that its fit reads.
func SignalNames(r store.Reader, d domain.Design) (fit.Names, error) {
	names := fit.Names{}
	if d.Judge != nil {
		for _, question := range d.Judge.Checks {
			names[fit.CheckSignal(question)] = fmt.Sprintf("the check “%s”", question)
		}
	}
	if d.Fit == nil {
		return names, nil
	}
	for _, id := range d.Fit.Sources() {
		version, evaluator, _, err := r.VersionInContext(id)
		if err != nil {
			return nil, err
		}
		words := fmt.Sprintf("the score of “%s”", evaluator.Name)
		if version.ID != evaluator.InUse.ID {
			words += fmt.Sprintf(" in its version %d", version.Number)
		}
		names[fit.SourceSignal(id)] = words
	}
	return names, nil
}
