package collecting_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	at "assize/backend/assizetest"
	"assize/backend/collecting"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/labelling"
	"assize/backend/reporting"
)

// team is a benchmark with one batch.
type team struct {
	*at.Bench
	t     *testing.T
	batch domain.Batch
}

func everyone(names ...string) collecting.Wanted {
	return collecting.Wanted{Name: "first", Criteria: []int64{at.Correct}, Annotators: names, Everyone: true}
}

func newTeam(t *testing.T, b *at.Bench, w collecting.Wanted) team {
	batch, err := collecting.Create(t.Context(), b.Store, w)
	require.NoError(t, err)
	return team{b, t, batch}
}

func (m team) desk(name string) collecting.Desk {
	return collecting.Desk{Store: m.Store, Annotator: name}
}

func (m team) answer(item, criterion int64, value domain.Value) collecting.Answer {
	return collecting.Answer{BatchID: m.batch.ID, ItemID: item, CriterionID: criterion, Value: value}
}

func (m team) say(name string, item, criterion int64, value domain.Value) {
	m.t.Helper()
	require.NoError(m.t, m.desk(name).Save(m.t.Context(), m.answer(item, criterion, value)))
}

func (m team) sit(name string) collecting.Sitting {
	return at.Must(m.desk(name).Sit(m.t.Context(), m.batch.ID))
}
func (m team) review() collecting.Review {
	return at.Must(collecting.Inspect(m.t.Context(), m.Store, m.batch.ID))
}
func (m team) commit() collecting.Committed {
	return at.Must(collecting.Commit(m.t.Context(), m.Store, m.batch.ID))
}
func (m team) undo() { require.NoError(m.t, collecting.Undo(m.t.Context(), m.Store, m.batch.ID)) }

func TestItemsAreDividedEquallyAndEveryPairSharesSomeOfTheOverlap(t *testing.T) {
	names := []string{"ana", "ben", "cai", "dev"}
	m := newTeam(t, at.New(t, at.Items(200)...), collecting.Wanted{Name: "b", Criteria: []int64{at.Correct}, Annotators: names, Sample: 120, Overlap: 30})
	holders := map[int64][]string{}
	for _, name := range names {
		assert.Len(t, m.sit(name).IDs, 39)
		for _, id := range m.sit(name).IDs {
			holders[id] = append(holders[id], name)
		}
	}
	shares := map[string]int{}
	for _, people := range holders {
		if len(people) > 1 {
			shares[domain.JSON(people)]++
		}
	}
	assert.Len(t, holders, 120)
	assert.Len(t, shares, 6)
	for pair, shared := range shares {
		assert.Equal(t, 6, shared, pair)
	}
	assert.Equal(t, domain.AtRandom, m.batch.Pick)
}

func TestABadBatchIsRefused(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	newTeam(t, b, everyone("ana"))
	for cause, change := range map[string]func(*collecting.Wanted){
		"already":              func(w *collecting.Wanted) { w.Name = "FIRST" },
		"named twice":          func(w *collecting.Wanted) { w.Annotators = []string{"ana", " Ana"} },
		"at least one":         func(w *collecting.Wanted) { w.Criteria = nil },
		"not in this":          func(w *collecting.Wanted) { w.Criteria = []int64{99} },
		"No item":              func(w *collecting.Wanted) { w.Filter = filter.Items(nil) },
		"percentage from 0 to": func(w *collecting.Wanted) { w.Overlap = 101 },
	} {
		w := everyone("ana")
		w.Name = "second"
		change(&w)
		_, err := collecting.Create(t.Context(), b.Store, w)
		assert.ErrorContains(t, err, cause)
	}
	assert.Len(t, at.Must(b.Reader().Batches()), 1)
}

func TestAnAnnotatorResumesWhereTheyStoppedAndSeesNothingOfOthers(t *testing.T) {
	m := newTeam(t, at.New(t, at.Population(5, at.Scored(at.IsCorrect), func(int) string { return `, "metadata": {"system": "secret"}` })...), everyone("ana", "ben"))
	ids := m.sit("ana").IDs
	place := func(i int) collecting.Place { return collecting.Place{BatchID: m.batch.ID, ItemID: ids[i]} }
	require.NoError(t, m.desk("ana").Mark(t.Context(), collecting.Mark{Place: place(0), Skipped: true}))
	m.say("ana", ids[1], at.Correct, domain.Yes)
	require.NoError(t, m.desk("ana").Mark(t.Context(), collecting.Mark{Place: place(2), Unclear: new(true)}))

	assert.Equal(t, []int64{ids[1], ids[2], ids[3], ids[4], ids[0]}, m.sit("ana").IDs)
	assert.Equal(t, 2, m.sit("ana").Start)
	member := at.Must(m.Reader().Batches())[0].Members[0]
	assert.Equal(t, []int{5, 2, 1, 1}, []int{member.Assigned, member.Done, member.Skipped, member.Unclear})
	assert.Equal(t, []collecting.Flag{{ItemID: ids[2], Annotator: "ana", Notes: []string{}}}, m.review().Unclear)
	assert.NotRegexp(t, `secret|true|ana|"i\d"`, domain.JSON(at.Must(m.desk("ben").Task(t.Context(), place(1)))))

	m.say("ana", ids[1], at.Correct, domain.None)
	assert.Equal(t, 1, m.sit("ana").Start)
	assert.Error(t, m.desk("eve").Save(t.Context(), m.answer(ids[0], at.Correct, domain.Yes)))
	assert.Error(t, m.desk("ana").Save(t.Context(), m.answer(ids[0], at.Quality, "1")))
}

