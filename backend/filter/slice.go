package filter

import "assize/backend/domain"

// Saved is a slice: a named subset of the items.
type Saved struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	Archived bool   `json:"archived"`
	Filter   Filter `json:"filter"`
	// VersionID, unless 0, is a function or a question that must also say yes. Design is that version's.
	VersionID int64 `json:"version_id"`
	domain.Design
}

// Members passes the slice's items.
func (s Saved) Members() Filter {
	if s.VersionID == 0 {
		return s.Filter
	}
	return And(s.Filter, Operand{Field: Member, Version: s.VersionID}.Is(domain.Yes))
}

// Unsorted passes the items that the slice's function or question has yet to answer, or failed on.
func (s Saved) Unsorted() Filter {
	if s.VersionID == 0 {
		return Not(Filter{})
	}
	return And(s.Filter, Not(Operand{Field: Member, Version: s.VersionID}.Exists()), Not(Operand{Field: Abstained, Version: s.VersionID}.Exists()))
}

// Membership is the rubric of a slice's function or question.
func Membership(question string) domain.Rubric {
	return domain.Rubric{Type: domain.YesNo, Question: question, Answers: []domain.Answer{{Name: "No"}, {Name: "Yes"}}}
}

// Expanded has each slice's definition in its place. No slice may be within itself.
func (f Filter) Expanded(saved []Saved) Filter {
	return f.rebuilt(func(f Filter) Filter {
		for _, s := range saved {
			if f.Field == Slice && f.Value == InSlice(s.ID).Value {
				f.All = append(f.All, s.Members().Expanded(saved))
			}
		}
		return f
	})
}

// rebuilt is a copy in which each part has been changed, the innermost first.
func (f Filter) rebuilt(change func(Filter) Filter) Filter {
	out := Filter{Operand: f.Operand, Op: f.Op, Value: f.Value}
	for _, part := range f.All {
		out.All = append(out.All, part.rebuilt(change))
	}
	for _, part := range f.Any {
		out.Any = append(out.Any, part.rebuilt(change))
	}
	if f.Not != nil {
		out.Not = new(f.Not.rebuilt(change))
	}
	return change(out)
}

// PassesAll reports whether the filter has no condition at all.
func (f Filter) PassesAll() bool { return !f.uses(func(Field) bool { return true }) }
