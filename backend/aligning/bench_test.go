package aligning_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/aligning"
	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/llm/llmtest"
	"assize/backend/reporting"
)

// bench has 100 labelled items to learn from, and 50 in the test split.
type bench struct {
	*at.Bench
	t *testing.T
}

func newBench(t *testing.T, more ...func(int) string) bench {
	return bench{at.New(t, at.Population(150, append(more, at.Said(at.IsCorrect))...)...), t}
}

func do[P any](b bench, describe func(context.Context, P) (domain.Job, error), params P) error {
	job, err := describe(b.t.Context(), params)
	if err == nil {
		_, err = b.Jobs.Run(b.t.Context(), job, func(domain.Progress) {})
	}
	return err
}

// only leaves out every optional step but those named.
func only(steps ...string) aligning.Params {
	without := slices.DeleteFunc(slices.Clone(aligning.Optional), func(step string) bool { return slices.Contains(steps, step) })
	return aligning.Params{CriterionID: at.Correct, Minutes: 10, Without: without}
}

func (b bench) align(params aligning.Params) aligning.Report {
	b.t.Helper()
	require.NoError(b.t, do(b, b.Aligner.AlignJob, params))
	return at.Must(b.Aligner.LatestReport(b.t.Context(), params.CriterionID))
}

func (b bench) onTest(ref *aligning.Ref) reporting.Result {
	return at.Must(reporting.Measure(b.t.Context(), b.Store, ref.VersionID, filter.Scope{Split: "test"}))
}

func (b bench) version(ref *aligning.Ref) domain.Version {
	b.t.Helper()
	require.NotNil(b.t, ref)
	return at.Must(b.Reader().Version(ref.VersionID))
}

func step(t *testing.T, report aligning.Report, name string) aligning.Step {
	t.Helper()
	found := slices.IndexFunc(report.Steps, func(s aligning.Step) bool { return s.Name == name })
	require.NotEqual(t, -1, found, "no step %q in %+v", name, report.Steps)
	return report.Steps[found]
}

// skilledWhen is a model that knows the answer only where its request holds a text.
func skilledWhen(text string) func(llmtest.Request) llmtest.Reply {
	return at.Skilled(0, func(req llmtest.Request) float64 {
		if strings.Contains(req.Model+req.Prompt(), text) {
			return 2
		}
		return 0.2
	})
}
