package dialects

import (
	"cmp"
	"strconv"
	"time"

	"assize/backend/domain"
)

// TestRun translates the start of one. Freeplay needs no name for it, so the time may make one.
func (f Freeplay) TestRun(now time.Time) (name, dataset string) {
	dataset = f.get("dataset_name").Text()
	return cmp.Or(f.get("test_run_name").Text(), domain.Excerpt(dataset, 60)+now.Format(" 2006-01-02 15:04:05.000")), dataset
}

// Answers gives the test run and the case that a call answers, if it names any.
func (f Freeplay) Answers() (runID, caseID int64, named bool) {
	return f.body.Get("test_run_info.test_run_id").Int(), f.body.Get("test_run_info.test_case_id").Int(), f.get("test_run_info") != domain.None
}

// FreeplayRun is a test run as the SDK reads it. It has a prompt's cases or an agent's, and never both.
type FreeplayRun struct {
	ID         int64          `json:"test_run_id,string"`
	Cases      []domain.Value `json:"test_cases"`
	TraceCases []domain.Value `json:"trace_test_cases"`
	ForAgent   bool           `json:"-"`
}

// Add appends a case, of which it takes only what is asked.
func (r *FreeplayRun) Add(id int64, asked domain.Content) {
	inputs := domain.Value(domain.JSON(asked.Inputs))
	caseID, metadata := field("test_case_id", domain.TextValue(strconv.FormatInt(id, 10))), field("custom_metadata", domain.Value(domain.JSON(asked.Metadata)))
	if !r.ForAgent {
		r.Cases = append(r.Cases, object(caseID, metadata, field("variables", inputs), field("history", domain.Value(domain.JSON(asked.History)))))
		return
	}
	if len(asked.Inputs) == 1 {
		inputs = cmp.Or(asked.Inputs[0].Value, inputs)
	}
	r.TraceCases = append(r.TraceCases, object(caseID, metadata, field("input", inputs)))
}