func TestAnswersCountOnceCommittedAndACommitCanBeUndone(t *testing.T) {
	b := at.New(t, at.Items(3)...)
	b.Label("cai", 3, at.Correct, domain.Yes)
	before := b.Export(reporting.JSONLines)
	m := newTeam(t, b, everyone("ana", "ben"))
	for item, said := range map[int64][2]domain.Value{1: {domain.Yes, domain.Yes}, 2: {domain.Yes, domain.No}, 3: {domain.No, domain.No}} {
		m.say("ana", item, at.Correct, said[0])
		m.say("ben", item, at.Correct, said[1])
	}
	assert.Equal(t, before, b.Export(reporting.JSONLines))

	conflicts := m.review().Conflicts
	require.Len(t, conflicts, 2)
	assert.Equal(t, []any{int64(2), true, int64(3), false, domain.No}, []any{conflicts[0].ItemID, conflicts[0].Tie, conflicts[1].ItemID, conflicts[1].Tie, conflicts[1].Outcome})
	assert.Equal(t, collecting.Committed{Labels: 6, Unsettled: 1}, m.commit())
	assert.True(t, b.Truth(2, at.Correct).Unsettled)
	assert.ErrorContains(t, m.desk("ana").Save(t.Context(), m.answer(1, at.Correct, domain.No)), "closed")

	m.undo()
	assert.Equal(t, before, b.Export(reporting.JSONLines))
	assert.Equal(t, domain.None, b.Truth(1, at.Correct).Value)
	assert.Equal(t, domain.Yes, b.Truth(3, at.Correct).Value)

	// An adjudicator can overrule a majority, and their own answer as an annotator stays.
	require.NoError(t, collecting.Decide(t.Context(), b.Store, "ana", m.answer(2, at.Correct, domain.No)))
	require.NoError(t, collecting.Decide(t.Context(), b.Store, "ana", m.answer(3, at.Correct, domain.Yes)))
	assert.Equal(t, collecting.Committed{Labels: 8}, m.commit())
	for _, format := range []reporting.Format{reporting.JSONLines, reporting.CSV} {
		copied := at.Empty(t)
		copied.Import("all."+string(format), b.Export(format))
		for _, bench := range []*at.Bench{b, copied} {
			assert.Equal(t, domain.GroundTruth{Value: domain.No, Blind: domain.No}, bench.Truth(2, at.Correct), format)
			assert.Equal(t, domain.GroundTruth{Value: domain.Yes, Blind: domain.Yes}, bench.Truth(3, at.Correct), format)
		}
	}
}

func TestAGoldenResponseBecomesTheReferenceOfItsCaseUntilTheCommitIsUndone(t *testing.T) {
	b := at.New(t, `{"inputs": {"q": "Why?"}, "output": "a", "reference_output": "old"}`, `{"inputs": {"q": "Why?"}, "output": "b"}`, `{"inputs": {"q": "How?"}, "output": "c"}`)
	judge := b.Judge(at.Correct, "")
	b.Run(judge)
	references := func() (all []*string) {
		for _, item := range at.Must(b.Reader().Items([]int64{1, 2, 3})) {
			all = append(all, item.Reference)
		}
		return all
	}
	w := everyone("ana", "ben")
	w.Golden = true
	first := newTeam(t, b, w)
	first.say("ana", 1, domain.GoldenID, domain.TextValue("Ana's"))
	first.say("ben", 2, domain.GoldenID, domain.TextValue("Ben's"))
	require.Equal(t, 1, first.review().Undecided)
	require.NoError(t, collecting.Decide(t.Context(), b.Store, "cai", first.answer(1, domain.GoldenID, domain.TextValue("Best"))))
	assert.Equal(t, 2, first.commit().References)
	assert.Equal(t, []*string{new("Best"), new("Best"), nil}, references())
	assert.Equal(t, []bool{true, false}, []bool{b.Score(judge, 2).Stale, b.Score(judge, 3).Stale})

	// Commits can be undone in any order.
	w.Name = "second"
	second := newTeam(t, b, w)
	second.say("ana", 1, domain.GoldenID, domain.TextValue("Later"))
	second.commit()
	first.undo()
	assert.Equal(t, []*string{new("Later"), new("Later"), nil}, references())
	second.undo()
	assert.Equal(t, []*string{new("old"), nil, nil}, references())
}

