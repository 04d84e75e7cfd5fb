package reporting

import (
	"context"
	"fmt"
	"strings"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Lean is how much a fit relies on a signal, with the signal in plain words.
type Lean struct {
	fit.Lean
	Words string `json:"words"`
}

// Leaning is what a version's fit relies on, most first.
type Leaning struct {
	Leans []Lean `json:"leans"`
	// Warning is set where most of the weight is on what may be a shortcut.
	Warning string `json:"warning"`
	// NewLabels counts the items that have been labelled since it was fitted, and that it could learn from.
	NewLabels int `json:"new_labels"`
}

// LeaningOf describes a version's fit. One that has none leans on nothing.
func LeaningOf(ctx context.Context, st *store.Store, versionID int64) (Leaning, error) {
	return leaningOf(st.Read(ctx), versionID)
}

func leaningOf(r store.Reader, versionID int64) (Leaning, error) {
	l := Leaning{Leans: []Lean{}}
	version, _, criterion, err := r.VersionInContext(versionID)
	if err != nil || version.Fit == nil {
		return l, err
	}
	names, err := scoring.SignalNames(r, version.Design)
	if err != nil {
		return l, err
	}
	textual := 0.0
	for _, lean := range fit.Leans(*version.Fit) {
		if l.Leans = append(l.Leans, Lean{lean, names.Describe(lean.Signal)}); fit.Touches([]string{lean.Signal}, fit.Text) {
			textual += lean.Share
		}
	}
	if textual > 0.5 {
		l.Warning = "It goes mostly by the look of the text, which can be one system's style. Spot-check it on any new system."
	}
	l.NewLabels, err = r.LabelledSince(criterion.ID, version.Created)
	return l, err
}

// String lists the heaviest signals.
func (l Leaning) String() string {
	const most = 6
	var parts []string
	for _, lean := range l.Leans[:min(len(l.Leans), most)] {
		parts = append(parts, fmt.Sprintf("%s (%.0f%%, %s)", lean.Words, 100*lean.Share, map[bool]string{true: "raises", false: "lowers"}[lean.Positive]))
	}
	if len(l.Leans) > most {
		parts = append(parts, domain.Count(len(l.Leans)-most, "lighter signal"))
	}
	if parts == nil {
		return ""
	}
	return strings.TrimSpace("It leans on " + strings.Join(parts, "; ") + ". " + l.Warning)
}
