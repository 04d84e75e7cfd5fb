package tabular_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

const sentence = "This is a whole sentence"

func TestRolesAreProposedByHeadersAndValues(t *testing.T) {
	for _, c := range []struct{ header, row, roles string }{
		{"ID,userPrompt,Retrieved contexts,Model answer,Gold answer,answer_length", "1,q,c,a,r,5", "id,input,input,output,reference,metadata"},
		{"question,expected_output,actual_output", "q,r,a", "input,reference,output"},
		{"question,mistral,notes", "q," + sentence + "," + sentence, "input,output,metadata"},
		{"article,summary,background", "a," + sentence + "," + sentence, "input,output,input"},
		{"case,split,history,output,tool_calls", `c,dev,"[{""role"":""user"",""content"":""hi""}]",a,[]`, "case,split,history,output,tool_calls"},
		{"split,history,output,tool_calls", "hard,hello,a,search", "metadata,input,output,metadata"},
		{"output,on topic,premium,rating,score", "a,Yes,true,4,0.3", "output,label on topic imported,metadata,label rating imported,metadata"},
		{"output,judge_score", "a,0.3", "output,score judge_score imported"},
		{"output,tone_rater1,Rater 2: tone", "a,4,5", "output,label tone rater1,label tone rater 2"},
		{"output,annotator1,annotator2", "a,4,5", "output,label quality annotator1,label quality annotator2"},
		{"output,Polite?,annotator1,annotator2", "a,yes,yes,no", "output,ignore,label polite annotator1,label polite annotator2"},
		{`inputs.answer,output,label.v1\.2.ana,score.ok.gpt-4.1`, "q,a,yes,no", "input,output,label v1.2 ana,score ok gpt-4.1"},
		{",output", "0,a", "metadata,output"},
	} {
		t.Run(c.header, func(t *testing.T) {
			preview := inspect(t, c.header+"\n"+c.row+"\n")
			assert.Equal(t, c.roles, strings.Join(roles(preview.Columns), ","))
			assert.Empty(t, preview.Problem)
		})
	}
}

func TestAColumnNamedAfterACriterionAnswersIt(t *testing.T) {
	tone := criterion(t, domain.CriterionEntry{Name: "Brand voice", Type: domain.Scale, Levels: []string{"Off", "On"}})
	assert.Equal(t, []string{`{"output":"a","labels":[{"criterion":"Brand voice","annotator":"imported","value":2}]}`},
		imported(t, "output,brand_voice\na,on\n", tone))
}

func TestAPlanOverrulesTheProposalAndIsChecked(t *testing.T) {
	src := source("question,a,b,c\nq,x,yes,no\n")
	output := tabular.Column{Name: "a", Role: tabular.RoleOutput}
	ok := func(name string) tabular.Column {
		return tabular.Column{Name: name, Role: tabular.RoleLabel, Criterion: "ok"}
	}
	assert.Equal(t, []string{`{"inputs":{"question":"q"},"output":"x","labels":[{"criterion":"ok","annotator":"imported","value":true}]}`},
		asLines(importBy(t, src, tabular.Plan{Columns: []tabular.Column{output, ok("b"), {Name: "c", Role: tabular.RoleIgnore}}})))

	clashing := tabular.Plan{Columns: []tabular.Column{output, ok("b"), ok("c")}}
	preview, err := tabular.Inspect(src, nil, clashing)
	require.NoError(t, err)
	assert.Contains(t, preview.Columns[3].Problem, `"b" and "c" both answer "ok"`)
	for _, err := range tabular.Read(src, nil, clashing) {
		assert.EqualError(t, err, preview.Problem)
	}
}

func TestAPreviewShowsTheFirstRowsAndHasNoNullLists(t *testing.T) {
	preview := inspect(t, "output,empty\n"+strings.Repeat(strings.Repeat("a", 999)+",\n", 20))
	assert.Equal(t, 20, preview.Count)
	assert.Len(t, preview.Rows, 8)
	assert.Less(t, len(preview.Rows[0][0]), 300)
	assert.NotContains(t, domain.JSON(preview), "null")
	assert.NotContains(t, domain.JSON(inspect(t, `{"output": "a"}`)), "null")
}

func TestChoicesAreLaidOverTheProposal(t *testing.T) {
	src := source("Question,context,answer,response,correct,ok (1=yes),label.tone.ana\nq," + sentence + ",a,b,yes,1,4\n")
	for name, c := range map[string]struct {
		choices tabular.Choices
		roles   string
	}{
		"no label is guessed": {tabular.Choices{Output: " RESPONSE "}, "input,input,metadata,output,metadata,metadata,label tone ana"},
		"named inputs are the only ones": {
			tabular.Choices{Inputs: []string{"question"}, Reference: "answer"}, "input,metadata,reference,output,metadata,metadata,label tone ana",
		},
		"labels": {
			tabular.Choices{Output: "answer", Labels: []string{"correct=right", "ok (1=yes)=right:bo"}},
			"input,input,output,metadata,label right imported,label right bo,label tone ana",
		},
		"unnamed annotators of one criterion stay apart": {
			tabular.Choices{Output: "answer", Labels: []string{"correct=right", "ok (1=yes)=right"}},
			"input,input,output,metadata,label right correct,label right ok (1=yes),label tone ana",
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan, err := c.choices.Plan(src, nil)
			require.NoError(t, err)
			assert.Equal(t, c.roles, strings.Join(roles(plan.Columns), ","))
			assert.Len(t, importBy(t, src, plan), 1)
		})
	}
}

func TestChoicesThatCannotApplyAreRefused(t *testing.T) {
	const table = "question,answer\nq,a\n"
	for _, c := range []struct {
		text    string
		choices tabular.Choices
		message string
	}{
		{table, tabular.Choices{Output: "reply"}, `no column "reply". Its columns are "question", "answer".`},
		{table, tabular.Choices{Output: "answer", Reference: "answer"}, "named twice"},
		{table, tabular.Choices{Labels: []string{"answer"}}, "COLUMN=CRITERION"},
		{table, tabular.Choices{Sheet: "Data"}, "not a workbook"},
		{`{"inputs": {"q": "q"}, "output": "a", "target": {"agent": "x"}}`, tabular.Choices{Output: "q"}, "without naming columns"},
	} {
		_, err := c.choices.Plan(source(c.text), nil)
		assert.ErrorContains(t, err, c.message)
	}
}
