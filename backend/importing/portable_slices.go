package importing

import (
	"cmp"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/portable"
)

// readNames first makes the datasets that filters name, so that their items can follow later.
func (u *unpacking) readNames() (err error) {
	for _, given := range u.file.Slices {
		for _, dataset := range given.Filter.Datasets() {
			if err := u.addDataset(dataset); err != nil {
				return err
			}
		}
	}
	items := make([]int64, len(u.entries))
	for i, e := range u.entries {
		items[i] = e.ID
	}
	u.names, err = u.tx.Names(items)
	return err
}

// unpackSlices saves the new ones without their filters first, since those may name later slices.
func (u *unpacking) unpackSlices() error {
	wanted, isNew := make([]filter.Saved, len(u.file.Slices)), make([]bool, len(u.file.Slices))
	for i, given := range u.file.Slices {
		name, err := domain.CleanName("the slice", given.Name)
		design, unfit := given.Stored(nil)
		if err = cmp.Or(err, unfit, checkDesign(design)); err != nil {
			return domain.Errorf(domain.Invalid, "In the slice %q: %w", given.Name, err)
		}
		wanted[i], isNew[i] = filter.Saved{Name: name, Archived: given.Archived, Design: design}, !u.names.Slices.Has(name)
		if isNew[i] {
			if wanted[i], err = u.tx.SaveSlice(wanted[i]); err != nil {
				return err
			}
			u.names.Slices.Add(wanted[i].ID, name)
			u.added.Slices++
		}
	}
	for i, given := range u.file.Slices {
		s := wanted[i]
		s.Filter = u.names.Stored(given.Filter)
		err := u.names.Err()
		if err == nil && isNew[i] {
			s, err = u.tx.SaveSlice(s)
		} else if err == nil {
			s, err = u.sameSlice(s)
		}
		if err = cmp.Or(err, u.unpackSorted(s, given)); err != nil {
			return err
		}
	}
	for _, s := range wanted {
		if _, err := u.tx.Expand(filter.InSlice(s.ID)); err != nil {
			return domain.Errorf(domain.Invalid, "In the slice %q: %w", s.Name, err)
		}
	}
	return nil
}

func (u *unpacking) sameSlice(wanted filter.Saved) (filter.Saved, error) {
	stored, err := u.tx.SliceNamed(wanted.Name)
	spelt := func(s filter.Saved) string {
		return domain.JSON(u.names.Filter(s.Filter, domain.NameKey)) + domain.JSON(s.Design)
	}
	if err == nil && spelt(stored) != spelt(wanted) {
		return filter.Saved{}, errDiffers("the slice %q", wanted.Name)
	}
	return stored, err
}

// unpackSorted gives a slice's function or question the answers that it lacks, so that the slice has its items without a run.
func (u *unpacking) unpackSorted(s filter.Saved, given portable.Slice) error {
	if s.VersionID == 0 {
		return nil
	}
	ids := u.names.Items.IDs(slices.Concat(given.In, given.Out))
	scores, err := u.tx.ScoresOf(ids, []int64{s.VersionID})
	err = cmp.Or(err, u.names.Err())
	for i := 0; i < len(ids) && err == nil; i++ {
		if scores[ids[i]] == nil {
			err = u.tx.PutScore(domain.Score{VersionID: s.VersionID, ItemID: ids[i], Value: domain.BoolValue(i < len(given.In)), ModelDigest: given.Digest})
		}
	}
	return err
}

// unpackLimits has each new criterion apply to its slice.
func (u *unpacking) unpackLimits() error {
	for _, c := range u.criteria {
		if slice, limited := u.limited[c.ID]; limited {
			c.SliceID = u.names.Slices.ID(slice)
			if err := cmp.Or(u.names.Err(), u.tx.CheckApplies(c), u.tx.SaveCriterion(c)); err != nil {
				return err
			}
		}
	}
	return nil
}
