package portable

import (
	"cmp"
	"fmt"
	"strconv"

	"assize/backend/domain"
)

// Ref names an evaluator, or with a number one of its versions.
type Ref struct {
	Criterion string `json:"criterion"`
	Evaluator string `json:"evaluator"`
	Version   int    `json:"version,omitempty"`
}

func (r Ref) String() string {
	if r.Version == 0 {
		return fmt.Sprintf("the evaluator %q of %q", r.Evaluator, r.Criterion)
	}
	return fmt.Sprintf("version %d of the evaluator %q of %q", r.Version, r.Evaluator, r.Criterion)
}

// Names turns one benchmark's ids into names, and back. It keeps the first
// failure, so that a translation can read as a list of fields.
type Names struct {
	Criteria, Datasets, Slices, Items Table[string]
	Evaluators, Versions              Table[Ref]
}

// Err is the first id or name that was asked for and is unknown.
func (n *Names) Err() error {
	return cmp.Or(n.Criteria.err, n.Datasets.err, n.Slices.err, n.Items.err, n.Evaluators.err, n.Versions.err)
}

// AddItem names an item by its fingerprint, and a repeat by that and its occurrence.
func (n *Names) AddItem(id int64, fingerprint []byte) {
	name := fmt.Sprintf("%x", fingerprint[:8])
	for repeat := 2; n.Items.Has(name); repeat++ {
		name = fmt.Sprintf("%x-%d", fingerprint[:8], repeat)
	}
	n.Items.Add(id, name)
}

// Table pairs ids with names, in any letter case. The id 0 goes with the empty name.
type Table[N comparable] struct {
	names map[int64]N
	ids   map[string]int64
	err   error
}

func keyOf(name any) string { return domain.NameKey(fmt.Sprint(name)) }

// Add pairs them.
func (t *Table[N]) Add(id int64, name N) {
	if t.names == nil {
		t.names, t.ids = map[int64]N{}, map[string]int64{}
	}
	t.names[id], t.ids[keyOf(name)] = name, id
}

// Has reports whether the name is known.
func (t *Table[N]) Has(name N) bool { return t.ids[keyOf(name)] != 0 }

// Knows reports whether the id is known.
func (t *Table[N]) Knows(id int64) bool { _, known := t.names[id]; return known }

// Name is the id's.
func (t *Table[N]) Name(id int64) N {
	if id != 0 && !t.Knows(id) && t.err == nil {
		t.err = domain.Errorf(domain.Conflict, "A slice's filter goes by something that has no name in this benchmark (number %d). Edit that slice, and export again.", id)
	}
	return t.names[id]
}

// ID is the name's.
func (t *Table[N]) ID(name N) int64 {
	if name != *new(N) && !t.Has(name) && t.err == nil {
		t.err = Undefined(name)
	}
	return t.ids[keyOf(name)]
}

// Undefined is the fault of a file that uses a name and does not define it.
func Undefined(name any) error {
	if text, ok := name.(string); ok {
		name = strconv.Quote(text)
	}
	return domain.Errorf(domain.Invalid, "It refers to %v, which it does not define. Correct the name, or export the benchmark again.", name)
}

// Names is Name for each.
func (t *Table[N]) Names(ids []int64) (names []N) {
	for _, id := range ids {
		names = append(names, t.Name(id))
	}
	return names
}

// IDs is ID for each.
func (t *Table[N]) IDs(names []N) (ids []int64) {
	for _, name := range names {
		ids = append(ids, t.ID(name))
	}
	return ids
}
