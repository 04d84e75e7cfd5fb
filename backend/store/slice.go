package store

import (
	"crypto/rand"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
)

func (r Reader) slices(where string, args ...any) ([]filter.Saved, error) {
	return list(r, func(s *filter.Saved) []any {
		return []any{&s.ID, &s.Name, &s.Archived, fromJSON(&s.Filter), &s.VersionID, fromJSON(&s.Design)}
	}, `SELECT s.id, s.name, archived, filter, coalesce(v.id, 0), coalesce(design, '')
		FROM slices s LEFT JOIN evaluator_versions v ON v.id = version_id WHERE `+where+` ORDER BY s.id`, args...)
}

// Slices lists the slices, oldest first, archived ones too.
func (r Reader) Slices() ([]filter.Saved, error) { return r.slices("true") }

// ActiveSlices leaves out those that are archived.
func (r Reader) ActiveSlices() ([]filter.Saved, error) { return r.slices("NOT archived") }

// Slice reads one slice.
func (r Reader) Slice(id int64) (filter.Saved, error) {
	found, err := r.slices("s.id = ?", id)
	return first("slice", found, err)
}

// SliceNamed finds a slice by its name.
func (r Reader) SliceNamed(name string) (filter.Saved, error) {
	all, err := r.Slices()
	if err != nil {
		return filter.Saved{}, err
	}
	return domain.Named("slice", name, all, func(s filter.Saved) string { return s.Name })
}

// SaveSlice adds a slice that has no id, and else replaces it. A changed design gets a new version.
func (t *Tx) SaveSlice(s filter.Saved) (filter.Saved, error) {
	others, err := t.slices("name_key = ? AND s.id <> ?", domain.NameKey(s.Name), s.ID)
	if err == nil && len(others) > 0 {
		err = domain.Errorf(domain.Conflict, "A slice is called %q already%s. Choose another name.", others[0].Name, map[bool]string{true: ", and is archived"}[others[0].Archived])
	}
	if err == nil {
		s.VersionID, err = t.sliceVersion(s)
	}
	if err != nil {
		return s, err
	}
	err = t.scan(`INSERT INTO slices (id, name, name_key, archived, filter, version_id) VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, nullif(?6, 0))
		ON CONFLICT (id) DO UPDATE SET name = ?2, name_key = ?3, archived = ?4, filter = ?5, version_id = nullif(?6, 0) RETURNING id`,
		[]any{s.ID, s.Name, domain.NameKey(s.Name), s.Archived, domain.JSON(s.Filter), s.VersionID}, &s.ID)
	return s, err
}

// sliceVersion files a function or a question as an evaluator that no list shows, so that it is run and cached like any other.
func (t *Tx) sliceVersion(s filter.Saved) (int64, error) {
	if !s.Runs() {
		return 0, nil
	}
	if s.VersionID == 0 {
		// No name that a user can give has a line break.
		c, err := t.AddCriterion(domain.Criterion{Name: "slice\n" + rand.Text(), OfSlice: true, Rubric: filter.Membership("Is it in the slice?")})
		if err != nil {
			return 0, err
		}
		e, err := t.AddEvaluator(domain.Evaluator{CriterionID: c.ID, Name: s.Name, InUse: domain.Version{Design: s.Design}})
		return e.InUse.ID, err
	}
	_, e, _, err := t.VersionInContext(s.VersionID)
	if e.Name = s.Name; err == nil && domain.JSON(e.InUse.Design) != domain.JSON(s.Design) {
		e, err = t.Revise(e, s.Design)
	}
	if err != nil {
		return 0, err
	}
	return e.InUse.ID, t.SaveEvaluator(e)
}

// Expand puts each slice's definition in its place. It refuses a filter that could not be used, such as a slice within itself.
func (r Reader) Expand(f filter.Filter) (filter.Filter, error) {
	if _, _, err := r.compile(f); err != nil {
		return f, err
	}
	all, err := r.Slices()
	return f.Expanded(all), err
}

// ForLabelling narrows a choice to the items that have an output and that all the criteria apply to, and says how that picks them.
func (r Reader) ForLabelling(f filter.Filter, criterionIDs []int64) (filter.Filter, domain.Pick, error) {
	within, err := list(r, column[int64], `SELECT DISTINCT slice_id FROM criteria WHERE id`+inList, idList(criterionIDs))
	if err != nil {
		return f, "", err
	}
	narrowed := filter.And(f)
	for _, id := range slices.Sorted(slices.Values(within)) {
		narrowed.All = append(narrowed.All, filter.InSlice(id))
	}
	// A slice is no choice of the annotator's if it is all that the criteria apply to.
	if len(within) > 1 {
		f = narrowed
	}
	f, err = r.Expand(f)
	return filter.And(narrowed, filter.Judgeable()), f.Pick(), err
}

// CheckApplies refuses a criterion whose slice goes by labels or scores, which would choose the items that they are measured on.
func (r Reader) CheckApplies(c domain.Criterion) error {
	members, err := r.Expand(filter.InSlice(c.SliceID))
	if err == nil && members.ReadsAnswers() {
		return domain.Errorf(domain.Invalid, "%q cannot apply to a slice that goes by labels or scores, since its figures would flatter.", c.Name)
	}
	return err
}
