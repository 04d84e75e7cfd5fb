package reporting_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/exploring"
	"assize/backend/filter"
	"assize/backend/importing"
	"assize/backend/labelling"
	"assize/backend/reporting"
	"assize/backend/slicing"
	"assize/backend/store"
)

// everything is all that the screens show which a store may remember.
func everything(t *testing.T, st *store.Store) string {
	ctx := t.Context()
	shown := []any{
		at.Must(exploring.ReadCatalog(ctx, st)), at.Must(reporting.Annotators(ctx, st, at.Correct)),
		at.Must(labelling.Next(ctx, st, "ana", labelling.Wanted{Criteria: []int64{at.Correct}})),
	}
	for _, scope := range []filter.Scope{{}, {Split: "test"}, {Slice: "part"}, {Dataset: "items"}} {
		shown = append(shown, at.Must(reporting.Overview(ctx, st, scope)), at.Must(reporting.WeakSpots(ctx, st, scope)),
			at.Must(reporting.SliceBoard(ctx, st, reporting.WantedBoard{Scope: scope, Agreement: scope.Split != ""})))
	}
	score := filter.Operand{Field: filter.Score, Version: 1}
	for _, f := range []filter.Filter{filter.Disagrees(1), score.Is(domain.No), filter.Operand{Field: filter.Reference}.Is(`"gold"`), filter.InDataset(2)} {
		shown = append(shown, at.Must(store.Ask(ctx, st, func(r store.Reader) ([2][]int64, error) {
			return [2][]int64{at.Must(r.Select(f)), at.Must(r.Select(f, filter.Order{Operand: score}))}, nil
		})))
	}
	return domain.JSON(shown)
}

func TestWhatIsRememberedFollowsEveryChangeByAnotherProcess(t *testing.T) {
	random, ctx := rand.New(rand.NewPCG(1, 2)), t.Context()
	either := func() domain.Value { return []domain.Value{domain.Yes, domain.No}[random.IntN(2)] }
	line := func(id int, more string) string {
		return fmt.Sprintf(`{"id": "i%d", "inputs": {"q": "q%d"}, "output": "a%[1]d", "metadata": {"kind": "k%[3]d"}, %s}`, id, id/2, id%3, more)
	}
	answered := func(id int) string {
		return line(id, fmt.Sprintf(`"labels": [{"criterion": "correct", "annotator": "ben", "value": %s}], "scores": [{"criterion": "correct", "evaluator": "sent", "value": %s}]`, either(), either()))
	}
	var lines []string
	for id := range 60 {
		lines = append(lines, answered(id))
	}
	b := at.New(t, lines...)
	slice := func(id int64) filter.Saved {
		digit := domain.TextValue(fmt.Sprint(random.IntN(6)))
		return at.Must(b.Slicer.Save(ctx, slicing.Draft{ID: id, Name: "part", Filter: filter.Filter{Operand: filter.Operand{Field: filter.Output}, Op: filter.Contains, Value: digit}}))
	}
	part := slice(0)
	code := b.Code("code", at.Correct, domain.Code{Result: domain.Boolean, Source: `function evaluate({ output, reference_output }) { return reference_output === "gold" || output.endsWith("1") }`})
	sampled := b.Code("sampled", at.Correct, domain.Code{Result: domain.Boolean, Source: `function evaluate({ inputs }) { return JSON.stringify(inputs).includes("1") }`})
	watching := at.Must(store.Open(ctx, b.Path(), t.TempDir()))
	defer func() { require.NoError(t, watching.Close()) }()

	var imported importing.Result
	changes := []func(round int){
		func(int) { b.Run(code) },
		func(int) { b.Label("ana", 1+random.Int64N(60), at.Correct, either()) },
		func(round int) { imported = b.Import("more.jsonl", answered(100+round), answered(200+round)) },
		func(int) { at.Must(importing.Undo(ctx, b.Store, imported.ID)) },
		func(round int) { b.Import("items.jsonl", line(round, `"reference_output": "gold"`)) },
		func(round int) { b.Import("items.jsonl", answered(round), answered(round+9), answered(round+18)) },
		func(int) { slice(part.ID) },
		func(round int) {
			b.Record(at.Traffic(fmt.Sprint("r", round), 12, "a1", "")...)
			require.NoError(t, b.Monitor.SetSampling(ctx, filter.Sampling{EvaluatorID: sampled.ID, Rate: new(1 / float64(round+1))}))
			b.CatchUp()
		},
		func(int) { require.NoError(t, b.Remove(ctx, math.MaxInt64, nil)) },
		func(round int) {
			at.Must(defining.EditCriterion(ctx, b.Store, at.Correct, defining.CriterionEdit{SliceID: new(part.ID * int64(1-round%2))}))
		},
	}
	for round := range 3 {
		for i, change := range changes {
			everything(t, watching)
			change(round)
			fresh := at.Must(store.Open(ctx, b.Path(), t.TempDir()))
			require.JSONEq(t, everything(t, fresh), everything(t, watching), "change %d of round %d", i, round)
			require.NoError(t, fresh.Close())
		}
	}
}
