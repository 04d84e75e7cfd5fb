package domain

import "time"

// RunSource is where a test run's outputs come from.
type RunSource string

// The sources of outputs.
const (
	FromPrompt  RunSource = "prompt"
	FromItems   RunSource = "items" // imported, before or for the run
	FromProgram RunSource = "program"
)

// Run is a test run: one state of the product, answering a set of cases.
type Run struct {
	ID int64 `json:"id"`
	// Name is also that of its dataset, which holds its outputs.
	Name      string `json:"name"`
	DatasetID int64  `json:"dataset_id"`
	// CasesFrom is the dataset whose inputs it answers, or 0 if it has only its own.
	CasesFrom int64     `json:"cases_from"`
	Source    RunSource `json:"source" enum:"prompt,items,program"`
	Target    Target    `json:"target"`
	// PromptVersion is the number of the target's version, for a run from a prompt.
	PromptVersion int `json:"prompt_version"`
	// Evaluators are the ids of those that it applies.
	Evaluators []int64   `json:"evaluators"`
	Created    time.Time `json:"created"`
	Archived   bool      `json:"archived"`
	// Outputs counts those that it has. Missing counts the inputs without one, and Failed those of them that met an error.
	Outputs int `json:"outputs"`
	Missing int `json:"missing"`
	Failed  int `json:"failed"`
}
