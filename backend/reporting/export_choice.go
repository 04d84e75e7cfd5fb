package reporting

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Choice says what an export holds. An item must be in one of the datasets, one of
// the splits and one of the slices. An empty list chooses all.
type Choice struct {
	Datasets []string `json:"datasets,omitempty"`
	Splits   []string `json:"splits,omitempty"`
	Slices   []string `json:"slices,omitempty"`
	Criteria []string `json:"criteria,omitempty"`
	// HideAnnotators numbers them, in place of their names.
	HideAnnotators bool `json:"hide_annotators,omitempty"`
	// NoData leaves items, labels, scores and test runs out of a portable benchmark.
	NoData bool `json:"no_data,omitempty"`
}

// Check refuses a format that Assize cannot write, or cannot write with this choice.
func (c Choice) Check(f Format) error {
	switch {
	case writers[f] == nil:
		return domain.Errorf(domain.Invalid, "Assize cannot export a %q file. End the name in .xlsx, .csv, .jsonl or .json.", f)
	case c.NoData && f != Portable:
		return domain.Errorf(domain.Invalid, "Only a portable benchmark can do without data. End the name in .json.")
	case len(c.Criteria) > 0 && f == Portable:
		return domain.Errorf(domain.Invalid, "A portable benchmark holds every criterion, since evaluators and slices can rest on any. Leave the criteria unchosen.")
	}
	return nil
}

// scope has a lone dataset, split or slice by its name, since some figures need to know that.
func (c Choice) scope(r store.Reader) (scope filter.Scope, _ error) {
	var within filter.Filter
	for _, part := range []struct {
		names []string
		field func(*filter.Scope) *string
	}{
		{c.Datasets, func(s *filter.Scope) *string { return &s.Dataset }},
		{c.Splits, func(s *filter.Scope) *string { return &s.Split }},
		{c.Slices, func(s *filter.Scope) *string { return &s.Slice }},
	} {
		if len(part.names) == 1 {
			*part.field(&scope) = part.names[0]
			continue
		}
		var either filter.Filter
		for _, name := range part.names {
			var one filter.Scope
			*part.field(&one) = name
			f, err := r.Resolve(one)
			if either.Any, scope.Within = append(either.Any, f), &within; err != nil {
				return scope, err
			}
		}
		within.All = append(within.All, either)
	}
	return scope, nil
}

// criteria are the chosen ones in the user's order, or else all, archived ones too.
func (c Choice) criteria(r store.Reader) ([]domain.Criterion, error) {
	all, err := r.Criteria()
	for _, name := range c.Criteria {
		_, missing := r.CriterionNamed(name)
		err = cmp.Or(err, missing)
	}
	return slices.DeleteFunc(all, func(criterion domain.Criterion) bool { return !chosen(c.Criteria, criterion.Name) }), err
}

func chosen(names []string, name string) bool {
	return len(names) == 0 || slices.ContainsFunc(names, func(one string) bool { return domain.NameKey(one) == domain.NameKey(name) })
}

// String describes the chosen items to a reader.
func (c Choice) String() string {
	var parts []string
	for i, names := range [][]string{c.Datasets, c.Slices, c.Splits} {
		if len(names) > 0 {
			parts = append(parts, []string{"dataset ", "slice ", "split "}[i]+english.WordSeries(names, "or"))
		}
	}
	if parts == nil {
		return "All items"
	}
	return "Items of " + strings.Join(parts, "; ")
}

// aliases has, by name key, what each annotator is called in an export that hides their names. It is nil in one that shows them.
type aliases map[string]string

// aliasesIn numbers the annotators as they began on each criterion in turn, whichever criteria are exported.
func aliasesIn(r store.Reader) (aliases, error) {
	annotators, err := r.Annotators()
	a := aliases{}
	for _, id := range slices.Sorted(maps.Keys(annotators)) {
		for _, name := range annotators[id] {
			a.of(name)
		}
	}
	return a, err
}

func (a aliases) of(annotator string) string {
	key := domain.NameKey(annotator)
	if a == nil {
		return annotator
	} else if a[key] == "" {
		a[key] = fmt.Sprint("Annotator ", len(a)+1)
	}
	return a[key]
}

// labelsOf is the only way in which labels reach an export. A batch's name may well hold an annotator's.
func (e export) labelsOf(itemIDs []int64) (map[int64][]domain.Label, error) {
	all, err := e.LabelsOf(itemIDs)
	for _, labels := range all {
		for i := 0; i < len(labels) && e.aliases != nil; i++ {
			labels[i].Annotator, labels[i].Batch = e.aliases.of(labels[i].Annotator), ""
		}
	}
	return all, err
}

// annotators names those who have labelled each criterion.
func (e export) annotators() (map[int64][]string, error) {
	all, err := e.Annotators()
	for _, names := range all {
		for i, name := range names {
			names[i] = e.aliases.of(name)
		}
	}
	return all, err
}

// holding keeps each annotator's latest label that still counts, for each of the export's criteria.
func (e export) holding(labels []domain.Label) (kept []domain.Label) {
	for _, c := range e.criteria {
		kept = append(kept, c.Holding(labels)...)
	}
	return domain.Latest(kept)
}
