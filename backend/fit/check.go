package fit

import (
	"slices"

	"assize/backend/domain"
)

// Check refuses a fit, perhaps edited by hand, that cannot answer the rubric.
func Check(r domain.Rubric, f domain.Fit) error {
	if !r.Type.HasKappa() {
		return errType()
	}
	tags := tagsOf(r)
	for _, tag := range tags {
		if !slices.ContainsFunc(f.Heads, func(h domain.Head) bool { return h.Tag == tag }) {
			if tag == "" {
				return domain.Errorf(domain.Invalid, "The fit needs one head, with no tag. Add it, or align again.")
			}
			return domain.Errorf(domain.Invalid, "The fit has no head for the tag %q. Add one, or align again.", tag)
		}
	}
	if len(f.Heads) != len(tags) {
		return domain.Errorf(domain.Invalid, "The fit has %d heads, and this criterion takes %d. Remove the others.", len(f.Heads), len(tags))
	}
	for _, head := range f.Heads {
		if err := checkHead(head, levelsOf(r)-1); err != nil {
			return err
		}
	}
	return nil
}

func checkHead(head domain.Head, cuts int) error {
	if len(head.Cuts) != cuts {
		return domain.Errorf(domain.Invalid, "A head has %s, and this criterion takes %d: one between each answer and the next.", domain.Count(len(head.Cuts), "cut"), cuts)
	}
	if !allFinite(head.Base) || !allFinite(head.Cuts...) || !slices.IsSorted(head.Cuts) {
		return domain.Errorf(domain.Invalid, "A head's base and cuts must be numbers, with the cuts in order from lowest to highest.")
	}
	for _, term := range head.Terms {
		if _, known := describe(term.Signal); !known {
			return domain.Errorf(domain.Invalid, "%q is not a signal that this version of Assize knows. Correct its name, or remove the term.", domain.Excerpt(term.Signal, 60))
		}
		if !allFinite(term.Mean, term.Scale, term.Weight) || term.Scale <= 0 {
			return domain.Errorf(domain.Invalid, "The term for %q needs numbers for its mean and weight, and a scale above 0.", term.Signal)
		}
		if !allFinite(term.Steps...) || !slices.IsSorted(term.Steps) {
			return domain.Errorf(domain.Invalid, "The steps of %q must be numbers, in order from lowest to highest.", term.Signal)
		}
		if term.Weight < 0 && directed(term.Signal) && kindOf(term.Signal) != Checks {
			return domain.Errorf(domain.Invalid, "A negative weight would turn %s upside down. Use 0 or more, and reword the question if it asks the opposite.", Describe(term.Signal))
		}
	}
	return nil
}

func allFinite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !finite(x) })
}

func errType() error {
	return domain.Errorf(domain.Invalid, "Only a yes/no, scale or multi-select criterion can be aligned, since only those have a kappa.")
}