func TestAGoldenResponseOutlastsTheSourceFileAndTheUndoingOfItsTwin(t *testing.T) {
	const line = `{"inputs": {"q": "Why?"}, "output": "a", "reference_output": "old"}`
	b, w := at.New(t, line), everyone("ana")
	w.Golden = true
	first := newTeam(t, b, w)
	w.Name = "second"
	for _, m := range []team{first, newTeam(t, b, w)} {
		m.say("ana", 1, domain.GoldenID, domain.TextValue("Best"))
		m.commit()
	}
	first.undo()
	b.Import("items.jsonl", line)
	assert.Equal(t, "Best", *at.Must(b.Reader().Item(1)).Reference)
}

func TestADecisionAgainstEveryoneShowsAndALaterLookAtAScoreSwaysNothing(t *testing.T) {
	m := newTeam(t, at.New(t, at.Population(1, at.Scored(at.IsCorrect))...), everyone("ana"))
	m.say("ana", 1, at.Correct, domain.Yes)
	require.NoError(t, collecting.Decide(t.Context(), m.Store, "cai", m.answer(1, at.Correct, domain.No)))
	assert.Equal(t, domain.No, m.review().Conflicts[0].Outcome)
	require.NoError(t, collecting.Decide(t.Context(), m.Store, "cai", m.answer(1, at.Correct, domain.None)))

	m.Import("items.jsonl", at.Population(1, at.Scored(at.IsCorrect), func(int) string {
		return `, "labels": [{"criterion": "correct", "annotator": "ana", "value": false, "blind": false, "time": "2999-01-01T00:00:00Z"}]`
	})...)
	m.commit()
	assert.Equal(t, domain.GroundTruth{Value: domain.No, Blind: domain.Yes}, m.Truth(1, at.Correct))
}

func TestSecondOpinionsOnDisagreementsStayOutOfTheHeadline(t *testing.T) {
	b := at.New(t, at.Population(40, at.Said(at.IsCorrect), at.Scored(at.WrongEvery(4)))...)
	headline := func() float64 { return *at.Must(reporting.Agreement(t.Context(), b.Store, reporting.Query{}))[0].Kappa }
	before, w := headline(), everyone("ana", "ben", "cai")
	doubt := collecting.Doubt{CriterionID: at.Correct, ItemID: 1}
	assert.Empty(t, at.Must(collecting.SecondOpinion(t.Context(), b.Store, doubt)))
	w.Filter = filter.Disagrees(1)
	m := newTeam(t, b, w)
	for _, id := range m.sit("ben").IDs {
		m.say("ben", id, at.Correct, domain.BoolValue(!at.IsCorrect(int(id))))
		m.say("cai", id, at.Correct, domain.BoolValue(!at.IsCorrect(int(id))))
	}
	assert.Equal(t, "first", at.Must(collecting.SecondOpinion(t.Context(), b.Store, doubt)))
	assert.Equal(t, []bool{false, true}, []bool{slices.Contains(m.sit("ana").IDs, 1), slices.Contains(m.sit("ben").IDs, 1)})
	m.commit()
	assert.Equal(t, domain.BoolValue(!at.IsCorrect(4)), b.Truth(4, at.Correct).Value)
	assert.Equal(t, before, headline())
}

func TestLabelsThatNoLongerHoldAreSetAsideAndCanComeBack(t *testing.T) {
	b := at.New(t, at.Population(4, at.Said(at.IsCorrect))...)
	left := func() int {
		return len(at.Must(labelling.Next(t.Context(), b.Store, "ana", labelling.Wanted{Criteria: []int64{at.Correct}})).IDs)
	}
	at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{Rubric: &domain.Rubric{Type: domain.YesNo, Question: "Is it kind?"}, LabelsHold: new(false)}))
	b.Label("ana", 1, at.Correct, domain.Yes)
	assert.Equal(t, 3, left())
	for _, format := range []reporting.Format{reporting.JSONLines, reporting.CSV} {
		copied := at.Empty(t)
		copied.Import("all."+string(format), b.Export(format))
		assert.Equal(t, 1, at.Must(copied.Reader().LabelledCounts())[at.Correct], format)
	}
	at.Must(defining.EditCriterion(t.Context(), b.Store, at.Correct, defining.CriterionEdit{LabelsHold: new(true)}))
	assert.Zero(t, left())
	assert.Equal(t, domain.BoolValue(at.IsCorrect(2)), b.Truth(2, at.Correct).Value)
}

func (m team) sheet(name string) []byte {
	var out bytes.Buffer
	require.NoError(m.t, m.desk(name).WriteSheet(m.t.Context(), m.batch.ID, &out))
	return out.Bytes()
}
