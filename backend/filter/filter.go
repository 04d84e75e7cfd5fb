// Package filter is the one language for choosing items: a syntax tree that
// screens and commands build, and that the store compiles to SQL.
package filter

import (
	"slices"

	"assize/backend/domain"
)

// Field is something that an item has.
type Field string

// The fields. Input, Metadata and Label take a Name; those from Truth to Label a
// Criterion; those from Score on a Version.
const (
	Anything  Field = "anything" // all of an item's text; only for Contains
	Item      Field = "item"
	ID        Field = "id"
	Case      Field = "case"
	Split     Field = "split"
	Dataset   Field = "dataset"
	Target    Field = "target"
	Input     Field = "input"
	Output    Field = "output"
	Reference Field = "reference"
	Metadata  Field = "metadata"

	Truth      Field = "truth"
	BlindTruth Field = "blind_truth"
	Unsettled  Field = "unsettled"
	Label      Field = "label" // one annotator's latest

	Score     Field = "score" // not stale
	Error     Field = "error"
	Abstained Field = "abstained"
	Distance  Field = "distance" // steps between score and ground truth; 0 is agreement
)

// Op is a test of a field.
type Op string

// The tests. An item that lacks the field passes none of them.
const (
	Is       Op = "is"
	Contains Op = "contains" // whatever the letter case
	OneOf    Op = "one_of"   // a list of ids; only for Item
	HasTag   Op = "has_tag"
	AtLeast  Op = "at_least"
	AtMost   Op = "at_most"
	Exists   Op = "exists"
)

// Operand names one field of an item.
type Operand struct {
	Field     Field  `json:"field,omitempty" enum:"anything,item,id,case,split,dataset,target,input,output,reference,metadata,truth,blind_truth,unsettled,label,score,error,abstained,distance"`
	Name      string `json:"name,omitempty"`
	Criterion int64  `json:"criterion,omitempty"`
	Version   int64  `json:"version,omitempty"`
}

// Filter passes the items that meet each of its parts. The zero Filter passes all.
type Filter struct {
	All []Filter `json:"all,omitempty"`
	Any []Filter `json:"any,omitempty"`
	Not *Filter  `json:"not,omitempty"`
	Operand
	Op    Op           `json:"op,omitempty" enum:"is,contains,one_of,has_tag,at_least,at_most,exists"`
	Value domain.Value `json:"value,omitempty"`
}

// Order sorts items by a field. Items that lack it come last.
type Order struct {
	Operand
	Descending bool `json:"descending,omitempty"`
}

// Is passes the items whose field has the value.
func (o Operand) Is(value domain.Value) Filter { return Filter{Operand: o, Op: Is, Value: value} }

// Exists passes the items that have the field.
func (o Operand) Exists() Filter { return Filter{Operand: o, Op: Exists} }

// And passes the items that pass every filter.
func And(filters ...Filter) Filter { return Filter{All: filters} }

// Not passes the items that the filter does not.
func Not(f Filter) Filter { return Filter{Not: &f} }

// Items passes the items that have the ids.
func Items(ids []int64) Filter {
	return Filter{Operand: Operand{Field: Item}, Op: OneOf, Value: domain.Value(domain.JSON(append([]int64{}, ids...)))}
}

// InSplit passes the items of one split.
func InSplit(split domain.Split) Filter {
	return Operand{Field: Split}.Is(domain.TextValue(string(split)))
}

// InDataset passes the items of one dataset.
func InDataset(id int64) Filter { return Operand{Field: Dataset}.Is(domain.NumberValue(float64(id))) }

// Scorable passes the items that a design is for: those with an output, and of its target if it has one.
func Scorable(d domain.Design) Filter {
	f := Operand{Field: Output}.Exists()
	if d.Code != nil && d.Code.Target != "" {
		return And(f, Operand{Field: Target}.Is(domain.TextValue(string(d.Code.Target))))
	}
	return f
}

// Pick says what it means for a label that its item was chosen by the filter.
func (f Filter) Pick() domain.Pick {
	switch {
	case f.uses(func(field Field) bool {
		return field == Score || field == Error || field == Abstained || field == Distance
	}):
		return domain.ByScore
	case f.uses(func(field Field) bool { return field != Dataset && field != Target && field != Split }):
		return domain.ByHand
	}
	return domain.AtRandom
}

// PickIn is Pick for an item that was opened from a sorted list, which is never at random.
func (f Filter) PickIn(orders []Order) domain.Pick {
	all := And(f, Operand{Field: Item}.Exists())
	for _, order := range orders {
		all.All = append(all.All, order.Exists())
	}
	return all.Pick()
}

func (f Filter) uses(match func(Field) bool) bool {
	inner := func(f Filter) bool { return f.uses(match) }
	return f.Field != "" && match(f.Field) || f.Not != nil && inner(*f.Not) ||
		slices.ContainsFunc(f.All, inner) || slices.ContainsFunc(f.Any, inner)
}

// Disagrees passes the items on which the version's verdict is not the ground truth.
func Disagrees(versionID int64) Filter {
	return Filter{Operand: Operand{Field: Distance, Version: versionID}, Op: AtLeast, Value: domain.NumberValue(1)}
}
