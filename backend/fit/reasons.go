package fit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"assize/backend/domain"
)

// mostReasons is how many signals are named for each answer.
const mostReasons = 3

// Reasons says which signals moved an item's answer furthest from an average item's.
// It is empty for a fit with a single signal, which only calibrates.
func Reasons(f domain.Fit, s Signals, names Names) string {
	type push struct {
		signal  string
		z, size float64
	}
	var lines []string
	for _, head := range f.Heads {
		var pushes []push
		for _, term := range head.Terms {
			if x, ok := s.get(term.Signal); ok && len(head.Terms) > 1 {
				z := standard(term, x)
				pushes = append(pushes, push{term.Signal, z, z * term.Weight})
			}
		}
		slices.SortStableFunc(pushes, func(a, b push) int { return cmp.Compare(math.Abs(b.size), math.Abs(a.size)) })
		var raised, lowered []string
		for _, p := range pushes[:min(len(pushes), mostReasons)] {
			words := names.Describe(p.signal) + map[bool]string{true: " (high)", false: " (low)"}[p.z > 0]
			if p.size > 0 {
				raised = append(raised, words)
			} else if p.size < 0 {
				lowered = append(lowered, words)
			}
		}
		line := strings.TrimSpace(sentence("Raised by", raised) + sentence(" Lowered by", lowered))
		if line != "" {
			lines = append(lines, strings.TrimPrefix(head.Tag+": ", ": ")+line)
		}
	}
	return strings.Join(lines, "\n")
}

func sentence(opening string, parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return opening + " " + strings.Join(parts, "; ") + "."
}
