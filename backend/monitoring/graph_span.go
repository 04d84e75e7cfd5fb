package monitoring

import (
	"slices"
	"time"

	"assize/backend/domain"
)

// Span is how far back a view goes.
type Span string

// clockSkew is how far an application's clock may run ahead, and its records still show at once.
const clockSkew = 10 * time.Second

// edges fall on the local clock's round numbers. The last interval holds now.
func (s Span) edges(now time.Time) (edges []time.Time, _ error) {
	now = now.Add(clockSkew)
	year, month, day := now.Date()
	_, offset := now.Zone()
	every := func(step time.Duration) func(int) time.Time {
		shift := time.Duration(offset) * time.Second
		return func(i int) time.Time { return now.Add(shift).Truncate(step).Add(time.Duration(i)*step - shift) }
	}
	onDay := func(day, hour int) time.Time { return time.Date(year, month, day, hour, 0, 0, 0, now.Location()) }
	layout, known := map[Span]struct {
		count int
		edge  func(int) time.Time
	}{
		"hour":  {30, every(2 * time.Minute)},
		"day":   {24, every(time.Hour)},
		"week":  {28, func(i int) time.Time { return onDay(day, now.Hour()/6*6+6*i) }},
		"month": {30, func(i int) time.Time { return onDay(day+i, 0) }},
		"year":  {52, func(i int) time.Time { return onDay(day-(int(now.Weekday())+6)%7+7*i, 0) }},
	}[s]
	if !known {
		return nil, domain.Errorf(domain.Invalid, "%q is not a span. Use hour, day, week, month or year.", s)
	}
	for i := 1; i >= -layout.count; i-- {
		edges = append(edges, layout.edge(i))
	}
	slices.Reverse(edges)
	return edges, nil
}
