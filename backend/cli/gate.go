package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/reporting"
	"assize/backend/store"
	"assize/backend/testruns"
	"assize/backend/workspace"
)

type gateFlags struct {
	reporting.Gate
	min, max, criteria []string
	baseline           string
}

func (f gateFlags) gate(r store.Reader) (g reporting.Gate, err error) {
	g = f.Gate
	for i, text := range append(f.min, f.max...) {
		at := strings.LastIndex(text, "=")
		number, percent := strings.CutSuffix(strings.TrimSpace(text[at+1:]), "%")
		line, err := strconv.ParseFloat(number, 64)
		if at < 0 || err != nil || math.IsNaN(line) || math.IsInf(line, 0) {
			return g, wrongCall{fmt.Errorf("%q is not a threshold. Write it like correct=0.8.", text)}
		}
		if percent {
			line /= 100
		}
		c, err := r.CriterionNamed(text[:at])
		if g.Bounds = append(g.Bounds, reporting.Bound{CriterionID: c.ID, Line: line, AtMost: i >= len(f.min)}); err != nil {
			return g, err
		}
	}
	if f.baseline != "" {
		baseline, err := r.RunNamed(f.baseline)
		if g.From = baseline.ID; err != nil {
			return g, err
		}
	}
	if g.Criteria, err = criterionIDs(r, f.criteria); err == nil {
		_, err = r.Resolve(g.Scope)
	}
	return g, cmp.Or(err, g.Check(r))
}

func (s *session) testCommand() *cobra.Command {
	var source runFlags
	var f gateFlags
	cmd := &cobra.Command{Use: "test", Short: "Make a test run, and hold it to a gate. Only a pass exits 0", Args: cobra.NoArgs,
		Example: "  assize test --outputs out.jsonl --dataset cases --min correct=0.8 --no-worse-than main --junit report.xml"}
	source.addTo(cmd)
	flags := cmd.Flags()
	name := flags.String("name", "", "the new run's `NAME` (default the time)")
	existing := flags.String("run", "", "use the run with this `NAME`, and make none")
	flags.StringArrayVar(&f.min, "min", nil, "`CRITERION=X`: the least pass rate or average; may be repeated")
	flags.StringArrayVar(&f.max, "max", nil, "`CRITERION=X`: the greatest; may be repeated")
	flags.StringVar(&f.baseline, "no-worse-than", "", "the `RUN` to hold it against")
	flags.StringArrayVar(&f.criteria, "criterion", nil, "hold it against that run on this `CRITERION`; may be repeated (default all)")
	flags.Float64Var(&f.Margin, "margin", reporting.DefaultMargin, "how much worse it may be, as a `SHARE` of each criterion's range")
	junit := flags.String("junit", "", "write JUnit XML to this `FILE`")
	cmd.MarkFlagsOneRequired("prompt", "outputs", "run")
	cmd.MarkFlagsOneRequired("min", "max", "no-worse-than")
	for _, other := range []string{"prompt", "outputs", "name", "dataset", "evaluator"} {
		cmd.MarkFlagsMutuallyExclusive("run", other)
	}
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		gate, err := f.gate(b.Read(ctx))
		var run domain.Run
		if err == nil && *existing != "" {
			run, err = b.Read(ctx).RunNamed(*existing)
		} else if err == nil {
			run, err = source.create(ctx, b, *name)
		}
		var ruling reporting.Ruling
		if gate.To = run.ID; err == nil {
			ruling, err = s.rule(ctx, b, gate)
		}
		if *junit != "" {
			// One that an earlier test left must not be taken for this one's.
			err = errors.Join(err, atomic.WriteFile(*junit, bytes.NewReader(junitOf(ruling, err))))
		}
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, c := range ruling.Conditions {
			fmt.Fprintf(&text, "%s: %s. %s\n", strings.ToUpper(c.Status), c.Name, c.Sentence)
		}
		if ruling.Status != reporting.Pass {
			err = errors.New(map[string]string{reporting.Fail: "The gate was missed.", reporting.Inconclusive: "The test is inconclusive, which is not a pass."}[ruling.Status])
		}
		return errors.Join(err, s.print(ruling, "%s%q: %s.", text.String(), ruling.Run, ruling.Status))
	})
	return partFlags(cmd, &f.Scope)
}

// rule goes on where an evaluator or a model fails: what is missing then counts against passing.
func (s *session) rule(ctx context.Context, b *workspace.Benchmark, gate reporting.Gate) (reporting.Ruling, error) {
	err := s.finishRuns(ctx, b, testruns.Params{RunIDs: []int64{gate.To}})
	if gate.From != 0 {
		err = errors.Join(err, s.finishRuns(ctx, b, testruns.Params{RunIDs: []int64{gate.From, gate.To}, ScoreOnly: true}))
	}
	if err != nil {
		s.say("%v", err)
	}
	if run, err := b.Read(ctx).Run(gate.To); err == nil {
		// The ruling counts them; these are only their causes.
		problems, _ := b.Tester.Problems(ctx, run)
		for _, problem := range problems {
			s.say("%s", problem)
		}
	}
	return reporting.Rule(ctx, b.Store, gate)
}

// junitOf has a case for each condition. An inconclusive one is an error, since CI would show a skip as green.
func junitOf(ruling reporting.Ruling, failure error) []byte {
	type problem struct {
		Type    string `xml:"type,attr"`
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		Failure *problem `xml:"failure"`
		Error   *problem `xml:"error"`
		Out     string   `xml:"system-out,omitempty"`
	}
	suite := struct {
		XMLName  xml.Name   `xml:"testsuite"`
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Cases    []testCase `xml:"testcase"`
	}{Name: cmp.Or(ruling.Run, "assize")}
	if failure != nil {
		ruling.Conditions = []reporting.Condition{{Name: "The test runs", Status: "error", Sentence: failure.Error()}}
	}
	for _, c := range ruling.Conditions {
		one := testCase{Name: c.Name, Class: "assize", Out: c.Sentence}
		if suite.Tests++; c.Status == reporting.Fail {
			one.Failure, suite.Failures = &problem{c.Status, c.Sentence}, suite.Failures+1
		} else if c.Status != reporting.Pass {
			one.Error, suite.Errors = &problem{c.Status, c.Sentence}, suite.Errors+1
		}
		suite.Cases = append(suite.Cases, one)
	}
	// Texts and numbers always encode.
	body, _ := xml.MarshalIndent(suite, "", "  ")
	return append(append([]byte(xml.Header), body...), '\n')
}
