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
	Anything  Field = "anything" // all of an item's text; only for Contains and Matches
	Item      Field = "item"
	ID        Field = "id"
	Case      Field = "case"
	Split     Field = "split"
	Dataset   Field = "dataset"
	Target    Field = "target"
	Slice     Field = "slice"
	Synthetic Field = "synthetic"
	Step      Field = "step" // the kind of an item of live traffic
	Time      Field = "time" // of live traffic, in Unix milliseconds
	Kept      Field = "kept" // all but live traffic that has no label, and is in no batch or other dataset
	History   Field = "history"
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
	Member    Field = "member"   // the answer of a slice's function or question
	Distance  Field = "distance" // steps between score and ground truth; 0 is agreement
)

// Op is a test of a field.
type Op string

// The tests. An item that lacks the field passes none of them.
const (
	Is          Op = "is"
	Contains    Op = "contains"    // whatever the letter case
	Matches     Op = "matches"     // a regular expression, in Go's syntax
	LongerThan  Op = "longer_than" // in characters
	ShorterThan Op = "shorter_than"
	OneOf       Op = "one_of" // a list of ids; only for Item
	HasTag      Op = "has_tag"
	AtLeast     Op = "at_least"
	AtMost      Op = "at_most"
	Exists      Op = "exists"
)

// Operand names one field of an item.
type Operand struct {
	Field     Field  `json:"field,omitempty" enum:"anything,item,id,case,split,dataset,target,slice,synthetic,step,time,kept,history,input,output,reference,metadata,truth,blind_truth,unsettled,label,score,error,abstained,member,distance"`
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
	Op    Op           `json:"op,omitempty" enum:"is,contains,matches,longer_than,shorter_than,one_of,has_tag,at_least,at_most,exists"`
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
	return Filter{Field: Item, Op: OneOf, Value: domain.Value(domain.JSON(append([]int64{}, ids...)))}
}

// InSplit passes the items of one split.
func InSplit(split domain.Split) Filter {
	return Operand{Field: Split}.Is(domain.TextValue(string(split)))
}

// InDataset passes the items of one dataset.
func InDataset(id int64) Filter { return Operand{Field: Dataset}.Is(domain.NumberValue(float64(id))) }

// InSlice passes the items of one slice, and all items for 0.
func InSlice(id int64) Filter {
	if id == 0 {
		return Filter{}
	}
	return Operand{Field: Slice}.Is(domain.NumberValue(float64(id)))
}

// Judgeable passes the items that have an output, but for an agent's tools.
func Judgeable() Filter { return And(Operand{Field: Output}.Exists(), Not(OfKind(domain.Tool))) }

// OfKind passes one kind of live traffic.
func OfKind(kind domain.StepKind) Filter {
	return Operand{Field: Step}.Is(domain.TextValue(string(kind)))
}

// Scorable passes the items that a design is for: those that are Judgeable, in its criterion's slice, and of its
// target if it has one. A slice's own function or question sorts every item, test cases too.
func Scorable(c domain.Criterion, d domain.Design) Filter {
	if c.OfSlice {
		return Filter{}
	}
	f := And(Judgeable(), InSlice(c.SliceID))
	if d.Target() != "" {
		return And(f, Operand{Field: Target}.Is(domain.TextValue(string(d.Target()))))
	}
	return f
}

// NamesItems reports whether the filter lists items, or chooses a dataset other than one.
func (f Filter) NamesItems(butDataset int64) bool {
	inner := func(f Filter) bool { return f.NamesItems(butDataset) }
	return f.Op == OneOf || f.Field == Dataset && f.Value != InDataset(butDataset).Value || slices.ContainsFunc(f.All, inner) || slices.ContainsFunc(f.Any, inner)
}

// ReadsAnswers reports whether the filter goes by labels or scores.
func (f Filter) ReadsAnswers() bool {
	return f.Pick() == domain.ByScore || f.uses(func(field Field) bool { return slices.Contains([]Field{Truth, BlindTruth, Unsettled, Label}, field) })
}

// Pick says what it means for a label that its item was chosen by the filter, whose slices have been expanded.
func (f Filter) Pick() domain.Pick {
	switch {
	case f.uses(func(field Field) bool {
		return field == Score || field == Error || field == Abstained || field == Distance
	}):
		return domain.ByScore
	case f.uses(func(field Field) bool { return !slices.Contains([]Field{Dataset, Target, Split, Step, Time}, field) }):
		return domain.ByHand
	}
	return domain.AtRandom
}

// Sorted stands for a filter in an order, where the Pick matters: an item opened from a sorted list is never at random.
func (f Filter) Sorted(orders []Order) Filter {
	all := And(f, Operand{Field: Item}.Exists())
	for _, order := range orders {
		all.All = append(all.All, order.Exists())
	}
	return all
}

func (f Filter) uses(match func(Field) bool) bool {
	inner := func(f Filter) bool { return f.uses(match) }
	return f.Field != "" && match(f.Field) || f.Not != nil && inner(*f.Not) ||
		slices.ContainsFunc(f.All, inner) || slices.ContainsFunc(f.Any, inner)
}

// Disagrees passes the items on which the version's verdict is not the ground truth.
func Disagrees(versionID int64) Filter {
	return Filter{Field: Distance, Version: versionID, Op: AtLeast, Value: domain.NumberValue(1)}
}

// Conditions lists what an item must meet, each of which is one test, choice or opposite.
func (f Filter) Conditions() (all []Filter) {
	for _, part := range f.All {
		all = append(all, part.Conditions()...)
	}
	for _, own := range []Filter{{Any: f.Any}, {Not: f.Not}, {Operand: f.Operand, Op: f.Op, Value: f.Value}} {
		if len(own.Any) > 0 || own.Not != nil || own.Field != "" || own.Op != "" {
			all = append(all, own)
		}
	}
	return all
}
