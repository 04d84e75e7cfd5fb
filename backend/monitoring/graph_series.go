package monitoring

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/store"
)

var yesNo = domain.Rubric{Type: domain.YesNo, Answers: make([]domain.Answer, 2)}

// Series is one line of a graph: an evaluator's, the ground truth's, or a kind of step's.
type Series struct {
	Name        string          `json:"name"`
	EvaluatorID int64           `json:"evaluator_id"`
	Step        domain.StepKind `json:"step,omitempty" enum:"completion,trace,tool"`
	// Points has one for each interval of time, and Whole is of them all.
	Points []Point `json:"points"`
	Whole  Point   `json:"whole"`
}

// Point is a figure with its 95% interval. Without items it has no Value: no traffic is not a zero.
type Point struct {
	N int `json:"n"`
	// Errors counts the items that an evaluator failed on, which the figure leaves out.
	Errors int      `json:"errors"`
	Value  *float64 `json:"value"`
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	// Tail is the 95th percentile, beside a median.
	Tail *float64 `json:"tail,omitempty"`
	// VersionID is the evaluator's latest version among the scores.
	VersionID int64 `json:"version_id,omitempty"`
}

// Unit is what a graph's figures are.
type Unit string

func unitOf(t domain.Type) Unit {
	return map[domain.Type]Unit{domain.YesNo: "share", domain.Scale: "level", domain.Number: "number"}[t]
}

func (u Unit) show(x float64) string {
	if u == "share" {
		x *= 100
	}
	if math.Abs(x) < 1000 {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	} else {
		x = math.Round(x)
	}
	return humanize.Commaf(x) + map[Unit]string{"share": "%", "ms": " ms"}[u]
}

// Figure is the point's value in words, with its interval.
func (p Point) Figure(u Unit) string {
	if p.Value == nil {
		return "none"
	} else if p.Low == nil {
		return u.show(*p.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", u.show(*p.Value), u.show(*p.Low), u.show(*p.High))
}

// tally gathers the answers, or the amounts, of one interval of time.
type tally struct {
	answers []store.LiveAnswer
	amounts []stats.Amount
}

func (t *tally) add(a store.LiveAnswer) { t.answers = append(t.answers, a) }

func (t *tally) addCall(c store.Call) {
	t.add(store.LiveAnswer{Session: c.Session, Value: domain.BoolValue(c.Failed), Rate: 1})
}

func (t *tally) measure(session string, x float64) {
	t.amounts = append(t.amounts, stats.Amount{Case: session, X: x})
}

// point keeps to the lowest rate that any answer was drawn at, or a time with a higher one would outweigh the rest.
func (t tally) point(r domain.Rubric) (p Point) {
	rate := 1.0
	for _, a := range t.answers {
		rate = min(rate, a.Rate)
	}
	answers := make([]stats.Answer, 0, len(t.answers))
	for _, a := range t.answers {
		if p.VersionID = max(p.VersionID, a.VersionID); a.Lot < rate && a.Value != domain.None {
			answers = append(answers, stats.Answer{Case: a.Session, Value: a.Value})
		} else if a.Lot < rate && a.VersionID != 0 {
			p.Errors++
		}
	}
	s := stats.SummariseQuickly(r, answers)
	p.N, p.Value, p.Low, p.High = s.N, s.Mean, s.Low, s.High
	return p
}

func (t tally) count() Point {
	if len(t.answers) == 0 {
		return Point{}
	}
	return Point{N: len(t.answers), Value: new(float64(len(t.answers)))}
}

func (t tally) mean() Point {
	e := stats.MeanOf(t.amounts)
	return Point{N: len(t.amounts), Value: e.Value, Low: e.Low, High: e.High}
}

func (t tally) median() Point {
	e, tail := stats.MedianOf(t.amounts)
	return Point{N: len(t.amounts), Value: e.Value, Low: e.Low, High: e.High, Tail: tail}
}

// line has a tally for each interval of time, once it has anything.
type line []tally

func (l *line) at(edges []time.Time, milliseconds int64) *tally {
	if *l == nil {
		*l = make(line, len(edges)-1)
	}
	return &(*l)[sort.Search(len(*l), func(i int) bool { return edges[i+1].UnixMilli() > milliseconds })]
}

func (l line) points(figure func(tally) Point) (points []Point, whole Point) {
	var all tally
	for _, t := range l {
		points = append(points, figure(t))
		all = tally{append(all.answers, t.answers...), append(all.amounts, t.amounts...)}
	}
	return points, figure(all)
}
