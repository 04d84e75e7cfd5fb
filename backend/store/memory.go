package store

import (
	"fmt"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// part is a large piece of a benchmark, whose changes the table of that name counts. Subject 0 is the whole table.
type part struct {
	table   string
	subject int64
}

// allItems stands for their texts too.
var allItems = part{table: "items"}

// touch notes an insertion. Triggers note the rarer updates and deletions, but would halve the pace of an import.
func (t *Tx) touch(table string, subject int64) { t.touched[part{table, subject}] = true }

func (t *Tx) countChanges() error {
	for p := range t.touched {
		if err := t.exec(`INSERT INTO changed VALUES (?, ?)`, p.table, p.subject); err != nil {
			return err
		}
	}
	return nil
}

// Basis says what an answer is, and which state of the benchmark it holds for.
type Basis struct {
	name, stamp string
	// fleeting is set where changes to what it reads are not counted.
	fleeting bool
}

func (r Reader) basis(name string, parts ...part) Basis {
	b := Basis{name: name, fleeting: r.changes == nil}
	for _, p := range parts {
		b.stamp += fmt.Sprint(p, r.changes[p])
	}
	return b
}

// And is the basis of what rests on all of them.
func (b Basis) And(others ...Basis) Basis {
	for _, other := range others {
		b = Basis{b.name + "\x00" + other.name, b.stamp + "\x00" + other.stamp, b.fleeting || other.fleeting}
	}
	return b
}

func (r Reader) readChanges() (map[part]int64, error) {
	var p part
	var count int64
	changes := map[part]int64{}
	return changes, r.each(`SELECT name, subject, count FROM changes`, nil, []any{&p.table, &p.subject, &count}, func() {
		changes[p] = count
		changes[part{table: p.table}] += map[bool]int64{true: count}[p.subject != 0]
	})
}

// Listed is a long list that is read only when it is asked for, and must not be changed.
type Listed[T any] struct {
	Basis
	Get func() ([]T, error)
}

// Own reads a copy that may be changed.
func (l Listed[T]) Own() ([]T, error) {
	all, err := l.Get()
	return slices.Clone(all), err
}

func failed[T any](err error) Listed[T] {
	return Listed[T]{Basis{fleeting: true}, func() ([]T, error) { return nil, err }}
}

// memory keeps answers until what they rest on changes, in this or any other process.
// Each kind has a shelf of its own, so that many searches push out no column.
type memory struct{ columns, selections, figures shelf }

type shelf = *lru.Cache[string, *memo]

type memo struct {
	sync.Mutex
	stamp string
	value any
}

func newMemory() (m memory) {
	// New fails only for a size below 1.
	m.columns, _ = lru.New[string, *memo](128)
	m.selections, _ = lru.New[string, *memo](64)
	m.figures, _ = lru.New[string, *memo](8192)
	return m
}

// Remember keeps what work gives within a Snapshot, which must not be changed afterwards.
// The name says what that is, with all that it depends on but the bases.
func Remember[T any](r Reader, name string, work func() (T, error), on ...Basis) (T, error) {
	return remember(r.memory.figures, r.basis(name).And(on...), work)
}

// remember has requests that come together wait for the first.
func remember[T any](s shelf, b Basis, work func() (T, error)) (T, error) {
	if b.fleeting {
		return work()
	}
	m, found := s.Get(b.name)
	if !found {
		m = &memo{}
		if earlier, found, _ := s.PeekOrAdd(b.name, m); found {
			m = earlier
		}
	}
	m.Lock()
	defer m.Unlock()
	if value, held := m.value.(T); held && m.stamp == b.stamp {
		return value, nil
	}
	value, err := work()
	if err == nil {
		m.value, m.stamp = value, b.stamp
	}
	return value, err
}

func listed[T any](s shelf, b Basis, read func() ([]T, error)) Listed[T] {
	return Listed[T]{b, sync.OnceValues(func() ([]T, error) { return remember(s, b, read) })}
}

// counted remembers a count that reads only one part.
func (r Reader) counted(p part, query string, subject int64) (int, error) {
	return Remember(r, query, func() (count int, err error) {
		err = r.scan(query, []any{subject}, &count)
		return count, err
	}, r.basis(fmt.Sprint(subject), p))
}
